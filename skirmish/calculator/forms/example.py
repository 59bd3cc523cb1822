"""Choosing the cards that the calculator shows when the address names a pack and nothing else."""

from skirmish.calculator.forms.state import FormState
from skirmish.engine.entries import Unit, Weapon
from skirmish.packs.catalogue import SkirmishCatalogue


def example_cards(catalogue: SkirmishCatalogue) -> FormState:
    """Return the first unit that can use a damaging weapon, with its best example of one, against a foe it can hurt.

    A pack with no such cards gives none, and the page opens on typed figures.
    """
    units = list(catalogue.units.values())
    best_of_class: dict[str, Weapon] = {}
    for weapon in sorted(catalogue.weapons.values(), key=_drawbacks):
        if not weapon.natural and _deals_damage(weapon):
            best_of_class.setdefault(weapon.skill, weapon)
    for unit in units:
        own = filter(_deals_damage, (catalogue.weapons[slug] for slug in unit.weapons))
        if usable := next((each for each in (*own, *best_of_class.values()) if getattr(unit.skills, each.skill)), None):
            others = [other for other in units if other is not unit and _is_hurt_by(other, usable)]
            target = next((other for other in others if other.faction != unit.faction), others[0] if others else unit)
            return {"attacker.unit": unit.slug, "weapon.card": usable.slug, "target.unit": target.slug}
    return {}


def _drawbacks(weapon: Weapon) -> tuple[bool, bool]:
    """Rank a weapon as an example: a critical profile brings a warning, and 1 damage seldom removes anything."""
    return bool(weapon.critical), weapon.damage == 1


def _deals_damage(weapon: Weapon) -> bool:
    return weapon.damage > 0 and not weapon.mine


def _is_hurt_by(unit: Unit, weapon: Weapon) -> bool:
    return weapon.damage_type not in unit.armor.immune
