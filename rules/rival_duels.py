"""Duels between builds of a pack, worked out a few at a time.

Each is cached, so that a later request goes on from there, and an edit to a team costs only one member's duels.
"""

import time
from collections.abc import Sequence
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from rules.catalogue import Catalogue
from rules.engine.duel.solve import Verdict, entering, solve_duel
from rules.engine.scenario import Loadout
from rules.sets import Build

# Each duel has its own budget, so that its result does not depend on which others were cached.
_DUEL_STEPS = 150_000

_SOLVED = LRUCache[tuple[str, str, str, int], Verdict](20_000)
_LOCK = Lock()


class SolvedDuel(NamedTuple):
    ours: Loadout
    theirs: Loadout
    verdict: Verdict


class RivalDuels:
    """One request's work. It reads the cache, and solves what is missing, in order, until its seconds are spent."""

    def __init__(self, catalogue: Catalogue, seconds: float) -> None:
        self._catalogue, self._pack = catalogue, catalogue.pinned
        self._deadline = time.monotonic() + seconds
        self._may_solve = seconds > 0  # at least one, so that every request gets further
        self.done = self.total = 0  # of the duels asked for

    def table(self, ours: Sequence[Build], foes: Sequence[Build], steps: int = 0) -> list[list[SolvedDuel | None]]:
        """Return each foe's duel with each of ours, or `None` if it is not worked out yet. Both heroes enter.

        Without `steps`, the search is a full one.
        """
        own_sides, foe_sides = ([(each.key, entering(each.loadout)) for each in side] for side in (ours, foes))
        return [[self._duel(own, foe, steps or _DUEL_STEPS) for own in own_sides] for foe in foe_sides]

    def _duel(self, own: tuple[str, Loadout], foe: tuple[str, Loadout], steps: int) -> SolvedDuel | None:
        key, sides = (self._pack, own[0], foe[0], steps), (own[1], foe[1])
        with _LOCK:
            verdict = _SOLVED.get(key)
        if verdict is None and self._may_solve:
            verdict = solve_duel(self._catalogue, sides, steps)
            with _LOCK:
                _SOLVED[key] = verdict
            self._may_solve = time.monotonic() < self._deadline
        self.total += 1
        self.done += verdict is not None
        return SolvedDuel(*sides, verdict) if verdict else None
