"""The list of packs, and choosing the one to use."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from core.owners.device import device_of, personal
from core.owners.models import Owner
from core.owners.recovery import needs_recovery_link
from core.pages.games import GAME_PAGES
from core.wording.names import localized
from packs.games import LAYOUTS
from packs.loading import load_catalogue
from packs.menus import own_packs, pack_name
from packs.models import Pack
from packs.preferred import is_public, preferred_pack, remember_pack
from roster.browse.opened import OpenedPack, main_kind, pack_page
from roster.games import ROSTERS

_FACES = 6
_MAX_LOADED = 1024 * 1024  # a pack must be loaded to show its faces, and a page loads this many bytes at most


@require_safe
@personal
def packs(request: HttpRequest, game: str = "heroes") -> HttpResponse:
    owner, in_use = device_of(request).owner, preferred_pack(request, game)
    own = list(own_packs(request, game).select_related("access", "current").order_by("-id"))
    # The pack in use may be one that somebody shared by its link.
    others = Pack.objects.filter(is_public(game)) | Pack.objects.filter(slug=in_use)
    others = others.exclude(pk__in=[pack.pk for pack in own]).select_related("current").order_by("id")
    kept = [pack for pack in own if not pack.access.deleted_at]
    tiles = _tiles([*kept, *others], game)
    context = {
        "game": game,
        "section": "packs",
        "owner": owner,
        "in_use": in_use,
        "pages": GAME_PAGES[game],
        "own": tiles[: len(kept)],
        "listed": tiles[len(kept) :],
        "deleted": [(pack, pack_name(pack)) for pack in own if pack.access.deleted_at],
        "removed": _removed_names(owner, game) if owner else [],
        "needs_recovery_link": needs_recovery_link(owner),
    }
    return render(request, "roster/browse/packs.html", context)


@require_safe
@personal
def pack_in_use(request: HttpRequest, game: str = "heroes") -> HttpResponse:
    return redirect("pack", preferred_pack(request, game))


@require_POST
@pack_page
def use_pack(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    """Remember the pack as the visitor's choice, which no mere link may do. Then open the calculator, or its cards."""
    calculator = f"{reverse(GAME_PAGES[pack.game].calculator_view)}?pack={pack.play_ref}"
    response = redirect(pack.address("pack") if request.POST.get("then") == "browse" else calculator)
    return remember_pack(request, response, pack.game, pack.ref)


def _tiles(packs: list[Pack], game: str) -> list[dict[str, Any]]:
    tiles, room, kind = [], _MAX_LOADED, main_kind(game)
    for pack in packs:
        tile: dict[str, Any] = {"pack": pack, "name": pack_name(pack)}
        if pack.current and pack.current.size <= room:
            room -= pack.current.size
            catalogue = load_catalogue(pack.slug, pack.current.digest)
            entries = list(catalogue.entries(kind).values())
            tile |= {
                "faces": ROSTERS[game].cards.faces(catalogue, entries[:: max(1, len(entries) // _FACES)][:_FACES]),
                "count": f"{_(LAYOUTS[game].kind_labels[kind])} · {len(entries)}",
                "description": localized(catalogue.pack.description),
            }
        tiles.append(tile)
    return tiles


def _removed_names(owner: Owner, game: str) -> list[str]:
    """Return the names of this owner's packs that the operator has removed."""
    packs = Pack.objects.filter(game=game, access__in=owner.packs.filter(deleted_at=None).exclude(removed_at=None))
    return [pack_name(pack) for pack in packs.order_by("-id")]
