from django import template

from core.pages.games import GAME_PAGES, MAIN_GAME, GamePages

register = template.Library()


@register.filter
def pages(game: str) -> GamePages:
    return GAME_PAGES[game or MAIN_GAME]


@register.simple_tag
def game_links(section: str) -> list[tuple[str, str, str]]:
    """Return (name, label, route) for each game. The route is that game's page for the current `section`."""

    def view(pages: GamePages) -> str:
        return {"packs": pages.packs_view, "teams": pages.teams_view}.get(section, pages.calculator_view)

    return [(game, pages.label, view(pages)) for game, pages in GAME_PAGES.items()]
