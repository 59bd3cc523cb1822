"""The odds of removing one model, found by playing each action over every way that the dice and the flips can fall."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from core.odds import NEVER, Budget, WorkLimit
from skirmish.engine.armor import activation_damage
from skirmish.engine.attack import Attack, Target
from skirmish.engine.distribution import CountState, Distribution, Transition, WoundTable, merge_distributions
from skirmish.engine.roll import Roll, skill_test
from skirmish.engine.shot import Shot, ShotResult, ShotState
from skirmish.engine.terms import COLOURS, PENALTY, REPLACES, Condition

_DAMAGING_CONDITIONS: frozenset[Condition] = frozenset(("on_fire", "poisoned"))
_HINDER_FIRE_FIGHTING: frozenset[Condition] = frozenset(("injured_arm", "stunned"))

RollCache = dict[tuple[bool, int | None, tuple[int, ...]], Roll]  # keyed by: critical, target number, dice


class RemovalRow(NamedTuple):
    """The chance that the model is removed by the end of an action, with any fire and poison that follow it."""

    action: int
    activation: int
    ends_activation: bool
    chance: Fraction


class ScheduledAction(NamedTuple):
    activation: int
    ends_activation: bool
    fires: bool


def schedule(attack: Attack) -> Iterator[ScheduledAction]:
    """Yield the attacker's actions, without end. A primed weapon gathers a token in each that it cannot fire."""
    weapon, activation, has_fired = attack.weapon, 0, False
    tokens = weapon.primed if attack.attacker.tokens is None else attack.attacker.tokens
    while True:
        activation += 1
        for left in reversed(range(attack.actions_in(activation))):
            fires = tokens >= weapon.primed and not (weapon.mine and has_fired)
            tokens, has_fired = tokens - weapon.primed if fires else tokens + 1, has_fired or fires
            yield ScheduledAction(activation, not left, fires)


