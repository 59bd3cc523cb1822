"""Named versions of a pack, and holding its changes back until the next one."""

from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from core.faults import Fault, InvalidInput
from core.owners.storage import ROW_BYTES, charge_storage
from core.pages.codes import code_for
from packs.chunks import lock_packs
from packs.maintainers import check_may_edit
from packs.models import Pack, Publication, Revision, Version
from packs.publish import releasing
from packs.write_guard import publishing


class RevisionStatus(NamedTuple):
    is_held: bool
    version: str | None  # its latest name: going back to a revision lets it be released again
    saved_at: datetime | None  # `None` once its pack's history is erased


class NotesConflict(Exception):
    """Another maintainer has written this version's name or notes since the form was opened."""

    def __init__(self, theirs: Version) -> None:
        self.theirs = theirs


class LaterSave(Exception):
    """A held save has come after the one that the maintainer looked at."""


def revision_status(request: HttpRequest, pinned: str) -> RevisionStatus:
    """Return what a page should call `slug@revision`. It costs one query, however often the page asks."""
    known: dict[str, RevisionStatus] = request.__dict__.setdefault("revision_statuses", {})
    if pinned not in known:
        slug, _at, digest = pinned.partition("@")
        rows = Revision.objects.filter(pack__slug=slug, digest=digest)
        latest_named = rows.order_by(F("publications__version").desc(nulls_last=True), "publications")
        row = latest_named.values_list("is_held", "publications__version__name", "publications__published_at").first()
        known[pinned] = RevisionStatus(*row or (False, None, None))
    return known[pinned]


def saves_of(pack: Pack, with_held: bool) -> QuerySet[Publication]:
    """Return a pack's history, newest first. Only its maintainers may see the held saves."""
    saves = pack.publications.select_related("revision", "author", "version").defer("revision__chunk_ids")
    return (saves if with_held else saves.filter(is_held=False)).order_by("-id")


def version_of(save: Publication) -> Version | None:
    return getattr(save, "version", None)


def find_save(saves: QuerySet[Publication], name: str) -> Publication | None:
    """Find a save by its revision or by its version's name. Of several saves of a revision, a named one comes first."""
    name = name.replace("\0", "").strip()
    of_revision = saves.filter(revision__digest=name.lower())
    return of_revision.exclude(version=None).first() or of_revision.first() or saves.filter(version__name=name).first()


def start_of(save: Publication) -> Publication | None:
    """Return the save that a version's changes are counted from: the version before, or else the pack's first save."""
    earlier = saves_of(save.pack, with_held=True).filter(pk__lt=save.pk)
    return earlier.exclude(version=None).first() or earlier.last()


def notes_code(version: Version | None) -> str:
    """Return a code that changes whenever the version's name or notes do."""
    return code_for(version.name, version.notes) if version else ""


def name_version(save: Publication, name: str, notes: str, seen: str) -> None:
    """Name a save and write its notes, which releases it if it is held. `seen` is the `notes_code` of the form.

    Raises `InvalidInput` or `NotesConflict`.
    """
    with releasing(save) as pack:
        check_may_edit(pack.slug)
        old = Version.objects.filter(publication=save).first()
        new = Version(publication_id=save.pk, name=name, notes=notes)
        if old and notes_code(old) not in (seen, notes_code(new)):
            raise NotesConflict(old)
        others = Version.objects.filter(publication__pack=pack).exclude(publication=save)
        if name.casefold() in map(str.casefold, others.values_list("name", flat=True)):
            raise InvalidInput([Fault("name_taken", ("name",), {"given": name})])
        charge_storage(version_bytes(new) - (version_bytes(old) if old else 0))
        new.released_at = old.released_at if old else timezone.now() if save.is_held else save.published_at
        new.save()


@transaction.atomic
def delete_version(save: Publication) -> None:
    """Delete a save's name and notes. It stays released. Raises `InvalidInput`."""
    lock_packs()
    check_may_edit(save.pack.slug)
    if version := Version.objects.filter(publication=save).first():
        charge_storage(-version_bytes(version))
        version.delete()


def start_holding(pack: Pack) -> None:
    """Raises `InvalidInput`."""
    with transaction.atomic(), publishing():
        lock_packs()
        check_may_edit(pack.slug)
        Pack.objects.filter(pk=pack.pk).update(holds_changes=True)


def stop_holding(last_seen: Publication) -> None:
    """Release the held saves without a name, and hold no more. Raises `InvalidInput` or `LaterSave`."""
    with releasing(last_seen) as pack:
        check_may_edit(pack.slug)
        if pack.publications.filter(is_held=True, pk__gt=last_seen.pk).exists():
            raise LaterSave
        pack.holds_changes = False


def version_bytes(version: Version) -> int:
    return ROW_BYTES + len(version.notes.encode())
