"""Whether a build meets a goal. That depends on its max HP and on one other stat at most."""

from bisect import bisect_left
from typing import Literal, NamedTuple

from core.odds import Budget
from rules.engine.scenario import Scenario
from rules.engine.setup import Setup
from rules.engine.solve.dependence import attackers_hp_matters, hp_readers, more_damage_never_helps
from rules.engine.solve.hits import HitCounter
from rules.engine.terms import ATTACKER, DEFENDER, StagedStat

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

    @property
    def stat(self) -> StagedStat | None:
        if self.aim == "outspeed":
            return "speed"
        return self.scenario.skill.stats[self.side] if self.scenario.skill.power else None


def is_met(goal: Goal, setup: Setup, counter: HitCounter | None = None) -> bool:
    """It counts only until the answer is known. Raises `WorkLimit`."""
    if goal.aim == "outspeed":
        speed, foe_speed = setup.stats_in_play(setup.start(), "speed")
        return speed > foe_speed
    turns = (counter or HitCounter(setup)).turns(setup, goal.hits)
    if goal.aim == "survive":
        return not any(turn.may_be_down for turn in turns)
    return next((turn.must_be_down for turn in turns if turn.must_be_down or turn.may_escape), False)


class GoalTable:
    """One goal, by max HP and by the figure of its stat, each worked out when it is first asked for."""

    def __init__(self, goal: Goal, hp_percent: int, figures: range, budget: Budget) -> None:
        """`figures` covers all that the goal's stat can be."""
        self._goal, self._hp_percent, self._figures, self._stat = goal, hp_percent, figures, goal.stat
        self._setup = setup = Setup(goal.scenario, budget)
        if goal.aim == "outspeed":
            self._needs_hp, self._is_monotone = bool(hp_readers(setup, ATTACKER)), True
        else:
            self._needs_hp = goal.aim == "survive" or attackers_hp_matters(setup)
            self._is_monotone = more_damage_never_helps(setup)
        self._counter = HitCounter(setup)
        self._least: dict[int, int] = {}
        self._known: dict[tuple[int, int], bool] = {}

    def holds(self, max_hp: int, figure: int) -> bool:
        if not self._needs_hp:
            max_hp = self._setup.max_hp[self._goal.side]
        if self._is_monotone:
            if max_hp not in self._least:
                place = bisect_left(self._figures, True, key=lambda tried: self._try(max_hp, tried))
                self._least[max_hp] = self._figures.start + place
            return figure >= self._least[max_hp]
        if (max_hp, figure) not in self._known:
            self._known[max_hp, figure] = self._try(max_hp, figure)
        return self._known[max_hp, figure]

    def _try(self, max_hp: int, figure: int) -> bool:
        twin = self._setup.with_figures(self._goal.side, max_hp, self._hp_percent, self._stat, figure)
        return is_met(self._goal, twin, self._counter)
