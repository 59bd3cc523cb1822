"""Starting a pack, and what is done to one as a whole."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from encyclopedia.opened import PACKS_VIEWS, OpenedPack, pack_page
from owners.device import device_of, personal
from owners.disk import note_erasure
from pages.codes import random_code
from pages.controls import Control, Remark
from pages.games import redirect_in_game
from rules.faults import Fault, Refusal
from rules.models import Access, Publication
from rules.packs.base import AnyCatalogue
from rules.packs.canonical import plain_of
from rules.packs.changes import Plain
from rules.packs.edits import empty_pack
from rules.packs.erase import RESTORABLE_FOR, erase_pack, mark_for_erasure
from rules.packs.games import GAMES, Game
from rules.packs.heroes.catalogue import Catalogue
from rules.packs.revise import Conflict, create_pack, revise
from rules.packs.shelf import Shelf
from rules.page.packs import own_packs, pack_name, pack_options
from rules.wording.names import copy_name, local
from workshop.access import base_of, owner_only, reasons


@require_http_methods(["GET", "HEAD", "POST"])
@personal
def new_pack(request: HttpRequest, game: Game = "heroes") -> HttpResponse:
    name = Control("name", request.POST.get("name", ""))
    source = Control("source", request.POST.get("source", "")[:200])
    is_skirmish = game == "skirmish"
    nothing = _("Nothing but the six dice") if is_skirmish else _("Nothing: an empty pack")
    source.options = [("", nothing), *pack_options(request, game=game)]
    if request.method == "POST":
        try:
            document = (
                _copy(Shelf().require_as(GAMES[game], source.value))
                if source.value
                else empty_pack(usual_name(game), game)
            )
            return redirect(
                "pack", _create(request, document | ({"name": name.value} if name.value.strip() else {})).slug
            )
        except Refusal as refusal:
            name.remark = Remark("error", reasons(refusal))
    context = {
        "game": game,
        "section": "packs",
        "usual_name": usual_name(game),
        "upload_view": "upload_new_skirmish" if is_skirmish else "upload_new",
        "name": name,
        "source": source,
        "once": random_code(),
    }
    return render(request, "workshop/new_pack.html", context, status=422 if name.remark else 200)


@require_http_methods(["GET", "HEAD", "POST"])
@personal
def add_to_pack(request: HttpRequest) -> HttpResponse:
    """From the calculator: which pack a custom hero, skill or item goes into. `entry` then fills that pack's form."""
    kind, query = request.GET.get("kind", ""), urlencode({"entry": request.GET.get("entry", "")})
    if kind not in Catalogue.kinds:
        raise Http404
    source = Shelf().find(request.GET.get("pack", "")[:200])
    if request.method == "POST":
        try:
            is_copy = request.POST.get("do") == "copy" and isinstance(source, Catalogue)
            made = _create(request, _copy(source) if is_copy else empty_pack(usual_name("heroes")))  # type: ignore[arg-type]
            return redirect(f"{reverse('new_entry', args=[made.slug, kind])}?{query}")
        except Refusal as refusal:
            messages.error(request, reasons(refusal))
    packs = own_packs(request).filter(access__deleted_at=None).order_by("-id")
    context = {
        "section": "packs",
        "targets": [(pack_name(pack), f"{reverse('new_entry', args=[pack.slug, kind])}?{query}") for pack in packs],
        "can_copy": isinstance(source, Catalogue),
        "once": random_code(),
        "address": request.get_full_path(),
    }
    return render(request, "workshop/add_to_pack.html", context)


@require_POST
@pack_page
def copy_pack(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    try:
        made = _create(request, _copy(pack.catalogue))
    except Refusal as refusal:
        messages.error(request, reasons(refusal))
        return redirect("pack", pack.ref)
    messages.success(request, _("This copy is yours to change."))
    return redirect("pack", made.slug)


@require_POST
@pack_page
def share_pack(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    """`shared` says what is wanted, so that a second tap changes nothing."""
    access = _own_access(pack)
    if request.POST.get("shared") != "yes":
        access.update(shared_at=None)
        messages.success(request, _("The pack is private. Others keep only the revisions that they have links to."))
    elif pack.can_edit:
        access.filter(shared_at=None).update(shared_at=timezone.now())
        messages.success(request, _("The pack is shared: give others its link."))
    return redirect_in_game(request, "links") if "from_links" in request.POST else redirect("pack", pack.catalogue.slug)


@require_POST
@owner_only
def delete_pack(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    now = timezone.now()
    _own_access(pack).update(shared_at=None, deleted_at=now, erase_after=now + RESTORABLE_FOR)
    text = _("The pack is deleted, and no longer shared. You can restore it below for %(days)s days.")
    messages.success(request, text % {"days": RESTORABLE_FOR.days})
    return redirect(PACKS_VIEWS[pack.game])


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
        return render(request, "encyclopedia/erase.html", pack.context(packs_view=PACKS_VIEWS[pack.game]))
    is_partly_kept = any(map(erase_pack, mark_for_erasure(deleted)))
    note_erasure()
    if is_partly_kept:
        messages.success(request, _("The pack is erased, but for the revisions that teams or share links still use."))
    else:
        messages.success(request, _("The pack is erased."))
    return redirect(PACKS_VIEWS[pack.game])


@require_POST
@owner_only
def go_back(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    target = Shelf().find_any(f"{pack.catalogue.slug}@{request.POST.get('revision', '')[:20]}")
    if isinstance(target, Fault):
        raise Http404
    try:
        if pack.catalogue.revision not in (base_of(request, pack.catalogue).revision, target.revision):
            raise Conflict(pack.catalogue)
        revise(pack.catalogue, plain_of(target.pack), Publication.Origin.REVERT)
    except Conflict:
        messages.error(
            request, _("The pack has just changed, so nothing was done. This is what going back would change now.")
        )
        return redirect(f"{pack.address('changes')}?to={target.revision}")
    except Refusal as refusal:
        messages.error(request, reasons(refusal))
    else:
        messages.success(request, _("The pack is back at revision %(revision)s.") % {"revision": target.revision})
    return redirect(pack.address("history"))


def usual_name(game: str) -> str:
    """Of a pack that is given none."""
    return _("My cards") if game == "skirmish" else _("My game")


def _own_access(pack: OpenedPack) -> QuerySet[Access]:
    """Empty if the pack has been marked for erasure since it was read."""
    if not pack.is_own:
        raise Http404
    return Access.objects.filter(pk=pack.access.pk).exclude(owner=None)


def _create(request: HttpRequest, document: Plain) -> AnyCatalogue:
    return create_pack(device_of(request).owner_to_write(), document, request.POST.get("once", ""))


def _copy(catalogue: AnyCatalogue) -> Plain:
    return plain_of(catalogue.pack) | {"name": copy_name(local(catalogue.pack.name))}
