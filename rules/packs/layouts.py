"""Each game's columns, by its name."""

from rules.packs.columns import HERO_LAYOUT, Layout
from rules.packs.skirmish_columns import SKIRMISH_LAYOUT

LAYOUTS = {layout.game: layout for layout in (HERO_LAYOUT, SKIRMISH_LAYOUT)}


def layout_of(game: str) -> Layout:
    return LAYOUTS[game]
