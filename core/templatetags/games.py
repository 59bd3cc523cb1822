"""The links of the header."""

from django import template
from django.template import RequestContext
from django.urls import reverse
from django.utils.http import urlencode

from core.pages.games import GAME_PAGES, MAIN_GAME, GamePages, Section, game_query

register = template.Library()

# These pages serve any game, and are told which by `?game=`.
_COMMON_VIEWS = ("links", "devices")


@register.filter
def pages(game: str) -> GamePages:
    return GAME_PAGES[game or MAIN_GAME]


@register.simple_tag(takes_context=True)
def current_section(context: RequestContext) -> str:
    section = _section_of_tab(context)
    return section.key if section else str(context.get("section", ""))


@register.simple_tag
def game_links(section: str) -> list[tuple[str, GamePages, str]]:
    """Return (name, pages, route) for each game. The route is that game's page for the current `section`."""

    def view(pages: GamePages) -> str:
        return next((each.view for each in pages.sections if each.key == section), pages.calculator_view)

    return [(game, pages, view(pages)) for game, pages in GAME_PAGES.items()]


@register.simple_tag(takes_context=True)
def section_tabs(context: RequestContext) -> list[tuple[str, str, str, bool]]:
    """Return (route, label, address, is current) for the tabs among which this page is. Other pages show none.

    A view carries its state to a tab by giving `tab_queries`, a query string for that tab's route.
    """
    game, section = context.get("game") or MAIN_GAME, _section_of_tab(context)
    queries = dict.fromkeys(_COMMON_VIEWS, urlencode(game_query(game)))
    queries |= context.get("tab_queries") or {}
    return [
        (view, label, f"{reverse(view)}?{queries.get(view) or ''}".removesuffix("?"), view == _route(context))
        for label, view in (section.tabs if section else ())
    ]


def _section_of_tab(context: RequestContext) -> Section | None:
    sections = pages(context.get("game") or MAIN_GAME).sections
    return next((each for each in sections if any(tab.view == _route(context) for tab in each.tabs)), None)


def _route(context: RequestContext) -> str:
    match = context.request.resolver_match
    return match.view_name if match else ""
