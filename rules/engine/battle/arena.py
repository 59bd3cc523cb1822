"""Playing one step of the calculator's turn engine on a battle's position."""

from collections.abc import Hashable, Sequence
from typing import Final

from core.odds import Budget
from rules.engine.battle.dice import BattleDice
from rules.engine.battle.happenings import BattleEvent, HappeningKind, happening_of
from rules.engine.battle.position import NO_SKILL, Position, Teams, seated
from rules.engine.branch import Branch
from rules.engine.damage import stat_in_play
from rules.engine.duel import Decided, Duel
from rules.engine.events import Event
from rules.engine.scenario import Ruleset, Scenario, Side
from rules.engine.terms import ATTACKER
from rules.engine.turn import end_turn, enter, use_skill

# In place of a skill, for the duels of the other steps.
_ENTERING: Final = -2
_ENDING: Final = -3
_MAX_DUELS: Final = 4000
_STEP_STEPS: Final = 10
_STEP_NAMES: Final = {_ENTERING: "enter", _ENDING: "end"}


class Arena:
    """Two teams and their dice. Each step is a small scenario, whose duel is kept for the next time that it comes up.

    The dice follow one outcome, so a step changes its one branch in place.
    """

    def __init__(
        self, ruleset: Ruleset, teams: Teams, dice: BattleDice, budget: Budget, log: list[BattleEvent] | None = None
    ) -> None:
        self.ruleset = ruleset
        self.heroes = seated(teams)
        self.dice = dice
        self.budget = budget
        self.log = log
        self._events: list[Event] | None = None if log is None else []
        self._duels: dict[Hashable, Duel] = {}

    def enter(self, position: Position, side: int) -> None:
        self._play(position, side, _ENTERING, ())

    def use(self, position: Position, side: int, skill: int) -> None:
        self._play(position, side, skill, ())

    def end_turn(self, position: Position, order: Sequence[int]) -> None:
        self._play(position, 0, _ENDING, order)

    def toss(self, position: Position) -> int:
        """The side that wins a coin toss."""
        self.dice.step = "tie"
        heads, _ = self.dice.split([position.branch(0)], 1, 2, "coin")
        self.note(position, "coin", 0 if heads else 1)
        return 0 if heads else 1

    def speeds(self, position: Position) -> tuple[int, int]:
        duel, branch = self.duel(position, 0, NO_SKILL), position.branch(0)
        return stat_in_play(duel, branch, 0, "speed"), stat_in_play(duel, branch, 1, "speed")

    def restrictions(self, position: Position, side: int) -> list[str]:
        """The `to` of each `restrict` that holds."""
        duel = self.duel(position, 0, NO_SKILL)
        if "restrict" not in duel.index.own[side]:
            return []
        branch = position.branch(0)
        return [held.effect.to for held in duel.held(branch, side, "restrict") if held.holds(branch, duel.max_hp)]

    def note(self, position: Position, kind: HappeningKind, side: int | None) -> None:
        if self.log is not None:
            hp = (position.hp[position.active[0]], position.hp[position.active[1]])
            self.log.append(BattleEvent(position.turn, (position.member(0), position.member(1)), kind, side, hp))

    def duel(self, position: Position, lead: int, step: int) -> Duel:
        """The key holds all that a duel's index reads of its scenario. The rest is on the branch."""
        first, second = position.active[lead], position.active[1 - lead]
        exhausted = (position.is_exhausted(0), position.is_exhausted(1)) if step == _ENDING else (False, False)
        layers = position.layers[lead] if step == _ENTERING else ()
        key = (
            first,
            second,
            step,
            position.status[first],
            position.status[second],
            position.terrain,
            exhausted,
            layers,
        )
        duel = self._duels.get(key)
        if duel is None:
            sides = (
                self._side(position, first, step == _ENTERING, dict(layers), exhausted[0]),
                self._side(position, second, False, {}, exhausted[1]),
            )
            scenario = (
                Scenario(self.ruleset, sides, self.heroes[first].skills[step], 1, position.terrain)
                if step >= 0
                else Scenario.of_speed(self.ruleset, sides, position.terrain)
            )
            if len(self._duels) >= _MAX_DUELS:
                self._duels.clear()
            duel = self._duels[key] = Duel(scenario, self.budget, self.dice, self._events)
        return duel

    def _side(self, position: Position, seat: int, entering: bool, hazards: dict[str, int], exhausted: bool) -> Side:
        hero, points, trait, stats, hp, item, stages, _, _, _, spent, _ = self.heroes[seat].side
        status = position.status[seat]
        return Side(hero, points, trait, stats, hp, item, stages, status, entering, hazards, spent, exhausted)

    def _play(self, position: Position, lead: int, step: int, order: Sequence[int]) -> None:
        if position.over:
            return
        self.budget.spend(_STEP_STEPS)
        duel, branch = self.duel(position, lead, step), position.branch(lead)
        duel.is_last = (not position.has_bench(lead), not position.has_bench(1 - lead))
        self.dice.step = _STEP_NAMES.get(step, "use") + ("1" if lead else "0")
        try:
            if step >= 0:
                use_skill(duel, [branch])
            elif step == _ENTERING:
                enter(duel, [branch], ATTACKER)
            else:
                end_turn(duel, [branch], order)
        except Decided as decided:
            position.over, position.winner = True, 1 - (decided.loser ^ lead)
        self._record(position, branch, lead, duel.skill.slug)

    def _record(self, position: Position, branch: Branch, lead: int, skill: str | None) -> None:
        position.absorb(branch, lead)
        if self.log is not None and self._events:
            members = (position.member(0), position.member(1))
            self.log += [happening_of(event, position.turn, members, lead, skill) for event in self._events]
            self._events.clear()
        if position.over:
            self.note(position, "win", position.winner)
