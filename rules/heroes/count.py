"""Hits to KO, found by playing each turn over every branch of chance."""

from fractions import Fraction
from typing import Literal, NamedTuple

from rules.heroes.branch import Branch
from rules.heroes.duel import Duel
from rules.heroes.scenario import Scenario
from rules.heroes.terms import ATTACKER, DEFENDER, SIDES
from rules.heroes.turn import end_turn, enter, use_skill
from rules.odds import Budget, Draws, WorkLimit, likeliest, merge, reportable, total

Stopped = Literal["work_limit", "attacker_down", "out_of_uses"]

NEVER, ALWAYS = Fraction(0), Fraction(1)


class Odds(NamedTuple):
    """The chance that the defender is down after so many uses, and after that turn's end."""

    hits: int
    on_hit: Fraction
    by_turn_end: Fraction


class Ending(NamedTuple):
    """The branches that stop on one turn for one reason: their chance, and the draws of the likeliest."""

    turn: int
    chance: Fraction
    draws: Draws


class Count:
    """A count under way. Making one plays the entries and the first use, and may raise `WorkLimit`."""

    def __init__(self, scenario: Scenario, budget: Budget) -> None:
        self.duel = duel = Duel(scenario, budget)
        self.turn = 0  # the last turn that is fully counted
        self.odds: list[Odds] = []
        self.endings: list[Ending] = []
        self.attacker_falls = self.cut_short = False
        self._down = NEVER
        self._live = [duel.opening()]
        if scenario.sides[ATTACKER].entering or scenario.sides[DEFENDER].entering:
            self._enter()
        self.on_entry = self._down
        self.before_first_use = likeliest(self._live).copy() if self._live else None
        self._live = use_skill(duel, self._live, tally=True)
        self.damage = self._damage()

    @property
    def over(self) -> bool:
        return not self._live

    @property
    def possible(self) -> int | None:
        if self.on_entry:
            return 0
        return self.odds[0].hits if self.odds else None

    @property
    def guaranteed(self) -> int | None:
        if self._down != 1:
            return None
        return self.odds[-1].hits if self.odds else 0

    @property
    def stopped(self) -> Stopped | None:
        if self._down == 1:
            return None
        if self.cut_short:
            return "work_limit"
        return "attacker_down" if self.attacker_falls else "out_of_uses"

    def finish(self) -> "Count":
        while self._live:
            self.advance()
        return self

    def advance(self) -> None:
        """Count one more turn. At the work limit that turn is dropped whole, so the rows before it stay exact."""
        try:
            self._play_turn()
        except WorkLimit:
            self.cut_short = True
            self._live = []

    def _enter(self) -> None:
        duel, branches = self.duel, self._live
        for side in SIDES:
            if duel.sides[side].entering:
                branches = enter(duel, branches, side)
        for branch in branches:
            branch.layers = ((), ())  # nobody enters again
        down, fallen, self._live = _sort_out(merge(branches, duel.budget))
        if down:
            self._down = reportable(self._end(0, down), duel.budget)
        if fallen:
            self._end(0, fallen)
            self.attacker_falls = True

    def _damage(self) -> list[tuple[int, Fraction]]:
        """The first use's damage and its chances, ascending."""
        by_damage: dict[int, list[Branch]] = {0: []} if self.endings else {}
        for branch in self._live:
            by_damage.setdefault(branch.dealt, []).append(branch)
            branch.dealt = 0
        if len(by_damage) == 1:
            return [(damage, ALWAYS) for damage in by_damage]
        chances = {damage: total(branches) for damage, branches in sorted(by_damage.items())}
        for stopped_on_entry in self.endings:
            chances[0] += stopped_on_entry.chance
        return [(damage, reportable(chance, self.duel.budget)) for damage, chance in chances.items()]

    def _play_turn(self) -> None:
        duel, budget, turn = self.duel, self.duel.budget, self.turn + 1
        branches = use_skill(duel, self._live) if turn > 1 else self._live
        struck_down = [branch for branch in branches if not branch.hp[DEFENDER]]
        if struck_down:
            branches = [branch for branch in branches if branch.hp[DEFENDER]]
        worn_down, fallen, live = _sort_out(end_turn(duel, branches, SIDES)) if branches else ([], [], [])
        live = merge(live, budget)
        if struck_down or worn_down:
            down = self._end(turn, struck_down + worn_down)
            by_turn_end = self._down + down if self._down else down
            on_hit = by_turn_end - total(worn_down) if worn_down else by_turn_end
            self.odds.append(Odds(turn, reportable(on_hit, budget), reportable(by_turn_end, budget)))
            self._down = by_turn_end
        if fallen:
            self._end(turn, fallen)
            self.attacker_falls = True
        if live and turn == duel.scenario.uses:
            self._end(turn, live)
            live = []
        self.turn, self._live = turn, live

    def _end(self, turn: int, branches: list[Branch]) -> Fraction:
        chance = total(branches)
        self.endings.append(Ending(turn, chance, likeliest(branches).draws))
        return chance


def _sort_out(branches: list[Branch]) -> tuple[list[Branch], list[Branch], list[Branch]]:
    """The branches where the defender is down, where only the attacker is, and where both stand."""
    down, fallen, live = [], [], []
    for branch in branches:
        if not branch.hp[DEFENDER]:
            down.append(branch)
        elif not branch.hp[ATTACKER]:
            fallen.append(branch)
        else:
            live.append(branch)
    return down, fallen, live
