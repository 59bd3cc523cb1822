"""Erasing all that a player has on the site."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from owners.models import Owner
from rules.models import Access, Pack
from rules.models.guard import publishing
from teambuilder.models import Share, TableGame, Team


class Holdings(NamedTuple):
    """What is in a bin counts too."""

    teams: int
    warbands: int
    shares: int
    packs: int


def holdings_of(owner: Owner) -> Holdings:
    teams = (owner.teams.filter(game=game).count() for game in ("heroes", "skirmish"))
    return Holdings(next(teams), next(teams), owner.shares.count(), owner.packs.count())


@transaction.atomic
def erase(owner: Owner, keep_shares: bool) -> int:
    """Gives the number of its packs that stay, with no owner, because something of somebody else's rests on them."""
    with publishing():  # packs before their owner, as `publish` locks them
        list(Pack.objects.select_for_update(of=["self"]).filter(access__owner=owner).values_list("pk"))
    owner.lock()
    owner.teams.all().delete()
    if not keep_shares:
        # One that the operator removed stays, so that it cannot be shared again.
        made = owner.shares.select_for_update().filter(removed_at=None)
        Share.objects.filter(pk__in=list(made.values_list("pk", flat=True))).delete()
    with publishing():
        _needed_by_nobody(owner).delete()
    kept = owner.packs.count()
    Access.objects.filter(owner=owner, listed=False, deleted_at=None).update(deleted_at=timezone.now())
    owner.delete()
    return kept


def _needed_by_nobody(owner: Owner) -> QuerySet[Pack]:
    uses = [Exists(model.objects.filter(revision__pack=OuterRef("pk"))) for model in (Team, Share, TableGame)]
    return Pack.objects.filter(access__owner=owner, access__listed=False).exclude(Q(*uses, _connector=Q.OR))
