"""The pack that a page opens on when its address names none: the visitor's own choice, or else the site's.

That holds only for a bare address. One that has a state but no `pack` is on the bundled pack, whoever opens it.
"""

import re
from collections.abc import Callable
from functools import cache, wraps
from typing import Any

from django.db.models import Exists, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.cache import add_never_cache_headers

from core.faults import Fault
from core.owners.device import PACK_COOKIE_PREFIX, View, set_lasting_cookie
from core.pages.links import NOT_STATE
from core.schemas import SLUG_PATTERN
from packs.games import GAMES
from packs.models import Pack
from packs.repository import PackRepository, listed_packs


def site_pack(game: str) -> str:
    """Return the slug of the operator's choice, for as long as that pack is listed, or else of the bundled pack."""
    return _operators_choice(game).values_list("slug", flat=True).first() or GAMES[game].default_pack


@cache  # each update of a calculator draws its menu, and the ORM is slow to build these subqueries
def is_public(game: str) -> Q:
    """Filter the packs that everybody is offered: the listed ones, and the bundled one if the site opens on it."""
    stands_in = Q(~Exists(_operators_choice(game)), slug=GAMES[game].default_pack)
    return Q(Q(pk__in=listed_packs()) | stands_in, game=game)


def remembered_slug(request: HttpRequest, game: str) -> str:
    """Return the slug in the visitor's cookie, unchecked: the pack may be gone, or no longer open to them."""
    slug = request.COOKIES.get(PACK_COOKIE_PREFIX + game, "")
    return slug if re.fullmatch(SLUG_PATTERN, slug) else ""


def visitors_pack(request: HttpRequest, game: str) -> str:
    """Return the slug of the pack that the visitor chose, or an empty text if there is none that they can use."""
    slug = remembered_slug(request, game)
    return slug if _is_usable(slug, game) else ""


def preferred_pack(request: HttpRequest, game: str) -> str:
    return visitors_pack(request, game) or site_pack(game)


def remember_pack(request: HttpRequest, response: HttpResponse, game: str, name: str) -> HttpResponse:
    """Record the visitor's choice of a pack, of any revision. One who only ever takes the site's pack follows it."""
    slug = name.partition("@")[0]
    if _is_usable(slug, game) and (remembered_slug(request, game) or slug != site_pack(game)):
        set_lasting_cookie(response, PACK_COOKIE_PREFIX + game, slug)
    return response


def remember_change(request: HttpRequest, response: HttpResponse, game: str, before: str, after: str) -> HttpResponse:
    """Record a choice if a menu went to another pack. The pack that a link gave, at any revision, is not a choice."""
    is_same = before.partition("@")[0] == after.partition("@")[0]
    return response if is_same else remember_pack(request, response, game, after)


def remembers_pack_menu(game: str) -> Callable[[View], View]:
    """Decorate a view whose form has a `pack` menu, and the value that it was shown with as `was.pack`."""

    def decorate(view: View) -> View:
        @wraps(view)
        def wrapped(request: HttpRequest, **arguments: Any) -> HttpResponse:
            given = request.POST if request.method == "POST" else request.GET
            chosen = given.get("pack", "")
            return remember_change(request, view(request, **arguments), game, given.get("was.pack", chosen), chosen)

        return wrapped

    return decorate


def names_only_a_pack(request: HttpRequest) -> bool:
    """Tell whether a calculator's address is a front page, where the figures are an example that nobody chose."""
    return all(name == "pack" or NOT_STATE.fullmatch(name) for name in request.GET)


def defaults_to_preferred_pack(game: str) -> Callable[[View], View]:
    """Decorate a view whose address is its state, so that its bare address opens on `preferred_pack`."""

    def decorate(view: View) -> View:
        @wraps(view)
        def wrapped(request: HttpRequest) -> HttpResponse:
            # Opening a tab adds it to a bare address, which must stay on the same pack.
            if not all(map(NOT_STATE.fullmatch, request.GET.keys() - {"tab", "panel"})):
                return view(request)
            query, own = request.GET.copy(), visitors_pack(request, game)
            query["pack"] = site_pack(game)
            if own in ("", query["pack"]):
                request.GET = query  # type: ignore[assignment]
                return view(request)
            # Name the visitor's pack in the address, or whoever they gave it to would see another.
            query["pack"] = own
            response = redirect(f"{request.path}?{query.urlencode()}")
            add_never_cache_headers(response)
            return response

        return wrapped

    return decorate


def _operators_choice(game: str) -> QuerySet[Pack]:
    return listed_packs().filter(site_pack__game=game)


def _is_usable(slug: str, game: str) -> bool:
    """Tell whether the visitor may open this pack by its slug. A deleted pack opens, but is not for use."""
    return bool(
        re.fullmatch(SLUG_PATTERN, slug)
        and Pack.objects.filter(slug=slug, access__deleted_at=None).exists()
        and not isinstance(PackRepository().find(GAMES[game], slug), Fault)
    )
