"""The skirmish game's entries in a list."""

from collections.abc import Iterator
from typing import Any, cast

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from core.entry import PackEntry
from core.wording.names import capitalized, name_of
from roster.browse.listing import ListColumn, ListFilter
from rules.display.icons import Emblem
from skirmish.engine.entries import Dice, Die, Faction, Protection, Unit, Weapon
from skirmish.engine.profile import Model, Profile, printed_damage
from skirmish.engine.terms import DAMAGE_TYPES, INCHES, WEAPON_CLASSES, Colour
from skirmish.icons import DIE_COLOURS, card_icon
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.wording.effects import damage_text, describe, dice_text, protection_text, rating_text
from skirmish.wording.terms import weapon_class_name

_NO_FACTION = "_none"  # no slug has this form
_COST = ListColumn("cost", gettext_noop("Cost"), lambda card: card.cost)

LIST_COLUMNS: dict[str, tuple[ListColumn, ...]] = {
    "dice": (ListColumn("faces", gettext_noop("Faces"), lambda die: sum(face.count for face in die.faces)),),
    "factions": (),
    "units": (
        _COST,
        ListColumn("health", gettext_noop("Health"), lambda unit: unit.health),
        ListColumn("move", gettext_noop("Movement"), lambda unit: INCHES[unit.move], "{}″".format),
    ),
    "weapons": (
        _COST,
        ListColumn("damage", gettext_noop("Damage"), lambda weapon: weapon.damage),
        ListColumn(
            "range",
            gettext_noop("Range"),
            lambda weapon: _range_in_inches(weapon),
            lambda far: f"{far}″" if far else "–",
        ),
    ),
    "armors": (_COST,),
    "power_armors": (_COST, ListColumn("endurance", gettext_noop("Endurance"), lambda suit: suit.endurance)),
    "mods": (_COST,),
    "items": (_COST,),
    "leaders": (_COST,),
}


def list_filter(kind: str, catalogue: SkirmishCatalogue) -> ListFilter | None:
    if kind == "weapons":
        classes = {str(each): capitalized(weapon_class_name(each)) for each in WEAPON_CLASSES}
        return ListFilter("class", _("Class"), _("Any class"), classes, lambda weapon: weapon.skill)
    if kind in ("units", "leaders"):
        names = {slug: name_of(faction) for slug, faction in catalogue.factions.items()}
        names[_NO_FACTION] = _("Neutral") if kind == "units" else _("No faction")
        return ListFilter("faction", _("Faction"), _("Any faction"), names, lambda card: card.faction or _NO_FACTION)
    return None


def row_extras(entry: PackEntry) -> dict[str, Any]:
    faction = entry.slug if isinstance(entry, Faction) else getattr(entry, "faction", None)
    colour = DIE_COLOURS.get(entry.slug, "") if isinstance(entry, Die) else ""
    return {"emblem": Emblem(faction or "", card_icon(entry), colour=colour)}


def summary(entry: PackEntry, catalogue: SkirmishCatalogue) -> str:
    return " · ".join([*map(capitalized, _figures(entry)), *describe(entry)])


def counts_of(dice: Dice) -> dict[Colour, int]:
    return cast("dict[Colour, int]", dict(dice))


def skills_of(unit: Unit) -> Iterator[tuple[str, Any, int]]:
    """Yield each weapon class that a unit can use: its name, the attribute tested, and that attribute's figure."""
    for each in WEAPON_CLASSES:
        if attribute := getattr(unit.skills, each):
            yield weapon_class_name(each), attribute, getattr(unit.attributes, attribute)


def immunities_of(card: Protection) -> frozenset[str]:
    """Return the immunities that a unit has with no other card, such as a robot's."""
    return Profile(Model(card)).immune if isinstance(card, Unit) else frozenset()


def ratings_of(card: Protection) -> list[str]:
    return [rating_text(card, against, immunities_of(card)) for against in DAMAGE_TYPES]


def _figures(entry: PackEntry) -> Iterator[str]:
    if isinstance(entry, Unit):
        if skills := [f"{name} {figure}" for name, _attribute, figure in skills_of(entry)]:
            yield ", ".join(skills)
        yield protection_text(entry, immunities_of(entry))
    elif isinstance(entry, Weapon):
        yield f"{damage_text(printed_damage(entry))}, {dice_text(counts_of(entry.short.dice))}"


def _range_in_inches(weapon: Weapon) -> int:
    return 0 if weapon.mine else sum(INCHES[band.range] for band in (weapon.short, weapon.long) if band and band.range)
