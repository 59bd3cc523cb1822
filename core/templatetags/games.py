from django import template

from core.pages.games import GAME_PAGES, MAIN_GAME, GamePages

register = template.Library()


@register.filter
def pages(game: str) -> GamePages:
    return GAME_PAGES[game or MAIN_GAME]


@register.simple_tag
def game_links(section: str) -> list[tuple[str, str, str]]:
    """Each game's name and label, and the route of its page that is most like the present one."""

    def view(pages: GamePages) -> str:
        return {"packs": pages.packs_view, "teams": pages.teams_view}.get(section, pages.calculator_view)

    return [(game, pages.label, view(pages)) for game, pages in GAME_PAGES.items()]
