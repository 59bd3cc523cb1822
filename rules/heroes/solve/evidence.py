"""The builds that could have shown an observation. A set of a stat's figures is an integer with a bit for each.

The engine plays the observation for one figure and one HP. That play also stands for each figure known to deal the same
damage in every state that it struck, and for each HP that would have been on the same side of every threshold.
"""

from bisect import bisect_right
from collections.abc import Hashable, Iterable
from functools import partial
from itertools import product
from typing import NamedTuple

from rules.heroes.branch import Branch
from rules.heroes.builds import every_figure
from rules.heroes.count import play_entries
from rules.heroes.damage import stat_in_play
from rules.heroes.duel import Duel
from rules.heroes.entries import Item
from rules.heroes.events import Event
from rules.heroes.order import place
from rules.heroes.scenario import Side
from rules.heroes.solve.bearing import Bearing
from rules.heroes.solve.observation import Figure, Observation, Order
from rules.heroes.terms import DEFENDER
from rules.heroes.turn import use_skill
from rules.odds import Budget

# Bounds the memory of a play's log. A search takes dozens of plays, so a longer one could not finish anyway.
_PLAY_STEPS = 200_000
_SETUP_STEPS, _LOOKUP_STEPS = 120, 12
_SPENT: tuple[tuple[str, ...], ...] = ((), ("item",), ("passive",), ("item", "passive"))


class _Health(NamedTuple):
    """All of the foe's HP and max HP that a play can tell."""

    margins: tuple[int, ...]  # by threshold, what it can lose and still reach it
    shares: tuple[int, ...]  # what each percent of its max HP comes to


class _Play(NamedTuple):
    results: frozenset[int]
    rank: "partial[int]"  # of a margin, among the losses that the foe went through
    ranks: tuple[int, ...]


