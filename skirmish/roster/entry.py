"""The page of one skirmish entry: its card, the related cards, and a calculator link that shows it at work."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from core.entry import PackEntry
from core.pages.links import Pair
from core.pages.responses import Context
from core.wording.names import capitalized, localized
from core.wording.numbers import chance_percent
from packs.edits import empty_pack
from roster.browse.listing import RelatedEntries
from roster.browse.opened import OpenedPack
from skirmish.engine.entries import Armor, Die, Faction, Item, Leader, Mod, PowerArmor, Protection, Unit, Weapon
from skirmish.engine.profile import printed_damage
from skirmish.engine.terms import ATTRIBUTES, COLOURS, DAMAGE_TYPES
from skirmish.links import attack_address
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.roster.listing import counts_of, ratings_of, skills_of
from skirmish.wording import effects
from skirmish.wording.terms import attribute_name, damage_type_name, unit_kind_name

_PLAIN_SKILL, _PLAIN_HEALTH, _PLAIN_DAMAGE = 6, 6, 2  # for an example whose pack has no unit or weapon
_MAX_TRIED = 200  # units, and weapons, tried for an example attack


class Box(NamedTuple):
    """One figure of a card."""

    label: str
    figure: int | str = ""
    note: str = ""
    ruler: str = ""  # drawn in place of a figure
    term: str = ""  # whose glyph goes with the label


def entry_context(entry: PackEntry, pack: OpenedPack) -> Context:
    catalogue = pack.of_game(SkirmishCatalogue)
    lines, description = [] if isinstance(entry, Die) else _lines(entry), localized(entry.description)
    return {
        "calculator": _calculator_address(entry, catalogue),
        "cost": getattr(entry, "cost", None),
        "faction": getattr(entry, "faction", None),
        "unit_kind": isinstance(entry, Unit) and capitalized(unit_kind_name(entry.kind)),
        "panels": [(title, boxes) for title, boxes in _panels(entry) if boxes],
        "bands": list(_bands(entry)) if isinstance(entry, Weapon) else [],
        "faces": _faces(entry) if isinstance(entry, Die) else [],
        "odd_faces": isinstance(entry, Die) and _odd_faces(entry),
        "lines": lines,
        "description": "" if description in lines else description,
        "related": [RelatedEntries(title, kind, found) for title, kind, found in _related(entry, catalogue) if found],
    }


def _lines(entry: PackEntry) -> list[str]:
    """Return an entry's lines of text, without the armor line that its boxes already show."""
    lines = effects.describe(entry)
    return lines[1:] if isinstance(entry, Armor | PowerArmor) else lines


def _panels(entry: PackEntry) -> Iterator[tuple[str, list[Box]]]:
    match entry:
        case Unit():
            skills = [
                Box(capitalized(name), figure, attribute_name(attribute))
                for name, attribute, figure in skills_of(entry)
            ]
            yield _("Skills"), skills
            yield _("Health and armor"), [Box(_("Health"), entry.health, term="health"), *_ratings(entry)]
            yield _("Attributes"), [Box(attribute_name(a), getattr(entry.attributes, a)) for a in ATTRIBUTES]
            labels = {
                "move": _("Movement"),
                "charge": _("Charge"),
                "awareness": _("Awareness"),
                "presence": _("Presence"),
            }
            yield _("Distances"), [Box(label, ruler=getattr(entry, name)) for name, label in labels.items()]
        case Weapon():
            yield (
                "",
                [
                    Box(_("Damage"), damage, damage_type_name(name), term=name)
                    for name, damage in printed_damage(entry).items()
                ],
            )
        case PowerArmor():
            yield _("Armor"), [Box(_("Endurance"), entry.endurance), *_ratings(entry)]
        case Armor():
            yield _("Armor"), _ratings(entry)


def _ratings(protection: Protection) -> list[Box]:
    ratings = zip(DAMAGE_TYPES, ratings_of(protection), strict=True)
    return [Box(capitalized(damage_type_name(each)), rating, term=each) for each, rating in ratings]


def _bands(weapon: Weapon) -> Iterator[Context]:
    first = _("In melee") if weapon.skill == "melee" else _("Area") if weapon.mine else _("Short range")
    for label, band in ((first, weapon.short), (_("Long range"), weapon.long)):
        if band:
            yield {"label": label, "range": band.range, "dice": counts_of(band.dice)}


