"""The one function that writes a pack."""

import json
from collections.abc import Callable
from typing import Any, Generic, NamedTuple

from django.db import transaction

from owners.models import Owner
from rules.faults import Fault, Refusal
from rules.models import Access, Pack, Publication, Revision
from rules.models.guard import publishing
from rules.packs.base import C
from rules.packs.canonical import canonical_text, revision_of
from rules.packs.changes import summary
from rules.packs.check import check_pack
from rules.packs.files import MAX_BYTES
from rules.packs.games import GAMES
from rules.packs.rows import names_of
from rules.packs.shelf import any_catalogue_at, keep_loaded
from rules.packs.sync import sync_rows


class Candidate(NamedTuple, Generic[C]):
    """A document that has passed every check."""

    catalogue: C
    text: str


class Outcome(NamedTuple, Generic[C]):
    catalogue: C
    changed: bool


def candidate_of(document: Any) -> Candidate[Any]:
    """Raises a `Refusal` with every fault."""
    checked = check_pack(document)
    text = canonical_text(checked)
    if len(text.encode()) > MAX_BYTES:
        raise Refusal([Fault("pack_size", details={"megabytes": MAX_BYTES >> 20})])
    return Candidate(GAMES[checked.game](checked, revision_of(text), len(text)), text)


def publish(
    document: Any,
    origin: Publication.Origin = Publication.Origin.FILE,
    owner: Owner | None = None,
    guard: Callable[[Pack], None] | None = None,
) -> Outcome[Any]:
    """Check the document, store it as a revision, make that the current one and bring the rows in line.

    A new pack is unlisted if it has an `owner`. `guard` runs under the lock, and may raise to stop everything.
    Raises a `Refusal` with every fault, and then nothing has changed.
    """
    catalogue, text = document if isinstance(document, Candidate) else candidate_of(document)
    with transaction.atomic(), publishing():
        pack, is_new = Pack.objects.select_for_update().get_or_create(
            slug=catalogue.slug, defaults={"game": catalogue.game}
        )
        if guard:
            guard(pack)
        if pack.game != catalogue.game:
            if origin == Publication.Origin.BUNDLED:  # this server used the slug first, and must still start
                return Outcome(catalogue, changed=False)
            raise Refusal([Fault("game_changed", ("game",), {"given": pack.slug})])
        if is_new:
            Access.objects.create(pack=pack, owner=owner, listed=owner is None)
        revision, _ = Revision.objects.get_or_create(
            pack=pack, digest=catalogue.revision, defaults={"text": text, "size": len(text)}
        )
        if pack.current_id == revision.pk or (origin == Publication.Origin.BUNDLED and _was_edited(pack)):
            return Outcome(catalogue, changed=False)
        before = any_catalogue_at(pack.slug, pack.current.digest) if pack.current else None
        changes = summary(json.loads(pack.current.text), json.loads(text)) if pack.current else {}
        pack.current = revision
        pack.name_en, pack.name_fr = names_of(catalogue.pack.name)
        pack.save()
        Publication.objects.create(pack=pack, revision=revision, origin=origin, summary=changes)
        sync_rows(pack, catalogue, before)
    keep_loaded(catalogue)
    return Outcome(catalogue, changed=True)


def _was_edited(pack: Pack) -> bool:
    """Whether its current revision is anything but the last that a release gave it. Going back is an edit too."""
    bundled = pack.publications.filter(origin=Publication.Origin.BUNDLED).last()
    return pack.current_id != (bundled.revision_id if bundled else None)
