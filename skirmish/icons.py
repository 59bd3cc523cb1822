"""The icon of anything in the skirmish game, whether or not a pack's author chose one."""

from collections.abc import Mapping
from typing import Any

from core.entry import PackEntry
from core.icons import default_face
from rules.display.icons import Emblem
from skirmish.engine.entries import Armor, Die, Faction, Item, Leader, Mod, PowerArmor, Unit, Weapon
from skirmish.packs.catalogue import SkirmishCatalogue

NEUTRAL_COLOUR = "#7d8399"
DIE_COLOURS = {"black": "#15161c", "green": "#27913c", "yellow": "#d9b300", "blue": "#2270d8"}
# The icons of the game's fixed terms.
GLYPHS = {
    # Damage types
    "physical": "fist",
    "energy": "power-lightning",
    "radiation": "radioactive",
    # Conditions
    "on_fire": "small-fire",
    "poisoned": "skull-crossed-bones",
    "frozen": "snowflake-2",
    "injured_arm": "arm-sling",
    "injured_leg": "broken-bone",
    "slow": "snail",
    "stunned": "knocked-out-stars",
    # Each effect die shows what it is best at, so that its colour is not the only way to tell it.
    "black": "broadsword",
    "green": "crosshair",
    "yellow": "broken-shield",
    "blue": "beveled-star",
    # Weapon classes
    "melee": "bowie-knife",
    "pistol": "pistol-gun",
    "rifle": "musket",
    "heavy": "minigun",
    "thrown": "grenade",
    # A model's figures
    "skill": "dice-twenty-faces-twenty",
    "armor": "shield",
    "health": "hearts",
    "suit": "battle-mech",
    "luck": "clover",
    "caps": "two-coins",
    "heroic": "medal",
    "aura": "sun",
}
_BY_UNIT_KIND = {"dog": "hound", "robot": "vintage-robot", "creature": "scorpion", "turret": "sentry-gun"}
_BY_KIND = {
    "factions": "flying-flag",
    "armors": "armor-vest",
    "power_armors": GLYPHS["suit"],
    "mods": "cog",
    "items": "swap-bag",
    "leaders": "rank-3",
}
_KIND_OF = {
    Die: "dice",
    Faction: "factions",
    Unit: "units",
    Weapon: "weapons",
    Armor: "armors",
    PowerArmor: "power_armors",
    Mod: "mods",
    Item: "items",
    Leader: "leaders",
}


def default_icon(kind: str, fields: Mapping[str, Any]) -> str:
    """Return the icon of a card that names none. `fields` are the card's, or those of its form."""
    if kind == "units":
        return _BY_UNIT_KIND.get(fields.get("kind", "")) or default_face(fields["slug"])
    if kind == "weapons":
        by_class = GLYPHS.get(fields.get("skill", ""), GLYPHS["rifle"])
        return "land-mine" if fields.get("mine") else "fangs" if fields.get("natural") else by_class
    return GLYPHS[fields["slug"]] if kind == "dice" else _BY_KIND[kind]


def card_icon(card: PackEntry) -> str:
    return getattr(card, "icon", None) or default_icon(_KIND_OF[type(card)], vars(card))


def emblem(card: PackEntry | None, catalogue: SkirmishCatalogue | None) -> Emblem:
    """Return a card's icon on its faction's colour. A model with no card, such as a typed one, gets a plain face."""
    if card is None or catalogue is None or (isinstance(card, Unit) and not card.slug):
        return Emblem("", "hood", colour=NEUTRAL_COLOUR)
    faction = card.slug if isinstance(card, Faction) else getattr(card, "faction", "")
    return Emblem("", card_icon(card), colour=catalogue.colours.get(faction, NEUTRAL_COLOUR))
