"""One shot on one model: the roll, then luck on the hit, armor, and luck on the damage."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from core.odds import Budget
from skirmish.engine.armor import armor_sides, blocked, is_immune
from skirmish.engine.attack import Attack, Target
from skirmish.engine.roll import Blow, Roll, Verdict
from skirmish.engine.terms import Condition, DamageType
from skirmish.engine.weights import Weights
from skirmish.engine.wounds import Damage

FLIPS = 4  # a shot's weights allow for two flips: one on the hit, and one on the damage
_ARMOR_STEPS = 6


class Stance(NamedTuple):
    """All that a shot reads of how things stand."""

    streak: int
    is_degraded: bool
    attacker_luck: int  # 1 stands for any number
    target_luck: int  # and here 2 does


class Result(NamedTuple):
    """All that a shot changes, but for its damage."""

    points: int  # for the critical meter; none on a miss
    is_hit: bool  # on this model: one that dodges an area is spared, though the shot has not missed
    attacker_spent: int
    target_spent: int
    conditions: tuple[Condition, ...]


Outcomes = dict[Result, Weights[Damage]]
ByConditions = dict[tuple[Condition, ...], Weights[Damage]]  # the damage, by the conditions that come with it


class Shot:
    def __init__(self, attack: Attack, roll: Roll, target: Target, is_aimed_at: bool, budget: Budget) -> None:
        self._attack, self._roll, self._target, self._budget = attack, roll, target, budget
        self._may_dodge = attack.luck_uses.dodge and is_aimed_at
        self._in_cover = attack.in_cover(None if is_aimed_at else target)
        self._sides = armor_sides(attack.faces) ** len(roll.strike.by_type)  # one armor roll for each type
        self.total = roll.total * self._sides * FLIPS
        self._outcomes: dict[Stance, Outcomes] = {}
        self._through: dict[tuple[Verdict, int, bool], ByConditions] = {}
        self._rolled: dict[tuple[int, int | None, bool], Weights[Damage]] = {}
        self._blocked: dict[tuple[DamageType, int | None, bool], Weights[int]] = {}

    def outcomes(self, stance: Stance) -> Outcomes:
        """The weights of the damage, out of `total` over all the results."""
        if stance not in self._outcomes:
            found: Outcomes = defaultdict(lambda: defaultdict(int))
            for verdict, weight in self._roll.weights.items():
                for result, halves in self.settle_the_hit(verdict, stance):
                    if result.is_hit:
                        through = self._past_armor(verdict, stance.streak, stance.is_degraded)
                        self._add_damage(found, result, through, halves, stance)
                    else:
                        found[result][()] += weight * self._sides * halves * 2
            self._outcomes[stance] = found
        return self._outcomes[stance]

    def settle_the_hit(self, verdict: Verdict, stance: Stance) -> Iterator[tuple[Result, int]]:
        """Each way that it can go, with its chance in halves. One token at most is flipped, by either side."""
        points, is_hit = 1 + (verdict == "critical"), not self._target.full_cover
        if verdict == "near" and stance.attacker_luck and self._attack.luck_uses.accurate:
            yield Result(points, is_hit, 1, 0, ()), 1
            yield Result(0, False, 1, 0, ()), 1
        elif verdict in ("near", "miss"):
            yield Result(0, False, 0, 0, ()), 2
        elif verdict == "narrow" and stance.target_luck and self._may_dodge and is_hit:
            yield Result(points, True, 0, 1, ()), 1
            yield Result(points if self._attack.arm.area else 0, False, 0, 1, ()), 1
        else:
            yield Result(points, is_hit, 0, 0, ()), 2

    def outcomes_of(self, verdict: Verdict, blow: Blow, stance: Stance) -> Weights[Damage]:
        """The damage of a shot that is known not to have missed, out of `FLIPS` for each way that armor can roll."""
        found: Outcomes = defaultdict(lambda: defaultdict(int))
        for result, halves in self.settle_the_hit(verdict, stance):
            if result.is_hit:
                self._add_damage(found, result, self._armored({blow: 1}, 0, stance.is_degraded), halves, stance)
            else:
                found[result][()] += self._sides * halves * 2
        damage: Weights[Damage] = defaultdict(int)
        for weights in found.values():
            for amount, weight in weights.items():
                damage[amount] += weight
        return damage

    def _add_damage(self, found: Outcomes, hit: Result, through: ByConditions, halves: int, stance: Stance) -> None:
        is_tough = self._attack.luck_uses.tough and stance.target_luck > hit.target_spent
        for conditions, damages in through.items():
            self._budget.spend(_ARMOR_STEPS + len(damages))
            plain = Result(hit.points, True, hit.attacker_spent, hit.target_spent, conditions)
            flipped = Result(hit.points, True, hit.attacker_spent, hit.target_spent + 1, conditions)
            for damage, weight in damages.items():
                if damage and is_tough:
                    found[flipped][damage] += weight * halves
                    found[flipped][_one_less(damage)] += weight * halves
                else:
                    found[plain][damage] += weight * halves * 2

    def _past_armor(self, verdict: Verdict, streak: int, is_degraded: bool) -> ByConditions:
        key = (verdict, streak, is_degraded)
        if key not in self._through:
            self._through[key] = self._armored(self._roll.blows[verdict], streak, is_degraded)
        return self._through[key]

    def _armored(self, blows: Weights[Blow], streak: int, is_degraded: bool) -> ByConditions:
        found: ByConditions = defaultdict(lambda: defaultdict(int))
        for blow, weight in blows.items():
            key = (blow.extra_damage, None if blow.ignores_armor else blow.reduction + streak, is_degraded)
            if key not in self._rolled:
                self._rolled[key] = self._armor_rolls(*key)
            self._budget.spend(2 + len(self._rolled[key]))
            damages = found[blow.conditions]
            for damage, count in self._rolled[key].items():
                damages[damage] += weight * count
        return found

    def _armor_rolls(self, extra_damage: int, reduction: int | None, is_degraded: bool) -> Weights[Damage]:
        """What gets through. Each type of damage meets its own roll."""
        found: Weights[Damage] = {(): 1}
        for damage_type, base in self._roll.strike.by_type.items():
            dealt = 0 if is_immune(self._target, is_degraded, damage_type) else base + extra_damage
            key = (damage_type, reduction, is_degraded)
            if key not in self._blocked:
                self._blocked[key] = blocked(
                    self._attack.faces, self._target, is_degraded, self._in_cover, damage_type, reduction
                )
            self._budget.spend(_ARMOR_STEPS + 2 * len(found) * len(self._blocked[key]))
            earlier, found = found, defaultdict(int)
            for damage, weight in earlier.items():
                for stopped, count in self._blocked[key].items():
                    found[(*damage, (damage_type, dealt - stopped)) if dealt > stopped else damage] += weight * count
        return found


def _one_less(damage: Damage) -> Damage:
    """Luck takes its point from the first type that got through."""
    source, amount = damage[0]
    return ((source, amount - 1), *damage[1:]) if amount > 1 else damage[1:]
