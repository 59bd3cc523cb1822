"""Who may edit a pack beside its owner, and under what name."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from core.faults import Fault, InvalidInput
from core.owners.models import Owner
from core.owners.storage import ROW_BYTES, charge_storage
from core.owners.visitor import current_visitor
from packs.chunks import lock_packs
from packs.models import Access, Maintainer, Pack, Publication, Revision
from packs.write_guard import publishing

_OPERATORS_ORIGINS = (Publication.Origin.BUNDLED, Publication.Origin.FILE, Publication.Origin.ADMIN)


def maintained_by(owner_id: int) -> QuerySet[Maintainer, Any]:
    """Return the ids of the packs that this person maintains. A deleted pack is closed to them until it is restored."""
    rows = Maintainer.objects.filter(owner=owner_id, left_at=None, pack__access__deleted_at=None)
    return rows.values_list("pack", flat=True)


def is_maintainer(owner_id: int | None, pack_id: int) -> bool:
    """Return whether the visitor owns or maintains a pack, given its owner. It costs a request one query at most."""
    visitor = current_visitor()
    if visitor is None or (visitor_id := visitor.find_owner_id()) is None:
        return False
    if visitor_id == owner_id:
        return True
    if visitor.maintained_packs is None:
        visitor.maintained_packs = set(maintained_by(visitor_id))
    return pack_id in visitor.maintained_packs


def check_may_edit(slug: str) -> None:
    """Raise `InvalidInput` unless the visitor may edit the pack. Call it under `lock_packs` before a write."""
    if (visitor := current_visitor()) is None:  # the operator
        return
    owner_id = visitor.find_owner_id() or 0
    if not Access.objects.filter(Q(owner=owner_id) | Q(pk__in=maintained_by(owner_id)), pack__slug=slug).exists():
        raise InvalidInput([Fault("not_maintainer")])


def visitor_as_maintainer(pack: Pack) -> Maintainer | None:
    """Return the row that names the visitor in the pack's history, if they have one."""
    visitor = current_visitor()
    owner_id = visitor.find_owner_id() if visitor else None
    return pack.maintainers.filter(owner=owner_id, left_at=None).first() if owner_id else None


def maintainers_of(pack: Pack) -> list[Maintainer]:
    """Return one row for each person who maintains the pack, its owner first."""
    by_person: dict[int, Maintainer] = {}
    for row in pack.maintainers.filter(left_at=None):
        by_person.setdefault(row.owner_id, row)
    return sorted(by_person.values(), key=lambda row: row.owner_id != pack.access.owner_id)


@contextmanager
def changing_maintainers(owner: Owner) -> Iterator[None]:
    """Open a transaction that makes every save of a pack wait, and the erasure or merging of `owner` too."""
    with transaction.atomic():
        lock_packs()
        owner.lock()
        yield


def set_name(pack: Pack, owner: Owner, name: str) -> None:
    """Give somebody their name in a pack, as a maintainer. Needs `changing_maintainers`. Raises `InvalidInput`."""
    others = pack.maintainers.filter(left_at=None).exclude(owner=owner).values_list("name", flat=True)
    if name.casefold() in map(str.casefold, others):
        raise InvalidInput([Fault("name_taken", ("name",), {"given": name})])
    if pack.maintainers.filter(owner=owner).update(name=name, left_at=None):
        return
    charge_storage(ROW_BYTES)
    row = pack.maintainers.create(owner=owner, name=name)
    if pack.access.owner_id == owner.pk:  # an owner has a name before inviting anybody, so these saves are theirs
        with publishing():
            pack.publications.filter(author=None).exclude(origin__in=_OPERATORS_ORIGINS).update(author=row)


@transaction.atomic
def remove_maintainer(row: Maintainer) -> bool:
    """End a person's right to edit a pack, unless they own it. Return whether they had it."""
    lock_packs()
    theirs = Maintainer.objects.filter(pack=row.pack_id, owner=row.owner_id, left_at=None)
    return bool(theirs.exclude(pack__access__owner=row.owner_id).update(left_at=timezone.now()))


def last_revision_seen(owner: Owner, slug: str) -> Revision | None:
    """Return the last revision that a maintainer could edit, if they have been removed or the pack deleted."""
    is_over = Q(left_at__isnull=False) | Q(pack__access__deleted_at__isnull=False)
    row = owner.maintaining.filter(is_over, pack__slug=slug).order_by("left_at").last()
    save = row and row.pack.publications.filter(published_at__lte=row.left_at or timezone.now()).last()
    return save.revision if save else None
