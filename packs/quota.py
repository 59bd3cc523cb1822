"""How many packs and revisions one owner may have. `core.owners.storage` limits the room that they take."""

from core.faults import Fault, InvalidInput
from core.owners.models import Owner
from packs.models import Revision

MAX_PACKS, MAX_REVISIONS = 100, 20_000


def check_room_for_a_pack(owner: Owner) -> None:
    """A deleted pack counts until it is erased. One that the operator removed does not: its owner cannot erase it."""
    owner.lock()
    if owner.packs.filter(removed_at=None).count() >= MAX_PACKS:
        raise InvalidInput([Fault("too_many_own_packs", details={"limit": MAX_PACKS})])


def check_room_for_a_revision(owner_id: int) -> None:
    if Revision.objects.filter(pack__access__owner=owner_id, pack__access__removed_at=None).count() >= MAX_REVISIONS:
        raise InvalidInput([Fault("too_many_revisions", details={"limit": MAX_REVISIONS})])
