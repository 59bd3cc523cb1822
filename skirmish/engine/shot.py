"""One shot on one model: the roll, then luck on the hit, armor, and luck on the damage."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from core.odds import Budget
from skirmish.engine.armor import blocked_damage, is_immune
from skirmish.engine.attack import Attack, Target
from skirmish.engine.distribution import Weights
from skirmish.engine.roll import HitEffects, Roll, SkillResult
from skirmish.engine.terms import Condition, DamageType
from skirmish.engine.wounds import Damage

FLIPS = 4  # a shot's weights allow for two flips: one on the hit, and one on the damage
_ARMOR_STEPS = 6


class ShotState(NamedTuple):
    """The part of a count's state that one shot depends on."""

    streak: int
    is_degraded: bool
    attacker_luck: int  # capped at 1
    target_luck: int  # capped at 2


class ShotResult(NamedTuple):
    """What a shot changes, apart from its damage."""

    points: int  # for the critical meter; none on a miss
    is_hit: bool  # on this model: one that dodges an area is spared, though the shot has not missed
    attacker_spent: int
    target_spent: int
    conditions: tuple[Condition, ...]


Outcomes = dict[ShotResult, Weights[Damage]]
ByConditions = dict[tuple[Condition, ...], Weights[Damage]]  # the damage, by the conditions that come with it


class Shot:
    def __init__(self, attack: Attack, roll: Roll, target: Target, is_aimed_at: bool, budget: Budget) -> None:
        self._attack, self._roll, self._target, self._budget = attack, roll, target, budget
        self._may_dodge = attack.luck_uses.dodge and is_aimed_at
        self._in_cover = attack.in_cover(None if is_aimed_at else target)
        armor_sides = sum(face.count for face in attack.faces["armor"])
        self._armor_outcomes = armor_sides ** len(roll.mode.damage_by_type)  # one armor roll for each type
        self.total = roll.total * self._armor_outcomes * FLIPS
        self._outcomes: dict[ShotState, Outcomes] = {}
        self._past_armor_cache: dict[tuple[SkillResult, int, bool], ByConditions] = {}
        self._armor_roll_cache: dict[tuple[int, int | None, bool], Weights[Damage]] = {}
        self._blocked: dict[tuple[DamageType, int | None, bool], Weights[int]] = {}

    def outcomes(self, shot_state: ShotState) -> Outcomes:
        """Return the weights of the damage for each result. Together they sum to `total`."""
        if shot_state not in self._outcomes:
            found: Outcomes = defaultdict(lambda: defaultdict(int))
            for skill, weight in self._roll.weights.items():
                for result, halves in self.apply_hit_luck(skill, shot_state):
                    if result.is_hit:
                        through = self._past_armor(skill, shot_state.streak, shot_state.is_degraded)
                        self._add_damage(found, result, through, halves, shot_state)
                    else:
                        found[result][()] += weight * self._armor_outcomes * halves * 2
            self._outcomes[shot_state] = found
        return self._outcomes[shot_state]

    def apply_hit_luck(self, skill: SkillResult, shot_state: ShotState) -> Iterator[tuple[ShotResult, int]]:
        """Yield each result of luck on the hit, with its chance in halves. One token at most is flipped."""
        points, is_hit = 1 + (skill == "critical"), not self._target.full_cover
        if skill == "near" and shot_state.attacker_luck and self._attack.luck_uses.accurate:
            yield ShotResult(points, is_hit, 1, 0, ()), 1
            yield ShotResult(0, False, 1, 0, ()), 1
        elif skill in ("near", "miss"):
            yield ShotResult(0, False, 0, 0, ()), 2
        elif skill == "narrow" and shot_state.target_luck and self._may_dodge and is_hit:
            yield ShotResult(points, True, 0, 1, ()), 1
            yield ShotResult(points if self._attack.weapon.area else 0, False, 0, 1, ()), 1
        else:
            yield ShotResult(points, is_hit, 0, 0, ()), 2

    def damage_of_hit(self, skill: SkillResult, effects: HitEffects, shot_state: ShotState) -> Weights[Damage]:
        """Return the damage of a shot that has not missed, out of `FLIPS` for each way that armor can roll."""
        found: Outcomes = defaultdict(lambda: defaultdict(int))
        for result, halves in self.apply_hit_luck(skill, shot_state):
            if result.is_hit:
                self._add_damage(
                    found, result, self._apply_armor({effects: 1}, 0, shot_state.is_degraded), halves, shot_state
                )
            else:
                found[result][()] += self._armor_outcomes * halves * 2
        damage: Weights[Damage] = defaultdict(int)
        for weights in found.values():
            for amount, weight in weights.items():
                damage[amount] += weight
        return damage

    def _add_damage(
        self, found: Outcomes, hit: ShotResult, through: ByConditions, halves: int, shot_state: ShotState
    ) -> None:
        is_tough = self._attack.luck_uses.tough and shot_state.target_luck > hit.target_spent
        for conditions, damages in through.items():
            self._budget.spend(_ARMOR_STEPS + len(damages))
            plain = ShotResult(hit.points, True, hit.attacker_spent, hit.target_spent, conditions)
            flipped = ShotResult(hit.points, True, hit.attacker_spent, hit.target_spent + 1, conditions)
            for damage, weight in damages.items():
                if damage and is_tough:
                    found[flipped][damage] += weight * halves
                    found[flipped][_one_less(damage)] += weight * halves
                else:
                    found[plain][damage] += weight * halves * 2

    def _past_armor(self, skill: SkillResult, streak: int, is_degraded: bool) -> ByConditions:
        key = (skill, streak, is_degraded)
        if key not in self._past_armor_cache:
            self._past_armor_cache[key] = self._apply_armor(self._roll.hit_effects[skill], streak, is_degraded)
        return self._past_armor_cache[key]

    def _apply_armor(self, hit_effects: Weights[HitEffects], streak: int, is_degraded: bool) -> ByConditions:
        found: ByConditions = defaultdict(lambda: defaultdict(int))
        for effects, weight in hit_effects.items():
            key = (effects.extra_damage, None if effects.ignores_armor else effects.reduction + streak, is_degraded)
            if key not in self._armor_roll_cache:
                self._armor_roll_cache[key] = self._armor_rolls(*key)
            self._budget.spend(2 + len(self._armor_roll_cache[key]))
            damages = found[effects.conditions]
            for damage, count in self._armor_roll_cache[key].items():
                damages[damage] += weight * count
        return found

    def _armor_rolls(self, extra_damage: int, reduction: int | None, is_degraded: bool) -> Weights[Damage]:
        """Return the weights of the damage that gets past armor. Each damage type meets its own roll."""
        found: Weights[Damage] = {(): 1}
        for damage_type, base in self._roll.mode.damage_by_type.items():
            dealt = 0 if is_immune(self._target, is_degraded, damage_type) else base + extra_damage
            key = (damage_type, reduction, is_degraded)
            if key not in self._blocked:
                self._blocked[key] = blocked_damage(
                    self._attack.faces, self._target, is_degraded, self._in_cover, damage_type, reduction
                )
            self._budget.spend(_ARMOR_STEPS + 2 * len(found) * len(self._blocked[key]))
            earlier, found = found, defaultdict(int)
            for damage, weight in earlier.items():
                for stopped, count in self._blocked[key].items():
                    found[(*damage, (damage_type, dealt - stopped)) if dealt > stopped else damage] += weight * count
        return found


def _one_less(damage: Damage) -> Damage:
    """Take luck's one point off the first damage type that got through."""
    source, amount = damage[0]
    return ((source, amount - 1), *damage[1:]) if amount > 1 else damage[1:]
