"""Duels between random builds of `starter`: 6×6 grids, single duels in full, and the estimates of open ones."""

import time
from collections.abc import Callable
from random import Random
from statistics import mean, median
from typing import NamedTuple

from bench.targets import target_note
from bench.varied_teams import varied_lineup
from escouade.cli import tune_garbage_collector
from packs.repository import PackRepository
from rules.catalogue import DEFAULT_PACK, Catalogue
from rules.engine.duel.solve import DUEL_STEPS, SETTLED, Bounds, Duel, entering, solve_duel, solve_grid
from rules.engine.scenario import Loadout
from rules.engine.terms import MAX_SKILLS

GRIDS, DUELS, ESTIMATES = 20, 100, 20
LONG_SEARCH_STEPS = 10 * DUEL_STEPS
SETTLED_TARGET, SECONDS_TARGET = 0.9, 2


class Cell(NamedTuple):
    sides: tuple[Loadout, Loadout]
    bounds: Bounds


def run() -> None:
    catalogue, random = PackRepository().require(Catalogue, DEFAULT_PACK), Random(0)
    tune_garbage_collector()  # as a server does

    def usual_team() -> list[Loadout]:
        return [member.loadout for member in varied_lineup(catalogue, random).members]

    def team_with_any_skills() -> list[Loadout]:
        return [_with_any_skills(catalogue, member, random) for member in usual_team()]

    cells = _grids(catalogue, "two best attacks, two random skills", usual_team)
    cells += _grids(catalogue, "four random skills", team_with_any_skills)
    _whole_duels(catalogue, random.sample(cells, DUELS))
    left_open = [cell for cell in cells if cell.bounds.outcome == "open"]
    _estimates(catalogue, random.sample(left_open, min(ESTIMATES, len(left_open))))


def _with_any_skills(catalogue: Catalogue, member: Loadout, random: Random) -> Loadout:
    learned = catalogue.heroes[member.side.hero.slug or ""].skills
    return member._replace(skills=[catalogue.skills[slug] for slug in random.sample(learned, MAX_SKILLS)])


def _grids(catalogue: Catalogue, name: str, draw_team: Callable[[], list[Loadout]]) -> list[Cell]:
    cells, seconds = [], []
    for _ in range(GRIDS):
        ours, theirs = draw_team(), draw_team()
        start = time.process_time()
        grid = solve_grid(catalogue, ours, theirs)
        seconds.append(time.process_time() - start)
        for own, row in zip(ours, grid, strict=True):
            for foe, verdict in zip(theirs, row, strict=True):
                cells.append(Cell((entering(own), entering(foe)), verdict.bounds))
    settled = mean(cell.bounds.outcome != "open" for cell in cells)
    is_met = settled >= SETTLED_TARGET and max(seconds) <= SECONDS_TARGET
    note = target_note(is_met, f"{SETTLED_TARGET:.0%} in {SECONDS_TARGET} s")
    print(f"{name}: {settled:.1%} of {len(cells)} cells settled; a grid {_spread(seconds)} {note}")
    return cells


def _whole_duels(catalogue: Catalogue, cells: list[Cell]) -> None:
    seconds, settled = [], 0
    for cell in cells:
        start = time.process_time()
        duel = Duel(catalogue, cell.sides)
        duel.search(DUEL_STEPS)
        duel.table()
        bounds = duel.verdict().bounds
        duel.line(0 if bounds.estimate >= 0.5 else 1)
        del duel  # freeing its states is part of the cost
        seconds.append(time.process_time() - start)
        settled += bounds.outcome != "open"
    note = target_note(max(seconds) <= SECONDS_TARGET, f"{SECONDS_TARGET} s")
    print(f"a duel with its table and line: {settled} of {len(cells)} settled; {_spread(seconds)} {note}")


def _estimates(catalogue: Catalogue, cells: list[Cell]) -> None:
    """Only a cell that the long search settles gives a proven error. The others compare two estimates."""
    pairs = [(cell.bounds, solve_duel(catalogue, cell.sides, LONG_SEARCH_STEPS).bounds) for cell in cells]
    print(f"{len(cells)} open cells, against a search of {LONG_SEARCH_STEPS:,} steps:")
    for name, is_settled in (("settled by it", True), ("still open", False)):
        group = [
            (short.estimate, long.estimate) for short, long in pairs if (long.high - long.low <= SETTLED) == is_settled
        ]
        if errors := [100 * abs(short - long) for short, long in group]:
            agree = sum((short > 0.5) == (long > 0.5) for short, long in group)
            spread = f"{median(errors):.1f} points median, {mean(errors):.1f} mean, {max(errors):.1f} at worst"
            print(f"  {len(group)} {name}: off by {spread}; the same favourite in {agree}")


def _spread(seconds: list[float]) -> str:
    return f"{1000 * median(seconds):,.0f} ms median, {1000 * max(seconds):,.0f} at worst"
