"""A hint in battle: a side's choices, ranked by chance to win. It reads neither the foe's choice nor the seed."""

from contextlib import suppress
from math import exp
from typing import Final, NamedTuple

from core.odds import Budget, WorkLimit
from rules.engine.battle.computer import Assessment, Computer
from rules.engine.duel.search import Search
from rules.engine.duel.solve import SETTLED, Bounds
from rules.engine.state import State
from rules.engine.terms import PASS, SIDES

_Range = tuple[float, float]

_SEARCH_STEPS: Final = 600_000
_DUEL_STEPS: Final = 1_200_000
# Turns a lead in heroes into a chance. It was fitted to battles between computer players; `bench/advice.py` checks it.
_STEEPNESS: Final = 1.5
_NEVER_SURE: Final = 0.01


class RankedChoice(NamedTuple):
    """`chance.low` holds whatever the foe replies, and `chance.high` even if its reply is its worst.

    The estimate is against its likely replies. Until a battle's last duel, the bounds are 0 and 1.
    """

    choice: int
    chance: Bounds


class Hint(NamedTuple):
    choices: list[RankedChoice]  # the best first
    replies: list[tuple[int, float]]  # the foe's choices with how likely each is, the likeliest first; none if it waits


def hint(state: State, side: int) -> Hint:
    """Rank the choices of a side that the state awaits. May raise `WorkLimit`."""
    views = Computer(_SEARCH_STEPS).assess(state)
    own, replies = views[side], views[1 - side].choices
    proven = _last_duel(state, side, own.choices, replies)
    ranked = [
        _ranked(own, row, [proven.get((choice, reply), (0.0, 1.0)) for reply in replies])
        for row, choice in enumerate(own.choices)
    ]
    ranked.sort(key=lambda each: (-each.chance.estimate, -each.chance.low))
    likely = sorted(zip(replies, own.foe_mix, strict=True), key=lambda each: -each[1])
    return Hint(ranked, [] if replies == [PASS] else likely)


def _chance_of(lead: float) -> float:
    return min(max(1 / (1 + exp(-_STEEPNESS * lead)), _NEVER_SURE), 1 - _NEVER_SURE)


def _ranked(view: Assessment, row: int, bounds: list[_Range]) -> RankedChoice:
    chances = [min(max(_chance_of(lead), low), high) for lead, (low, high) in zip(view.table[row], bounds, strict=True)]
    low, high = min(low for low, _high in bounds), max(high for _low, high in bounds)
    estimate = sum(chance * share for chance, share in zip(chances, view.foe_mix, strict=True))
    return RankedChoice(view.choices[row], Bounds(low, high, min(max(estimate, low), high)))


def _last_duel(state: State, side: int, own: list[int], replies: list[int]) -> dict[tuple[int, int], _Range]:
    """Once neither side has a hero in reserve: the proven bounds of that side's chance, by its choice and the reply."""
    if state.awaits_replacement or any(state.side(each).reserves() for each in SIDES):
        return {}
    budget, found = Budget(_DUEL_STEPS), {}
    search = Search(budget)
    with suppress(WorkLimit):
        search.list_choices(node := search.node_of(state.copy()))
        for place in range(len(node.cells)):
            budget.left = _DUEL_STEPS // len(node.cells)
            with suppress(WorkLimit):
                search.narrow(search.play(node, place), SETTLED / 2)
        for choice in own:
            for reply in replies:
                cell = node.cell(reply, choice) if side else node.cell(choice, reply)
                found[choice, reply] = (1 - cell.high, 1 - cell.low) if side else (cell.low, cell.high)
    return found
