"""Solving a duel within the work limit. The solution holds no words, so one serves every language."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from calculator.calculate import too_complex
from calculator.carriers import Carriers, field_carriers, side_carriers
from core.faults import Fault
from core.odds import Budget, WorkLimit
from rules.catalogue import Catalogue
from rules.engine.battle.battle import Battle, Opening
from rules.engine.duel.solve import DUEL_STEPS, Bounds, Duel, FirstChoices, Line, Verdict
from rules.engine.play import Pair
from rules.engine.scenario import Loadout
from rules.engine.unmodelled import unmodelled_warnings

_REPLAY_STEPS = 300_000


class DuelSetup(NamedTuple):
    """A duel whose names are resolved, with the warnings found on the way."""

    catalogue: Catalogue
    sides: tuple[Loadout, Loadout]
    terrain: str | None = None
    terrain_turns: int = 0
    warnings: Sequence[Fault] = ()


class PlayedLine(NamedTuple):
    seed: int
    opening: Opening
    turns: list[tuple[Pair, tuple[int, int]]]  # the choices, and both sides' HP after them
    over: bool
    winner: int | None


class Solution(NamedTuple):
    verdict: Verdict
    table: FirstChoices | None
    line: PlayedLine | None


def solve(setup: DuelSetup) -> Solution:
    duel = Duel(setup.catalogue, setup.sides, setup.terrain, setup.terrain_turns)
    duel.search(DUEL_STEPS)
    table = duel.table()  # before the verdict, whose bounds it may narrow
    verdict = duel.verdict()
    line = duel.line(favourite(verdict.bounds))
    return Solution(verdict, table, line and _replay(setup, duel.opening, line))


def favourite(bounds: Bounds) -> int | None:
    """Return the side that is likelier to win, or `None` if the duel looks even."""
    return None if abs(bounds.estimate - 0.5) < 1e-9 else int(bounds.estimate < 0.5)


def duel_warnings(setup: DuelSetup, bounds: Bounds) -> list[Fault]:
    warnings = [*setup.warnings, *unmodelled_warnings(_carriers(setup), setup.catalogue)]
    for index, loadout in enumerate(setup.sides):
        if not loadout.skills:
            warnings.append(Fault("no_skill", ("sides", index, "skills"), {"hero": loadout.side.hero}))
    return [*warnings, too_complex("duel")] if bounds.low < bounds.high else warnings


def _replay(setup: DuelSetup, opening: Opening, line: Line) -> PlayedLine | None:
    """Play the line as a battle, as its link will."""
    try:
        battle = Battle(setup.catalogue, [[s] for s in setup.sides], line.seed, Budget(_REPLAY_STEPS), None, opening)
    except WorkLimit:
        return None
    turns, state = [], battle.state
    with suppress(WorkLimit):
        for pair in line.choices:
            battle.play(pair)
            state = battle.state
            turns.append((pair, state.hp))
    return PlayedLine(line.seed, opening, turns, state.over, state.winner)


def _carriers(setup: DuelSetup) -> Carriers:
    for index, (side, skills, _uses) in enumerate(setup.sides):
        yield from side_carriers(setup.catalogue, side, ("sides", index), side.entering)
        yield from ((("sides", index, "skills", place), skill) for place, skill in enumerate(skills))
    yield from field_carriers(setup.catalogue, setup.terrain)
