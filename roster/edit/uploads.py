"""A file or a pasted table: read as its menus say, shown as what it would change, and then applied."""

import json
from collections.abc import Iterable
from pathlib import PurePath

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from core.faults import InvalidInput
from core.owners.device import device_of, personal
from core.pages.responses import Context
from packs.canonical import pack_as_dict
from packs.catalogue import AnyCatalogue
from packs.edits import empty_pack
from packs.files import MAX_BYTES
from packs.games import GAMES, LAYOUTS
from packs.loading import load_catalogue
from packs.models import Publication
from packs.publish import candidate_of
from packs.revise import Conflict, create_pack, revise
from roster.browse.difference import difference
from roster.browse.opened import OpenedPack
from roster.edit.access import error_text, maintainers_only, report_repairs
from roster.edit.forms import UploadForm
from roster.edit.packs import default_pack_name, open_new_pack
from roster.edit.preview import Preview, older_revision
from roster.edit.table_menus import menus_context, posted_answers
from roster.edit.upload_store import find_kept, keep, remember, remembered_answers
from roster.menus import Menu
from roster.models import PendingUpload, SentFile
from roster.tables.headers import sheet_label, table_contents
from roster.tables.read import Options
from roster.upload import Upload, read_into_one_of
from rules.set_repair import repairs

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
    context = pack.context("files") if pack else {"game": site_game, "section": "packs"}
    context |= {"form": form, "example": GAMES[site_game].default_pack}
    if request.POST.get("apply") or request.POST.get("sent"):
        answer = _go_on(request, pack, games)
        if isinstance(answer, HttpResponse):
            return answer
        context |= answer
        form.data = request.POST.dict() | {"text": context.get("pasted", "")}
    elif request.method == "POST" and form.is_valid():
        context |= _receive(request, pack.catalogue if pack else None, games)
    # A change of menu is not refused for the faults that remain, and htmx would not show a 422.
    is_refused = context.get("faults") and (request.POST.get("apply") or not request.POST.get("sent"))
    status = 409 if "conflict" in context else 422 if is_refused else 200
    return render(request, "roster/edit/upload.html", context, status=status)


def _receive(request: HttpRequest, base: AnyCatalogue | None, games: list[str]) -> Context:
    file = request.FILES.get("file")
    name, content = (file.name or "", file.read(MAX_BYTES + 1)) if file else ("", request.POST.get("text", ""))
    if not (file or content.strip()):
        return _one_fault(_("Choose a file, or paste some cells."))
    read = _read(request, base, games, name, content)
    context = _reading_context(read, name) | _new_preview(request, base, read)
    if read.grids:
        context["sent"] = keep(SentFile, device_of(request).get_or_create_owner(), base, content, name=name).code
    return context


def _go_on(request: HttpRequest, pack: OpenedPack | None, games: list[str]) -> HttpResponse | Context:
    """Read a stored file again as its menus now say, and apply its preview if that is asked and still holds."""
    given, owner, stored = request.POST, device_of(request).owner, pack.access.pack if pack else None
    sent = find_kept(SentFile, owner, stored, given.get("sent", ""))
    pending = find_kept(PendingUpload, owner, stored, given.get("apply", ""))
    kept = sent if given.get("sent") else pending
    if kept is None or (given.get("apply") and pending is None):
        messages.error(request, _("This preview has expired, so nothing was changed. Send the file again."))
        return HttpResponseClientRedirect(request.path) if "HX-Request" in request.headers else redirect(request.path)
    base = load_catalogue(pack.catalogue.slug, kept.base.digest) if pack and kept.base else None
    if isinstance(kept, PendingUpload):
        return _try_to_apply(request, base, kept, ())
    read = _read(request, base, games, kept.name, content := kept.read())
    context = _reading_context(read, kept.name) | {"sent": kept.code, "pasted": "" if kept.name else content}
    if pending and read.candidate and read.candidate.text == pending.text():
        answer = _try_to_apply(request, base, pending, read.menus)
        return answer if isinstance(answer, HttpResponse) else context | answer
    if pending:
        messages.warning(request, _("Your choices have changed, so nothing was applied. Check the new preview."))
    return context | _new_preview(request, base, read)


def _read(request: HttpRequest, base: AnyCatalogue | None, games: list[str], name: str, content: bytes | str) -> Upload:
    given, title = request.POST, " ".join(PurePath(name).stem.split())[:60].strip()
    starts = {
        game: pack_as_dict(base.pack) if base else empty_pack(title or default_pack_name(game), game) for game in games
    }
    options = Options(
        given.get("table") or None,
        drops_the_rest=given.get("drops_the_rest") == "1",
        makes_types=base is None,
        answers=posted_answers(given),
        remembered=remembered_answers(device_of(request).owner),
        base=base,
    )
    return read_into_one_of(name, content, starts, options)


def _reading_context(read: Upload, file_name: str) -> Context:
    return menus_context(read) | {
        "file_name": file_name,
        "notes": read.notes[:_NOTES_SHOWN],
        "more_notes": len(read.notes[_NOTES_SHOWN:]),
        "faults": read.faults,
        "fault_count": read.fault_count,
        "more_faults": read.fault_count - len(read.faults),
    }


def _new_preview(request: HttpRequest, base: AnyCatalogue | None, read: Upload) -> Context:
    if read.candidate is None:
        return {}
    older = older_revision(read.source, base) if base and request.POST.get("undoes_later") != "1" else None
    source = older.pinned if older else ""
    try:
        preview = Preview(read.candidate, base, source)
    except InvalidInput as error:
        return _one_fault(error_text(error))
    pending = keep(PendingUpload, device_of(request).get_or_create_owner(), base, read.candidate.text, source=source)
    return preview.context(request.POST) | {"code": pending.code}


def _try_to_apply(
    request: HttpRequest, base: AnyCatalogue | None, pending: PendingUpload, menus: Iterable[Menu]
) -> HttpResponse | Context:
    given = request.POST
    try:
        preview = Preview(candidate_of(json.loads(pending.text())), base, pending.source)
    except InvalidInput as error:
        return _one_fault(error_text(error))
    try:
        remember(pending.owner, menus)
        saved = _apply(request, preview, pending, base)
        return redirect("pack", saved.slug) if base else open_new_pack(request, saved)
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
    report_repairs(request, repairs(base, saved))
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
