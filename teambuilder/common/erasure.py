"""Erasing all that a player has on the site."""

from typing import NamedTuple

from django.db import transaction

from core.owners.disk import note_erasure
from core.owners.models import Owner
from packs.chunks import lock_packs
from packs.erase import due_for_erasure, erase_pack, mark_for_erasure
from packs.repository import listed_packs
from teambuilder.common.store import delete_in_batches


class Holdings(NamedTuple):
    """What is in a bin counts too."""

    teams: int
    warbands: int
    shares: int
    packs: int


def holdings_of(owner: Owner) -> Holdings:
    teams = (owner.teams.filter(game=game).count() for game in ("heroes", "skirmish"))
    return Holdings(next(teams), next(teams), owner.shares.count(), owner.packs.count())


def erase(owner: Owner, keep_shares: bool) -> int:
    """Gives the number of its packs that stay, with no owner: those that are listed, or that others' data rests on.

    The bulk goes in short transactions, and the owner after it, so an erasure that is cut short can be asked for again.
    """
    used = {pack for rows in (owner.teams, owner.shares) for pack in rows.values_list("revision__pack", flat=True)}
    shares = owner.shares.exclude(removed_at=None) if keep_shares else owner.shares.all()
    shares.withdraw()
    delete_in_batches(owner.teams.all())
    with transaction.atomic():
        # In the order of every other write. A save that is under way then ends first, and is erased too.
        lock_packs()
        owner.lock()
        list(owner.teams.select_for_update().values_list("pk"))
        owner.teams.all().delete()
        shares.withdraw()
        marked = mark_for_erasure(owner.packs.exclude(pack__in=listed_packs()))
        listed = owner.packs.count()
        owner.delete()
    kept = listed + sum(map(erase_pack, marked))
    for pack_id in mark_for_erasure(due_for_erasure().filter(pack__in=used)):  # erased before, but for what it used
        erase_pack(pack_id)
    note_erasure()
    return kept
