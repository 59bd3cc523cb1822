"""The calculator's address for an attack that shows one card at work."""

from collections.abc import Iterable, Iterator

from core.entry import PackEntry
from core.pages.addresses import Pair
from skirmish.engine.entries import Armor, Die, Faction, Item, Leader, Mod, PowerArmor, Unit, Weapon
from skirmish.engine.terms import COLOURS
from skirmish.links import attack_address
from skirmish.packs.catalogue import SkirmishCatalogue

_PLAIN_SKILL, _PLAIN_HEALTH, _PLAIN_DAMAGE = 6, 6, 2  # for what the pack has no card for yet
_MAX_TRIED = 200  # units and weapons


def may_use(unit: Unit, weapon: Weapon) -> bool:
    if weapon.natural:
        return weapon.slug in unit.weapons
    return weapon.mine or getattr(unit.skills, weapon.skill) is not None


def in_calculator(entry: PackEntry, catalogue: SkirmishCatalogue) -> str:
    return attack_address(catalogue, dict(_fields(entry, catalogue)))


def _fields(entry: PackEntry, catalogue: SkirmishCatalogue) -> Iterator[Pair]:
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
            more = _fitted(entry, weapons, catalogue)
        case Die() if entry.slug in COLOURS:
            weapons = [weapon for weapon in weapons if getattr(weapon.short.dice, entry.slug)]
            more = {} if weapons else {f"weapon.dice.{entry.slug}": "1"}
    attacker, weapon = _armed(units, weapons)
    # A unit that nothing arms is shown under fire instead.
    is_target = isinstance(entry, Unit) and attacker is None
    target = entry if is_target else next((unit for unit in targets if unit is not attacker), attacker)
    yield ("attacker.unit", attacker.slug) if attacker else ("attacker.skill", _PLAIN_SKILL)
    if weapon:
        yield "weapon.card", weapon.slug
    else:
        yield from (("weapon.damage", _PLAIN_DAMAGE), ("weapon.damage_type", "physical"))
    yield ("target.unit", target.slug) if target else ("target.health", _PLAIN_HEALTH)
    yield from more.items()


def _armed(units: list[Unit], weapons: list[Weapon]) -> tuple[Unit | None, Weapon | None]:
    pairs = ((unit, weapon) for unit in units[:_MAX_TRIED] for weapon in weapons[:_MAX_TRIED] if may_use(unit, weapon))
    return next(pairs, (None, next(iter(weapons), None)))


def _fitted(mod: Mod, weapons: Iterable[Weapon], catalogue: SkirmishCatalogue) -> dict[str, str]:
    if any(weapons):
        return {"weapon.mod": mod.slug}
    if "armor" in mod.fits and catalogue.armors:
        return {"target.wears": next(iter(catalogue.armors)), "target.armor_mod": mod.slug}
    if "power_armor" in mod.fits and catalogue.power_armors:
        return {"target.power_armor.card": next(iter(catalogue.power_armors)), "target.suit_mod": mod.slug}
    return {}
