"""A file or a pasted table: read, shown as what it would change, and then applied."""

import zlib
from pathlib import PurePath
from typing import Any, get_args

from django.contrib import messages
from django.db import transaction
from django.db.models.functions import Length
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods

from core.faults import InvalidInput
from core.owners.device import device_of, personal
from core.owners.storage import charge_storage
from core.pages.codes import is_code
from core.pages.responses import Context
from packs.canonical import pack_as_dict
from packs.catalogue import AnyCatalogue
from packs.edits import empty_pack
from packs.files import MAX_BYTES
from packs.games import LAYOUTS
from packs.loading import load_catalogue
from packs.models import Publication
from packs.publish import Candidate, candidate_of
from packs.repository import revision_id
from packs.revise import Conflict, create_pack, revise
from roster.browse.difference import difference
from roster.browse.opened import OpenedPack
from roster.edit.access import error_text, maintainers_only
from roster.edit.forms import UploadForm
from roster.edit.packs import default_pack_name
from roster.edit.preview import Preview, older_revision
from roster.models import PendingUpload
from roster.tables.headers import sheet_label, table_contents
from roster.tables.read import Options
from roster.tables.report import ChartRows
from roster.upload import Upload, read_into_one_of

_MAX_PREVIEWS = 10  # for each owner: enough for one of each kind that a table may be
_NOTES_SHOWN, _KEPT_NAMED = 100, 5
_NOT_ANSWERS = ("csrfmiddlewaretoken", "overrules")


