"""Teams and shares. They name a pack's entries by slug, not by foreign key, so editing a pack never changes them."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models import F, Q
from django.db.models.lookups import LessThanOrEqual
from django.utils import timezone
from pydantic import ValidationError as SchemaError

from core.faults import Fault, faults_of
from core.owners.batches import batches_to_write
from core.owners.models import Owner
from core.owners.storage import ROW_BYTES, charge_storage
from core.pages.codes import CODE_LENGTH, random_code
from core.wording.faults import fault_message
from packs.models import Revision
from packs.names import Suggester
from rules.catalogue import catalogue_at
from rules.engine.terms import MAX_POINTS, MAX_STAT_POINTS, STATS, TEAM_SIZE
from teambuilder.lineup import check_members
from teambuilder.schemas import MemberRequest

_WITHDRAWN_AT_ONCE = 100


def raise_for_faults(faults: Sequence[Fault]) -> None:
    if faults:
        raise ValidationError([ValidationError(fault_message(fault), code=fault.code) for fault in faults])


class Team(models.Model):
    """A team of any game. A hero team has `members`; another game's rows point here from its own app."""

    class BinReason(models.TextChoices):
        DELETED = "deleted"
        OVERRULED = "overruled"  # another version was chosen in a conflict
        UNSAVED = "unsaved"  # an edit that met a conflict
        REPLACED = "replaced"  # as it was before a build from the calculator replaced a member
        BEFORE_REPAIR = "before_repair"  # as it was before it moved to its pack's current revision

    key = models.CharField(max_length=CODE_LENGTH, unique=True, default=random_code)  # identifies the team in URLs
    owner = models.ForeignKey(Owner, models.PROTECT, related_name="teams")
    game = models.CharField(max_length=20, default="heroes")
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="teams")  # as of the last save
    name = models.CharField(max_length=60, blank=True)
    notes = models.TextField(max_length=5000, blank=True)
    search_text = models.TextField(blank=True)  # every name in the team, without case or accents
    # The page or form that saved last, and how many edits it had sent: see `EditOrigin`.
    last_sender = models.CharField(max_length=CODE_LENGTH, blank=True)
    last_number = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True, blank=True)
    bin_reason = models.CharField(max_length=20, choices=BinReason, blank=True)  # meaningless without `deleted_at`
    undo = models.TextField(blank=True)  # what the editor's Undo can take back: see `BaseEditorForm.undo_json`
    size = models.PositiveIntegerField(default=0)  # the bytes charged for the team: see `core.owners.storage`

    class Meta:
        ordering = ["-updated_at", "-id"]
        indexes = [models.Index(fields=["owner", "-updated_at"], name="teams_of_owner")]

    def __str__(self) -> str:
        return self.name or self.key


class Member(models.Model):
    team = models.ForeignKey(Team, models.CASCADE, related_name="members")
    position = models.PositiveSmallIntegerField()
    hero = models.SlugField(max_length=60, db_index=False)
    nickname = models.CharField(max_length=60, blank=True)
    item = models.SlugField(max_length=60, blank=True, db_index=False)
    trait = models.SlugField(max_length=60, blank=True, db_index=False)
    # A copy of the trait's two stats, so that a database constraint can check that they differ.
    trait_up = models.CharField(max_length=10, blank=True)
    trait_down = models.CharField(max_length=10, blank=True)
    hp = models.SmallIntegerField(default=0)
    attack = models.SmallIntegerField(default=0)
    defense = models.SmallIntegerField(default=0)
    sp_attack = models.SmallIntegerField(default=0)
    sp_defense = models.SmallIntegerField(default=0)
    speed = models.SmallIntegerField(default=0)
    skills = models.JSONField(default=list, blank=True)
    goals = models.JSONField(default=list, blank=True)  # see `SavedGoal`

    class Meta:
        ordering = ["team_id", "position"]
        constraints = [
            models.UniqueConstraint(fields=["team", "position"], name="member_position"),
            models.CheckConstraint(condition=Q(position__lt=TEAM_SIZE), name="member_team_size"),
            models.CheckConstraint(
                condition=Q(**{f"{stat}__range": (0, MAX_STAT_POINTS) for stat in STATS}), name="member_points_stat"
            ),
            models.CheckConstraint(
                condition=Q(LessThanOrEqual(sum(map(F, STATS[1:]), start=F(STATS[0])), MAX_POINTS)),
                name="member_points_total",
            ),
            models.CheckConstraint(
                condition=Q(trait="", trait_up="", trait_down="")
                | Q(~Q(trait=""), ~Q(trait_up=F("trait_down")), trait_up__in=STATS, trait_down__in=STATS),
                name="member_trait",
            ),
        ]

    def __str__(self) -> str:
        return self.nickname or self.hero

    def clean(self) -> None:
        catalogue = catalogue_at(self.team.revision.pack.slug, self.team.revision.digest)
        given: dict[str, Any] = {name: getattr(self, name) or None for name in ("nickname", "item", "trait")}
        given |= {"hero": self.hero, "points": {stat: getattr(self, stat) for stat in STATS}, "skills": self.skills}
        try:
            faults = check_members([MemberRequest.model_validate(given)], catalogue, Suggester()).errors
        except SchemaError as error:
            faults = faults_of(error)
        raise_for_faults(faults)
        trait = catalogue.traits.get(self.trait)
        self.trait_up, self.trait_down = (trait.up, trait.down) if trait else ("", "")


def share_size(text: str) -> int:
    """Estimate the bytes that a share takes in the database."""
    return len(text.encode()) + 2 * ROW_BYTES


class ShareQuerySet(models.QuerySet["Share"]):
    def withdraw(self) -> None:
        """Delete these shares. One that the operator removed keeps its code and digest, so that it stays refused."""
        for batch in batches_to_write(self, _WITHDRAWN_AT_ONCE):
            with transaction.atomic():
                charge_storage(-sum(map(share_size, batch.values_list("text", flat=True))))
                batch.filter(removed_at=None).delete()
                batch.update(text="", revision=None, maker=None, team=None)


class Share(models.Model):
    """A team's snapshot behind a share link. It never changes, and sharing the same team again reuses it."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=random_code)
    digest = models.CharField(max_length=64, db_index=True)  # of the revision and the text
    game = models.CharField(max_length=20, default="heroes")
    # `revision` and `text` are emptied when the maker withdraws a share that the operator had removed.
    revision = models.ForeignKey(Revision, models.PROTECT, null=True, related_name="shares")
    text = models.TextField()  # a snapshot's JSON: see `BaseSnapshot`
    # The player who may withdraw the share. Null if the API made it, or if its maker erased their data but left it.
    maker = models.ForeignKey(Owner, models.SET_NULL, null=True, blank=True, related_name="shares")
    team = models.ForeignKey(Team, models.SET_NULL, null=True, blank=True, related_name="shares")  # its source
    language = models.CharField(max_length=8, blank=True, default="")  # of its preview; empty for the reader's own
    from_api = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    removed_at = models.DateTimeField(null=True, blank=True)

    objects = ShareQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["digest"], condition=Q(from_api=True), name="one_api_share")]

    def __str__(self) -> str:
        return self.code