class RemovalCount:
    """The odds of an attack on one model.

    The constructor plays up to the first action that fires, and may raise `WorkLimit`. `finish` plays the rest.
    """

    def __init__(
        self, attack: Attack, budget: Budget, bystander: Target | None = None, rolls: RollCache | None = None
    ) -> None:
        """Count on the target, or on a `bystander`. Counts with the same attacker and weapon may share `rolls`."""
        self.attack, self.target, self._budget = attack, bystander or attack.target, budget
        self._is_aimed_at = bystander is None
        self._shots: dict[Roll, Shot] = {}
        self._known_transitions: dict[tuple[Shot, CountState, bool], list[Transition]] = {}
        self._rolls: RollCache = {} if rolls is None else rolls
        self._after_activation: Distribution | None = None  # the odds when the first activation ends
        self.rows: list[RemovalRow] = []
        self.cut_short = False
        meter = attack.attacker.critical_points if attack.has_criticals else 0
        self._start = CountState(attack.attacker.luck, self.target.luck, meter, self.target.conditions)
        self._relevant_conditions = (
            _DAMAGING_CONDITIONS | _HINDER_FIRE_FIGHTING if self.target.fights_fire else _DAMAGING_CONDITIONS
        )
        self._relevant_conditions |= {"stunned"} if attack.weapon.melee else set()

        # The activation of the first shot, which is a later one if a primed weapon must gather tokens.
        self.activation = next(turn.activation for turn in schedule(attack) if turn.fires)
        self.opens_with_a_critical = self._is_meter_full(self._start)
        # A stunned target has come round by the attacker's second activation.
        opening = (
            self._start._replace(conditions=self.target.conditions - {"stunned"})
            if self.activation > 1
            else self._start
        )
        self.first_bonus = self._bonus(opening, self.activation)
        self.first_roll = self._roll(self.opens_with_a_critical, self.activation, self.first_bonus, is_first=True)
        self.first_shot = self._shot(self.first_roll)
        self.first_shot_state = self._shot_state(self._start, not self.target.suit_left)
        outcomes = self.first_shot.outcomes(self.first_shot_state).items()
        self.hit = Fraction(sum(sum(w.values()) for result, w in outcomes if result.is_hit), self.first_shot.total)

        uncapped = WoundTable(self.target.all_wounds, None, budget)
        self._first = first = self._action(Distribution(uncapped, {opening: {0: 1}}), self.activation, is_first=True)
        self.damage = [(amount, first.chance(weight, budget)) for amount, weight in sorted(first.losses().items())]
        self.conditions = {
            name: first.chance(sum(sum(t.values()) for s, t in first.states.items() if name in s.conditions), budget)
            for name in dict.fromkeys(special.condition for special in self.first_roll.mode.specials)
            if name
        }

    @property
    def mean_damage(self) -> Fraction:
        return sum((amount * chance for amount, chance in self.damage), NEVER)

    @property
    def mean_taken(self) -> Fraction | None:
        """The mean damage of the first activation, with fire and poison, capped at removal. `None` until counted."""
        if (distribution := self._after_activation) is None:
            return None
        taken = sum(amount * weight for amount, weight in distribution.losses().items())
        return Fraction(taken + self.target.damage_to_remove() * distribution.removed, distribution.total)

    def finish(self) -> "RemovalCount":
        """Fill in `rows`. An action that meets the work limit is dropped whole, so the rows before it stay exact."""
        table = WoundTable(self.target.all_wounds, self.target.health, self._budget)
        distribution, has_fired = Distribution(table, {self._start: {0: 1}}), False
        try:
            for action, turn in zip(range(1, self.attack.actions + 1), schedule(self.attack), strict=False):
                if turn.fires and distribution.states:
                    if action == 1 and len(types := self.first_roll.mode.damage_by_type) == 1:  # `_first` has it
                        after = self._first.as_wounds(table, *types)
                    else:
                        after = self._action(distribution, turn.activation, is_first=not has_fired)
                    distribution, has_fired = merge_distributions([after], self._without_irrelevant, self._budget), True
                if turn.ends_activation:
                    distribution = self._targets_turn(distribution)
                    self._after_activation = self._after_activation or distribution
                self.rows.append(RemovalRow(action, *turn[:2], distribution.chance(distribution.removed, self._budget)))
        except WorkLimit:
            self.cut_short = True
        return self

    def _action(self, distribution: Distribution, activation: int, is_first: bool) -> Distribution:
        critical, usual = distribution.split(self._is_meter_full)
        if critical.states:
            critical = self._fire(critical, True, activation, is_first)
        for shot in range(self.attack.weapon.shots if usual.states else 0):
            usual = self._fire(usual, False, activation, is_first and shot == 0)
        return merge_distributions([critical, usual], lambda state: CountState(*state[:4]), self._budget)

    def _fire(self, distribution: Distribution, is_critical: bool, activation: int, is_first: bool) -> Distribution:
        attack = self.attack
        shots = {
            bonus: self._shot(self._roll(is_critical, activation, bonus, is_first))
            for bonus in {self._bonus(state, activation) for state in distribution.states}
        }
        if not shots:
            return distribution
        # Walked fire has its one point with any hit, so a flip could add nothing.
        may_flip = (
            attack.luck_uses.extra_critical and attack.has_criticals and attack.weapon.shots == 1 and not is_critical
        )

        def transitions(state: CountState, is_degraded: bool) -> list[Transition]:
            key = (shots[self._bonus(state, activation)], state, is_degraded)
            if key not in self._known_transitions:
                self._known_transitions[key] = list(self._transitions(*key, is_critical, may_flip))
            return self._known_transitions[key]

        # A bonus changes which faces hit, so every shot's weights have the same total.
        return distribution.step(transitions, next(iter(shots.values())).total * (1 + may_flip), self._budget)

    def _transitions(
        self, shot: Shot, state: CountState, is_degraded: bool, is_critical: bool, may_flip: bool
    ) -> Iterator[Transition]:
        for result, damages in shot.outcomes(self._shot_state(state, is_degraded)).items():
            after = self._after(state, result, is_critical)
            if not may_flip:
                yield after, damages
            elif result.points and after.attacker_luck and not self._is_meter_full(after):
                for gained in (0, 1):
                    yield after._replace(attacker_luck=after.attacker_luck - 1, meter=after.meter + gained), damages
            else:
                yield after, {damage: 2 * weight for damage, weight in damages.items()}

    def _after(self, state: CountState, result: ShotResult, is_critical: bool) -> CountState:
        weapon, (attacker_luck, target_luck, meter, conditions, streak, has_earned) = self.attack.weapon, state
        if is_critical:
            meter = 0
        elif result.points and self.attack.has_criticals and not has_earned:
            has_earned = weapon.shots > 1
            meter = min(weapon.meter, meter + (1 if has_earned else result.points))
        for condition in result.conditions:
            if condition not in self.target.immune:
                conditions = conditions - {REPLACES.get(condition)} | {condition}
        streak = streak + 1 if result.points and weapon.shots > 1 and self.attack.walks_fire else 0
        luck = (attacker_luck - result.attacker_spent, target_luck - result.target_spent)
        return CountState(*luck, meter, conditions, streak, has_earned)

    def _targets_turn(self, distribution: Distribution) -> Distribution:
        """Play the target's activation: fire and poison, then its attempts to put the fire out. A new round follows."""
        attacker, target = self.attack.attacker, self.target
        if not (attacker.renewed_luck or target.renewed_luck or any(state.conditions for state in distribution.states)):
            return distribution
        sides = sum(face.count for face in self.attack.faces["skill"])
        out_of = 2 * sides**target.fights_fire

        def transitions(state: CountState, is_degraded: bool) -> Iterator[Transition]:
            conditions = state.conditions - {"stunned"}
            lost = activation_damage(target._replace(conditions=conditions), is_degraded)
            luck = (attacker.renewed_luck or state.attacker_luck, target.renewed_luck or state.target_luck)
            burning = self._still_burning(state, sides) if "on_fire" in conditions else 0
            yield CountState(*luck, state.meter, conditions - {"on_fire"}), {lost: out_of - burning}
            if burning:
                yield CountState(*luck, state.meter, conditions), {lost: burning}

        return distribution.step(transitions, out_of, self._budget)

    def _still_burning(self, state: CountState, sides: int) -> int:
        """Count the ways to fail the flip and every Agility test, out of 2 × `sides` ** `fights_fire`."""
        target = self.target
        tests = min(target.fights_fire, 1) if "stunned" in state.conditions else target.fights_fire
        skill_results = skill_test(self.attack.faces, target.agility - PENALTY * ("injured_arm" in state.conditions))
        ways: int = (skill_results["near"] + skill_results["miss"]) ** tests * sides ** (target.fights_fire - tests)
        return ways

    def _without_irrelevant(self, state: CountState) -> CountState:
        return CountState(*state[:3], state.conditions & self._relevant_conditions)

    def _is_meter_full(self, state: CountState) -> bool:
        return self.attack.has_criticals and state.meter >= self.attack.weapon.meter

    @staticmethod
    def _shot_state(state: CountState, is_degraded: bool) -> ShotState:
        return ShotState(state.streak, is_degraded, min(state.attacker_luck, 1), min(state.target_luck, 2))

    def _bonus(self, state: CountState, activation: int) -> int:
        """Return the bonus for a stunned target. A bystander's count knows only how the model aimed at started."""
        if self._is_aimed_at:
            return self.attack.bonus(state.conditions)
        return self.attack.bonus(self.attack.target.conditions) if activation == 1 else 0

    def _roll(self, is_critical: bool, activation: int, bonus: int, is_first: bool) -> Roll:
        attack = self.attack
        mode = attack.weapon.critical if is_critical and attack.weapon.critical else attack.weapon.mode
        target_number = None if is_critical or attack.weapon.mine else attack.target_number(activation, bonus)
        dice = attack.dice_for(mode, activation, is_first)
        key = (is_critical, target_number, tuple(dice.get(colour, 0) for colour in COLOURS))
        if key not in self._rolls:
            self._rolls[key] = Roll(attack.faces, mode, dice, target_number, self._budget)
        return self._rolls[key]

    def _shot(self, roll: Roll) -> Shot:
        if roll not in self._shots:
            self._shots[roll] = Shot(self.attack, roll, self.target, self._is_aimed_at, self._budget)
        return self._shots[roll]
