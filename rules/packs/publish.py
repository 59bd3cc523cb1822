"""The one function that writes a pack."""

from typing import Any, NamedTuple

from django.db import transaction

from rules.faults import Fault, Refusal
from rules.models import Pack, Publication, Revision
from rules.models.guard import publishing
from rules.packs.canonical import canonical_text, revision_of
from rules.packs.catalogue import Catalogue
from rules.packs.check import check_pack
from rules.packs.files import MAX_BYTES
from rules.packs.rows import names_of, sync_rows


class Outcome(NamedTuple):
    catalogue: Catalogue
    changed: bool


def publish(document: Any, origin: Publication.Origin = Publication.Origin.FILE) -> Outcome:
    """Check the document, store it as a revision, make that the current one and bring the rows in line.

    Raises a `Refusal` with every fault, and then nothing has changed.
    """
    checked = check_pack(document)
    text = canonical_text(checked)
    if len(text.encode()) > MAX_BYTES:
        raise Refusal([Fault("pack_size", details={"megabytes": MAX_BYTES >> 20})])
    catalogue = Catalogue(checked, revision_of(text))
    with transaction.atomic(), publishing():
        pack, _ = Pack.objects.select_for_update().get_or_create(slug=checked.slug, defaults={"game": checked.game})
        revision, _ = Revision.objects.get_or_create(pack=pack, digest=catalogue.revision, defaults={"text": text})
        if pack.current_id == revision.pk or (origin == Publication.Origin.BUNDLED and _was_edited(pack)):
            return Outcome(catalogue, changed=False)
        pack.current = revision
        pack.name_en, pack.name_fr = names_of(checked.name)
        pack.save()
        Publication.objects.create(pack=pack, revision=revision, origin=origin)
        sync_rows(pack, catalogue)
    return Outcome(catalogue, changed=True)


def _was_edited(pack: Pack) -> bool:
    """Whether its current revision is anything but the last that a release gave it. Going back is an edit too."""
    bundled = pack.publications.filter(origin=Publication.Origin.BUNDLED).last()
    return pack.current_id != (bundled.revision_id if bundled else None)
