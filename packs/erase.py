"""Erasing a pack for good, in transactions short enough that nobody else's save waits for long."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import PROTECT, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from core.owners.batches import unreferenced, yield_write_lock
from core.owners.storage import ROW_BYTES, charge_storage
from packs import chunks
from packs.admin_rows import delete_rows, in_both_languages
from packs.loading import load_catalogue
from packs.models import Access, Maintainer, Pack, Revision, Version
from packs.publish import revision_bytes
from packs.versions import version_bytes
from packs.write_guard import publishing

RESTORABLE_FOR = timedelta(days=30)  # how long an owner can restore a pack that they deleted
_BATCH = 200


def mark_for_erasure(accesses: QuerySet[Access]) -> list[int]:
    """Close these packs, so that nobody owns, restores or edits them. Return their ids, for `erase_pack`."""
    with _write_transaction():
        ids, now = list(accesses.select_for_update(of=["self"]).values_list("pk", flat=True)), timezone.now()
        closed = {"owner": None, "listed": False, "shared_at": None, "deleted_at": now, "erase_after": now}
        Access.objects.filter(pk__in=ids).update(**closed)
    return ids


def erase_pack(pack_id: int) -> bool:
    """Erase a marked pack, except for the revisions that are in use. Return whether any had to stay."""
    if (pack := Pack.objects.filter(pk=pack_id).first()) is None:
        return False
    delete_rows(pack)
    row = Pack.objects.filter(pk=pack_id)
    with _write_transaction():
        row.update(draft=None, holds_changes=False)
        _delete_people_and_notes(pack)
    while True:
        with _write_transaction():
            if not _delete_unused(pack.revisions.exclude(pk__in=row.values("current"))):
                break
    _release_chunks(pack)
    with _write_transaction():
        row.update(current=None)
        _delete_unused(pack.revisions.all())
        _release_chunks(pack)
        if (latest := pack.revisions.order_by("id").last()) is None:
            row.delete()
            return False
        row.update(current=latest, name_en="", name_fr="")
        pack.publications.exclude(summary={}).update(summary={})  # summaries name entries of erased revisions
    # After the lock is released, since loading a large revision takes seconds.
    name_en, name_fr = in_both_languages(load_catalogue(pack.slug, latest.digest).pack.name)
    with publishing():
        row.update(name_en=name_en, name_fr=name_fr)
    return True


def due_for_erasure() -> QuerySet[Access]:
    """Return the deleted packs that can no longer be restored, and that still have something to erase."""
    has_unused = Exists(_unused(Revision.objects.filter(pack=OuterRef("pack"))))
    has_names = Exists(Maintainer.objects.filter(pack=OuterRef("pack")))
    is_unfinished = has_unused | Q(has_names) | Q(owner__isnull=False) | ~Q(pack__rows_digest="")
    return Access.objects.filter(is_unfinished, erase_after__lte=timezone.now())


@contextmanager
def _write_transaction() -> Iterator[None]:
    with yield_write_lock(), transaction.atomic(), publishing():
        chunks.lock_packs()
        yield


def _delete_people_and_notes(pack: Pack) -> None:
    versions = Version.objects.filter(publication__pack=pack)
    freed = sum(version_bytes(version) for version in versions.iterator())
    freed += ROW_BYTES * (pack.maintainers.count() + pack.invitations.count())
    for rows in (versions, pack.maintainers.all(), pack.invitations.all()):
        rows.delete()
    charge_storage(-freed)


def _delete_unused(revisions: QuerySet[Revision]) -> bool:
    """Delete one batch of the revisions that no team, game or share uses. Return whether there were any."""
    candidates = _unused(revisions)
    # A save that is about to use a revision locks it. Wait for the locks, then check again which are unused.
    locked = list(candidates.select_for_update(of=["self"]).values_list("pk", flat=True)[:_BATCH])
    batch = candidates.filter(pk__in=locked)
    charge_storage(-sum(map(revision_bytes, batch.values_list("chunk_ids", flat=True))))
    batch.delete()
    return bool(locked)


def _unused(revisions: QuerySet[Revision]) -> QuerySet[Revision]:
    """Keep the revisions that no `PROTECT` foreign key points to, such as a team's or a share's."""
    return unreferenced(revisions, [each for each in Revision._meta.related_objects if each.on_delete is PROTECT])


def _release_chunks(pack: Pack) -> None:
    needed = {chunk_id for ids in pack.revisions.values_list("chunk_ids", flat=True) for chunk_id in ids}
    unneeded = [chunk_id for chunk_id in pack.chunks.values_list("id", flat=True) if chunk_id not in needed]
    for start in range(0, len(unneeded), _BATCH):
        with _write_transaction():
            charge_storage(-chunks.release(pack, unneeded[start : start + _BATCH]))
