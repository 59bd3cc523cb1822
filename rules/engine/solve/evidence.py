"""The builds that could have shown an observation, from any HP that the heroes may have had.

A set of a stat's figures is an integer with a bit for each. The search starts from the highest HP of both heroes.
A play shows how much each loses on the way, and so how much lower it could start before a threshold is met sooner. The
HP in between would play the same way, and are skipped.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product

from core.odds import Budget
from rules.engine.scenario import Scenario, Side
from rules.engine.setup import Setup
from rules.engine.solve.history import Situation
from rules.engine.solve.observation import Cause, Figure, Observation, Order
from rules.engine.solve.plays import Hp, PlayOutcome, Plays, Results
from rules.engine.solve.relevance import Relevance
from rules.engine.terms import DEFENDER, SIDES

_KEY_STEPS = 10
_SPENT = [frozenset(kinds) for kinds in ((), ("item",), ("passive",), ("item", "passive"))]


class StateEvidence:
    """One observation, supposing one item and one state of the heroes and the field."""

    def __init__(self, observation: Observation, situation: Situation, budget: Budget) -> None:
        state, self._shield = situation
        self._observation, self._side, self._state, self._budget = observation, observation.side, state, budget
        self._relevance = Relevance(observation, state, budget)
        self.obstacle = self._relevance.obstacle  # if there is one, nothing else may be asked
        self._fitting: dict[Hashable, tuple[int, int]] = {}  # the figures that were tried, and those that fit
        self._keys: dict[int, tuple[range, Hashable]] = {}  # by max HP

    @cached_property
    def _plays(self) -> Plays:
        return Plays(self._observation, self._relevance, self._shield, self._budget)

    @property
    def key(self) -> Hashable:
        """Equal for two items and states that make no difference to this observation."""
        return self._relevance.key, self._shield

    def fitting(self, max_hp: int, figures: int) -> int:
        """Those of the figures with which the foe could have shown this."""
        if max_hp not in self._keys:
            self._budget.spend(_KEY_STEPS)
            self._keys[max_hp] = self._wanted(max_hp), self._max_hp_key(max_hp)
        wanted, _ = key = self._keys[max_hp]
        tried, fit = self._fitting.get(key, (0, 0))
        if wanted and figures & ~tried:
            for _hp, outcome, giving in self._search(max_hp, figures & ~tried, wanted):
                if outcome.amount in wanted:
                    fit |= giving
            self._fitting[key] = tried | figures, fit
        return fit & figures

    def amounts(self, max_hp: int, figures: int, seen: Figure) -> list[int]:
        """The least and the greatest that could have been seen with these figures."""
        found = [outcome.amount for _hp, outcome, _giving in self._search(max_hp, figures, range(0))]
        ends = (min(found), max(found)) if found else ()
        return [amount for end in ends for amount in seen.amounts_for(end, self._target_hp(max_hp))]

    def showing(self, foe: Side) -> Scenario | None:
        """A scenario in which that build gives what was seen, with the least spent and, if possible, its own HP."""
        side, max_hp, unknowns = self._side, foe.stats["hp"], self._observation.unknowns
        wanted, figure = self._wanted(max_hp), 1 << foe.stats[self._observation.stat] - self._plays.least
        built = self._state.with_side(side, points=foe.points, trait=foe.trait, stats=foe.stats, hp=foe.hp)
        built = self._plays.shielded(built)
        starts = [hp for hp, outcome, _giving in self._search(max_hp, figure, wanted) if outcome.amount in wanted]
        if starts and foe.hp in self._observation.hp_figures(max_hp):
            starts.insert(0, (built.sides[0].hp, built.sides[1].hp))
        spent_choices = [_SPENT if s in unknowns.spent else [built.sides[s].spent] for s in SIDES]
        for spent, hp in product(product(*spent_choices), starts):
            first, second = (built.sides[s]._replace(hp=hp[s], spent=spent[s]) for s in SIDES)
            setup = Setup(built._replace(sides=(first, second)), self._budget, like=self._plays.setup)
            if any(outcome.amount in wanted for outcome in self._plays.outcomes(setup, [setup.start()])):
                return setup.scenario
        return None

    def _target_hp(self, max_hp: int) -> int:
        return max_hp if self._side == DEFENDER else self._state.sides[DEFENDER].stats["hp"]

    def _wanted(self, max_hp: int) -> range:
        seen = self._observation.seen
        low, high = (1, 1) if isinstance(seen, Order) else seen.bounds(self._target_hp(max_hp))
        return range(low, high + 1)

    def _max_hp_key(self, max_hp: int) -> Hashable:
        """If the foe's HP does not move, two max HP are alike if it can start on the same sides of its thresholds."""
        if self._relevance.sees_hp_move[self._side]:
            return max_hp
        possible = self._observation.hp_figures(max_hp)
        starts: Iterable[int] = (possible.start, *self._relevance.thresholds(self._side, max_hp))
        if self._relevance.power_side == self._side:
            starts = possible
        return frozenset([self._plays.health(max_hp, hp) for hp in starts if hp in possible])

    def _search(self, max_hp: int, figures: int, wanted: range) -> Iterator[tuple[Hp, PlayOutcome, int]]:
        """Each starting HP that is tried, with an outcome and the figures that give it.

        A figure is tried no further once it has given a wanted amount.
        """
        ranges = [self._observation.own_hp_figures] * 2
        ranges[self._side] = self._observation.hp_figures(max_hp)
        if not all(ranges):
            return
        waiting: defaultdict[Hp, int] = defaultdict(int, {(ranges[0][-1], ranges[1][-1]): figures})
        while waiting:
            self._budget.spend(len(waiting) // 8)
            hp = max(waiting)
            if not (asked := waiting.pop(hp) & figures):
                continue
            results = self._plays.results(max_hp, hp, asked)
            for outcome, giving in results.by_outcome.items():
                if giving & figures:
                    yield hp, outcome, giving & figures
                    if outcome.amount in wanted:
                        figures &= ~giving
            for side in SIDES:
                if hp[side] > ranges[side].start and asked & figures:
                    below = range(ranges[side].start, hp[side])
                    for lower, alike in self._lower_starts(side, max_hp, below, results, asked & figures, wanted):
                        if lower in below:
                            waiting[(hp[0], lower) if side else (lower, hp[1])] |= alike

    def _lower_starts(
        self, side: int, max_hp: int, below: range, results: Results, figures: int, wanted: range
    ) -> Iterator[tuple[int, int]]:
        """The next HP of that side, `below` the one just played, that may change an outcome, with its figures."""
        relevance, hp = self._relevance, below.stop
        if relevance.power_side == side:
            yield hp - 1, figures
            return
        thresholds = relevance.thresholds(side, max_hp if side == self._side else self._state.sides[side].stats["hp"])
        # A target that is known to have stood gains no outcome by falling sooner, unless it can endure.
        must_stand = side == DEFENDER and relevance.ko is False and not relevance.may_endure
        if side == DEFENDER and wanted and relevance.sees_hp_move[side] and not relevance.is_long:
            # A single strike is best outlasted from just under a threshold. It best takes all the HP left, or all but
            # 1, from the lowest HP that would show the wanted amount.
            starts = [threshold - 1 for threshold in thresholds]
            if not must_stand:
                lowest = max(below.start, wanted.start if self._plays.counts_hp_lost else 1)
                starts += [*thresholds, lowest, *[lowest + 1] * relevance.may_endure]
            yield max([start for start in starts if start < hp], default=0), figures
            return
        thresholds += [1] * (relevance.sees_hp_move[side] and not must_stand)
        for losses, alike in results.by_losses.items() if thresholds else ():
            if alike & figures:
                self._budget.spend(2 + len(thresholds) * len(losses[side]) // 4)
                needed = [threshold + loss for threshold in thresholds for loss in losses[side]]
                yield max([least for least in needed if least <= hp], default=0) - 1, alike & figures
        if side == DEFENDER and self._plays.counts_hp_lost:
            # The HP that a KO takes goes down with the starting HP.
            for (amount, is_ko), giving in results.by_outcome.items():
                if is_ko and giving & figures and amount >= wanted.stop:
                    yield hp - (amount - wanted[-1] if wanted else 1), giving & figures


class Evidence:
    """One observation, supposing one item: a build fits if it does in any state that may have held.

    With an `obstacle`, the search cannot follow the observation, and every build fits.
    """

    def __init__(self, states: Sequence[StateEvidence], budget: Budget, obstacle: Cause | None = None) -> None:
        self._states, self._budget, self.obstacle = states, budget, obstacle

    def fitting(self, max_hp: int, figures: int) -> int:
        if self.obstacle:
            return figures
        self._budget.spend(len(self._states) - 1)
        fit = 0
        for state in self._states:
            fit |= state.fitting(max_hp, figures & ~fit)
        return fit

    def amounts(self, max_hp: int, figures: int, seen: Figure) -> list[int]:
        return [amount for state in self._states for amount in state.amounts(max_hp, figures, seen)]
