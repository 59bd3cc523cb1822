"""Hits to KO, found by playing each turn over every branch of chance."""

from fractions import Fraction
from typing import Final, Literal, NamedTuple

from core.odds import ALWAYS, FEW_BRANCHES, NEVER, Budget, Draws, Tally, WorkLimit, likeliest, merge
from rules.engine.scenario import Scenario
from rules.engine.setup import Setup
from rules.engine.state import State
from rules.engine.terms import DEFENDER

Stopped = Literal["work_limit", "attacker_down", "out_of_uses"]

_TURN_STEPS: Final = 4


class Odds(NamedTuple):
    """The chance that the defender is down after so many uses, and after that turn's end."""

    hits: int
    on_hit: Fraction
    by_turn_end: Fraction


class KoCount:
    """A count under way. Making one plays the entries and the first use, and may raise `WorkLimit`."""

    def __init__(self, scenario: Scenario, budget: Budget, setup: Setup | None = None) -> None:
        self.scenario = scenario
        self.setup = setup = setup or Setup(scenario, budget)
        self.turn = 0  # the last turn that is fully counted
        self.odds: list[Odds] = []
        self.on_entry = NEVER
        self.guaranteed: int | None = None
        self.attacker_falls = self.runs_out = self.cut_short = False  # the first two: on some branch
        # An ending is all the branches that stop on one turn for one reason. The ledger shows the likeliest.
        self.likeliest_ending: tuple[int, Draws] = (0, None)
        self._ending_chance = -1.0
        self._down = Tally()
        self._live = [setup.start()]
        stopped_on_entry = self._enter() if setup.sides[0].entering or setup.sides[1].entering else []
        self.before_first_use = likeliest(self._live).copy() if self._live else None
        setup.run.tallies = "damage"
        self._live = setup.play_use(self._live)
        setup.run.tallies = None
        self.damage = self._damage(stopped_on_entry + self._live)

    @classmethod
    def of(cls, setup: Setup) -> "KoCount":
        return cls(setup.scenario, setup.budget, setup)

    @property
    def over(self) -> bool:
        return not self._live

    @property
    def possible(self) -> int | None:
        if self.on_entry:
            return 0
        return self.odds[0].hits if self.odds else None

    @property
    def stopped(self) -> Stopped | None:
        if self.guaranteed is not None:
            return None
        if self.cut_short:
            return "work_limit"
        return "attacker_down" if self.attacker_falls else "out_of_uses"

    def finish(self) -> "KoCount":
        return self.advance(until=self.scenario.uses)

    def advance(self, until: int) -> "KoCount":
        """Count up to that turn. One that meets the work limit is dropped whole, so the rows before it stay exact."""
        setup, turn, live, last = self.setup, self.turn, self._live, self.scenario.uses
        try:
            while live and turn < until:
                turn += 1
                setup.budget.spend(_TURN_STEPS + len(live))
                struck_down, live = setup.play_turn_end(setup.play_use(live) if turn > 1 else live)
                # A draw of strikes has just merged its branches, so only another chance is a reason to do so again.
                if len(live) > FEW_BRANCHES and (len(setup.use.strikes) == 1 or self._has_chances()):
                    live = merge(live, setup.budget)
                if struck_down or turn == last or _someone_is_down(live):
                    live = self._close_turn(turn, struck_down, live)
                self.turn = turn
        except WorkLimit:
            self.cut_short, live = True, []
        self._live = live
        return self

    def _has_chances(self) -> bool:
        return any(effect.chance < 100 for effect in self.setup.possible.effects)

    def _enter(self) -> list[State]:
        """Play both entries, and return the branches where a hero went down."""
        branches = self.setup.play_entries(self._live)
        for branch in branches:
            branch.first.hazards = branch.second.hazards = ()  # nobody enters again
        if len(branches) > 1:
            branches = merge(branches, self.setup.budget)
        self._live = self._close_turn(0, [], branches) if _someone_is_down(branches) else branches
        return [branch for branch in branches if not branch.both_stand]

    def _damage(self, branches: list[State]) -> list[tuple[int, Fraction]]:
        """The first use's damage and its chances, ascending."""
        by_damage: dict[int, list[State]] = {}
        for branch in branches:
            damage, branch.tally = branch.tally, 0
            by_damage.setdefault(damage, []).append(branch)
        if len(by_damage) == 1:
            return [(damage, ALWAYS)]
        return [(damage, Tally().add(by_damage[damage]).report(self.setup.budget)) for damage in sorted(by_damage)]

    def _close_turn(self, turn: int, struck_down: list[State], others: list[State]) -> list[State]:
        """Record the branches that stop here, and return those that go on."""
        worn_down, fallen, live = [], [], []
        for branch in others:
            if branch.both_stand:
                live.append(branch)
            elif branch.side(DEFENDER).hp:
                fallen.append(branch)
            else:
                worn_down.append(branch)
        if struck_down or worn_down:
            self._add_odds(turn, struck_down, worn_down)
            self._end(turn, struck_down + worn_down)
        if fallen:
            self.attacker_falls = True
            self._end(turn, fallen)
        if live and turn == self.scenario.uses:
            self.runs_out = True
            self._end(turn, live)
            return []
        return live

    def _add_odds(self, turn: int, struck_down: list[State], worn_down: list[State]) -> None:
        budget = self.setup.budget
        on_hit = self._down.add(struck_down).report(budget)
        by_turn_end = self._down.add(worn_down).report(budget) if worn_down else on_hit
        if turn:
            self.odds.append(Odds(turn, on_hit, by_turn_end))
        else:
            self.on_entry = by_turn_end
        if self._down.certain:
            self.guaranteed = turn

    def _end(self, turn: int, branches: list[State]) -> None:
        chance = 0.0
        for branch in branches:
            chance += branch.weight / branch.scale  # a float will do, to choose what to show
        if chance > self._ending_chance:
            self._ending_chance, self.likeliest_ending = chance, (turn, likeliest(branches).draws)


def _someone_is_down(states: list[State]) -> bool:
    return not all(state.both_stand for state in states)
