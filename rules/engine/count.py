"""Hits to KO, found by playing each turn over every branch of chance."""

from fractions import Fraction
from typing import Final, Literal, NamedTuple

from core.odds import ALWAYS, FEW_BRANCHES, NEVER, Budget, Draws, Tally, WorkLimit, likeliest, merge
from rules.engine.branch import Branch
from rules.engine.duel import Duel
from rules.engine.scenario import Scenario
from rules.engine.terms import ATTACKER, DEFENDER, SIDES
from rules.engine.turn import end_turn, enter, use_skill

Stopped = Literal["work_limit", "attacker_down", "out_of_uses"]

_TURN_STEPS: Final = 4


class Odds(NamedTuple):
    """The chance that the defender is down after so many uses, and after that turn's end."""

    hits: int
    on_hit: Fraction
    by_turn_end: Fraction


class Count:
    """A count under way. Making one plays the entries and the first use, and may raise `WorkLimit`."""

    def __init__(self, scenario: Scenario, budget: Budget, duel: Duel | None = None) -> None:
        self.duel = duel = duel or Duel(scenario, budget)
        self.turn = 0  # the last turn that is fully counted
        self.odds: list[Odds] = []
        self.on_entry = NEVER
        self.guaranteed: int | None = None
        self.attacker_falls = self.runs_out = self.cut_short = False  # the first two: on some branch
        # An ending is all the branches that stop on one turn for one reason. The ledger shows the likeliest.
        self.likeliest_ending: tuple[int, Draws] = (0, None)
        self._ending_chance = -1.0
        self._down = Tally()
        self._live = [duel.opening()]
        stopped_on_entry = self._enter() if duel.sides[ATTACKER].entering or duel.sides[DEFENDER].entering else []
        self.before_first_use = likeliest(self._live).copy() if self._live else None
        self._live = use_skill(duel, self._live, tally=True)
        self.damage = self._damage(stopped_on_entry + self._live)

    @classmethod
    def of(cls, duel: Duel) -> "Count":
        return cls(duel.scenario, duel.budget, duel)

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

    def finish(self) -> "Count":
        return self.advance(until=self.duel.scenario.uses)

    def advance(self, until: int) -> "Count":
        """Count up to that turn. One that meets the work limit is dropped whole, so the rows before it stay exact."""
        duel, turn, live, last = self.duel, self.turn, self._live, self.duel.scenario.uses
        try:
            while live and turn < until:
                turn += 1
                duel.budget.spend(_TURN_STEPS + len(live))
                struck_down, live = after_the_use(duel, use_skill(duel, live) if turn > 1 else live)
                # A draw of strikes has just merged its branches, so only another chance is a reason to do so again.
                if len(live) > FEW_BRANCHES and (duel.index.has_chances or len(duel.index.strikes) == 1):
                    live = merge(live, duel.budget)
                if struck_down or turn == last or _someone_is_down(live):
                    live = self._close_turn(turn, struck_down, live)
                self.turn = turn
        except WorkLimit:
            self.cut_short, live = True, []
        self._live = live
        return self

    def _enter(self) -> list[Branch]:
        """Gives the branches that stop there."""
        branches = play_entries(self.duel, self._live)
        for branch in branches:
            branch.layers = ((), ())  # nobody enters again
        if len(branches) > 1:
            branches = merge(branches, self.duel.budget)
        self._live = self._close_turn(0, [], branches) if _someone_is_down(branches) else branches
        return [branch for branch in branches if branch.has_a_fall]

    def _damage(self, branches: list[Branch]) -> list[tuple[int, Fraction]]:
        """The first use's damage and its chances, ascending."""
        by_damage: dict[int, list[Branch]] = {}
        for branch in branches:
            damage, branch.dealt = branch.dealt, 0
            by_damage.setdefault(damage, []).append(branch)
        if len(by_damage) == 1:
            return [(damage, ALWAYS)]
        return [(damage, Tally().add(by_damage[damage]).report(self.duel.budget)) for damage in sorted(by_damage)]

    def _close_turn(self, turn: int, struck_down: list[Branch], others: list[Branch]) -> list[Branch]:
        """Records the branches that stop here, and gives those that go on."""
        worn_down, fallen, live = [], [], []
        for branch in others:
            if not branch.has_a_fall:
                live.append(branch)
            elif branch.hp[DEFENDER]:
                fallen.append(branch)
            else:
                worn_down.append(branch)
        if struck_down or worn_down:
            self._add_odds(turn, struck_down, worn_down)
            self._end(turn, struck_down + worn_down)
        if fallen:
            self.attacker_falls = True
            self._end(turn, fallen)
        if live and turn == self.duel.scenario.uses:
            self.runs_out = True
            self._end(turn, live)
            return []
        return live

    def _add_odds(self, turn: int, struck_down: list[Branch], worn_down: list[Branch]) -> None:
        budget = self.duel.budget
        on_hit = self._down.add(struck_down).report(budget)
        by_turn_end = self._down.add(worn_down).report(budget) if worn_down else on_hit
        if turn:
            self.odds.append(Odds(turn, on_hit, by_turn_end))
        else:
            self.on_entry = by_turn_end
        if self._down.certain:
            self.guaranteed = turn

    def _end(self, turn: int, branches: list[Branch]) -> None:
        chance = 0.0
        for branch in branches:
            chance += branch.weight / branch.scale  # a float will do, to choose what to show
        if chance > self._ending_chance:
            self._ending_chance, self.likeliest_ending = chance, (turn, likeliest(branches).draws)


def play_entries(duel: Duel, branches: list[Branch]) -> list[Branch]:
    for side in SIDES:
        if duel.sides[side].entering:
            branches = enter(duel, branches, side)
    return branches


def after_the_use(duel: Duel, branches: list[Branch]) -> tuple[list[Branch], list[Branch]]:
    """The branches that stop because the use downed the defender, and the others once the turn has ended."""
    struck_down, others = [], []
    for branch in branches:
        if branch.hp[DEFENDER]:
            others.append(branch)
        else:
            struck_down.append(branch)
    return struck_down, end_turn(duel, others, SIDES) if others else others


def _someone_is_down(branches: list[Branch]) -> bool:
    return any(branch.has_a_fall for branch in branches)
