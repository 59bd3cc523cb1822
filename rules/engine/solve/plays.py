"""Playing one observation on the engine, for many builds. A set of a stat's figures is an integer with a bit for each.

The engine plays the observation for one figure and one HP. That play also stands for each figure known to deal the same
damage in every state that it struck, and for each HP of the foe's that would have been on the same side of every
threshold.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import partial, reduce
from itertools import product
from operator import or_
from typing import NamedTuple, get_args

from core.odds import Budget
from rules.engine.builds import every_figure
from rules.engine.damage import power_at
from rules.engine.events import Event
from rules.engine.order import place
from rules.engine.play import action_of
from rules.engine.scenario import Scenario
from rules.engine.setup import Setup
from rules.engine.solve.observation import Figure, Observation, Order
from rules.engine.solve.relevance import Relevance
from rules.engine.solve.shields import NO_SHIELD, ShieldSize
from rules.engine.solve.strikes import StrikeRecord
from rules.engine.state import State
from rules.engine.terms import DEFENDER, SIDES, Action
from rules.engine.turn import priority_of

# Bounds the memory of a play's log. A search takes dozens of plays, so a longer one could not finish anyway.
_PLAY_STEPS = 200_000
_SETUP_STEPS, _LOOKUP_STEPS = 120, 12

Hp = tuple[int, int]  # by side
Losses = tuple[tuple[int, ...], ...]  # by side: how far below its starting HP it has been, in rising order


class PlayOutcome(NamedTuple):
    amount: int  # for an order of play: 1 if it fits, else 0
    is_ko: bool = False


class Results:
    """What the hit can do from one pair of HP. Each set of values of the foe's stat is a bit mask."""

    def __init__(self) -> None:
        self.figures = 0  # all that were played
        self.by_outcome: defaultdict[PlayOutcome, int] = defaultdict(int)
        self.by_losses: defaultdict[Losses, int] = defaultdict(int)


class _Health(NamedTuple):
    """The facts about the foe's HP and max HP that can change how the hit plays out."""

    margins: tuple[int, ...]  # by threshold, what it can lose and still reach it
    shares: tuple[int, ...]  # what each percent of its max HP comes to, and a power that follows its HP


class _Play(NamedTuple):
    outcomes: frozenset[PlayOutcome]
    losses: Losses
    rank: "partial[int]"  # of a margin, among the foe's losses
    ranks: tuple[int, ...]


