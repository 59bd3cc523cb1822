"""Hits to a possible KO and to a sure one, without the odds between, which cost most of a count."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from rules.engine.count import goes_on
from rules.engine.setup import Setup
from rules.engine.solve.dependence import StrikeKey, spent_bits_for_monotone_hp
from rules.engine.state import State
from rules.engine.terms import ATTACKER, DEFENDER

Hits = tuple[int | None, int | None]  # to a possible KO, and to a sure one

_TURN_STEPS, _BRANCH_STEPS = 8, 3


class Turn(NamedTuple):
    """What is known by the end of a turn. Turn 0 is the entries."""

    number: int
    may_be_down: bool
    must_be_down: bool
    may_escape: bool  # the attacker has fallen or run out of uses on some branch, so no KO will be sure


class HitCounter:
    """Counts the hits of a setup and of its copies. Each method may raise `WorkLimit`."""

    def __init__(self, setup: Setup) -> None:
        self._monotone_after = spent_bits_for_monotone_hp(setup)
        self._strike_key = StrikeKey(setup)
        self._known: dict[Hashable, Hits] = {}

    def hits(self, setup: Setup) -> Hits:
        key = (setup.max_hp, setup.sides[ATTACKER].hp, setup.sides[DEFENDER].hp, self._strike_key.of(setup))
        if key not in self._known:
            self._known[key] = self._count(setup)
        return self._known[key]

    def turns(self, setup: Setup, last: int) -> Iterator[Turn]:
        """Play and yield one turn at a time, up to `last` or until no branch goes on."""
        live = [setup.start()]
        may_be_down = may_escape = False
        for number in range(min(last, setup.last_turn) + 1):
            if number:
                struck_down, others = setup.play_turn_end(setup.play_use(self._extremes(live)))
            else:
                struck_down, others = [], setup.play_entries(live)
            setup.budget.spend(_TURN_STEPS + _BRANCH_STEPS * len(others))
            standing = [branch for branch in others if branch.side(DEFENDER).hp]
            live = [branch for branch in standing if goes_on(branch)]
            may_be_down = may_be_down or bool(struck_down) or len(standing) < len(others)
            may_escape = may_escape or len(live) < len(standing)
            yield Turn(number, may_be_down, not (live or may_escape), may_escape)
            if not live:
                return

    def _count(self, setup: Setup) -> Hits:
        possible = None
        for turn in self.turns(setup, setup.last_turn):
            if possible is None and turn.may_be_down:
                possible = turn.number
            if turn.must_be_down:
                return possible, turn.number
            if turn.may_escape and turn.may_be_down:
                break
        return possible, None

    def _extremes(self, branches: list[State]) -> list[State]:
        """Of branches that differ only in the defender's HP, keep the lowest and the highest if HP is monotone."""
        if len(branches) == 1:
            return branches
        alike: dict[State, dict[int, State]] = {}
        for branch in branches:
            branch.weight = branch.scale = 1  # no chance is read, and long integers are slow
            without_hp = branch.copy()
            without_hp.side(DEFENDER).hp = 0
            alike.setdefault(without_hp, {})[branch.side(DEFENDER).hp] = branch
        kept: list[State] = []
        for by_hp in alike.values():
            lowest = by_hp[min(by_hp)]
            if len(by_hp) > 2 and self._is_hp_monotone(lowest):
                kept += (lowest, by_hp[max(by_hp)])
            else:
                kept += by_hp.values()
        return kept

    def _is_hp_monotone(self, state: State) -> bool:
        needed = self._monotone_after
        return needed is not None and not (needed[0] & ~state.first.spent or needed[1] & ~state.second.spent)
