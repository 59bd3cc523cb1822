"""Packs and their history."""

from django.db import models

from rules.models.guard import Published


class Pack(Published):
    slug = models.SlugField(max_length=60, unique=True)
    game = models.CharField(max_length=20)
    name_en = models.CharField(max_length=60)
    name_fr = models.CharField(max_length=60)
    # Null only inside the transaction that first publishes the pack.
    current = models.ForeignKey("Revision", models.RESTRICT, null=True, related_name="+")

    def __str__(self) -> str:
        return self.slug


class Revision(Published):
    """A pack's canonical text. It never changes, and is named once: links hold its digest."""

    pack = models.ForeignKey(Pack, models.CASCADE, related_name="revisions")
    digest = models.CharField(max_length=12)
    text = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pack", "digest"], name="revision_digest")]

    def __str__(self) -> str:
        return self.digest


class Publication(Published):
    """The log of a pack's current pointer. Going back to an old revision is a new row here."""

    class Origin(models.TextChoices):
        BUNDLED = "bundled"
        FILE = "file"

    pack = models.ForeignKey(Pack, models.CASCADE, related_name="publications")
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="publications")
    origin = models.CharField(max_length=20, choices=Origin)
    published_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.pack}@{self.revision}"
