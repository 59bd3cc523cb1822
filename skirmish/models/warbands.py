"""The rows of a stored warband, which hang from its `Team`, and its game at the table."""

import json
from typing import cast

from django.db import models
from django.db.models import Q
from django.utils import timezone
from pydantic import ValidationError as SchemaError

from core.faults import faults_of
from packs.loading import load_catalogue
from packs.models import Revision
from skirmish.engine.entries import MAX_MODELS
from skirmish.engine.warband import MAX_BUDGET, MAX_UNITS
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.warbands.lineup import CARD_FIELDS, check_warband
from skirmish.warbands.schemas import WarbandRequest
from teambuilder.models import Team, raise_for_faults


class Warband(models.Model):
    team = models.OneToOneField(Team, models.CASCADE, primary_key=True)
    budget = models.PositiveIntegerField()
    # The cost and draft flag on the team's revision, so that a list need not load the pack.
    cost = models.PositiveIntegerField()
    is_draft = models.BooleanField()  # it breaks a rule of recruiting

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(budget__lte=MAX_BUDGET), name="warband_budget")]

    def __str__(self) -> str:
        return str(self.team)


class WarbandUnit(models.Model):
    warband = models.ForeignKey(Warband, models.CASCADE, related_name="units")
    position = models.PositiveSmallIntegerField()
    unit = models.SlugField(max_length=60, db_index=False)
    nickname = models.CharField(max_length=60, blank=True)
    heroic = models.BooleanField(default=False)
    leader = models.SlugField(max_length=60, blank=True, db_index=False)
    armor = models.SlugField(max_length=60, blank=True, db_index=False)
    armor_mod = models.SlugField(max_length=60, blank=True, db_index=False)
    power_armor = models.SlugField(max_length=60, blank=True, db_index=False)
    suit_mod = models.SlugField(max_length=60, blank=True, db_index=False)
    weapons = models.JSONField(default=list, blank=True)  # each a `card`, and perhaps a `mod`
    items = models.JSONField(default=list, blank=True)
    size = models.PositiveSmallIntegerField(default=1)  # how many models it has

    class Meta:
        ordering = ["warband_id", "position"]
        constraints = [
            models.UniqueConstraint(fields=["warband", "position"], name="unit_position"),
            models.CheckConstraint(condition=Q(position__lt=MAX_UNITS), name="unit_warband_size"),
            models.CheckConstraint(condition=Q(size__range=(1, MAX_MODELS)), name="unit_size"),
        ]

    def __str__(self) -> str:
        return self.nickname or self.unit

    def clean(self) -> None:
        """Check that the unit's cards exist. It may break a rule of recruiting, as a draft does."""
        revision = self.warband.team.revision
        catalogue = cast(SkirmishCatalogue, load_catalogue(revision.pack.slug, revision.digest))
        unit = {name: getattr(self, name) or None for name in ("unit", "nickname", *CARD_FIELDS)}
        unit |= {"models": self.size, "weapons": self.weapons, "items": self.items}
        try:
            raise_for_faults(check_warband(WarbandRequest.model_validate({"units": [unit]}), catalogue).unknown)
        except SchemaError as error:
            raise_for_faults(faults_of(error))


class TableGame(models.Model):
    """A warband's game in progress. It keeps the warband as it was at the start, so that edits cannot upset it."""

    warband = models.OneToOneField(Warband, models.CASCADE, primary_key=True, related_name="table")
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="tables")
    text = models.TextField()  # a `WarbandSnapshot`
    events = models.JSONField(default=list, blank=True)  # each a `TableEvent`'s fields, then its tap's id
    events_in_format_1 = models.PositiveIntegerField(default=0)  # how many of the first events follow `Format1Table`
    taps = models.JSONField(default=list, blank=True)  # the latest: each an id, and its fault's code if it was refused
    step = models.PositiveIntegerField(default=0)  # counts the saves, so that two at once are noticed
    restarts = models.PositiveIntegerField(default=0)
    updated_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.warband)

    @property
    def size(self) -> int:
        """Roughly how many bytes the game takes in the database."""
        return len(self.text.encode()) + len(json.dumps([self.events, self.taps]))