def _faces(die: Die) -> list[Context]:
    total, most = sum(face.count for face in die.faces), max(face.count for face in die.faces)
    return [
        {
            "text": capitalized(effects.face_text(face)),
            "share": f"{face.count}/{total}",
            "chance": chance_percent(Fraction(face.count, total)),
            "bar": f"{100 * face.count // most}%",
        }
        for face in die.faces
    ]


def _odd_faces(die: Die) -> str:
    """Warn if a die has an unusual number of faces: one mistyped count is valid, and changes every result."""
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
            yield _("Units that can use it"), "units", [unit for unit in units if _may_use(unit, entry)]
        case Armor() | PowerArmor():
            host = "armor" if isinstance(entry, Armor) else "power_armor"
            yield _("Mods that fit"), "mods", [mod for mod in mods if host in mod.fits]
        case Mod():
            yield _("Weapons"), "weapons", [each for each in weapons if each.skill in entry.fits and not each.natural]
            yield _("Armors"), "armors", [*catalogue.armors.values()] * ("armor" in entry.fits)
            yield _("Power armors"), "power_armors", [*catalogue.power_armors.values()] * ("power_armor" in entry.fits)


def _may_use(unit: Unit, weapon: Weapon) -> bool:
    if weapon.natural:
        return weapon.slug in unit.weapons
    return weapon.mine or getattr(unit.skills, weapon.skill) is not None


def _calculator_address(entry: PackEntry, catalogue: SkirmishCatalogue) -> str:
    return attack_address(catalogue, dict(_example_attack(entry, catalogue)))


def _example_attack(entry: PackEntry, catalogue: SkirmishCatalogue) -> Iterator[Pair]:
    units, weapons = list(catalogue.units.values()), list(catalogue.weapons.values())
    targets = sorted(units, key=lambda unit: unit.kind != "person")
    more: dict[str, str] = {}
    match entry:
        case Unit():
            units, weapons = [entry], [*(catalogue.weapons[slug] for slug in entry.weapons), *weapons]
        case Weapon():
            weapons = [entry]
        case Faction():
            units, more = [unit for unit in units if unit.faction == entry.slug], {"attacker.faction": entry.slug}
        case Leader():
            units = [unit for unit in units if unit.kind == "person" and entry.faction in (None, unit.faction)]
            more = {"attacker.leader": entry.slug}
        case Armor():
            more = {"target.wears": entry.slug}
        case PowerArmor():
            more = {"target.power_armor.card": entry.slug}
        case Item():
            more = {"target.items": entry.slug}
        case Mod():
            weapons = [weapon for weapon in weapons if weapon.skill in entry.fits and not weapon.natural]
            more = _mod_fields(entry, weapons, catalogue)
        case Die() if entry.slug in COLOURS:
            weapons = [weapon for weapon in weapons if getattr(weapon.short.dice, entry.slug)]
            more = {} if weapons else {f"weapon.dice.{entry.slug}": "1"}
    attacker, weapon = _first_usable_pair(units, weapons)
    # A unit that can use no weapon is shown as the target instead.
    is_target = isinstance(entry, Unit) and attacker is None
    target = entry if is_target else next((unit for unit in targets if unit is not attacker), attacker)
    yield ("attacker.unit", attacker.slug) if attacker else ("attacker.skill", _PLAIN_SKILL)
    if weapon:
        yield "weapon.card", weapon.slug
    else:
        yield from (("weapon.damage", _PLAIN_DAMAGE), ("weapon.damage_type", "physical"))
    yield ("target.unit", target.slug) if target else ("target.health", _PLAIN_HEALTH)
    yield from more.items()


def _first_usable_pair(units: list[Unit], weapons: list[Weapon]) -> tuple[Unit | None, Weapon | None]:
    pairs = ((unit, weapon) for unit in units[:_MAX_TRIED] for weapon in weapons[:_MAX_TRIED] if _may_use(unit, weapon))
    return next(pairs, (None, next(iter(weapons), None)))


def _mod_fields(mod: Mod, weapons: Iterable[Weapon], catalogue: SkirmishCatalogue) -> dict[str, str]:
    if any(weapons):
        return {"weapon.mod": mod.slug}
    if "armor" in mod.fits and catalogue.armors:
        return {"target.wears": next(iter(catalogue.armors)), "target.armor_mod": mod.slug}
    if "power_armor" in mod.fits and catalogue.power_armors:
        return {"target.power_armor.card": next(iter(catalogue.power_armors)), "target.suit_mod": mod.slug}
    return {}
