"""Hits to KO, found by playing each turn over every branch of chance."""

from fractions import Fraction
from typing import Final, Literal, NamedTuple

from core.odds import ALWAYS, FEW_BRANCHES, NEVER, Budget, Draws, Tally, WorkLimit, likeliest, merge
from rules.engine.scenario import Scenario
from rules.engine.setup import Setup
from rules.engine.state import State
from rules.engine.terms import ATTACKER, DEFENDER

Stopped = Literal["work_limit", "attacker_down", "out_of_uses"]

_TURN_STEPS: Final = 4


class Odds(NamedTuple):
    """The chance that the defender is down after so many uses, and after that turn's end."""

    hits: int
    on_hit: Fraction
    by_turn_end: Fraction


class KoCount:
    """A count under way. Making one plays up to the first use, and may raise `WorkLimit`."""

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
        self._is_use_played = False  # on the live branches, in the turn after `turn`
        if setup.sides[0].entering or setup.sides[1].entering:
            self._enter()
        self.before_first_use: State | None = None
        self.damage = self._play_first_use()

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
        return self.advance(until=self.setup.last_turn)

    def advance(self, until: int) -> "KoCount":
        """Count up to that turn. One that meets the work limit is dropped whole, so the rows before it stay exact."""
        setup, turn, live, last = self.setup, self.turn, self._live, self.setup.last_turn
        try:
            while live and turn < until:
                turn += 1
                setup.budget.spend(_TURN_STEPS + len(live))
                struck_down, live = setup.play_turn_end(live if self._is_use_played else setup.play_use(live))
                self._is_use_played = False
                # A draw of strikes has just merged its branches, so only another chance is a reason to do so again.
                if len(live) > FEW_BRANCHES and (len(setup.use.strikes) == 1 or self._has_chances()):
                    live = merge(live, setup.budget)
                if struck_down or turn == last or not all(goes_on(branch) for branch in live):
                    live = self._close_turn(turn, struck_down, live)
                self.turn = turn
        except WorkLimit:
            self.cut_short, live = True, []
        self._live = live
        return self

    def _has_chances(self) -> bool:
        return any(effect.chance < 100 for effect in self.setup.possible.effects)

    def _enter(self) -> None:
        branches = self.setup.play_entries(self._live)
        for branch in branches:
            branch.first.hazards = branch.second.hazards = ()  # nobody enters again
        if len(branches) > 1:
            branches = merge(branches, self.setup.budget)
        self._live = (
            self._close_turn(0, [], branches) if not all(branch.both_stand for branch in branches) else branches
        )

    def _play_first_use(self) -> list[tuple[int, Fraction]]:
        """Play up to the first turn on which any branch uses the skill, and return that use's damage."""
        run = self.setup.run
        run.has_used = False
        while self._live:
            before = likeliest(self._live).copy()
            run.tallies = "damage"
            self._live, self._is_use_played = self.setup.play_use(self._live), True
            run.tallies = None
            if run.has_used or self.before_first_use is None:
                self.before_first_use = before
            if run.has_used:
                return self._damage(self._live)
            if self.advance(self.turn + 1).cut_short:
                raise WorkLimit
        return [(0, ALWAYS)]

    def _damage(self, branches: list[State]) -> list[tuple[int, Fraction]]:
        """Each damage with its chance, ascending. It is 0 on the branches that have stopped already."""
        by_damage: dict[int, list[State]] = {}
        for branch in branches:
            damage, branch.tally = branch.tally, 0
            by_damage.setdefault(damage, []).append(branch)
        has_stopped = self._ending_chance >= 0
        if len(by_damage) == 1 and not has_stopped:
            return [(damage, ALWAYS)]
        chances = {damage: Tally().add(alike).report(self.setup.budget) for damage, alike in by_damage.items()}
        if has_stopped:
            chances[0] = ALWAYS - sum([chance for damage, chance in chances.items() if damage], NEVER)
        return sorted(chances.items())

    def _close_turn(self, turn: int, struck_down: list[State], others: list[State]) -> list[State]:
        """Record the branches that stop here, and return those that go on."""
        worn_down, fallen, run_out, live = [], [], [], []
        for branch in others:
            if goes_on(branch) and turn < self.setup.last_turn:
                live.append(branch)
            elif branch.both_stand:
                run_out.append(branch)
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
        if run_out:
            self.runs_out = True
            self._end(turn, run_out)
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


def goes_on(branch: State) -> bool:
    return branch.both_stand and branch.side(ATTACKER).uses > 0
