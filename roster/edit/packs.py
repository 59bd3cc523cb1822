"""Views that act on a whole pack: create, copy, share, delete, restore, erase, and go back to a revision."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from core.faults import Fault, InvalidInput
from core.owners.device import device_of, personal
from core.owners.disk import note_erasure
from core.pages.codes import random_code
from core.pages.games import GAME_PAGES, redirect_in_game
from core.schemas import JsonDict
from core.wording.names import copy_name, localized
from packs.canonical import pack_as_dict
from packs.catalogue import AnyCatalogue
from packs.edits import empty_pack
from packs.erase import RESTORABLE_FOR, erase_pack, mark_for_erasure
from packs.games import GAMES
from packs.menus import own_packs, pack_name, pack_options
from packs.models import Access, Publication
from packs.preferred import remember_pack
from packs.repository import PackRepository
from packs.revise import Conflict, create_pack, revise
from roster.browse.opened import OpenedPack, pack_page
from roster.edit.access import base_revision, error_text, maintainers_only
from roster.edit.forms import NewPackForm
from roster.games import ROSTERS
from rules.catalogue import Catalogue


@require_http_methods(["GET", "HEAD", "POST"])
@personal
def new_pack(request: HttpRequest, game: str = "heroes") -> HttpResponse:
    sources = [("", _(ROSTERS[game].empty_pack_label)), *pack_options(request, game=game)]
    form = NewPackForm(request.POST if request.method == "POST" else None, default_pack_name(game), sources)
    if form.is_valid():
        name, source = form.cleaned_data["name"], form.cleaned_data["source"][:200]
        try:
            original = source and PackRepository().require(GAMES[game], source)
            document = _copy(original) if original else empty_pack(default_pack_name(game), game)
            return open_new_pack(request, _create(request, document | ({"name": name} if name.strip() else {})))
        except InvalidInput as error:
            form.add_error("name", error_text(error))
    context = {
        "game": game,
        "section": "packs",
        "upload_view": GAME_PAGES[game].upload_pack_view,
        "form": form,
        "once": random_code(),
    }
    return render(request, "roster/edit/new_pack.html", context, status=422 if form.errors else 200)


@require_http_methods(["GET", "HEAD", "POST"])
@personal
def add_to_pack(request: HttpRequest) -> HttpResponse:
    """From the calculator: which pack a custom hero, skill or item goes into. `entry` then fills that pack's form."""
    kind, query = request.GET.get("kind", ""), urlencode({"entry": request.GET.get("entry", "")})
    if kind not in Catalogue.kinds:
        raise Http404
    source = PackRepository().find(Catalogue, request.GET.get("pack", "")[:200])
    if request.method == "POST":
        try:
            if request.POST.get("do") == "copy" and isinstance(source, Catalogue):
                made = create_copy(request, source)
            else:
                made = _create(request, empty_pack(default_pack_name("heroes")))
            return redirect(f"{reverse('new_entry', args=[made.slug, kind])}?{query}")
        except InvalidInput as error:
            messages.error(request, error_text(error))
    packs = own_packs(request).filter(access__deleted_at=None).order_by("-id")
    context = {
        "section": "packs",
        "targets": [(pack_name(pack), f"{reverse('new_entry', args=[pack.slug, kind])}?{query}") for pack in packs],
        "can_copy": isinstance(source, Catalogue),
        "once": random_code(),
        "address": request.get_full_path(),
    }
    return render(request, "roster/edit/add_to_pack.html", context)


def open_new_pack(request: HttpRequest, made: AnyCatalogue) -> HttpResponse:
    """It becomes the pack in use, or the header's links would lead its author back to another."""
    return remember_pack(request, redirect("pack", made.slug), made.game, made.slug)


