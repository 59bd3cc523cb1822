"""The target's armor roll."""

from collections import defaultdict

from rules.skirmish.attack import Faces, Target
from rules.skirmish.entries import Protection
from rules.skirmish.terms import DamageType
from rules.weights import Weights


def armor_sides(faces: Faces) -> int:
    return sum(face.count for face in faces["armor"])


def rating(protection: Protection, damage_type: DamageType, target: Target) -> int:
    """Before any armor reduction."""
    figure: int = getattr(protection.armor, damage_type)
    return figure + (target.cover > 0)


def blocked(
    faces: Faces, target: Target, is_degraded: bool, damage_type: DamageType, reduction: int | None
) -> Weights[int]:
    """How many faces block each amount. With no `reduction` the armor is ignored, and only strong armor is left.

    Under a power armor there is one roll, and then the wearer takes whichever figures block more on that face.
    """
    suit = target.suit and (target.suit.degraded if is_degraded else target.suit.intact)
    figures = [
        (
            0 if reduction is None else rating(each, damage_type, target) - reduction,
            getattr(each.strong_armor, damage_type),
        )
        for each in (target.protection, suit)
        if each
    ]
    found: Weights[int] = defaultdict(int)
    for face in faces["armor"]:
        number = face.number or 0
        found[max(number * (number <= left) + strong for left, strong in figures)] += face.count
    return found
