"""The icon of anything in the hero game, whether or not a pack's author chose one."""

from typing import NamedTuple

from core.icons import default_face
from rules.engine.entries import Buff, Hero, Item, PackHero, Type
from rules.engine.roles import Role
from rules.engine.terms import Category

CATEGORY_ICONS: dict[Category, str] = {"physical": "fist", "special": "beveled-star", "effect": "cycle"}
STATUS_ICONS = {"burn": "small-fire", "poison": "skull-crossed-bones"}
SHIELD_ICON, TERRAIN_ICON, HAZARD_ICON = "shield", "peaks", "caltrops"
_ITEM, _BUFF = "swap-bag", "swirl-ring"
ROLE_ICONS: dict[Role, str] = {
    "hazards": HAZARD_ICON,
    "removal": "whirlwind",
    "priority": "sprint",
    "healing": "heart-plus",
    "status": "poison-bottle",
    "boosting": "upgrade",
    "pivot": "back-forth",
}

# Each icon, with the slugs of the types that get it by default.
_TYPE_ICONS = {
    "flame": "fire feu",
    "water-drop": "water eau",
    "oak-leaf": "leaf plant plante grass herbe nature",
    "power-lightning": "electric electrique electrik lightning foudre",
    "snowflake-2": "ice glace",
    "mountains": "earth terre ground sol",
    "rock": "rock roche",
    "anvil": "steel acier metal",
    "whirlwind": "air wind vent flying vol",
    "sun": "light lumiere",
    "moon": "dark shadow ombre tenebres",
    "skull-crossed-bones": "poison",
    "psychic-waves": "psychic psy",
    "ghost": "ghost spectre",
    "fist": "fighting combat",
    "bee": "bug insecte",
    "spiked-dragon-head": "dragon",
    "fairy": "fairy fee",
}
_USUAL_TYPE_ICON = {slug: icon for icon, slugs in _TYPE_ICONS.items() for slug in slugs.split()}


class Emblem(NamedTuple):
    """A hero's face: its image, or else a silhouette on its type's colour."""

    type: str
    icon: str
    image: str | None = None
    colour: str = ""  # for a page that mixes packs, and so cannot use one pack's stylesheet


def emblem(hero: Hero | None, colour: str = "") -> Emblem:
    if hero is None:
        return Emblem("", "hood")
    image = hero.image if isinstance(hero, PackHero) else None  # a link must not make its readers call another host
    return Emblem(hero.type, hero.icon or default_face(hero.slug or str(hero.name)), image, colour)


def default_icon(kind: str, slug: str) -> str | None:
    """Return the icon of a hero, a type, an item or a buff whose author chose none."""
    return {"heroes": default_face(slug), "types": _USUAL_TYPE_ICON.get(slug), "items": _ITEM, "buffs": _BUFF}[kind]


def type_icon(entry: Type) -> str | None:
    return entry.icon or _USUAL_TYPE_ICON.get(entry.slug)


def item_icon(item: Item) -> str:
    return item.icon or _ITEM


def buff_icon(buff: Buff) -> str:
    return buff.icon or _BUFF
