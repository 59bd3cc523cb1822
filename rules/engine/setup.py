"""A scenario, made ready for the engine. The KO count plays it, and the solvers try other figures on it."""

from collections.abc import Mapping
from typing import Final

from core.odds import Budget, Dice
from rules.engine.bound import BoundEffect
from rules.engine.builds import hp_at
from rules.engine.damage import stat_in_play
from rules.engine.entries import Skill
from rules.engine.events import Event
from rules.engine.fight import Fight
from rules.engine.matchup import SkillUse
from rules.engine.pruning import PossibleEffects, late_sides
from rules.engine.run import Run
from rules.engine.scenario import Loadout, Scenario, Side
from rules.engine.state import State
from rules.engine.terms import ATTACKER, DEFENDER, MAX_COUNTED_TURNS, StagedStat, Stat
from rules.engine.turn import end_turn, enter_attacker_first, use_skill

_COPY_STEPS: Final = 40


class Setup:
    """Plays a scenario's turns. Without `dice` it follows every outcome and prunes; with them every effect runs."""

    def __init__(
        self,
        scenario: Scenario,
        budget: Budget,
        dice: Dice | None = None,
        log: list[Event] | None = None,
        like: "Setup | None" = None,
        reply: Skill | None = None,
    ) -> None:
        """It borrows the effects of `like`, whose scenario may differ in the sides' builds, HP and spent effects.

        The defender holds the `reply` without using it, so that its priority can be asked.
        """
        self.scenario = scenario
        self.sides: tuple[Side, Side] = scenario.sides
        self.skill: Skill = scenario.skill
        self.last_turn: int = max(MAX_COUNTED_TURNS, scenario.uses)  # a cancelled skill spends no use
        self.budget = budget
        self.run = Run(budget, dice, log)
        self.acted: set[BoundEffect] = set()  # the effects that applied on at least one state
        self.run.acted = self.acted
        self.fight: Fight = _fight_of(scenario, reply) if like is None else like.fight
        self.possible: PossibleEffects = self._possible_effects(dice is None) if like is None else like.possible
        self.use: SkillUse = self.fight.matchup(0, 0, budget).skills[ATTACKER][0] if like is None else like.use

    def _possible_effects(self, prunes: bool) -> PossibleEffects:
        possible = PossibleEffects(self.fight, self.scenario.terrain, late_sides(self.sides), self.budget)
        if prunes:
            possible.prune(reads_speed=False)
        return possible

    @property
    def max_hp(self) -> tuple[int, int]:
        return self.sides[0].stats["hp"], self.sides[1].stats["hp"]

    def start(self) -> State:
        """The state as the scenario gives it."""
        state = self.fight.start(self.budget, self.scenario.terrain, self.scenario.terrain_turns, self.sides)
        state.side(DEFENDER).action = "attack"
        return state

    def play_entries(self, states: list[State]) -> list[State]:
        return enter_attacker_first(self.run, states, self.sides)

    def play_use(self, states: list[State]) -> list[State]:
        return use_skill(self.run, states, ATTACKER, 0)

    def play_turn_end(self, states: list[State]) -> tuple[list[State], list[State]]:
        """Return the states that stop because the use downed the defender, and the others once the turn has ended."""
        struck_down, others = [], []
        for state in states:
            if state.side(DEFENDER).hp:
                others.append(state)
            else:
                struck_down.append(state)
        return struck_down, end_turn(self.run, others, ATTACKER) if others else others

    def stats_in_play(self, state: State, stat: StagedStat) -> tuple[int, int]:
        return stat_in_play(self.run, state, ATTACKER, stat), stat_in_play(self.run, state, DEFENDER, stat)

    def on_budget(self, budget: Budget) -> "Setup":
        """A copy that leaves no trace on this setup or its budget."""
        return Setup(self.scenario, budget, like=self)

    def with_side(self, index: int, side: Side) -> "Setup":
        """A copy where that side differs in its build and its HP alone."""
        self.budget.spend(_COPY_STEPS)
        return Setup(self.scenario.replacing(index, side), self.budget, like=self)

    def with_figures(self, index: int, figures: Mapping[Stat, int], hp_percent: int) -> "Setup":
        """A copy where that side has these stats, whether or not any points would give them. For the solvers."""
        side = self.sides[index]
        stats = {**side.stats, **figures}
        return self.with_side(index, Side(*side[:3], stats, hp_at(stats["hp"], hp_percent), *side[5:]))  # type: ignore[arg-type]


def _fight_of(scenario: Scenario, reply: Skill | None) -> Fight:
    attacker = Loadout(scenario.sides[0], (scenario.skill,), (scenario.uses,))
    defender = Loadout(scenario.sides[1], () if reply is None else (reply,))
    return Fight(scenario.ruleset, ((attacker,), (defender,)), False, scenario.adjust)
