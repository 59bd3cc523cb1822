"""Adding, editing and deleting one entry, and editing the pack's own settings."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from core.faults import Fault, InvalidInput
from core.pages.links import encode
from core.pages.responses import redirect_live, render_live
from core.wording.names import copy_name, name_of
from packs.canonical import pack_as_dict
from packs.catalogue import AnyCatalogue
from packs.edits import plain_name, remove_entries
from packs.models import Publication
from packs.repository import PackRepository
from packs.revise import Conflict, revise
from roster.browse.difference import difference
from roster.browse.opened import FIXED_KINDS, OpenedPack
from roster.browse.unmodelled import left_to_model, place_in_list, unmodelled_entries
from roster.edit.access import base_revision, error_text, maintainers_only, report_repairs
from roster.games import ROSTERS
from rules.set_repair import BreaksSets, repairs, sets_using
from rules.wording.sets import set_title

_SETS_NAMED = 100


@require_http_methods(["GET", "HEAD", "POST"])
@maintainers_only
def edit_entry(request: HttpRequest, pack: OpenedPack, kind: str, slug: str | None = None) -> HttpResponse:
    if kind in FIXED_KINDS and not slug:
        raise Http404
    return _edit(request, pack, pack.kind_or_404(kind), slug)


@require_http_methods(["GET", "HEAD", "POST"])
@maintainers_only
def edit_settings(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    return _edit(request, pack, None, None)


@require_POST
@maintainers_only
def delete_entry(request: HttpRequest, pack: OpenedPack, kind: str, slug: str) -> HttpResponse:
    if kind in FIXED_KINDS:
        raise Http404
    known, base, stored = (
        pack.kind_or_404(kind),
        base_revision(request, pack.catalogue),
        ROSTERS[pack.game].form.stored_values,
    )
    if slug not in pack.catalogue.entries(known):
        return redirect(pack.address("entries", known))
    try:
        is_edited = base.entries(known).get(slug) != pack.catalogue.entries(known)[slug]  # a type's row too
        is_edited |= not set(_sets_using(pack.catalogue, known, slug)) <= set(_sets_using(base, known, slug))
        if is_edited or stored(base, known, slug) != stored(pack.catalogue, known, slug):
            raise Conflict(pack.catalogue)
        document = pack_as_dict(pack.catalogue.pack)
        remove_entries(document, known, [slug])
        saved = revise(pack.catalogue, document, Publication.Origin.EDITOR).catalogue
    except InvalidInput as error:
        messages.error(request, _("It was not deleted.") + " " + error_text(error))
    except Conflict:
        messages.error(request, _("It was not deleted.") + " " + _("Somebody else has changed this in the meantime."))
    else:
        name = name_of(pack.catalogue.entries(known)[slug])
        messages.success(request, _("%(entry)s is deleted. The pack’s history can bring it back.") % {"entry": name})
        report_repairs(request, repairs(pack.catalogue, saved))
        return redirect(pack.address("entries", known))
    return redirect(pack.address("edit_entry", known, slug))


@require_safe
@maintainers_only
def next_to_model(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    """Open the first entry that is still left to model, of those that followed `after` in the revision `base`.

    The order is that of `base`, since an entry that was just modelled has no place in today's list.
    """
    base = PackRepository().find_any(f"{pack.catalogue.slug}@{request.GET.get('base', '')[:20]}")
    order = [each.what for each in left_to_model(pack.catalogue if isinstance(base, Fault) else base)]
    start = next((place for place, what in enumerate(order, 1) if what.key == request.GET.get("after")), 0)
    still_left = {what.key for what in unmodelled_entries(pack.catalogue)}
    for what in order[start:]:
        if what.key in still_left:
            return redirect(pack.address("edit_entry", what.kind, what.entry.slug))
    return redirect(f"{pack.address('left_to_model')}?end=1")


def _edit(request: HttpRequest, pack: OpenedPack, kind: str | None, slug: str | None) -> HttpResponse:
    """The form is checked against the current revision. `base` is the revision that it was opened on."""
    catalogue, base, form_class = pack.catalogue, base_revision(request, pack.catalogue), ROSTERS[pack.game].form
    stored = form_class.stored_values(base, kind, slug)
    if slug and not stored:
        raise Http404
    data = request.POST.dict() if request.method == "POST" else None
    if data and data.get("do") != "repair":  # only its own button agrees to a repair
        data.pop("repairs", None)
    form = form_class(catalogue, kind, slug, stored or ({} if data else _first_values(request, pack, kind)), data)
    action = request.POST.get("do", "")
    if action == "enter":  # the key, which in a search box must only search
        action = "" if form.is_searching else "save"
    following = f"{pack.address('next_to_model')}?{encode([('after', f'{kind}.{slug}'), ('base', base.revision)])}"
    context: dict[str, Any] = {}
    if action in ("save", "save_and_add", "save_and_next", "overrule", "repair"):
        overrules = request.POST.get("seen", "") if action in ("overrule", "repair") else ""
        try:
            saved = form.save(base, Publication.Origin.EDITOR, overrules)
            if saved is None and kind and not slug:
                saved = form_class(base, kind, None, {}, data).already_added(catalogue)
        except InvalidInput as error:
            context["refusal"] = error_text(error)
        except BreaksSets as question:
            context |= {"breaks": question, "overrules": overrules}
        except Conflict as other:
            context["conflict"] = _conflict(base, other.current, kind, slug)
        else:
            if saved is not None:
                messages.success(request, _("%(entry)s is saved.") % {"entry": plain_name(saved["name"])})
                for warning in form.warnings():
                    messages.warning(request, warning)
                report_repairs(request, form.repairs)
                if action == "save_and_next":
                    return redirect_live(request, following)
                return redirect_live(request, _page_after_saving(pack, kind, saved, action == "save_and_add"))
    is_submitted = action.startswith("save") or "submitted" in request.POST
    errors = form.fields_in_error()
    if not is_submitted:
        form.hide_missing_errors()
    title = plain_name(stored["name"]) if slug else _(form.new_titles[kind]) if kind else _("Settings")
    context |= pack.context(kind or "files", kind=kind, slug=slug, title=title, base=base.revision, form=form)
    context |= {
        "is_submitted": is_submitted,
        "errors": errors if is_submitted else [],
        "left": place_in_list(base, kind, slug),
        "following": following,
        "like": (data or request.GET).get("like", ""),
        "is_more_open": form.opens_folded_fields(),
        "used_by": (used_by := _sets_using(base, kind or "", slug or ""))[:_SETS_NAMED],
        "used_by_count": len(used_by),
    }
    return render_live(request, "roster/edit/entry.html", context, request.path, adds_history=False)


def _sets_using(catalogue: AnyCatalogue, kind: str, slug: str) -> list[str]:
    return [set_title(*pair) for pair in sets_using(catalogue, kind, slug)]


def _first_values(request: HttpRequest, pack: OpenedPack, kind: str | None) -> dict[str, Any]:
    """Return the values of the entry that a new one duplicates, or those that the calculator sent."""
    form_class = ROSTERS[pack.game].form
    if like := form_class.stored_values(pack.catalogue, kind, request.GET.get("like")):
        return like | {"name": copy_name(plain_name(like["name"]))}
    return form_class.custom_values(request.GET.get("entry"), kind)


def _conflict(base: AnyCatalogue, current: AnyCatalogue, kind: str | None, slug: str | None) -> dict[str, Any]:
    return {"revision": current.revision, "difference": difference(base, current, only=(kind, slug or ""))}


def _page_after_saving(pack: OpenedPack, kind: str | None, saved: dict[str, Any], adds_another: bool) -> str:
    if kind is None:
        return pack.address("pack_files")
    return pack.address("new_entry", kind) if adds_another else pack.address("entry", kind, saved["slug"])
