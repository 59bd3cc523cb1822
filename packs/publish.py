"""`publish`, the only function that writes a pack's revisions, and the release of those that it has held back."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, NamedTuple

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from core.faults import Fault, InvalidInput
from core.owners.models import Owner
from core.owners.storage import ROW_BYTES, charge_storage
from packs.admin_rows import in_both_languages, write_rows
from packs.canonical import canonical_text, revision_of
from packs.catalogue import AnyCatalogue, C
from packs.changes import summary
from packs.check import check_pack
from packs.chunks import PackedText, lock_packs, text_of
from packs.files import MAX_BYTES, PACK_TOO_LARGE
from packs.games import GAMES
from packs.loading import cache_catalogue, load_catalogue
from packs.maintainers import visitor_as_maintainer
from packs.models import Access, Pack, Publication, Revision
from packs.write_guard import publishing


class Candidate(NamedTuple, Generic[C]):
    """A document that has passed every check and can be published, with its canonical text."""

    catalogue: C
    text: str


class PublishResult(NamedTuple, Generic[C]):
    catalogue: C
    changed: bool


def candidate_of(document: Any) -> Candidate[Any]:
    """Check a document. Raises `InvalidInput` with every fault."""
    checked = check_pack(document)
    text = canonical_text(checked)
    if len(text.encode()) > MAX_BYTES:
        raise InvalidInput([PACK_TOO_LARGE])
    return Candidate(GAMES[checked.game](checked, revision_of(text), len(text)), text)


def publish(
    document: Any,
    origin: Publication.Origin = Publication.Origin.FILE,
    owner: Owner | None = None,
    guard: Callable[[Pack], None] | None = None,
) -> PublishResult[Any]:
    """Check the document, store it as a revision, and make that the current one, or the draft if changes are held.

    A new pack is private if it has an `owner`, and else listed. `guard` runs under the lock, and may raise to stop
    everything. Raises `InvalidInput` with every fault, and then nothing has changed.
    """
    catalogue, text = document if isinstance(document, Candidate) else candidate_of(document)
    # Packing and comparing take long on a large pack, so they come before the lock.
    packed = PackedText(text)
    before = edited_revision(catalogue.slug)
    changes = _change_summary(before, catalogue, text)
    with transaction.atomic(), publishing():
        lock_packs()
        pack, is_new = Pack.objects.get_or_create(slug=catalogue.slug, defaults={"game": catalogue.game})
        if guard:
            guard(pack)
        if pack.game != catalogue.game:
            # Skip a bundled pack whose slug another game has taken, so that the server still starts.
            if origin == Publication.Origin.BUNDLED:
                return PublishResult(catalogue, changed=False)
            raise InvalidInput([Fault("game_changed", ("game",), {"given": pack.slug})])
        if is_new:
            Access.objects.create(pack=pack, owner=owner, listed=not owner, shared_at=None if owner else timezone.now())
        elif pack.access.erase_after:
            raise InvalidInput([Fault("unknown", details={"kind": "packs", "given": pack.slug})])
        revision = pack.revisions.filter(digest=catalogue.revision).first() or _store_revision(pack, catalogue, packed)
        if pack.edited_id == revision.pk or (origin == Publication.Origin.BUNDLED and _was_edited(pack)):
            return PublishResult(catalogue, changed=False)
        if pack.edited_id != (before and before.pk):  # another edit has landed meanwhile
            changes = _change_summary(pack.draft or pack.current, catalogue, text)
        charge_storage(2 * ROW_BYTES + len(str(changes)))
        if pack.holds_changes:
            pack.draft = revision
        else:
            pack.revisions.filter(pk=revision.pk, is_held=True).update(is_held=False)
            pack.current = revision
            pack.name_en, pack.name_fr = in_both_languages(catalogue.pack.name)
        pack.save(update_fields=["current", "draft", "name_en", "name_fr"])
        pack.publications.create(
            revision=revision,
            origin=origin,
            summary=changes,
            author=visitor_as_maintainer(pack),
            is_held=pack.holds_changes,
        )
    # While changes are held, players still need the current revision, so it stays in the cache.
    cache_catalogue(catalogue, replaces=before.digest if before and before.pk != pack.current_id else None)
    if origin in (Publication.Origin.BUNDLED, Publication.Origin.FILE) and not pack.access.owner_id:
        write_rows(pack, catalogue)
    return PublishResult(catalogue, changed=True)


@contextmanager
def releasing(save: Publication) -> Iterator[Pack]:
    """Lock a pack for the block, then give players `save` and the held saves before it. Later ones stay held.

    The block may raise to stop the release.
    """
    # Loading a large revision takes seconds, so it comes before the lock.
    name = load_catalogue(save.pack.slug, save.revision.digest).pack.name if save.is_held else None
    with transaction.atomic(), publishing():
        lock_packs()
        if (pack := Pack.objects.filter(pk=save.pack_id, access__erase_after=None).first()) is None:
            raise InvalidInput([Fault("unknown", details={"kind": "packs", "given": save.pack.slug})])
        yield pack
        released = pack.publications.filter(is_held=True, pk__lte=save.pk)
        pack.revisions.filter(pk__in=released.values("revision")).update(is_held=False)
        if released.update(is_held=False):
            pack.current = save.revision
            pack.name_en, pack.name_fr = in_both_languages(name)
            if not pack.publications.filter(is_held=True).exists():
                pack.draft = None
        pack.save(update_fields=["current", "draft", "holds_changes", "name_en", "name_fr"])


def edited_revision(slug: str) -> Revision | None:
    """Return the revision that the next edit of a pack changes: its draft, or else its current one."""
    is_edited = Q(pack__draft=F("pk")) | Q(pack__draft=None, pack__current=F("pk"))
    return Revision.objects.filter(is_edited, pack__slug=slug).first()


def revision_bytes(chunk_ids: list[int]) -> int:
    """Estimate the bytes of a revision's row, without its chunks."""
    return ROW_BYTES + len(str(chunk_ids))


def _store_revision(pack: Pack, catalogue: AnyCatalogue, packed: PackedText) -> Revision:
    chunk_ids, added = packed.store(pack)
    charge_storage(added + revision_bytes(chunk_ids))
    return pack.revisions.create(
        digest=catalogue.revision, chunk_ids=chunk_ids, size=catalogue.size, is_held=pack.holds_changes
    )


def _change_summary(before: Revision | None, catalogue: AnyCatalogue, text: str) -> dict[str, Any]:
    if before is None or before.digest == catalogue.revision or before.pack.game != catalogue.game:
        return {}
    return summary(json.loads(text_of(before.chunk_ids)), json.loads(text))


def _was_edited(pack: Pack) -> bool:
    """Return whether the pack's current revision differs from the last one that a release bundled."""
    bundled = pack.publications.filter(origin=Publication.Origin.BUNDLED).last()
    return pack.edited_id != (bundled.revision_id if bundled else None)
