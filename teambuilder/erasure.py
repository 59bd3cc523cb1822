"""Erasing all that a player has on the site."""

from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from owners.models import Owner
from rules.models import Access, Pack, Revision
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
    with publishing():
        # In the order of every other write. A save that is under way then ends first, and is erased or spared whole.
        _lock(Pack.objects.filter(access__owner=owner))
        owner.lock()
        _lock(owner.teams.all())
        _lock(Revision.objects.filter(pack__access__owner=owner))
    owner.teams.all().delete()
    if not keep_shares:
        owner.shares.all().delete()
    with publishing():
        _needed_by_nobody(owner).delete()
    kept = owner.packs.count()
    Access.objects.filter(owner=owner, listed=False, deleted_at=None).update(deleted_at=timezone.now())
    owner.delete()
    return kept


def _lock(rows: QuerySet[Any]) -> None:
    list(rows.select_for_update(of=["self"]).values_list("pk"))


def _needed_by_nobody(owner: Owner) -> QuerySet[Pack]:
    uses = [Exists(model.objects.filter(revision__pack=OuterRef("pk"))) for model in (Team, Share, TableGame)]
    return Pack.objects.filter(access__owner=owner, access__listed=False).exclude(Q(*uses, _connector=Q.OR))
