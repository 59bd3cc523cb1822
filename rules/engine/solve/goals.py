"""Whether a build meets a goal. That depends on its max HP, and on the stats that the goal's fight reads."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import Literal, NamedTuple

from core.odds import Budget
from rules.engine.builds import every_figure
from rules.engine.scenario import Scenario
from rules.engine.setup import Setup
from rules.engine.solve.dependence import attackers_hp_matters, favoured_by_more, relevant_stats
from rules.engine.solve.hits import HitCounter
from rules.engine.solve.vocabulary import are_understood
from rules.engine.terms import ATTACKER, DEFENDER, STAGED_STATS, Stat

Aim = Literal["survive", "ko", "outspeed"]

MAX_GOALS, MAX_HITS = 12, 8


class Goal(NamedTuple):
    """The hero is the scenario's defender if it is to survive, and else its attacker."""

    aim: Aim
    scenario: Scenario
    hits: int = 0

    @property
    def side(self) -> int:
        return DEFENDER if self.aim == "survive" else ATTACKER


def is_met(goal: Goal, setup: Setup, counter: HitCounter | None = None) -> bool:
    """Whether the goal is met, counting only until that is known. Raises `WorkLimit`."""
    if goal.aim == "outspeed":
        speed, foe_speed = setup.stats_in_play(setup.start(), "speed")
        return speed > foe_speed
    turns = (counter or HitCounter(setup)).turns(setup, goal.hits)
    if goal.aim == "survive":
        return not any(turn.may_be_down for turn in turns)
    return next((turn.must_be_down for turn in turns if turn.must_be_down or turn.may_escape), False)


class GoalTable:
    """One goal, by the hero's figures. Each answer is worked out when it is first asked for."""

    def __init__(self, goal: Goal, hp_percent: int, budget: Budget) -> None:
        self._goal, self._hp_percent = goal, hp_percent
        self._setup = setup = Setup(goal.scenario, budget)
        favoured: dict[Stat, int | None]
        if goal.aim != "outspeed":
            needs_hp = goal.aim == "survive" or attackers_hp_matters(setup)
            favoured = {stat: favoured_by_more(setup, goal.side, stat) for stat in relevant_stats(setup, goal.side)}
        elif are_understood(setup.possible.effects):
            needs_hp = any(effect.reads_hp_of(goal.side) for effect in setup.possible.effects)
            favoured = {"speed": goal.side}
        else:
            needs_hp, favoured = True, dict.fromkeys(STAGED_STATS)
        self.stats = list(favoured)  # that it depends on, beside HP
        self.never_helped_by = {stat for stat in favoured if favoured[stat] == 1 - goal.side}
        self.bisected = next((stat for stat in favoured if favoured[stat] == goal.side), None)
        self._others: list[Stat] = [stat for stat in self.stats if stat != self.bisected]
        if needs_hp:
            self._others.append("hp")
        self._counter = HitCounter(setup)
        # Both by the figures of the other stats.
        self._least: dict[tuple[int, ...], int] = {}
        self._known: dict[tuple[int, ...], bool] = {}

    def holds(self, figures: Mapping[Stat, int]) -> bool:
        """`figures` has max HP and each of `stats`."""
        key, stat = tuple([figures[other] for other in self._others]), self.bisected
        if stat is None:
            if key not in self._known:
                self._known[key] = self._try(key, {})
            return self._known[key]
        if key not in self._least:
            span = every_figure(self._setup.sides[self._goal.side].hero, stat)
            self._least[key] = span.start + bisect_left(span, True, key=lambda tried: self._try(key, {stat: tried}))
        return figures[stat] >= self._least[key]

    def _try(self, others: tuple[int, ...], bisected: dict[Stat, int]) -> bool:
        figures = dict(zip(self._others, others, strict=True)) | bisected
        return is_met(self._goal, self._setup.with_figures(self._goal.side, figures, self._hp_percent), self._counter)
