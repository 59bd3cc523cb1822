"""Each game's columns, by its name."""

from rules.packs.columns import Layout
from rules.packs.heroes.columns import HERO_LAYOUT
from rules.packs.skirmish.columns import SKIRMISH_LAYOUT

LAYOUTS = {layout.game: layout for layout in (HERO_LAYOUT, SKIRMISH_LAYOUT)}


def layout_of(game: str) -> Layout:
    return LAYOUTS[game]