@require_POST
@pack_page
def copy_pack(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    try:
        made = create_copy(request, pack.catalogue)
    except InvalidInput as error:
        messages.error(request, error_text(error))
        return redirect("pack", pack.ref)
    messages.success(request, _("This copy is yours to change."))
    return open_new_pack(request, made)


@require_POST
@pack_page
def share_pack(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    """The form sends the wanted state, not a toggle, so that a second tap changes nothing."""
    access = _own_access(pack)
    if request.POST.get("shared") != "yes":
        access.update(shared_at=None)
        messages.success(request, _("The pack is private. Others keep only the revisions that they have links to."))
    elif pack.can_edit:
        access.filter(shared_at=None).update(shared_at=timezone.now())
        messages.success(request, _("The pack is shared: give others its link."))
    if "from_links" in request.POST:
        return redirect_in_game(request, "links")
    return redirect("pack_files", pack.catalogue.slug)


@require_POST
@maintainers_only
def delete_pack(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    now = timezone.now()
    _own_access(pack).update(shared_at=None, deleted_at=now, erase_after=now + RESTORABLE_FOR)
    text = _("The pack is deleted, and no longer shared. You can restore it below for %(days)s days.")
    messages.success(request, text % {"days": RESTORABLE_FOR.days})
    return redirect(GAME_PAGES[pack.game].packs_view)


@require_POST
@pack_page
def restore_pack(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    _own_access(pack).update(deleted_at=None, erase_after=None)
    return redirect("pack", pack.catalogue.slug)


@require_http_methods(["GET", "HEAD", "POST"])
@pack_page
def erase_deleted_pack(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    deleted = _own_access(pack).exclude(deleted_at=None)
    if not deleted.exists():
        return redirect("pack", pack.catalogue.slug)
    if request.method != "POST":
        return render(request, "roster/browse/erase.html", pack.context(packs_view=GAME_PAGES[pack.game].packs_view))
    is_partly_kept = any(map(erase_pack, mark_for_erasure(deleted)))
    note_erasure()
    if is_partly_kept:
        messages.success(request, _("The pack is erased, but for the revisions that teams or share links still use."))
    else:
        messages.success(request, _("The pack is erased."))
    return redirect(GAME_PAGES[pack.game].packs_view)


@require_POST
@maintainers_only
def go_back(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    target = PackRepository().find_any(f"{pack.catalogue.slug}@{request.POST.get('revision', '')[:20]}")
    if isinstance(target, Fault):
        raise Http404
    try:
        if pack.catalogue.revision not in (base_revision(request, pack.catalogue).revision, target.revision):
            raise Conflict(pack.catalogue)
        revise(pack.catalogue, pack_as_dict(target.pack), Publication.Origin.REVERT)
    except Conflict:
        messages.error(
            request, _("The pack has just changed, so nothing was done. This is what going back would change now.")
        )
        return redirect(f"{pack.address('changes')}?to={target.revision}")
    except InvalidInput as error:
        messages.error(request, error_text(error))
    else:
        messages.success(request, _("The pack is back as it was then."))
    return redirect(pack.address("history"))


def default_pack_name(game: str) -> str:
    """The name of a new pack whose maker gives none."""
    return _(ROSTERS[game].new_pack_name)


def create_copy(request: HttpRequest, catalogue: AnyCatalogue) -> AnyCatalogue:
    return _create(request, _copy(catalogue))


def _own_access(pack: OpenedPack) -> QuerySet[Access]:
    """The row of the visitor's own pack, to update. It is empty if the pack has just been marked for erasure."""
    if not pack.is_own:
        raise Http404
    return Access.objects.filter(pk=pack.access.pk).exclude(owner=None)


def _create(request: HttpRequest, document: JsonDict) -> AnyCatalogue:
    return create_pack(device_of(request).get_or_create_owner(), document, request.POST.get("once", ""))


def _copy(catalogue: AnyCatalogue) -> JsonDict:
    return pack_as_dict(catalogue.pack) | {"name": copy_name(localized(catalogue.pack.name))}
