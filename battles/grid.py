"""Every duel between two teams, for the page and for `POST /duel/grid`."""

from collections.abc import Hashable, Sequence
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from battles.leads import best_leads
from battles.record import ONLY_WARNINGS
from calculator.matchups import TEAMS, resolve_matchups
from calculator.schemas import MatchupsRequest
from core.api import fault_rows
from core.faults import Path
from core.schemas import JsonDict
from packs.repository import PackRepository
from rules.catalogue import Catalogue
from rules.display.duels import carried_entries
from rules.engine.duel.solve import Verdict, solve_grid
from rules.engine.entries import Carrier
from rules.engine.scenario import Loadout
from rules.engine.terms import PASS
from rules.engine.unmodelled import unmodelled_warnings


class Grid(NamedTuple):
    """Two teams of a pack's heroes at full HP, and the terrain that they meet on."""

    catalogue: Catalogue
    ours: Sequence[Loadout]
    theirs: Sequence[Loadout]
    terrain: str | None
    turns: int
    both_enter: bool = True


def _member_key(member: Loadout) -> Hashable:
    side, skills = member.side, tuple(skill.slug for skill in member.skills)
    return side.hero.slug, side.item and side.item.slug, side.entering, tuple(side.stats.values()), skills


def _cache_key(grid: Grid) -> Hashable:
    teams = tuple(tuple(map(_member_key, team)) for team in (grid.ours, grid.theirs))
    return grid.catalogue.pinned, teams, grid.terrain, grid.turns, grid.both_enter


_LOCK = Lock()
_SOLVED = LRUCache[Hashable, list[list[Verdict]]](200)


@cached(_SOLVED, _cache_key, _LOCK)
def grid_verdicts(grid: Grid) -> list[list[Verdict]]:
    """Return a row of verdicts for each of ours. A full grid that is not cached takes about a second."""
    return solve_grid(*grid)


def cached_verdicts(grid: Grid) -> list[list[Verdict]] | None:
    with _LOCK:
        return _SOLVED.get(_cache_key(grid))


def grid_answer(request: MatchupsRequest, repository: PackRepository) -> JsonDict:
    """Return the fields of a `DuelGridAnswer`. Raises `InvalidInput`."""
    resolver, (ours, theirs), (terrain, turns) = resolve_matchups(request, repository, ONLY_WARNINGS)
    catalogue = resolver.catalogue
    verdicts = grid_verdicts(Grid(catalogue, ours, theirs, terrain, turns))
    entries: list[list[tuple[Path, Carrier | None]]] = [
        [((key, index, *path), entry) for path, entry in carried_entries(member)]
        for key, team in zip(TEAMS, (ours, theirs), strict=True)
        for index, member in enumerate(team)
    ]
    entries.append([(("field", "terrain"), catalogue.terrains.get(terrain or ""))])
    unmodelled = [warning for group in entries for warning in unmodelled_warnings(group, catalogue)]
    return {
        "pack": catalogue.slug,
        "revision": catalogue.revision,
        "cells": [
            [_cell(verdict, (own, foe)) for foe, verdict in zip(theirs, row, strict=True)]
            for own, row in zip(ours, verdicts, strict=True)
        ],
        "leads": _leads(verdicts),
        "warnings": fault_rows([*resolver.warnings, *unmodelled]),
    }


def _leads(verdicts: list[list[Verdict]]) -> JsonDict | None:
    if not (leads := best_leads(verdicts)):
        return None
    ours, theirs = ([{"member": member, "share": share} for member, share in mix] for mix in leads.mixes)
    return leads.bounds._asdict() | {"outcome": leads.bounds.outcome, "ours": ours, "theirs": theirs}


def _cell(verdict: Verdict, sides: tuple[Loadout, Loadout]) -> JsonDict:
    first_choices = [
        [{"skill": None if choice == PASS else side.skills[choice].slug, "share": share} for choice, share in mix]
        for side, mix in zip(sides, verdict.first_choices, strict=True)
    ]
    details = {"outcome": verdict.bounds.outcome, "first_choices": first_choices, "entries_vary": verdict.entries_vary}
    return verdict.bounds._asdict() | details
