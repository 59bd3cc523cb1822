"""Erasing a pack for good, in transactions short enough that nobody else's save waits for long."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import PROTECT, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from owners.batches import then_pause
from owners.storage import count_bytes
from rules.models import Access, Pack, Revision
from rules.models.guard import publishing
from rules.packs import chunks
from rules.packs.loading import any_catalogue_at
from rules.packs.publish import revision_bytes
from rules.packs.rows import names_of
from rules.packs.sync import delete_rows

RESTORABLE_FOR = timedelta(days=30)  # a pack that its owner has deleted
_BATCH = 200


def give_up(accesses: QuerySet[Access]) -> list[int]:
    """From now on nobody owns, restores or edits these packs. Gives their ids, for `erase_pack`."""
    with _writing():
        ids, now = list(accesses.select_for_update(of=["self"]).values_list("pk", flat=True)), timezone.now()
        closed = {"owner": None, "listed": False, "shared_at": None, "deleted_at": now, "erase_after": now}
        Access.objects.filter(pk__in=ids).update(**closed)
    return ids


def erase_pack(pack_id: int) -> bool:
    """For one that is given up. The revisions that a team, a game or a share rests on stay; tells whether any does."""
    if (pack := Pack.objects.filter(pk=pack_id).first()) is None:
        return False
    delete_rows(pack)
    while True:
        with _writing():
            if not _delete_unused(pack.revisions.exclude(pk__in=Pack.objects.filter(pk=pack_id).values("current"))):
                break
    _release_chunks(pack)
    with _writing():
        Pack.objects.filter(pk=pack_id).update(current=None)
        _delete_unused(pack.revisions.all())
        _release_chunks(pack)
        if (latest := pack.revisions.order_by("id").last()) is None:
            Pack.objects.filter(pk=pack_id).delete()
            return False
        if latest.pk != pack.current_id:
            pack.name_en, pack.name_fr = names_of(any_catalogue_at(pack.slug, latest.digest).pack.name)
        Pack.objects.filter(pk=pack_id).update(current=latest, name_en=pack.name_en, name_fr=pack.name_fr)
        pack.publications.exclude(summary={}).update(summary={})  # they name entries of revisions that are gone
    return True


@contextmanager
def _writing() -> Iterator[None]:
    with then_pause(), transaction.atomic(), publishing():
        chunks.lock_packs()
        yield


def _delete_unused(revisions: QuerySet[Revision]) -> bool:
    """One batch of them. Tells whether there were any."""
    uses = [
        Exists(relation.field.model._default_manager.filter(**{relation.field.name: OuterRef("pk")}))
        for relation in Revision._meta.related_objects
        if relation.on_delete is PROTECT
    ]
    unused = revisions.exclude(Q(*uses, _connector=Q.OR))
    # A save that is about to use one holds a lock on it, so ask again once that save is over.
    locked = list(unused.select_for_update(of=["self"]).values_list("pk", flat=True)[:_BATCH])
    batch = unused.filter(pk__in=locked)
    count_bytes(-sum(map(revision_bytes, batch.values_list("chunk_ids", flat=True))))
    batch.delete()
    return bool(locked)


def _release_chunks(pack: Pack) -> None:
    needed = {chunk_id for ids in pack.revisions.values_list("chunk_ids", flat=True) for chunk_id in ids}
    unneeded = [chunk_id for chunk_id in pack.chunks.values_list("id", flat=True) if chunk_id not in needed]
    for start in range(0, len(unneeded), _BATCH):
        with _writing():
            count_bytes(-chunks.release(pack, unneeded[start : start + _BATCH]))
