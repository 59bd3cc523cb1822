"""Erasing everything that a player has on the site."""

from django.db import transaction

from core.owners.disk import note_erasure
from core.owners.models import Owner
from core.owners.storage import ROW_BYTES, charge_storage
from packs.chunks import lock_packs
from packs.erase import due_for_erasure, erase_pack, mark_for_erasure
from packs.repository import listed_packs
from teambuilder.common.store import delete_in_batches


def erase_owner(owner: Owner, keep_shares: bool) -> int:
    """Erase the owner and their data. Return how many of their packs stay, being listed or used by other people.

    Most rows go in short transactions and the owner goes last, so an interrupted erasure can be run again.
    """
    used = {pack for rows in (owner.teams, owner.shares) for pack in rows.values_list("revision__pack", flat=True)}
    shares = owner.shares.exclude(removed_at=None) if keep_shares else owner.shares.all()
    shares.withdraw()
    delete_in_batches(owner.teams.all())
    with transaction.atomic():
        # Lock in the same order as every other write. A save in progress then ends first, and is erased too.
        lock_packs()
        owner.lock()
        list(owner.teams.select_for_update().values_list("pk"))
        owner.teams.all().delete()
        shares.withdraw()
        marked = mark_for_erasure(owner.packs.exclude(pack__in=listed_packs()))
        listed = owner.packs.count()
        charge_storage(-ROW_BYTES * (owner.maintaining.count() + owner.invitations.count()))
        owner.delete()
    remaining = listed + sum(map(erase_pack, marked))
    # A pack that was erased earlier may have kept a revision only for this owner's teams or shares.
    for pack_id in mark_for_erasure(due_for_erasure().filter(pack__in=used)):
        erase_pack(pack_id)
    note_erasure()
    return remaining
