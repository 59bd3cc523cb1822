"""Duels against a pack's heroes, worked out a few at a time.

Each is cached, so that a later request goes on from there, and an edit to a team costs only one member's duels.
"""

import time
from collections.abc import Hashable, Sequence
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from core.odds import Budget
from rules.catalogue import Catalogue
from rules.engine.duel.solve import Verdict, solve_duel
from rules.engine.entries import Skill
from rules.engine.ranking import skills_against
from rules.engine.scenario import Loadout, Side
from rules.rivals import build_key

# Each duel has its own budget, so that its result does not depend on which others were cached.
_DUEL_STEPS = 150_000
_CHOOSING_STEPS = 40_000


class Pairing(NamedTuple):
    """Two heroes of a pack at full HP. The foe's skills are chosen against ours, and ours too if `skills` is `None`."""

    ours: Side
    skills: Sequence[Skill] | None
    foe: Side

    def loadouts(self, catalogue: Catalogue) -> tuple[Loadout, Loadout]:
        """Return both heroes, entering, with their skills."""
        ours, foe = self.ours._replace(entering=True), self.foe._replace(entering=True)

        def chosen(side: Side, against: Side) -> Sequence[Skill]:
            return skills_against(catalogue, side, catalogue.skills, against, Budget(_CHOOSING_STEPS))

        return Loadout(ours, chosen(ours, foe) if self.skills is None else self.skills), Loadout(foe, chosen(foe, ours))


class SolvedDuel(NamedTuple):
    ours: Loadout
    theirs: Loadout
    verdict: Verdict


# It holds skills by their slugs, since an entry would keep its whole pack's objects in memory.
_SOLVED = LRUCache[Hashable, tuple[list[list[str]], Verdict]](10_000)
_LOCK = Lock()


def rival_duels(catalogue: Catalogue, pairings: Sequence[Pairing], seconds: float) -> list[SolvedDuel | None]:
    """Return the duels that are cached, and solve the others in order for that long. The rest are `None`."""
    deadline, found = time.monotonic() + seconds, list[SolvedDuel | None]()
    may_solve = seconds > 0  # at least one, so that every request gets further
    for pairing in pairings:
        key = _cache_key(catalogue, pairing)
        with _LOCK:
            known = _SOLVED.get(key)
        if known is None and may_solve:
            sides = pairing.loadouts(catalogue)
            known = [_slugs(side.skills) for side in sides], solve_duel(catalogue, sides, _DUEL_STEPS)
            with _LOCK:
                _SOLVED[key] = known
            may_solve = time.monotonic() < deadline
        found.append(_with_entries(catalogue, pairing, *known) if known else None)
    return found


def _with_entries(catalogue: Catalogue, pairing: Pairing, slugs: list[list[str]], verdict: Verdict) -> SolvedDuel:
    ours, theirs = (
        Loadout(side._replace(entering=True), [catalogue.skills[slug] for slug in own])
        for side, own in zip((pairing.ours, pairing.foe), slugs, strict=True)
    )
    return SolvedDuel(ours, theirs, verdict)


def _cache_key(catalogue: Catalogue, pairing: Pairing) -> Hashable:
    skills = None if pairing.skills is None else tuple(_slugs(pairing.skills))
    return catalogue.pinned, build_key(pairing.ours), skills, build_key(pairing.foe)


def _slugs(skills: Sequence[Skill]) -> list[str]:
    return [skill.slug or "" for skill in skills]
