"""Each game's pages and words, for the header and for the pages that serve any game."""

from dataclasses import dataclass
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

MAIN_GAME = "heroes"


class Tab(NamedTuple):
    label: str
    view: str


class Section(NamedTuple):
    """A link of the header, and the tabs that its tools show under it."""

    key: str  # a page that is not one of the tabs marks the section as current by giving this as its `section`
    label: str
    view: str
    tabs: tuple[Tab, ...] = ()


@dataclass(frozen=True)
class GamePages:
    """A game's menus, routes and words. Texts are untranslated, and each `…_view` is the name of a route."""

    label: str
    icon: str
    sections: tuple[Section, ...]
    path_roots: tuple[str, ...]  # the first segments of the game's URLs, which choose an error page's header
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

    @property
    def download_view(self) -> str:
        return f"download_{self.teams_view}"

    @property
    def load_view(self) -> str:
        return f"load_{self.teams_view}"


GAME_PAGES: dict[str, GamePages] = {}  # by the game's name. Each game's app adds its own when Django starts.


def game_in_query(request: HttpRequest) -> str:
    """Return the game in `?game=`, which a page common to all games uses to keep that game's header."""
    game = request.GET.get("game", "")
    return game if game in GAME_PAGES else MAIN_GAME


def game_query(game: str) -> dict[str, str]:
    """Return the parameters that `game_in_query` reads."""
    return {} if game == MAIN_GAME else {"game": game}


def game_at(path: str) -> str:
    """Return the game that a URL path belongs to."""
    root = path.lstrip("/").partition("/")[0]
    return next((game for game, pages in GAME_PAGES.items() if root in pages.path_roots), MAIN_GAME)


def redirect_in_game(request: HttpRequest, view: str) -> HttpResponse:
    """Redirect to a route, and keep the request's `?game=`."""
    return redirect(reverse(view, query=game_query(game_in_query(request))))
