"""Hits to a possible KO and to a sure one, without the odds between, which cost most of a count."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from rules.engine.branch import Branch
from rules.engine.count import after_the_use, play_entries
from rules.engine.duel import Duel
from rules.engine.solve.dependence import StrikeKey, spent_before_hp_is_plain
from rules.engine.terms import ATTACKER, DEFENDER
from rules.engine.turn import use_skill

Hits = tuple[int | None, int | None]  # to a possible KO, and to a sure one

_TURN_STEPS, _BRANCH_STEPS = 8, 3


class Turn(NamedTuple):
    """By its end. Turn 0 is the entries."""

    number: int
    may_be_down: bool
    must_be_down: bool
    may_escape: bool  # the attacker has fallen first on some branch, so no KO will be sure


class HitCounter:
    """For a duel and its twins. Each method may raise `WorkLimit`."""

    def __init__(self, duel: Duel) -> None:
        self._plain_after = spent_before_hp_is_plain(duel)
        self._strike_key = StrikeKey(duel)
        self._known: dict[Hashable, Hits] = {}

    def hits(self, duel: Duel) -> Hits:
        key = (duel.max_hp, duel.sides[ATTACKER].hp, duel.sides[DEFENDER].hp, self._strike_key.of(duel))
        if key not in self._known:
            self._known[key] = self._count(duel)
        return self._known[key]

    def turns(self, duel: Duel, last: int) -> Iterator[Turn]:
        """Each is played when it is asked for. They end early if no branch goes on."""
        live = [duel.opening()]
        may_be_down = may_escape = False
        for number in range(min(last, duel.scenario.uses) + 1):
            if number:
                struck_down, others = after_the_use(duel, use_skill(duel, self._telling(live)))
            else:
                struck_down, others = [], play_entries(duel, live)
            duel.budget.spend(_TURN_STEPS + _BRANCH_STEPS * len(others))
            standing = [branch for branch in others if branch.hp[DEFENDER]]
            live = [branch for branch in standing if branch.hp[ATTACKER]]
            may_be_down = may_be_down or bool(struck_down) or len(standing) < len(others)
            may_escape = may_escape or len(live) < len(standing)
            yield Turn(number, may_be_down, not (live or may_escape), may_escape)
            if not live:
                return

    def _count(self, duel: Duel) -> Hits:
        possible = None
        for turn in self.turns(duel, duel.scenario.uses):
            if possible is None and turn.may_be_down:
                possible = turn.number
            if turn.must_be_down:
                return possible, turn.number
            if turn.may_escape and turn.may_be_down:
                break
        return possible, None

    def _telling(self, branches: list[Branch]) -> list[Branch]:
        """Of those that differ in the defender's HP alone, where that is plain: the first and the last to fall."""
        if len(branches) == 1:
            return branches
        alike: dict[Hashable, dict[int, Branch]] = {}
        for branch in branches:
            branch.weight = branch.scale = 1  # no chance is read, and long integers are slow
            hp, branch.hp[DEFENDER] = branch.hp[DEFENDER], 0
            alike.setdefault(branch.key(), {})[hp] = branch
            branch.hp[DEFENDER] = hp
        kept: list[Branch] = []
        for by_hp in alike.values():
            lowest, needed = by_hp[min(by_hp)], self._plain_after
            if len(by_hp) > 2 and needed is not None and lowest.spent & needed == needed:
                kept += (lowest, by_hp[max(by_hp)])
            else:
                kept += by_hp.values()
        return kept
