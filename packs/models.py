"""Packs and their history, and the abstract bases of each game's entry models.

The tables are named `rules_…`, since `backup` reads them by name in any release.
"""

from django.db import models

from core.owners.models import Owner
from packs.write_guard import Published


class Chunk(Published):
    """A part of the text of some revisions, compressed: see `packs.chunks`."""

    digest = models.CharField(max_length=64, unique=True)  # of the uncompressed text
    data = models.BinaryField()

    class Meta:
        db_table = "rules_chunk"

    def __str__(self) -> str:
        return self.digest


class Pack(Published):
    slug = models.SlugField(max_length=60, unique=True)
    game = models.CharField(max_length=20)
    name_en = models.CharField(max_length=60)
    name_fr = models.CharField(max_length=60)
    # Null only inside the transaction that first publishes the pack, or that erases it.
    current = models.ForeignKey("Revision", models.RESTRICT, null=True, related_name="+")
    # While changes are held, edits go to `draft`, and `current` stays what players get until the next release.
    holds_changes = models.BooleanField(default=False)
    draft = models.ForeignKey("Revision", models.RESTRICT, null=True, related_name="+")  # null if no save is held
    chunks = models.ManyToManyField(Chunk, related_name="packs")  # the chunks of all its revisions
    rows_digest = models.CharField(max_length=12, blank=True)  # the revision in the admin's rows, if any

    class Meta:
        db_table = "rules_pack"

    def __str__(self) -> str:
        return self.slug

    @property
    def edited_id(self) -> int | None:
        """The id of the revision that the next edit changes."""
        return self.draft_id or self.current_id


class Access(models.Model):
    """Who may find and change a pack. It is not part of any revision."""

    pack = models.OneToOneField(Pack, models.CASCADE, primary_key=True)
    # Null for the operator's packs.
    owner = models.ForeignKey(Owner, models.SET_NULL, null=True, blank=True, related_name="packs")
    listed = models.BooleanField(default=False, help_text="Offered to everyone. Otherwise only its link finds it.")
    # Null while the pack is private: others can then open only `slug@revision`.
    shared_at = models.DateTimeField(null=True, blank=True)
    # When the owner deleted the pack. They can restore it until `erase_after`, or for ever if that is null.
    deleted_at = models.DateTimeField(null=True, blank=True)
    erase_after = models.DateTimeField(null=True, blank=True, db_index=True)
    # When the operator removed the pack. Its links answer 410.
    removed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        db_table = "rules_access"
        verbose_name_plural = "access"

    def __str__(self) -> str:
        return f"access to {self.pack}"


class Maintainer(models.Model):
    """Somebody who may edit a pack, and their name in its history. The pack's owner has a row once they give a name.

    One person may have several rows, after a recovery link has merged two owners.
    """

    pack = models.ForeignKey(Pack, models.CASCADE, related_name="maintainers")
    owner = models.ForeignKey(Owner, models.CASCADE, related_name="maintaining")
    name = models.CharField(max_length=40)
    joined_at = models.DateTimeField(auto_now_add=True)
    left_at = models.DateTimeField(null=True, blank=True)  # the row stays, so that the history keeps the name

    class Meta:
        db_table = "rules_maintainer"
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Invitation(models.Model):
    """A link that makes one person a maintainer. Only its digest is stored, so a copy of the database opens nothing."""

    class State(models.TextChoices):
        OPEN = "open"
        USED = "used"
        WITHDRAWN = "withdrawn"

    pack = models.ForeignKey(Pack, models.CASCADE, related_name="invitations")
    sender = models.ForeignKey(Owner, models.CASCADE, related_name="invitations")
    digest = models.CharField(max_length=64, unique=True)
    guest = models.CharField(max_length=40, blank=True)  # whom it is for, while it is open
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    expires_at = models.DateTimeField()

    class Meta:
        db_table = "rules_invitation"
        ordering = ["id"]

    def __str__(self) -> str:
        return f"invitation to {self.pack}"


class SitePack(models.Model):
    """The operator's choice of the pack that the site opens on, for one game: see `packs.preferred`."""

    game = models.CharField(max_length=20, primary_key=True)
    pack = models.OneToOneField(Pack, models.CASCADE, related_name="site_pack")

    class Meta:
        db_table = "rules_sitepack"

    def __str__(self) -> str:
        return f"{self.game}: {self.pack}"


class Revision(Published):
    """One state of a pack's canonical text. The text never changes, and links name it by its digest."""

    pack = models.ForeignKey(Pack, models.CASCADE, related_name="revisions")
    digest = models.CharField(max_length=12)
    chunk_ids = models.JSONField(default=list)  # in the order of the text
    size = models.PositiveIntegerField(default=0)  # of the text, in characters
    is_held = models.BooleanField(default=False)  # no released save has it, so players never got it
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        db_table = "rules_revision"
        constraints = [models.UniqueConstraint(fields=["pack", "digest"], name="revision_digest")]

    def __str__(self) -> str:
        return self.digest


class Publication(Published):
    """One save in a pack's history. Going back to an old revision adds a record too."""

    class Origin(models.TextChoices):
        BUNDLED = "bundled"
        FILE = "file"
        CREATED = "created"
        EDITOR = "editor"
        UPLOAD = "upload"
        ADMIN = "admin"
        REVERT = "revert"

    pack = models.ForeignKey(Pack, models.CASCADE, related_name="publications")
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="publications")
    origin = models.CharField(max_length=20, choices=Origin)
    # What changed, stored so that the history page loads no revision: see `packs.changes.summary`.
    summary = models.JSONField(default=dict, blank=True)
    author = models.ForeignKey(Maintainer, models.SET_NULL, null=True, blank=True, related_name="saves")
    is_held = models.BooleanField(default=False)  # not yet released, so only maintainers see it
    published_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        db_table = "rules_publication"
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.pack}@{self.revision}"


class Version(models.Model):
    """The name and the patch notes that maintainers gave to a released save."""

    publication = models.OneToOneField(Publication, models.CASCADE, primary_key=True)
    name = models.CharField(max_length=40)
    notes = models.TextField(max_length=10_000, blank=True)
    released_at = models.DateTimeField()

    class Meta:
        db_table = "rules_version"

    def __str__(self) -> str:
        return self.name


class Named(Published):
    name_en = models.CharField(max_length=60)
    name_fr = models.CharField(max_length=60)
    description_en = models.TextField(blank=True)
    description_fr = models.TextField(blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name_en


class Entry(Named):
    pack = models.ForeignKey(Pack, models.CASCADE)
    slug = models.SlugField(max_length=60)
    position = models.PositiveIntegerField()

    class Meta:
        abstract = True
        ordering = ["pack_id", "position"]
        constraints = [models.UniqueConstraint(fields=["pack", "slug"], name="%(class)s_slug")]


class WithEffects(models.Model):
    effects = models.JSONField(default=list, blank=True)
    unmodelled = models.BooleanField(default=False)

    class Meta:
        abstract = True
