"""Every way that things may stand, with its exact weight."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from math import gcd, lcm
from typing import NamedTuple

from rules.odds import Budget
from rules.skirmish.terms import Condition
from rules.weights import Weights, chance_of, multiplying_steps


class State(NamedTuple):
    """All but the damage taken, which only tells whether a power armor is degraded."""

    attacker_luck: int
    target_luck: int
    meter: int
    conditions: frozenset[Condition]  # the target's
    streak: int = 0  # of hits in this action
    has_earned: bool = False  # a critical point, in this action


Move = tuple[State, Weights[int]]  # where a state may go, with the weights of the damage on the way

_STATE_STEPS = 4
_MOVE_STEPS = 12


class Spread:
    """For each state, the weights of the damage taken so far. With `removed`, they are out of `total`."""

    def __init__(self, states: dict[State, Weights[int]], total: int = 1, removed: int = 0) -> None:
        self.states, self.total, self.removed = states, total, removed

    def stepped(
        self,
        moves: Callable[[State, bool], Iterable[Move]],
        out_of: int,
        degrades_at: int,
        cap: int | None,
        budget: Budget,
    ) -> "Spread":
        """`moves` is asked with and without a degraded suit. Damage that reaches `cap` removes the model."""
        states: dict[State, Weights[int]] = defaultdict(lambda: defaultdict(int))
        removed, price = self.removed * out_of, multiplying_steps(self.total)
        for state, taken in self.states.items():
            intact = [row for row in taken.items() if row[0] < degrades_at]
            degraded = [row for row in taken.items() if row[0] >= degrades_at]
            for is_degraded, rows in ((False, intact), (True, degraded)):
                work = _STATE_STEPS
                for after, damage in moves(state, is_degraded) if rows else ():
                    work += _MOVE_STEPS + int(price * len(rows) * len(damage))
                    into = states[after]
                    for amount, ways in damage.items():
                        for before, weight in rows:
                            if cap is None or before + amount < cap:
                                into[before + amount] += weight * ways
                            else:
                                removed += weight * ways
                budget.spend(work)
        return Spread({state: taken for state, taken in states.items() if taken}, self.total * out_of, removed)

    def split(self, goes_first: Callable[[State], bool]) -> tuple["Spread", "Spread"]:
        """What is removed stays with the second."""
        first = {state: taken for state, taken in self.states.items() if goes_first(state)}
        second = {state: taken for state, taken in self.states.items() if state not in first}
        return Spread(first, self.total), Spread(second, self.total, self.removed)

    def damage(self) -> Weights[int]:
        found: Weights[int] = defaultdict(int)
        for taken in self.states.values():
            for amount, weight in taken.items():
                found[amount] += weight
        return found

    def chance(self, weight: int, budget: Budget) -> Fraction:
        return chance_of(weight, self.total, budget)


def gathered(parts: Iterable[Spread], rename: Callable[[State], State], cap: int | None, budget: Budget) -> Spread:
    """The parts of a split as one spread, in lowest terms. States that `rename` makes equal are joined."""
    parts = [part for part in parts if part.states or part.removed]
    total, removed = lcm(*(part.total for part in parts)), 0
    states: dict[State, Weights[int]] = defaultdict(lambda: defaultdict(int))
    for part in parts:
        factor = total // part.total
        removed += part.removed * factor
        for state, taken in part.states.items():
            budget.spend(_STATE_STEPS + int(4 * multiplying_steps(total) * len(taken)))
            into = states[rename(state)]
            for amount, weight in taken.items():
                if cap is None or amount < cap:
                    into[amount] += weight * factor
                else:
                    removed += weight * factor
    common = gcd(total, removed, *(weight for taken in states.values() for weight in taken.values()))
    reduced = {state: {a: weight // common for a, weight in taken.items()} for state, taken in states.items() if taken}
    return Spread(reduced, total // common, removed // common)
