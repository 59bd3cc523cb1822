"""A guess at a duel that the search left open. It always lies within the proven bounds."""

from math import exp
from typing import Final

from core.odds import Budget, WorkLimit
from rules.engine import moments
from rules.engine.damage import first_strike_damage, stat_in_play
from rules.engine.duel.matrix import Matrix, solve_matrix
from rules.engine.duel.search import UNPLAYED, Cell, Node
from rules.engine.run import Run
from rules.engine.state import State
from rules.engine.terms import STATUS_LOSS_PERCENT

_DEPTH: Final = 6  # in turns; looking further changes little
_STEEPNESS: Final = 6.0  # a hero that lasts twice as long as its foe is given about 85%
_LONGEST: Final = 50  # in turns
_GUESS_STEPS: Final = 20
_UNLIMITED: Final = 1 << 60


class Estimator:
    """Judges the states at the edge of a search, and carries that back to the first. It plays no turn."""

    def __init__(self) -> None:
        self._run = Run(Budget(_UNLIMITED))
        self._known: dict[Node, float] = {}

    @property
    def steps(self) -> int:
        """The work done so far. It is never cut short, as the search's own limit bounds it."""
        return _UNLIMITED - self._run.budget.left

    def of_cell(self, cell: Cell, depth: int = 0) -> float:
        total = 0.0
        for place, node in enumerate(cell.nodes):
            total += cell.chances[place] * self._of_node(node, depth)
        return max(cell.low, min(total, cell.high))

    def table(self, node: Node, depth: int = 0) -> Matrix:
        """A cell that was not played is taken to leave things as they stand."""
        width, now = len(node.columns), self._guess(node.state)
        values = [now if cell is UNPLAYED else self.of_cell(cell, depth + 1) for cell in node.cells]
        return [values[row * width : (row + 1) * width] for row in range(len(node.rows))]

    def _of_node(self, node: Node, depth: int) -> float:
        if node.low == node.high:
            return node.low
        value = self._known.get(node)
        if value is None:
            if node.cells and depth < _DEPTH:
                guess = solve_matrix(self.table(node, depth)).at_least
            else:
                guess = node.low + self._guess(node.state) * (node.high - node.low)
            value = self._known[node] = max(node.low, min(guess, node.high))
        return value

    def _guess(self, state: State) -> float:
        """The first side's chance, from the turns that each hero would last against the other's strongest attack."""
        self._run.budget.spend(_GUESS_STEPS)
        try:
            lasts = [self._turns_left(state, 0), self._turns_left(state, 1)]
            lead = stat_in_play(self._run, state, 0, "speed") - stat_in_play(self._run, state, 1, "speed")
        except WorkLimit:  # a stat or a damage is too long to work out
            return 0.5
        ahead = lasts[0] - lasts[1] + (0.5 if lead > 0 else -0.5 if lead else 0.0)
        return 1 / (1 + exp(-_STEEPNESS * ahead / (lasts[0] + lasts[1] + 1)))

    def _turns_left(self, state: State, side: int) -> float:
        hero, foe = state.side(side), state.side(1 - side)
        loss = 0.0
        for use in state.matchup.skills[1 - side]:
            if foe.uses_left(use.index):
                loss = max(loss, first_strike_damage(self._run, state, use) * sum(use.strikes) / len(use.strikes))
        if hero.status != "none":
            loss += hero.max_hp * STATUS_LOSS_PERCENT[hero.status] / 100
        for effect in hero.effects.at(moments.TURN_END):
            if effect.target == side and effect.changes in ("hp_gain", "hp_loss") and effect.fits_state(state):
                loss += hero.max_hp * effect.percent / (100 if effect.changes == "hp_loss" else -100)
        return (hero.hp + hero.shield) / max(loss, hero.max_hp / _LONGEST)
