"""What armor stops: a shot's damage on the armor roll, and fire."""

from collections import defaultdict

from skirmish.engine.attack import DieFaces, Target
from skirmish.engine.distribution import Weights
from skirmish.engine.entries import Protection
from skirmish.engine.terms import DamageType
from skirmish.engine.wounds import Damage


def armor_rating(protection: Protection, damage_type: DamageType, in_cover: bool) -> int:
    """Return the armor against one damage type, with cover and before any armor reduction."""
    figure: int = getattr(protection.armor, damage_type)
    return figure + in_cover


def is_immune(target: Target, is_degraded: bool, damage_type: DamageType) -> bool:
    cards = target.protections(is_degraded)
    return damage_type in target.immune or any(damage_type in each.armor.immune for each in cards)


def blocked_damage(
    faces: DieFaces, target: Target, is_degraded: bool, in_cover: bool, damage_type: DamageType, reduction: int | None
) -> Weights[int]:
    """Return how many faces of the armor die block each amount. A `reduction` of `None` leaves only strong armor.

    Under a power armor there is one roll, and the wearer uses whichever figures block more on that face.
    """
    figures = [
        (
            0 if reduction is None else armor_rating(each, damage_type, in_cover) - reduction,
            getattr(each.strong_armor, damage_type),
        )
        for each in target.protections(is_degraded)
    ]
    found: Weights[int] = defaultdict(int)
    for face in faces["armor"]:
        number = face.number or 0
        found[max(number * (number <= left) + strong for left, strong in figures)] += face.count
    return found


def activation_damage(target: Target, is_degraded: bool) -> Damage:
    """Return the fire and poison damage that starts a model's activation. Only strong armor blocks the fire."""
    is_shielded = any(each.strong_armor.physical for each in target.protections(is_degraded))
    burns = "on_fire" in target.conditions and not is_shielded and not is_immune(target, is_degraded, "physical")
    fire: Damage = (("physical", 1),) if burns else ()
    return (*fire, ("poison", 1)) if "poisoned" in target.conditions else fire
