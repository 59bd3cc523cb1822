"""A skirmish entry as a card, and the cards that go with it."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from core.entry import PackEntry
from core.wording.names import capitalized, local
from core.wording.numbers import chance_percent
from packs.edits import empty_pack
from roster.browse.listing import Related
from roster.browse.opened import OpenedPack
from skirmish.engine.entries import Armor, Die, Faction, Mod, PowerArmor, Protection, Unit, Weapon
from skirmish.engine.profile import printed_damage
from skirmish.engine.terms import ATTRIBUTES, DAMAGE_TYPES, INCHES, Ruler
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.roster.links import in_calculator, may_use
from skirmish.roster.listing import counts_of, ratings_of, skills_of
from skirmish.wording import effects as words
from skirmish.wording.terms import attribute_name, damage_type_name, ruler_name, unit_kind_name

Context = dict[str, Any]


class Box(NamedTuple):
    """One figure of a card."""

    label: str
    figure: int | str
    note: str = ""
    ruler: str = ""


def about(entry: PackEntry, pack: OpenedPack) -> Context:
    catalogue = pack.of_game(SkirmishCatalogue)
    lines, description = [] if isinstance(entry, Die) else _lines(entry), local(entry.description)
    return {
        "calculator": in_calculator(entry, catalogue),
        "cost": getattr(entry, "cost", None),
        "faction": getattr(entry, "faction", None),
        "unit_kind": isinstance(entry, Unit) and capitalized(unit_kind_name(entry.kind)),
        "panels": [(title, boxes) for title, boxes in _panels(entry) if boxes],
        "bands": list(_bands(entry)) if isinstance(entry, Weapon) else [],
        "faces": _faces(entry) if isinstance(entry, Die) else [],
        "odd_faces": isinstance(entry, Die) and _odd_faces(entry),
        "lines": lines,
        "description": "" if description in lines else description,
        "related": [Related(title, kind, found) for title, kind, found in _related(entry, catalogue) if found],
    }


def _lines(entry: PackEntry) -> list[str]:
    """Less those that the card has boxes for."""
    lines = words.describe(entry)
    return lines[1:] if isinstance(entry, Armor | PowerArmor) else lines


def _panels(entry: PackEntry) -> Iterator[tuple[str, list[Box]]]:
    match entry:
        case Unit():
            skills = [
                Box(capitalized(name), figure, attribute_name(attribute))
                for name, attribute, figure in skills_of(entry)
            ]
            yield _("Skills"), skills
            yield _("Health and armor"), [Box(_("Health"), entry.health), *_ratings(entry)]
            yield _("Attributes"), [Box(attribute_name(a), getattr(entry.attributes, a)) for a in ATTRIBUTES]
            labels = {
                "move": _("Movement"),
                "charge": _("Charge"),
                "awareness": _("Awareness"),
                "presence": _("Presence"),
            }
            yield _("Distances"), [_ruler(label, getattr(entry, name)) for name, label in labels.items()]
        case Weapon():
            yield (
                "",
                [Box(_("Damage"), damage, damage_type_name(name)) for name, damage in printed_damage(entry).items()],
            )
        case PowerArmor():
            yield _("Armor"), [Box(_("Endurance"), entry.endurance), *_ratings(entry)]
        case Armor():
            yield _("Armor"), _ratings(entry)


def _ratings(protection: Protection) -> list[Box]:
    names = (capitalized(damage_type_name(each)) for each in DAMAGE_TYPES)
    return [Box(name, rating) for name, rating in zip(names, ratings_of(protection), strict=True)]


def _ruler(label: str, ruler: Ruler) -> Box:
    return Box(label, f"{INCHES[ruler]}″", ruler_name(ruler).rpartition("\u00a0")[0], ruler)


def _bands(weapon: Weapon) -> Iterator[Context]:
    first = _("In melee") if weapon.skill == "melee" else _("Area") if weapon.mine else _("Short range")
    for label, band in ((first, weapon.short), (_("Long range"), weapon.long)):
        if band:
            counts = counts_of(band.dice)
            yield {
                "label": label,
                "ruler": band.range,
                "range": band.range and ruler_name(band.range),
                "dice": [colour for colour, count in counts.items() for _die in range(count)],
                "dice_text": words.dice_text(counts),
            }


def _faces(die: Die) -> list[Context]:
    total, most = sum(face.count for face in die.faces), max(face.count for face in die.faces)
    return [
        {
            "text": capitalized(words.face_text(face)),
            "share": f"{face.count}/{total}",
            "chance": chance_percent(Fraction(face.count, total)),
            "bar": f"{100 * face.count // most}%",
        }
        for face in die.faces
    ]


def _odd_faces(die: Die) -> str:
    """One mistyped count makes a valid die, and changes every result."""
    standard = next(each for each in empty_pack("", "skirmish")["dice"] if each["slug"] == die.slug)
    usual, total = sum(face.get("count", 1) for face in standard["faces"]), sum(face.count for face in die.faces)
    text = _("This die’s faces add up to %(total)s, and the standard die has %(usual)s. Check how many it has of each.")
    return "" if total == usual else text % {"total": total, "usual": usual}


def _related(entry: PackEntry, catalogue: SkirmishCatalogue) -> Iterator[tuple[str, str, list[Any]]]:
    units, weapons, mods = catalogue.units.values(), catalogue.weapons.values(), catalogue.mods.values()
    match entry:
        case Faction():
            yield _("Units"), "units", [unit for unit in units if unit.faction == entry.slug]
            yield _("Leader cards"), "leaders", [c for c in catalogue.leaders.values() if c.faction == entry.slug]
        case Unit():
            yield _("Its own weapons"), "weapons", [catalogue.weapons[slug] for slug in entry.weapons]
        case Weapon():
            yield _("Mods that fit"), "mods", [mod for mod in mods if entry.skill in mod.fits and not entry.natural]
            yield _("Units that can use it"), "units", [unit for unit in units if may_use(unit, entry)]
        case Armor() | PowerArmor():
            host = "armor" if isinstance(entry, Armor) else "power_armor"
            yield _("Mods that fit"), "mods", [mod for mod in mods if host in mod.fits]
        case Mod():
            yield _("Weapons"), "weapons", [each for each in weapons if each.skill in entry.fits and not each.natural]
            yield _("Armors"), "armors", [*catalogue.armors.values()] * ("armor" in entry.fits)
            yield _("Power armors"), "power_armors", [*catalogue.power_armors.values()] * ("power_armor" in entry.fits)
