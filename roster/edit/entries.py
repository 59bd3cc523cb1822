"""Adding, editing and deleting one entry, and editing the pack's own settings."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from core.faults import InvalidInput
from core.pages.live import go_to, render_live, with_pressed
from core.wording.names import copy_name, name_of
from packs.canonical import pack_as_dict
from packs.catalogue import AnyCatalogue
from packs.edits import plain_name, remove_entries
from packs.models import Publication
from packs.revise import Conflict, revise
from roster.browse.difference import difference
from roster.browse.opened import FIXED_KINDS, OpenedPack
from roster.edit.access import base_of, owner_only, reasons
from roster.edit.saving import save_entry
from roster.games import ROSTERS


@require_http_methods(["GET", "HEAD", "POST"])
@owner_only
def edit_entry(request: HttpRequest, pack: OpenedPack, kind: str, slug: str | None = None) -> HttpResponse:
    if kind in FIXED_KINDS and not slug:
        raise Http404
    return _edit(request, pack, pack.kind_or_404(kind), slug)


@require_http_methods(["GET", "HEAD", "POST"])
@owner_only
def edit_settings(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    return _edit(request, pack, None, None)


@require_POST
@owner_only
def delete_entry(request: HttpRequest, pack: OpenedPack, kind: str, slug: str) -> HttpResponse:
    if kind in FIXED_KINDS:
        raise Http404
    known, base, stored = pack.kind_or_404(kind), base_of(request, pack.catalogue), ROSTERS[pack.game].form.stored
    if slug not in pack.catalogue.entries(known):
        return redirect(pack.address("entries", known))
    try:
        is_edited = base.entries(known).get(slug) != pack.catalogue.entries(known)[slug]  # a type's row too
        if is_edited or stored(base, known, slug) != stored(pack.catalogue, known, slug):
            raise Conflict(pack.catalogue)
        document = pack_as_dict(pack.catalogue.pack)
        remove_entries(document, known, [slug])
        revise(pack.catalogue, document, Publication.Origin.EDITOR)
    except InvalidInput as error:
        messages.error(request, _("It was not deleted.") + " " + reasons(error))
    except Conflict:
        messages.error(request, _("It was not deleted.") + " " + _("Somebody else has changed this in the meantime."))
    else:
        name = name_of(pack.catalogue.entries(known)[slug])
        messages.success(request, _("%(entry)s is deleted. The pack’s history can bring it back.") % {"entry": name})
        return redirect(pack.address("entries", known))
    return redirect(pack.address("edit_entry", known, slug))


def _edit(request: HttpRequest, pack: OpenedPack, kind: str | None, slug: str | None) -> HttpResponse:
    """The form is checked against the current revision, and its changes are those since `base`."""
    catalogue, base, game_form = pack.catalogue, base_of(request, pack.catalogue), ROSTERS[pack.game].form
    stored = game_form.stored(base, kind, slug)
    if slug and not stored:
        raise Http404
    if request.method == "POST":
        state = with_pressed(request.POST)
        game_form.drop_deleted(state, kind, stored, catalogue)
    else:
        state = game_form.state_of(kind, stored or _first_values(request, pack, kind), catalogue)
    form, action = game_form(kind, slug, catalogue, state), request.POST.get("do", "")
    context: dict[str, Any] = {}
    if action in ("save", "save_and_add", "overrule"):
        try:
            saved = save_entry(form, slug, base, catalogue, state.get("seen", "") if action == "overrule" else "")
            if saved is None and kind and not slug:
                saved = game_form(kind, None, base, state).added_to(catalogue)
        except InvalidInput as error:
            context["refusal"] = reasons(error)
        except Conflict as other:
            context["conflict"] = _conflict(base, other.current, kind, slug)
        else:
            if saved is not None:
                return _after_saving(request, pack, kind, saved, adds_another=action == "save_and_add")
    is_submitted = action.startswith("save") or "submitted" in request.POST
    usual, seldom = form.widgets(is_submitted)
    title = plain_name(stored["name"]) if slug else _(form.new_titles[kind]) if kind else _("Settings")
    context |= pack.context(
        kind or "", kind=kind, slug=slug, title=title, base=base.revision, usual=usual, seldom=seldom
    )
    context |= {
        "language": state.get("language"),
        "is_submitted": is_submitted,
        "errors": [form.fields.control(name) for name in form.fields.errors()] if is_submitted else [],
        "has_seldom": any(widget["control"].message for widget in seldom),
    }
    return render_live(request, "roster/edit/entry.html", context, request.path, is_step=False)


def _first_values(request: HttpRequest, pack: OpenedPack, kind: str | None) -> dict[str, Any]:
    """Of a new entry: those of the one that it duplicates, or that the calculator sent."""
    game_form = ROSTERS[pack.game].form
    if like := game_form.stored(pack.catalogue, kind, request.GET.get("like")):
        return like | {"name": copy_name(plain_name(like["name"]))}
    return game_form.brought(request.GET.get("entry"), kind)


def _conflict(base: AnyCatalogue, current: AnyCatalogue, kind: str | None, slug: str | None) -> dict[str, Any]:
    return {"revision": current.revision, "difference": difference(base, current, only=(kind, slug or ""))}


def _after_saving(
    request: HttpRequest, pack: OpenedPack, kind: str | None, saved: dict[str, Any], adds_another: bool
) -> HttpResponse:
    messages.success(request, _("%(entry)s is saved.") % {"entry": plain_name(saved["name"])})
    if kind is None:
        return go_to(request, pack.address("pack"))
    return go_to(
        request, pack.address("new_entry", kind) if adds_another else pack.address("entry", kind, saved["slug"])
    )
