"""What else the first action brings: where a miss lands, an action point, and how many models an area removes."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from core.odds import NEVER, Budget
from skirmish.engine.count import RemovalCount
from skirmish.engine.distribution import Weights, chance_of
from skirmish.engine.roll import skill_result
from skirmish.engine.terms import LUCK_SHIFT

_MODEL_STEPS = 40


def scatter(count: RemovalCount) -> list[tuple[int, Fraction]]:
    """Return how far the first shot lands if it misses, in inches, with each chance. Empty if it cannot miss."""
    farthest, target_number = count.attack.weapon.scatter, count.first_roll.target_number
    if not farthest or target_number is None:
        return []
    found: Weights[int] = defaultdict(int)
    for minus, weight in count.first_roll.by_minus.items():
        for face in count.attack.faces["skill"]:
            skill = skill_result(face, target_number, minus)
            for result, halves in count.first_shot.apply_hit_luck(skill, count.first_shot_state):
                if not result.points:
                    rolled = face.number and face.number - minus + LUCK_SHIFT * result.target_spent
                    distance = farthest if rolled is None else max(1, min(farthest, rolled - target_number))
                    found[distance] += weight * face.count * halves
    return [(distance, Fraction(found[distance], sum(found.values()))) for distance in sorted(found)]


def action_point(count: RemovalCount) -> Fraction:
    """Return the chance that the first action earns an action point, hit or miss. A quick action earns none."""
    if count.first_roll.target_number is None or count.attack.attacker.is_quick:
        return NEVER
    faces = count.attack.faces["skill"]
    without = Fraction(sum(face.count for face in faces if not face.action_point), sum(face.count for face in faces))
    return 1 - without**count.attack.weapon.shots


def removed_together(counts: Sequence[RemovalCount], budget: Budget) -> list[Fraction] | None:
    """Return the chance that the first shot removes 0 models, 1, and so on, or `None` for walked fire.

    The models share the shot's roll, so their odds do not simply multiply. The first count is the target's.
    """
    aimed = counts[0]
    if aimed.attack.weapon.shots > 1 and not aimed.opens_with_a_critical:
        return None
    roll, each = aimed.first_roll, aimed.first_shot.total // aimed.first_roll.total
    found = [0] * (len(counts) + 1)
    for skill, hit_effects in roll.hit_effects.items():
        landing = sum(
            h for result, h in aimed.first_shot.apply_hit_luck(skill, aimed.first_shot_state) if result.points
        )
        # Dodges are not counted here: each model's own weights include them.
        found[0] += roll.weights[skill] * (2 - landing) * each ** len(counts)
        for effects, weight in hit_effects.items() if landing else ():
            budget.spend(_MODEL_STEPS * len(counts))
            ways = [weight * landing]
            for count in counts:
                damage = count.first_shot.damage_of_hit(
                    "hit" if skill == "near" else skill, effects, count.first_shot_state
                )
                wounds, health = count.target.all_wounds, count.target.health
                falls = sum(w for dealt, w in damage.items() if wounds.after(dealt).total >= health)
                ways = [
                    stays * (each - falls) + one_fewer * falls
                    for stays, one_fewer in zip([*ways, 0], [0, *ways], strict=True)
                ]
            found = [old + new for old, new in zip(found, ways, strict=True)]
    return [chance_of(weight, sum(found), budget) for weight in found]
