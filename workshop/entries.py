"""Adding, editing and deleting one entry, and editing the pack's own settings."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from encyclopedia.difference import difference
from encyclopedia.opened import FIXED_KINDS, OpenedPack
from pages.live import go_to, render_live, with_pressed
from rules.faults import Refusal
from rules.models import Publication
from rules.packs.base import AnyCatalogue
from rules.packs.canonical import plain_of
from rules.packs.edits import plain_name, remove_entries
from rules.packs.revise import Conflict, revise
from rules.wording.names import copy_name, name_of
from workshop.access import base_of, owner_only, reasons
from workshop.games import FORMS
from workshop.saving import save_entry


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
    known, base, stored = pack.kind_or_404(kind), base_of(request, pack.catalogue), FORMS[pack.game].stored
    if slug not in pack.catalogue.entries(known):
        return redirect(pack.address("entries", known))
    try:
        is_edited = base.entries(known).get(slug) != pack.catalogue.entries(known)[slug]  # a type's row too
        if is_edited or stored(base, known, slug) != stored(pack.catalogue, known, slug):
            raise Conflict(pack.catalogue)
        document = plain_of(pack.catalogue.pack)
        remove_entries(document, known, [slug])
        revise(pack.catalogue, document, Publication.Origin.EDITOR)
    except Refusal as refusal:
        messages.error(request, _("It was not deleted.") + " " + reasons(refusal))
    except Conflict:
        messages.error(request, _("It was not deleted.") + " " + _("Somebody else has changed this in the meantime."))
    else:
        name = name_of(pack.catalogue.entries(known)[slug])
        messages.success(request, _("%(entry)s is deleted. The pack’s history can bring it back.") % {"entry": name})
        return redirect(pack.address("entries", known))
    return redirect(pack.address("edit_entry", known, slug))


def _edit(request: HttpRequest, pack: OpenedPack, kind: str | None, slug: str | None) -> HttpResponse:
    """The form is checked against the current revision, and its changes are those since `base`."""
    catalogue, base, game_form = pack.catalogue, base_of(request, pack.catalogue), FORMS[pack.game]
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
        except Refusal as refusal:
            context["refusal"] = reasons(refusal)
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
        "has_seldom": any(widget["control"].remark for widget in seldom),
    }
    return render_live(request, "workshop/entry.html", context, request.path, is_step=False)


def _first_values(request: HttpRequest, pack: OpenedPack, kind: str | None) -> dict[str, Any]:
    """Of a new entry: those of the one that it duplicates, or that the calculator sent."""
    game_form = FORMS[pack.game]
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