@require_http_methods(["GET", "HEAD", "POST"])
@maintainers_only
def upload(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    return _page(request, pack, pack.game)


@require_http_methods(["GET", "HEAD", "POST"])
@gzip_page
@personal
def upload_new(request: HttpRequest, game: str = "heroes") -> HttpResponse:
    """`game` is the section of the site that the page is in. The file decides the pack's, if it can tell."""
    return _page(request, None, game)


def _page(request: HttpRequest, pack: OpenedPack | None, site_game: str) -> HttpResponse:
    given = request.POST if request.method == "POST" else request.GET
    games = [pack.catalogue.game] if pack else sorted(LAYOUTS, key=lambda game: game != site_game)
    contents = table_contents(*(LAYOUTS[game] for game in games))
    tables = [("", _("Tell from its headers")), *((content, _(sheet_label(content))) for content in contents)]
    form = UploadForm(given, tables)
    context = pack.context() if pack else {"game": site_game, "section": "packs"}
    context |= {"form": form, "games": games}
    if code := request.POST.get("apply") or request.POST.get("preview"):
        pending = _pending(request, pack, code)
        if pending is None:
            messages.error(request, _("This preview has expired, so nothing was changed. Send the file again."))
            return redirect(request.path)
        answer = _preview_or_apply(request, pack, pending)
        if isinstance(answer, HttpResponse):
            return answer
        context |= answer
    elif request.method == "POST" and form.is_valid():
        context |= _read(request, pack.catalogue if pack else None, form.cleaned_data, games)
    status = 409 if "conflict" in context else 422 if context.get("faults") else 200
    return render(request, "roster/edit/upload.html", context, status=status)


def _read(request: HttpRequest, base: AnyCatalogue | None, given: dict[str, Any], games: list[str]) -> Context:
    file = request.FILES.get("file")
    if file:
        name, content = file.name or "", file.read(MAX_BYTES + 1)
    else:
        name, content = "", given["text"]
    if not (file or content.strip()):
        return _one_fault(_("Choose a file, or paste some cells."))
    title = " ".join(PurePath(name).stem.split())[:60].strip()
    options = Options(given["table"] or None, given["drops_the_rest"], not base or given["makes_types"])

    def read_with(**answers: Any) -> Upload:
        starts = {
            game: pack_as_dict(base.pack) if base else empty_pack(title or default_pack_name(game), game)
            for game in games
        }
        return read_into_one_of(name, content, starts, options._replace(**answers))

    read = read_with()
    older = older_revision(read.source, base) if base and not given["undoes_later"] else None
    source = older.pinned if older else ""
    context = {"file_name": name, "notes": read.notes[:_NOTES_SHOWN], "more_notes": len(read.notes[_NOTES_SHOWN:])}
    if cell := read.chart_question:
        # Both readings are stored, so that the answer needs no second upload.
        both = ((rows, read_with(chart_rows=rows).candidate) for rows in get_args(ChartRows))
        readings = [
            (rows, cell.sentence(rows), _store(request, base, each, source).code) for rows, each in both if each
        ]
        return context | {"readings": readings}
    tried = ((kind, read_with(content=kind).candidate) for kind in read.possible_kinds)
    fitting = ((kind, each) for kind, each in tried if each)
    if kinds := [(kind, _(sheet_label(kind)), _store(request, base, each, source).code) for kind, each in fitting]:
        return context | {"kinds": kinds}
    if read.candidate is None:
        return context | {
            "faults": read.faults,
            "fault_count": read.fault_count,
            "more_faults": read.fault_count - len(read.faults),
            # Only a table's faults have no line, and only a table can make what it names.
            "could_make": not options.makes_types
            and any(fault.unknown_kind in ("types", "factions") and not fault.line for fault in read.faults),
        }
    try:
        preview = Preview(read.candidate, base, source)
    except InvalidInput as error:
        return context | _one_fault(error_text(error))
    return context | preview.context(QueryDict()) | {"code": _store(request, base, read.candidate, source).code}


def _preview_or_apply(request: HttpRequest, pack: OpenedPack | None, pending: PendingUpload) -> HttpResponse | Context:
    """Apply a file that is already read and stored, or show its preview again."""
    given = request.POST
    base = load_catalogue(pack.catalogue.slug, pending.base.digest) if pack and pending.base else None
    try:
        preview = Preview(candidate_of(pending.document()), base, pending.source)
    except InvalidInput as error:
        return _one_fault(error_text(error))
    try:
        if "apply" in given:
            return redirect("pack", _apply(request, preview, pending, base).slug)
    except InvalidInput as error:
        messages.error(request, error_text(error))
    except Conflict as other:
        conflict = {"revision": other.current.revision, "difference": difference(base or other.current, other.current)}
        answers = [(name, value) for name, values in given.lists() if name not in _NOT_ANSWERS for value in values]
        return {"conflict": conflict, "answers": answers}
    return preview.context(given) | {"code": pending.code}


def _apply(request: HttpRequest, preview: Preview, pending: PendingUpload, base: AnyCatalogue | None) -> AnyCatalogue:
    document = preview.document(request.POST)
    if base is None:
        return create_pack(pending.owner, document, once=pending.code)
    saved = revise(base, document, Publication.Origin.UPLOAD, request.POST.get("overrules", "")).catalogue
    is_changed = saved.revision != base.revision
    messages.success(request, _("The changes are applied.") if is_changed else _("Nothing had changed."))
    if kept := preview.not_taken(saved):
        titles = [value.title for value in kept[:_KEPT_NAMED]] + ["…"] * (len(kept) > _KEPT_NAMED)
        message = ngettext(
            "The pack still differs from the file in %(count)s place: %(places)s.",
            "The pack still differs from the file in %(count)s places: %(places)s.",
            len(kept),
        )
        messages.warning(request, message % {"count": len(kept), "places": ", ".join(titles)})
    return saved


def _one_fault(message: str) -> Context:
    return {"faults": [{"message": message}], "fault_count": 1}


def _store(request: HttpRequest, base: AnyCatalogue | None, candidate: Candidate[Any], source: str) -> PendingUpload:
    owner = device_of(request).get_or_create_owner()
    content = zlib.compress(candidate.text.encode())
    with transaction.atomic():
        base_id = revision_id(base) if base else None
        uploads = owner.pending_uploads.order_by("-id").values_list("id", Length("content"))
        dropped = dict(uploads[_MAX_PREVIEWS - 1 :])
        charge_storage(len(content) - sum(dropped.values()))
        owner.pending_uploads.filter(id__in=dropped).delete()
        return owner.pending_uploads.create(base_id=base_id, content=content, source=source)


def _pending(request: HttpRequest, pack: OpenedPack | None, code: str) -> PendingUpload | None:
    owner = device_of(request).owner
    if owner is None or not is_code(code):
        return None
    return owner.pending_uploads.filter(code=code, base__pack=pack.access.pack if pack else None).first()
