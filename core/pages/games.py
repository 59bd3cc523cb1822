"""Each game's pages and words, for the header and for the pages that serve any game."""

from dataclasses import dataclass
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

MAIN_GAME = "heroes"


class MenuLink(NamedTuple):
    label: str
    view: str
    section: str = ""  # the `section` of the pages on which the header marks it as current


@dataclass(frozen=True)
class GamePages:
    """Texts are not yet translated. A field that ends in `_view` is the name of a route."""

    label: str
    header: tuple[MenuLink, ...]
    footer: tuple[MenuLink, ...]
    path_roots: tuple[str, ...]  # the first step of its own addresses, for the header of an error page
    calculator_view: str
    teams_view: str
    team_view: str
    share_view: str
    packs_view: str
    new_pack_view: str
    upload_pack_view: str
    my_teams: str
    untitled_team: str
    shared_team: str
    share_removed: str


GAME_PAGES: dict[str, GamePages] = {}  # by the game's name. Each game's app adds its own when Django starts.


def game_of(request: HttpRequest) -> str:
    """A page of no game, such as the list of devices, keeps the header of the game that the visitor came from."""
    game = request.GET.get("game", "")
    return game if game in GAME_PAGES else MAIN_GAME


def game_at(path: str) -> str:
    root = path.lstrip("/").partition("/")[0]
    return next((game for game, pages in GAME_PAGES.items() if root in pages.path_roots), MAIN_GAME)


def redirect_in_game(request: HttpRequest, view: str) -> HttpResponse:
    game = game_of(request)
    return redirect(reverse(view, query={} if game == MAIN_GAME else {"game": game}))
