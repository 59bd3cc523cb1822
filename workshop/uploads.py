"""A file or a pasted table: read, shown as what it would change, and then applied."""

import json
from datetime import timedelta
from pathlib import PurePath
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods

from encyclopedia.difference import difference
from encyclopedia.opened import OpenedPack
from owners.device import device_of, personal
from pages.codes import is_code
from pages.controls import Control
from rules.faults import Fault, Refusal
from rules.models import Publication
from rules.packs.base import AnyCatalogue
from rules.packs.canonical import plain_of
from rules.packs.edits import empty_pack
from rules.packs.files import MAX_BYTES
from rules.packs.games import Game
from rules.packs.layouts import LAYOUTS
from rules.packs.publish import candidate_of
from rules.packs.revise import Conflict, create_pack, rebased, revise
from rules.packs.shelf import Shelf, any_catalogue_at, revision_id
from rules.packs.tables.headers import SHEET_LABELS, table_contents
from rules.packs.tables.read import Options
from rules.packs.upload import read_into_one_of
from workshop.access import owner_only, reasons
from workshop.models import PendingUpload
from workshop.packs import usual_name

Context = dict[str, Any]

_KEPT_FOR, _KEPT_FOR_AN_OWNER = timedelta(days=1), 5
_NOTES_SHOWN = 100


@require_http_methods(["GET", "HEAD", "POST"])
@owner_only
def upload(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    return _page(request, pack, pack.game)


@require_http_methods(["GET", "HEAD", "POST"])
@gzip_page
@personal
def upload_new(request: HttpRequest, game: Game = "heroes") -> HttpResponse:
    """`game` is the section of the site that the page is in. The file decides the pack's, if it can tell."""
    return _page(request, None, game)


def _page(request: HttpRequest, pack: OpenedPack | None, site_game: str) -> HttpResponse:
    given = request.POST if request.method == "POST" else request.GET
    games = [pack.catalogue.game] if pack else sorted(LAYOUTS, key=lambda game: game != site_game)
    contents = table_contents(*(LAYOUTS[game] for game in games))
    tables = [("", _("Tell from its headers")), *((content, _(SHEET_LABELS[content])) for content in contents)]
    table = given.get("table", "") if given.get("table") in contents else ""
    context = pack.context() if pack else {"game": site_game, "section": "packs"}
    context |= {
        name: Control(name, given.get(name, "")) for name in ("text", "drops_the_rest", "makes_types", "undoes_later")
    }
    context |= {"table": Control("table", table, options=tables), "games": games}
    if code := request.POST.get("apply"):
        try:
            return _apply(request, pack, code)
        except Refusal as refusal:
            messages.error(request, reasons(refusal))
        except Conflict as other:
            pending = _pending(request, pack, code)
            seen = (
                any_catalogue_at(other.current.slug, pending.base.digest) if pending and pending.base else other.current
            )
            context |= {
                "code": code,
                "conflict": {"revision": other.current.revision, "difference": difference(seen, other.current)},
            }
    elif request.method == "POST":
        context |= _preview(request, pack.catalogue if pack else None, table, games)
    status = 409 if "conflict" in context else 422 if context.get("faults") else 200
    return render(request, "workshop/upload.html", context, status=status)


def _preview(request: HttpRequest, base: AnyCatalogue | None, table: str, games: list[str]) -> Context:
    given, file = request.POST, request.FILES.get("file")
    if file:
        name, content = file.name or "", file.read(MAX_BYTES + 1)
    else:
        name, content = "", given.get("text", "").encode()
    if not (file or content.strip()):
        return {"faults": [{"message": _("Choose a file, or paste some cells.")}], "fault_count": 1}
    title = " ".join(PurePath(name).stem.split())[:60].strip()
    starts = {game: plain_of(base.pack) if base else empty_pack(title or usual_name(game), game) for game in games}
    options = Options(table or None, "drops_the_rest" in given, not base or "makes_types" in given)
    read = read_into_one_of(name, content, starts, options)
    context = {"file_name": name, "notes": read.notes[:_NOTES_SHOWN], "more_notes": len(read.notes[_NOTES_SHOWN:])}
    if read.candidate is None:
        return context | {
            "faults": read.faults,
            "fault_count": read.fault_count,
            "more_faults": read.fault_count - len(read.faults),
            # Only a table's faults have no line, and only a table can make what it names.
            "could_make": not options.makes_types
            and any(fault.unknown_kind in ("types", "factions") and not fault.line for fault in read.faults),
        }
    candidate = read.candidate
    if base and (older := _older_source(read.source, base)) and "undoes_later" not in given:
        context["kept_since"] = older.revision
        try:
            candidate = rebased(older, candidate, base)
        except Refusal as refusal:
            return context | {"faults": [{"message": reasons(refusal)}], "fault_count": 1}
    owner, new = device_of(request).owner_to_write(), candidate.catalogue
    pending = owner.pending_uploads.create(base_id=revision_id(base) if base else None, text=candidate.text)
    kept = list(owner.pending_uploads.order_by("-id").values_list("id", flat=True)[:_KEPT_FOR_AN_OWNER])
    owner.pending_uploads.exclude(id__in=kept).delete()
    PendingUpload.objects.filter(created_at__lt=timezone.now() - _KEPT_FOR).delete()
    return context | {
        "code": pending.code,
        "difference": difference(base or _emptied(new), new),
        "is_same": base and base.revision == new.revision,
    }


def _emptied(new: AnyCatalogue) -> AnyCatalogue:
    """What a new pack is compared with."""
    plain = plain_of(new.pack)
    no_traits: Context = {"traits": []} if "traits" in plain else {}
    empty: AnyCatalogue = candidate_of(empty_pack(plain["name"], new.game) | no_traits).catalogue
    return empty


def _older_source(source: str, current: AnyCatalogue) -> AnyCatalogue | None:
    """The earlier revision of this pack that a file was downloaded from."""
    found = Shelf().find_any(source) if source.startswith(f"{current.slug}@") else None
    return None if found is None or isinstance(found, Fault) or found.revision == current.revision else found


def _pending(request: HttpRequest, pack: OpenedPack | None, code: str) -> PendingUpload | None:
    owner = device_of(request).owner
    if owner is None or not is_code(code):
        return None
    return owner.pending_uploads.filter(code=code, base__pack=pack.access.pack if pack else None).first()


def _apply(request: HttpRequest, pack: OpenedPack | None, code: str) -> HttpResponse:
    pending = _pending(request, pack, code)
    if pending is None:
        messages.error(request, _("This preview has expired, so nothing was changed. Send the file again."))
        return redirect(request.path)
    document = json.loads(pending.text)
    if pack and pending.base:
        base = any_catalogue_at(pack.catalogue.slug, pending.base.digest)
        slug = revise(base, document, Publication.Origin.UPLOAD, request.POST.get("overrules", "")).catalogue.slug
        messages.success(request, _("The changes are applied."))
    else:
        slug = create_pack(pending.owner, document, once=code).slug
    return redirect("pack", slug)
