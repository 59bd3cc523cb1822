"""Adding, editing and deleting a hero's sets, and saving a build as one."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from core.faults import Fault, InvalidInput
from core.owners.device import personal
from core.pages.codes import random_code
from core.pages.links import encode
from core.pages.responses import error_page, not_found_page, redirect_live, render_live
from core.wording.faults import fault_message
from core.wording.names import localized, name_of
from packs.canonical import pack_as_dict
from packs.edits import plain_name, remove_sets
from packs.menus import own_packs, pack_name
from packs.models import Publication
from packs.repository import PackRepository
from packs.revise import Conflict, revise
from roster.browse.difference import difference
from roster.browse.opened import OpenedPack, open_pack
from roster.browse.sets import build_card
from roster.edit.access import base_revision, error_text, maintainers_only
from roster.edit.packs import create_copy
from rules.catalogue import Catalogue
from rules.display.links import CUSTOM
from rules.display.set_links import linked_set
from rules.engine.terms import MAX_POINTS
from rules.forms.sets import NameTaken, SetForm
from rules.sets import build_of


@require_http_methods(["GET", "HEAD", "POST"])
@maintainers_only
def edit_set(request: HttpRequest, pack: OpenedPack, hero: str, slug: str | None = None) -> HttpResponse:
    catalogue = pack.of_game(Catalogue)
    base, linked = base_revision(request, catalogue), request.GET.get("build", "")
    stored = SetForm.set_in(base, hero, slug)
    if hero not in base.heroes and not slug:
        reason = fault_message(Fault("unknown", details={"kind": "heroes", "given": hero}))
        return error_page(request, 404, reason, _("Go back, and choose a pack that has this hero."))
    if slug and not stored:
        raise Http404
    data = request.POST.dict() if request.method == "POST" else None
    form = SetForm(catalogue, hero, slug, stored or (linked_set(linked)[1] if linked else {}), data)
    action, hero_page = request.POST.get("do", ""), pack.address("entry", "heroes", hero)
    is_saving = action in ("save", "enter", "overrule")
    context: dict[str, Any] = {}
    if is_saving:
        try:
            saved = form.save(base, Publication.Origin.EDITOR, request.POST.get("seen", "") * (action == "overrule"))
        except InvalidInput as error:
            context["refusal"] = error_text(error)
        except NameTaken as taken:
            other = build_of(catalogue, catalogue.heroes[hero], taken.other)
            context["taken"] = build_card(other, catalogue) | {"name": name_of(taken.other)}
            context["overrules"] = catalogue.revision
        except Conflict as other_edit:
            changed = difference(base, other_edit.current, only=("heroes", hero))
            context["conflict"] = {"revision": other_edit.current.revision, "difference": changed}
        else:
            if saved is not None:
                messages.success(request, _("%(entry)s is saved.") % {"entry": plain_name(saved["name"])})
                return redirect_live(request, hero_page)
    is_submitted, errors = is_saving or "submitted" in request.POST, form.fields_in_error()
    if not is_submitted:
        form.hide_missing_errors()
    name = plain_name(stored["name"]) if slug else _("New set")
    title = f"{name_of(base.heroes[hero])} · {name}"
    context |= pack.context("heroes", hero=hero, slug=slug, title=title, base=base.revision, form=form) | {
        "is_submitted": is_submitted,
        "errors": errors if is_submitted else [],
        "is_more_open": form.opens_folded_fields(),
        "hero_page": hero_page,
        "card": form.build and build_card(form.build, catalogue),
        "max_points": MAX_POINTS,
        "had_custom": CUSTOM in linked,
    }
    # The build stays in the address, so that a reload or a change of language does not empty the form.
    address = request.path + f"?{encode([('build', linked[:1000])])}" * bool(linked)
    return render_live(request, "roster/heroes/set_form.html", context, address, adds_history=False)


@require_POST
@maintainers_only
def delete_set(request: HttpRequest, pack: OpenedPack, hero: str, slug: str) -> HttpResponse:
    catalogue = pack.of_game(Catalogue)
    if not (stored := SetForm.set_in(catalogue, hero, slug)):
        return redirect(pack.address("entry", "heroes", hero))
    try:
        if SetForm.set_in(base_revision(request, catalogue), hero, slug) != stored:
            raise Conflict(catalogue)
        remove_sets(document := pack_as_dict(catalogue.pack), {(hero, slug)})
        revise(catalogue, document, Publication.Origin.EDITOR)
    except (InvalidInput, Conflict) as error:
        why = (
            error_text(error)
            if isinstance(error, InvalidInput)
            else _("Somebody else has changed this in the meantime.")
        )
        messages.error(request, _("It was not deleted.") + " " + why)
        return redirect(pack.address("edit_set", hero, slug))
    text = _("%(entry)s is deleted. The pack’s history can bring it back.")
    messages.success(request, text % {"entry": plain_name(stored["name"])})
    return redirect(pack.address("entry", "heroes", hero))


@require_http_methods(["GET", "HEAD", "POST"])
@personal
def save_set(request: HttpRequest) -> HttpResponse:
    """Send a build to its pack's form, or if the visitor cannot edit that pack, offer their own or a copy."""
    build, name = request.GET.get("build", "")[:1000], request.GET.get("pack", "")[:200]
    source, hero = PackRepository().find(Catalogue, name), linked_set(build)[0]
    if isinstance(source, Fault):
        return not_found_page(request, source)
    if hero not in source.heroes:
        return not_found_page(request, Fault("unknown", details={"kind": "heroes", "given": hero}))

    def form_in(slug: str) -> str:
        return f"{reverse('new_set', args=[slug, hero])}?{encode([('build', build)])}"

    latest = open_pack(request, source.slug)
    if request.method == "POST":
        try:
            return redirect(form_in(create_copy(request, source).slug))
        except InvalidInput as error:
            messages.error(request, error_text(error))
    elif isinstance(latest, OpenedPack) and latest.can_edit and hero in latest.catalogue.entries("heroes"):
        return redirect(form_in(source.slug))
    packs = own_packs(request).filter(access__deleted_at=None).exclude(slug=source.slug).order_by("-id")
    context = {
        "section": "packs",
        "hero": name_of(source.heroes[hero]),
        "source": localized(source.pack.name),
        "targets": [(pack_name(pack), form_in(pack.slug)) for pack in packs],
        "once": random_code(),
        "address": request.get_full_path(),
    }
    return render(request, "roster/heroes/save_set.html", context)
