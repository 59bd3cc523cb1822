"""Exact distributions over the states of a count, as integer weights, which are far quicker than Fractions."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from math import gcd, lcm
from typing import NamedTuple, TypeVar

from core.odds import Budget, Tally
from skirmish.engine.terms import Condition, DamageType
from skirmish.engine.wounds import Damage, Wounds, total_of

T = TypeVar("T")
Weights = dict[T, int]

_STATE_STEPS = 4
_TRANSITION_STEPS = 12
_WOUNDS_STEPS = 6
_REMOVED = -1


def in_lowest_terms(weights: Weights[T]) -> Weights[T]:
    common = gcd(*weights.values())
    return {outcome: weight // common for outcome, weight in weights.items()}


def chance_of(weight: int, total: int, budget: Budget) -> Fraction:
    """Return `weight / total`. Raise `WorkLimit` if the fraction is too long to print."""
    tally = Tally()
    tally.weight, tally.scale = weight, total
    return tally.report(budget)


def multiplying_steps(total: int) -> float:
    """Return the budget's price for one multiplication and addition on weights that are out of `total`."""
    return 0.35 + total.bit_length() / 2500


class CountState(NamedTuple):
    """What changes during a count, apart from the target's wounds."""

    attacker_luck: int
    target_luck: int
    meter: int
    conditions: frozenset[Condition]  # the target's conditions
    streak: int = 0  # hits in a row in this action
    has_earned: bool = False  # whether this action has earned a critical point


Transition = tuple[CountState, Weights[Damage]]  # a next state, with the weights of the damage dealt on the way


class WoundTable:
    """Numbers the wounds that one model may come to have, from 0, since the inner loop is quicker on integers."""

    def __init__(self, start: Wounds, health: int | None, budget: Budget) -> None:
        """With no `health` the model is never removed, and all damage is ordinary, so that it simply adds up."""
        self.wounds, self._numbers = [start], {start: 0}
        self._health, self._budget = health, budget
        self.known: dict[Damage, dict[int, int]] = defaultdict(dict)  # the cache of `after`

    def after(self, damage: Damage, before: int) -> int:
        """Return the number of the wounds that `damage` leaves, starting from those numbered `before`."""
        self._budget.spend(_WOUNDS_STEPS)
        wounds = self.wounds[before].after(damage if self._health else (("physical", total_of(damage)),))
        if self._health and wounds.total >= self._health:
            number = _REMOVED
        elif (number := self._numbers.setdefault(wounds, len(self.wounds))) == len(self.wounds):
            self.wounds.append(wounds)
        self.known[damage][before] = number
        return number

    def lost(self, number: int) -> int:
        """Return the health and power armor lost since the start."""
        start, now = self.wounds[0], self.wounds[number]
        return start.suit_left - now.suit_left + now.total - start.total


class Distribution(NamedTuple):
    """For each state, the weights of the wounds by their numbers in `table`. With `removed`, they sum to `total`."""

    table: WoundTable
    states: dict[CountState, Weights[int]]
    total: int = 1
    removed: int = 0

    def step(
        self, transitions: Callable[[CountState, bool], Iterable[Transition]], out_of: int, budget: Budget
    ) -> "Distribution":
        """Apply `transitions(state, is_degraded)` to every state. Each call's weights sum to `out_of`."""
        states: dict[CountState, Weights[int]] = defaultdict(lambda: defaultdict(int))
        table, wounds, price = self.table, self.table.wounds, multiplying_steps(self.total)
        for state, weights in self.states.items():
            intact = [row for row in weights.items() if wounds[row[0]].suit_left]
            degraded = [row for row in weights.items() if not wounds[row[0]].suit_left]
            for is_degraded, rows in ((False, intact), (True, degraded)):
                work = _STATE_STEPS
                for after, damages in transitions(state, is_degraded) if rows else ():
                    work += _TRANSITION_STEPS + int(price * len(rows) * len(damages))
                    into = states[after]
                    for damage, ways in damages.items():
                        known = table.known[damage]
                        for before, weight in rows:
                            into[known[before] if before in known else table.after(damage, before)] += weight * ways
                budget.spend(work)
        removed = self.removed * out_of + sum(weights.pop(_REMOVED, 0) for weights in states.values())
        return Distribution(
            self.table, {state: left for state, left in states.items() if left}, self.total * out_of, removed
        )

    def split(self, predicate: Callable[[CountState], bool]) -> tuple["Distribution", "Distribution"]:
        """Split into the states that meet `predicate` and the rest. The removed weight goes with the rest."""
        first = {state: weights for state, weights in self.states.items() if predicate(state)}
        second = {state: weights for state, weights in self.states.items() if state not in first}
        return self._replace(states=first, removed=0), self._replace(states=second)

    def as_wounds(self, table: WoundTable, damage_type: DamageType) -> "Distribution":
        """Turn uncapped damage, all of one type, into wounds in `table`, which may remove the model."""
        states: dict[CountState, Weights[int]] = defaultdict(lambda: defaultdict(int))
        numbers = [table.after(((damage_type, self.table.lost(n)),), 0) for n in range(len(self.table.wounds))]
        for state, weights in self.states.items():
            for number, weight in weights.items():
                states[state][numbers[number]] += weight
        removed = sum(weights.pop(_REMOVED, 0) for weights in states.values())
        return Distribution(table, {state: left for state, left in states.items() if left}, self.total, removed)

    def losses(self) -> Weights[int]:
        """Return the weights of the damage taken, over the cases where the model is not removed."""
        found: Weights[int] = defaultdict(int)
        for weights in self.states.values():
            for number, weight in weights.items():
                found[self.table.lost(number)] += weight
        return found

    def chance(self, weight: int, budget: Budget) -> Fraction:
        return chance_of(weight, self.total, budget)


def merge_distributions(
    parts: Iterable[Distribution], rename: Callable[[CountState], CountState], budget: Budget
) -> Distribution:
    """Join the parts of a split, in lowest terms. States that `rename` makes equal are merged."""
    parts = [part for part in parts if part.states or part.removed]
    total, removed = lcm(*(part.total for part in parts)), 0
    states: dict[CountState, Weights[int]] = defaultdict(lambda: defaultdict(int))
    for part in parts:
        factor = total // part.total
        removed += part.removed * factor
        for state, weights in part.states.items():
            budget.spend(_STATE_STEPS + int(4 * multiplying_steps(total) * len(weights)))
            into = states[rename(state)]
            for number, weight in weights.items():
                into[number] += weight * factor
    common = gcd(total, removed, *(weight for weights in states.values() for weight in weights.values()))
    reduced = {state: {n: weight // common for n, weight in weights.items()} for state, weights in states.items()}
    return Distribution(parts[0].table, reduced, total // common, removed // common)
