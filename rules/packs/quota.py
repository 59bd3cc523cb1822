"""How much one owner may store. Packs that are deleted or removed do not count."""

from django.db import transaction
from django.db.models import Count, QuerySet, Sum

from owners.models import Owner
from rules.faults import Fault, Refusal
from rules.models import Access, Revision

MAX_PACKS, MAX_REVISIONS, MAX_STORED = 100, 20_000, 1024 * 1024 * 1024


def check_room_for_a_pack(owner: Owner) -> None:
    owner.lock()
    if owner.packs.filter(deleted_at=None, removed_at=None).count() >= MAX_PACKS:
        raise Refusal([Fault("too_many_own_packs", details={"limit": MAX_PACKS})])


def check_room_for_revisions(owner_id: int, count: int, size: int) -> None:
    kept = Revision.objects.filter(
        pack__access__owner=owner_id, pack__access__deleted_at=None, pack__access__removed_at=None
    )
    held_count, held_size = _weight(kept)
    if held_count + count > MAX_REVISIONS or held_size + size > MAX_STORED:
        raise Refusal([Fault("too_many_revisions", details={"limit": MAX_REVISIONS, "megabytes": MAX_STORED >> 20})])


def restore(owner: Owner, access: Access) -> None:
    """A deleted pack, if there is room for it and its history."""
    with transaction.atomic():
        check_room_for_a_pack(owner)
        check_room_for_revisions(owner.pk, *_weight(access.pack.revisions.all()))
        Access.objects.filter(pk=access.pk).update(deleted_at=None)


def _weight(revisions: QuerySet[Revision]) -> tuple[int, int]:
    held = revisions.aggregate(count=Count("id"), size=Sum("size", default=0))
    return held["count"], held["size"]