class Plays:
    def __init__(self, observation: Observation, relevance: Relevance, shield: ShieldSize, budget: Budget) -> None:
        """The target has the `shield`, or else the one that the scenario gives."""
        self._observation, self._side, self._budget = observation, observation.side, budget
        self.relevance, self.setup = relevance, (setup := relevance.setup)
        self._shield = ShieldSize(setup.sides[DEFENDER].shield) if shield == NO_SHIELD else shield
        self._shield_varies = self._side == DEFENDER and self._shield.share > 0  # with the foe's max HP
        self.counts_hp_lost = isinstance(observation.seen, Figure) and observation.seen.is_hp_lost
        # What follows the last strike is no part of the hit, and must not pass for its KO.
        moments = relevance.moments
        setup.fight.matchup(0, 0, budget).keep_only(lambda effect: not effect.changes or effect.moment in moments)
        self._volatile = [effect for effect in setup.possible.effects if not effect.changes and effect.is_volatile]
        self.least = every_figure(setup.sides[self._side].hero, observation.stat).start  # the figure of the lowest bit
        self._maybe_spent = self.relevance.maybe_spent
        # By the state that is struck, then by damage: the figures known to give that.
        self._strikes: dict[Hashable, dict[int, int]] = {}
        self._plays: dict[Hashable, dict[Hashable, tuple[int, _Play]]] = {}
        self._results: defaultdict[tuple[int, _Health], Results] = defaultdict(Results)

    def health(self, max_hp: int, hp: int) -> _Health:
        relevance = self.relevance
        margins = [hp - threshold for threshold in relevance.thresholds(self._side, max_hp)]
        shares = [max_hp * effect.hundredths // 10_000 for effect in relevance.movers]
        if self._shield_varies:
            shares.append(self._shield.at(max_hp))
        if relevance.reads_max_hp:
            shares.append(max_hp)
        if relevance.power_side == self._side:
            shares.append(power_at(self.setup.use, hp, max_hp))
        return _Health(
            (hp - 1, *margins) if relevance.sees_hp_move[self._side] else tuple([-(m < 0) for m in margins]),
            tuple(shares),
        )

    def shielded(self, scenario: Scenario) -> Scenario:
        target = scenario.sides[DEFENDER]
        points = self._shield.at(target.stats["hp"])
        return scenario if points == target.shield else scenario.with_side(DEFENDER, shield=points)

    def results(self, max_hp: int, hp: Hp, figures: int) -> Results:
        """Plays the hit for those of `figures`, a bit mask of values of the foe's stat, that are not yet known."""
        own_hp, foe_hp = hp[1 - self._side], hp[self._side]
        health = self.health(max_hp, foe_hp)
        results = self._results[own_hp, health]
        self._budget.spend(_LOOKUP_STEPS + 2 * len(health.margins) + len(results.by_outcome) // 4)
        if left := figures & ~results.figures:
            ties = (foe_hp, max_hp - foe_hp, health.shares)
            found = self._earlier_plays(own_hp, health, ties, left)
            for alike, _play in found:
                left &= ~alike
            while left:
                found.append(self._play(max_hp, hp, left.bit_length() - 1, health, ties))
                left &= ~found[-1][0]
            for alike, play in found:
                results.figures |= alike
                results.by_losses[play.losses] |= alike
                for outcome in play.outcomes:
                    results.by_outcome[outcome] |= alike
                self._budget.spend(2 + len(play.outcomes))
        return results

    def outcomes(self, setup: Setup, branches: list[State]) -> frozenset[PlayOutcome]:
        """All that might have been seen."""
        if isinstance(seen := self._observation.seen, Order):
            first = self._side if seen.foe_was_first else 1 - self._side
            speeds = setup.stats_in_play(branches[0], "speed")
            priorities = self._priorities(setup, branches[0], seen)
            ranks = [(priorities[side], speeds[side]) for side in (first, 1 - first)]
            return frozenset((PlayOutcome(int(place(*ranks[0], *ranks[1]) != "second")),))
        if self.relevance.is_entered:
            branches = [branch for branch in setup.play_entries(branches) if branch.both_stand]
        setup.run.tallies = "hp_lost" if self.counts_hp_lost else "damage"
        ends, sees_ko = setup.play_use(branches), self.relevance.sees_hp_move[DEFENDER]
        found = {PlayOutcome(branch.tally, sees_ko and not branch.side(DEFENDER).hp) for branch in ends}
        return frozenset([outcome for outcome in found if self.relevance.ko in (None, outcome.is_ko)])

    def _priorities(self, setup: Setup, state: State, seen: Order) -> list[int]:
        if not self.relevance.priority_shifts:
            return [seen.priority(side) for side in SIDES]
        for side in SIDES:
            state.side(side).action = action_of(state, side, 0)
        return [priority_of(setup.run, state, side, 0) for side in SIDES]

    def _earlier_plays(
        self, own_hp: int, health: _Health, ties: Iterable[Hashable], figures: int
    ) -> list[tuple[int, _Play]]:
        found = []
        for tie in product((own_hp,), *((None, part) for part in ties)):
            if plays := self._plays.get(tie):
                self._budget.spend(2 + len(plays))
                for alike, play in reversed(plays.values()):
                    if alike & figures and tuple(map(play.rank, health.margins)) == play.ranks:
                        found.append((alike, play))
                        figures &= ~alike
        return found

    def _play(self, max_hp: int, hp: Hp, bit: int, health: _Health, ties: Iterable[Hashable]) -> tuple[int, _Play]:
        """Plays the hit for one value of the foe's stat. Also gives the mask of all the values that play alike."""
        side, relevance, log = self._side, self.relevance, list[Event]()
        stats = {**self.setup.sides[side].stats, "hp": max_hp, self._observation.stat: self.least + bit}
        scenario = self.setup.scenario.with_side(side, stats=stats, hp=hp[side]).with_side(1 - side, hp=hp[1 - side])
        scenario = self.shielded(scenario)
        self._budget.spend(_SETUP_STEPS + (4 << len(self._maybe_spent)))
        with self._budget.lend(_PLAY_STEPS) as share:
            setup = Setup(scenario, share, log=log if any(relevance.sees_hp_move) else None, like=self.setup)
            strikes = StrikeRecord(self._volatile, setup.use)
            setup.run.on_strike = strikes.add
            outcomes = self.outcomes(setup, self._starting_states(setup))
        self._budget.spend(3 * len(log))
        fatal = hp[DEFENDER] + scenario.sides[DEFENDER].shield
        if not relevance.reads_stat:
            alike = -1  # every figure
        else:
            alike = self._striking_alike(strikes, fatal, bit) if relevance.stat_only_strikes else 1 << bit
        levels = [{hp[s], *[event.hp[s] for event in log if relevance.sees_hp_move[s]]} for s in SIDES]
        losses = tuple([tuple(sorted([hp[s] - level for level in levels[s]])) for s in SIDES])
        # A loss that was cut short at 0 or 1 HP, a heal cut short at the max, and a share differ with another HP.
        is_tied = (
            0 in levels[side] or (side == DEFENDER and any(event.kind == "endure" for event in log)),
            max_hp in levels[side]
            and any(effect.changes == "hp_gain" and effect in setup.acted for effect in relevance.movers),
            self._shield_varies or relevance.power_side == side or not setup.acted.isdisjoint(relevance.movers),
        )
        tie = (hp[1 - side], *[part if is_so else None for part, is_so in zip(ties, is_tied, strict=True)])
        rank = partial(bisect_right, losses[side])
        play = _Play(outcomes, losses, rank, tuple(map(rank, health.margins)))
        # The same play, made for a figure that was not yet known to be alike, takes the place of the earlier one.
        plays, same = self._plays.setdefault(tie, {}), (outcomes, losses, play.ranks)
        plays[same] = alike | (plays[same][0] if same in plays else 0), play
        return plays[same]

    def _striking_alike(self, strikes: StrikeRecord, fatal: int, bit: int) -> int:
        """The figures known to strike as the one that was just played. A `fatal` damage takes all the HP left."""
        alike = -1
        for state, strike in strikes.damage.items():
            known = self._strikes.setdefault(state, {})
            known[strike] = dealing = known.get(strike, 0) | 1 << bit
            if self.counts_hp_lost and not self.relevance.is_long and strike >= fatal:
                # A single strike that reaches the HP left takes the same, whatever its damage.
                self._budget.spend(len(known) // 4)
                dealing = reduce(or_, [figures for damage, figures in known.items() if damage >= fatal])
            alike &= dealing
        return alike

    def _starting_states(self, setup: Setup) -> list[State]:
        """One for each set of `once` effects that may have been spent, and for what the target may be doing."""
        branches = [setup.start()]
        if self.relevance.reads_targets_action:
            branches = [setup.start() for _action in get_args(Action)]
            for branch, action in zip(branches, get_args(Action), strict=True):
                branch.side(DEFENDER).action = action
        for effect in self._maybe_spent:
            for branch in branches.copy():
                branches.append(branch.copy())
                branches[-1].side(effect.side).spent |= effect.once_bit
        return branches
