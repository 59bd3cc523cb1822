"""Cached duels between builds of a pack. Both heroes enter.

A result depends only on the two builds and the steps, so a later request goes on from the cache, and an edit to a team
costs only one member's duels.
"""

import time
from collections.abc import Hashable, Sequence
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from rules.catalogue import Catalogue
from rules.engine.duel.solve import SETTLED, Bounds, Duel, Verdict, entering, solve_duel
from rules.engine.scenario import Loadout
from rules.sets import Build

# Each duel has its own budget, so that its result does not depend on which others were cached.
_DUEL_STEPS = 150_000

# Apart, so that the many short duels of one search for advice do not evict those that pages show.
_BOUNDS, _VERDICTS = LRUCache[Hashable, Bounds](12_000), LRUCache[Hashable, Verdict](20_000)
_LOCK = Lock()


class Duellist(NamedTuple):
    key: str
    loadout: Loadout

    @classmethod
    def of(cls, build: Build) -> "Duellist":
        return cls(build.key, entering(build.loadout))


def _key(catalogue: Catalogue, own: Duellist, foe: Duellist, steps: int) -> Hashable:
    return catalogue.slug, catalogue.revision, own.key, foe.key, steps


@cached(_BOUNDS, _key, _LOCK)
def duel_bounds(catalogue: Catalogue, own: Duellist, foe: Duellist, steps: int) -> Bounds:
    """Return the chance alone, and stop as soon as it is settled: advice asks for thousands of duels."""
    duel = Duel(catalogue, (own.loadout, foe.loadout))
    duel.search(steps, SETTLED)
    return duel.bounds()


@cached(_VERDICTS, _key, _LOCK)
def _verdict(catalogue: Catalogue, own: Duellist, foe: Duellist, steps: int) -> Verdict:
    return solve_duel(catalogue, (own.loadout, foe.loadout), steps)


def forget_duels() -> None:
    with _LOCK:
        _BOUNDS.clear()
        _VERDICTS.clear()


class SolvedDuel(NamedTuple):
    ours: Loadout
    theirs: Loadout
    verdict: Verdict


class RivalDuels:
    """One request's work. It reads the cache, and solves what is missing, in order, until its seconds are spent."""

    def __init__(self, catalogue: Catalogue, seconds: float) -> None:
        self._catalogue = catalogue
        self._deadline = time.monotonic() + seconds
        self._may_solve = seconds > 0  # at least one, so that every request gets further
        self.done = self.total = 0  # of the duels asked for

    def table(self, ours: Sequence[Build], foes: Sequence[Build], steps: int = 0) -> list[list[SolvedDuel | None]]:
        """Return each foe's duel with each of ours, or `None` if it is not worked out yet.

        Without `steps`, the search is a full one.
        """
        own_sides, foe_sides = ([Duellist.of(build) for build in side] for side in (ours, foes))
        return [[self._duel(own, foe, steps or _DUEL_STEPS) for own in own_sides] for foe in foe_sides]

    def _duel(self, own: Duellist, foe: Duellist, steps: int) -> SolvedDuel | None:
        with _LOCK:
            verdict = _VERDICTS.get(_key(self._catalogue, own, foe, steps))
        if verdict is None and self._may_solve:
            verdict = _verdict(self._catalogue, own, foe, steps)
            self._may_solve = time.monotonic() < self._deadline
        self.total += 1
        self.done += verdict is not None
        return SolvedDuel(own.loadout, foe.loadout, verdict) if verdict else None