class Evidence:
    """One observation, supposing one item."""

    def __init__(self, observation: Observation, item: Item | None, budget: Budget) -> None:
        self._observation, self._side, self._budget = observation, observation.side, budget
        self._duel = duel = Duel(observation.scenario.with_side(self._side, item=item), budget)
        duel.tallies_hp_lost = isinstance(observation.seen, Figure) and observation.seen.is_hp_lost
        self._bearing = Bearing(observation, duel)
        self._least = every_figure(duel.sides[self._side].hero, observation.stat).start
        self._once_bits = self._bearing.once_bits if observation.may_have_spent else []
        self._strikes: dict[tuple[Hashable, Hashable], int] = {}  # the figures known to deal so much in such a state
        self._plays: dict[Hashable, dict[Hashable, tuple[int, _Play]]] = {}
        self._shown: dict[_Health, tuple[int, dict[int, int]]] = {}
        self._fitting: dict[int, tuple[int, int]] = {}

    @property
    def key(self) -> Hashable:
        """Equal for two items that make no difference to this observation."""
        return self._bearing.item_key

    def fitting(self, max_hp: int, figures: int) -> int:
        """Those of the figures with which the foe could have shown this."""
        tried, fit = self._fitting.get(max_hp, (0, 0))
        if figures & ~tried:
            low, high = self._wanted(max_hp)
            for hp in self._observation.hp_figures(max_hp):
                for result, giving in self._results(max_hp, hp, figures & ~tried & ~fit).items():
                    if low <= result <= high:
                        fit |= giving
            self._fitting[max_hp] = tried | figures, fit
        return fit & figures

    def amounts(self, max_hp: int, figures: int, seen: Figure) -> list[int]:
        """The least and the greatest that could have been seen with these figures, among others."""
        results = [
            result
            for hp in self._observation.hp_figures(max_hp)
            for result, giving in self._results(max_hp, hp, figures).items()
            if giving & figures
        ]
        ends = (min(results), max(results)) if results else ()
        return [amount for result in ends for amount in seen.amounts_for(result, self._target_hp(max_hp))]

    def showing(self, foe: Side) -> Side | None:
        """That build as it may have stood, with the least spent and the HP nearest to its own."""
        max_hp, (low, high) = foe.stats["hp"], self._wanted(foe.stats["hp"])
        hp_figures = sorted(self._observation.hp_figures(max_hp), key=lambda hp: abs(hp - foe.hp))
        for spent, hp in product(_SPENT if self._once_bits else [foe.spent], hp_figures):
            duel = self._duel.with_side(self._side, foe._replace(hp=hp, spent=frozenset(spent)))
            if any(low <= result <= high for result in self._outcomes(duel, [duel.opening()])):
                return duel.sides[self._side]
        return None

    def _target_hp(self, max_hp: int) -> int:
        return max_hp if self._side == DEFENDER else self._duel.max_hp[DEFENDER]

    def _wanted(self, max_hp: int) -> tuple[int, int]:
        seen = self._observation.seen
        return (1, 1) if isinstance(seen, Order) else seen.bounds(self._target_hp(max_hp))

    def _results(self, max_hp: int, hp: int, figures: int) -> dict[int, int]:
        """By result, the figures that may give it. It covers those that are asked for, at least."""
        bearing = self._bearing
        margins = [hp - threshold for threshold in bearing.thresholds(max_hp)]
        health = _Health(
            tuple(margins if bearing.sees_hp_move else [-(margin < 0) for margin in margins]),
            tuple([max_hp * held.percent // 100 for held in bearing.movers]),
        )
        known, by_result = self._shown.get(health, (0, {}))
        self._budget.spend(_LOOKUP_STEPS + 2 * len(margins) + len(by_result) // 4)
        if left := figures & ~known:
            ties = (hp, max_hp - hp, health.shares)
            found = self._earlier_plays(health, ties, left)
            for alike, _play in found:
                left &= ~alike
            while left:
                found.append(self._play(max_hp, hp, left.bit_length() - 1, health, ties))
                left &= ~found[-1][0]
            for alike, play in found:
                known |= alike
                for result in play.results:
                    by_result[result] = by_result.get(result, 0) | alike
                self._budget.spend(2 + len(play.results))
            self._shown[health] = known, by_result
        return by_result

    def _earlier_plays(self, health: _Health, ties: Iterable[Hashable], figures: int) -> list[tuple[int, _Play]]:
        found = []
        for tie in product(*((None, part) for part in ties)):
            if plays := self._plays.get(tie):
                self._budget.spend(2 + len(plays))
                for alike, play in reversed(plays.values()):
                    if alike & figures and tuple(map(play.rank, health.margins)) == play.ranks:
                        found.append((alike, play))
                        figures &= ~alike
        return found

    def _play(self, max_hp: int, hp: int, bit: int, health: _Health, ties: Iterable[Hashable]) -> tuple[int, _Play]:
        """With the figures that it stands for."""
        side, bearing, log = self._side, self._bearing, list[Event]()
        foe = self._duel.sides[side]
        foe = foe._replace(stats={**foe.stats, "hp": max_hp, self._observation.stat: self._least + bit}, hp=hp)
        self._budget.spend(_SETUP_STEPS + (4 << len(self._once_bits)))
        with self._budget.lend(_PLAY_STEPS) as share:
            scenario = self._duel.scenario.replacing(side, foe)
            duel = Duel(scenario, share, log=log if bearing.sees_hp_move else None, like=self._duel)
            results = self._outcomes(duel, self._openings(duel))
        self._budget.spend(3 * len(log))
        alike = 1 << bit if isinstance(self._observation.seen, Order) else -1
        for strike in duel.strike_cache.items():
            self._strikes[strike] = dealing = self._strikes.get(strike, 0) | 1 << bit
            alike &= dealing
        levels = {hp, *[event.hp[side] for event in log]}
        losses = tuple(sorted([hp - level for level in levels]))
        # A loss that was cut short at 0 or 1 HP, a heal cut short at the max, and a share differ with another HP.
        is_tied = (
            0 in levels or any(event.kind == "endure" for event in log),
            max_hp in levels and any(held.do == "heal" and held in duel.acted for held in bearing.movers),
            not duel.acted.isdisjoint(bearing.movers),
        )
        tie = tuple([part if is_so else None for part, is_so in zip(ties, is_tied, strict=True)])
        rank = partial(bisect_right, losses)
        play = _Play(results, rank, tuple(map(rank, health.margins)))
        # The same play, made for a figure that was not yet known to be alike, takes the place of the earlier one.
        plays, same = self._plays.setdefault(tie, {}), (results, losses, play.ranks)
        plays[same] = alike | (plays[same][0] if same in plays else 0), play
        return plays[same]

    def _openings(self, duel: Duel) -> list[Branch]:
        """One for each set of `once` effects that may have been spent."""
        branches = [duel.opening()]
        for bit in self._once_bits:
            for branch in branches.copy():
                branches.append(branch.copy())
                branches[-1].spent |= bit
        return branches

    def _outcomes(self, duel: Duel, branches: list[Branch]) -> frozenset[int]:
        """All that might have been seen. For an order of play: 1 if it fits, else 0."""
        if isinstance(seen := self._observation.seen, Order):
            first = self._side if seen.foe_was_first else 1 - self._side
            ranks = [
                (seen.priorities[side], stat_in_play(duel, branches[0], side, "speed")) for side in (first, 1 - first)
            ]
            return frozenset((int(place(*ranks[0], *ranks[1]) != "second"),))
        if self._bearing.is_entered:
            branches = [branch for branch in play_entries(duel, branches) if 0 not in branch.hp]
        return frozenset([branch.dealt for branch in use_skill(duel, branches, tally=True)] if branches else ())
