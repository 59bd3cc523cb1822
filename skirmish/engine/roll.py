"""The attacker's roll: the skill die with the effect dice, before anybody's luck or armor."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from core.odds import Budget
from skirmish.engine.attack import Faces, Strike
from skirmish.engine.effects import Special
from skirmish.engine.entries import Face
from skirmish.engine.terms import LUCK_SHIFT, Colour, Condition
from skirmish.engine.weights import Weights, in_lowest_terms

# `narrow` is a hit that a dodge would turn, and `near` a miss that accuracy would. `sure` needs no skill die.
Verdict = Literal["critical", "hit", "narrow", "near", "miss", "sure"]
Icons = tuple[int, int, int, int, int, int]  # minus, damage, armor reduction, bottles, stars, blasts

_SUM_STEPS = 3
_BLOW_STEPS = 10


class Blow(NamedTuple):
    """What a shot brings if it hits."""

    extra_damage: int  # from icons and specials, to each type that the weapon deals
    reduction: int
    ignores_armor: bool
    conditions: tuple[Condition, ...]  # in order, since one may replace another


class Roll:
    """The same dice decide the hit and the damage, so their weights are kept together. All are out of `total`."""

    def __init__(
        self, faces: Faces, strike: Strike, dice: Mapping[Colour, int], target_number: int | None, budget: Budget
    ) -> None:
        """With no target number it hits without a test."""
        self.strike, self.dice, self.target_number = strike, dice, target_number
        self.by_minus: Weights[int] = defaultdict(int)  # of the effect dice alone
        self.blows: dict[Verdict, Weights[Blow]] = defaultdict(lambda: defaultdict(int))
        pool = effect_pool(faces, dice, strike.specials, budget)
        budget.spend(_BLOW_STEPS * len(pool))
        verdicts: dict[int, Weights[Verdict]] = {}
        for icons, weight in pool.items():
            minus, blow = icons[0], _blow(strike, icons)
            self.by_minus[minus] += weight
            if minus not in verdicts:
                verdicts[minus] = {"sure": 1} if target_number is None else skill_test(faces, target_number, minus)
            for verdict, count in verdicts[minus].items():
                self.blows[verdict][blow] += weight * count
        self.weights = {verdict: sum(blows.values()) for verdict, blows in self.blows.items()}
        self.total = sum(self.weights.values())


def verdict_of(face: Face, target_number: int, minus: int) -> Verdict:
    if face.number is None:
        return "miss"
    if target_number < 1:
        return "critical" if face.critical else "miss"
    over = face.number - minus - target_number
    if over > 0:
        return "near" if over <= LUCK_SHIFT else "miss"
    return "critical" if face.critical else "narrow" if over + LUCK_SHIFT > 0 else "hit"


def skill_test(faces: Faces, target_number: int, minus: int = 0) -> Weights[Verdict]:
    """How many faces of the skill die give each verdict."""
    found: Weights[Verdict] = defaultdict(int)
    for face in faces["skill"]:
        found[verdict_of(face, target_number, minus)] += face.count
    return found


def effect_pool(
    faces: Faces, dice: Mapping[Colour, int], specials: Sequence[Special], budget: Budget
) -> Weights[Icons]:
    """Icons past what the specials could spend are not told apart."""
    most_bottles, most_stars, most_blasts = (
        sum(getattr(special, icon) for special in specials) for icon in ("bottles", "stars", "blasts")
    )
    pool: Weights[Icons] = {(0, 0, 0, 0, 0, 0): 1}
    for colour, count in dice.items():
        die = [(f.count, f.minus, f.damage, f.armor_reduction, f.bottles, f.stars, f.blasts) for f in faces[colour]]
        for _ in range(count):
            budget.spend(_SUM_STEPS * len(pool) * len(die))
            summed: Weights[Icons] = defaultdict(int)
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


def _blow(strike: Strike, icons: Icons) -> Blow:
    _, damage, reduction, bottles, stars, blasts = icons
    ignores_armor, conditions = False, []
    for special in strike.specials:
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
    return Blow(damage, reduction, ignores_armor, tuple(conditions))
