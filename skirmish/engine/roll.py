"""The attacker's roll: the skill die with the effect dice, before anybody's luck or armor."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from core.odds import Budget
from skirmish.engine.attack import AttackMode, DieFaces
from skirmish.engine.distribution import Weights, in_lowest_terms
from skirmish.engine.effects import Special
from skirmish.engine.entries import Face
from skirmish.engine.terms import LUCK_SHIFT, Colour, Condition

# `narrow` is a hit that a dodge would turn, and `near` a miss that accuracy would. `sure` needs no skill die.
SkillResult = Literal["critical", "hit", "narrow", "near", "miss", "sure"]
IconCounts = tuple[int, int, int, int, int, int]  # minus, damage, armor reduction, bottles, stars, blasts

_SUM_STEPS = 3
_HIT_STEPS = 10


class HitEffects(NamedTuple):
    """What the effect dice and the special effects add to a shot that hits."""

    extra_damage: int  # from icons and specials, to each type that the weapon deals
    reduction: int
    ignores_armor: bool
    conditions: tuple[Condition, ...]  # in order, since one may replace another


class Roll:
    """The weights of each skill result with its hit effects, out of `total`. The same dice decide both."""

    def __init__(
        self, faces: DieFaces, mode: AttackMode, dice: Mapping[Colour, int], target_number: int | None, budget: Budget
    ) -> None:
        """With no `target_number`, the shot hits without a test."""
        self.mode, self.dice, self.target_number = mode, dice, target_number
        self.by_minus: Weights[int] = defaultdict(int)  # the weights of the effect dice's minus icons
        self.hit_effects: dict[SkillResult, Weights[HitEffects]] = defaultdict(lambda: defaultdict(int))
        pool = effect_pool(faces, dice, mode.specials, budget)
        budget.spend(_HIT_STEPS * len(pool))
        skill_results: dict[int, Weights[SkillResult]] = {}
        for icons, weight in pool.items():
            minus, effects = icons[0], _hit_effects(mode, icons)
            self.by_minus[minus] += weight
            if minus not in skill_results:
                skill_results[minus] = {"sure": 1} if target_number is None else skill_test(faces, target_number, minus)
            for skill, count in skill_results[minus].items():
                self.hit_effects[skill][effects] += weight * count
        self.weights = {skill: sum(hit_effects.values()) for skill, hit_effects in self.hit_effects.items()}
        self.total = sum(self.weights.values())


def skill_result(face: Face, target_number: int, minus: int) -> SkillResult:
    if face.number is None:
        return "miss"
    if target_number < 1:
        return "critical" if face.critical else "miss"
    over = face.number - minus - target_number
    if over > 0:
        return "near" if over <= LUCK_SHIFT else "miss"
    return "critical" if face.critical else "narrow" if over + LUCK_SHIFT > 0 else "hit"


def skill_test(faces: DieFaces, target_number: int, minus: int = 0) -> Weights[SkillResult]:
    """Return how many faces of the skill die give each result."""
    found: Weights[SkillResult] = defaultdict(int)
    for face in faces["skill"]:
        found[skill_result(face, target_number, minus)] += face.count
    return found


def effect_pool(
    faces: DieFaces, dice: Mapping[Colour, int], specials: Sequence[Special], budget: Budget
) -> Weights[IconCounts]:
    """Return the weights of the icons on the effect dice, capped at what the special effects could spend."""
    most_bottles, most_stars, most_blasts = (
        sum(getattr(special, icon) for special in specials) for icon in ("bottles", "stars", "blasts")
    )
    pool: Weights[IconCounts] = {(0, 0, 0, 0, 0, 0): 1}
    for colour, count in dice.items():
        die = [(f.count, f.minus, f.damage, f.armor_reduction, f.bottles, f.stars, f.blasts) for f in faces[colour]]
        for _ in range(count):
            budget.spend(_SUM_STEPS * len(pool) * len(die))
            summed: Weights[IconCounts] = defaultdict(int)
            for (minus, damage, reduction, bottles, stars, blasts), weight in pool.items():
                for ways, more_minus, more_damage, more_reduction, more_bottles, more_stars, more_blasts in die:
                    summed[
                        minus + more_minus,
                        damage + more_damage,
                        reduction + more_reduction,
                        most_bottles and min(most_bottles, bottles + more_bottles),
                        most_stars and min(most_stars, stars + more_stars),
                        most_blasts and min(most_blasts, blasts + more_blasts),
                    ] += weight * ways
            pool = summed
    return in_lowest_terms(pool)


def _hit_effects(mode: AttackMode, icons: IconCounts) -> HitEffects:
    _, damage, reduction, bottles, stars, blasts = icons
    ignores_armor, conditions = False, []
    for special in mode.specials:
        if special.bottles > bottles or special.stars > stars or special.blasts > blasts:
            continue
        bottles, stars, blasts = bottles - special.bottles, stars - special.stars, blasts - special.blasts
        if special.condition:
            conditions.append(special.condition)
        elif special.do == "damage":
            damage += special.by or 0
        elif special.do == "armor_reduction":
            reduction += special.by or 0
        else:
            ignores_armor = True
    return HitEffects(damage, reduction, ignores_armor, tuple(conditions))
