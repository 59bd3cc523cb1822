"""The foes that advice is measured against, and the short duels and gauntlets that measure it."""

from collections.abc import Sequence
from hashlib import sha256
from random import Random
from statistics import fmean
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from rules.catalogue import Catalogue
from rules.engine.battle.gauntlet import gauntlet
from rules.engine.duel.solve import SETTLED, Bounds
from rules.engine.scenario import Loadout
from rules.rival_duels import Duellist, duel_bounds, forget_duels
from rules.sets import MAX_POOL, Build, NamedBuild

# Steps for one duel. On `starter` they pick the same favourite as a full search in about 88%, 93% and 97% of duels.
ROUGH, QUICK, CLOSE = 400, 2_000, 15_000
MAX_FOES = MAX_POOL
_GAUNTLET_FOES = 4
_MOST_EXTRA_STEPS = 4  # times as many, when there are few foes

_GAUNTLETS, _LOCK = LRUCache[tuple[str, str, int], float](2_000), Lock()


class Progress(NamedTuple):
    """How far a search has got. A page carries it from one request to the next, so any worker can go on from it."""

    rounds: int = 0
    builds: Sequence[Build] = ()  # the best so far, best first


class Foes:
    """The foes of one search. Duels and gauntlets are limited in steps, so advice is the same with a cold cache."""

    def __init__(self, catalogue: Catalogue, foes: Sequence[NamedBuild]) -> None:
        self.catalogue = catalogue
        self.all = foes[:MAX_FOES]
        self._sides = [Duellist.of(foe.build) for foe in self.all]
        self._digest = sha256(" ".join([catalogue.pinned, *(side.key for side in self._sides)]).encode()).hexdigest()
        self._shuffled = Random(0).sample(range(len(self.all)), len(self.all))
        self._extra_steps = min(MAX_FOES // max(1, len(self.all)), _MOST_EXTRA_STEPS)

    def sample(self, most: int) -> list[int]:
        """Return the places of at most that many foes. A larger sample holds the smaller ones."""
        return self._shuffled[:most]

    def duels(self, build: Build, steps: int, places: Sequence[int] | None = None) -> list[Bounds]:
        """Return the build's chance against each of those foes, or against all. Both heroes enter."""
        own, steps = Duellist.of(build), min(steps * self._extra_steps, CLOSE)
        foes = self._sides if places is None else [self._sides[place] for place in places]
        return [duel_bounds(self.catalogue, own, foe, steps) for foe in foes]

    @cached(_GAUNTLETS, lambda self, build, count: (self._digest, build.key, count), _LOCK)
    def gauntlets(self, build: Build, count: int) -> float:
        """Return the mean of the HP that the build takes from foes in a row, in whole heroes, over that many tries."""
        own = build.loadout
        return fmean(gauntlet(self.catalogue, own, self._gauntlet_foes(seed), seed) for seed in range(count))

    def _gauntlet_foes(self, number: int) -> list[Loadout]:
        """Each foe opens a gauntlet in turn, and is followed by others that are evenly spaced in the shuffled order."""
        count = len(self.all)
        places = ((number + turn * max(1, count // _GAUNTLET_FOES)) % count for turn in range(_GAUNTLET_FOES))
        return [self._sides[self._shuffled[place]].loadout for place in places]

    def can_judge(self, builds: Sequence[Build]) -> bool:
        """Tell whether the work limit left any of these builds' duels a proof, or an estimate other than 50%."""
        duels = (duel for build in builds for duel in self.duels(build, QUICK))
        return any(duel.high - duel.low < 1 or abs(duel.estimate - 0.5) > SETTLED for duel in duels)


def is_favourite(bounds: Bounds) -> bool:
    return bounds.estimate > 0.5 + SETTLED


def forget_advice() -> None:
    """Empty the caches, to test or to time a first search."""
    forget_duels()
    with _LOCK:
        _GAUNTLETS.clear()
