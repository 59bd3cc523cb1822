"""The search for a duel's value. It keeps proven bounds for every state, and works where they are furthest apart.

Each state is a small matrix game, with a cell for each pair of choices. A cell that is not yet played has the bounds 0
and 1. The search follows the first side's best choices if every open cell were won, and the second side's if every
open cell were lost. Those two meet in the cells that keep the state's bounds apart, so no other needs playing: a
winning choice is proved against every reply, and the winner's other choices are never tried.
"""

from typing import Final

from core.odds import Budget
from rules.engine.damage import first_strike_damage
from rules.engine.duel.matrix import Matrix, solve_matrix
from rules.engine.play import choices, step
from rules.engine.run import Run
from rules.engine.state import State
from rules.engine.terms import PASS

# The margin that keeps an unsure result from reading as 0 or 1, and the gap under which two bounds are one value.
ROUNDING: Final = 1e-12
_SOLVED: Final = 1e-10
_NARROWING: Final = 0.9
_NODE_STEPS: Final = 16  # more than the time that it takes, so that the work limit bounds memory too
_VISIT_STEPS: Final = 2
_MIXED_STEPS: Final = 40
_ORDER_STEPS: Final = 10


class Cell:
    """The states that a pair of choices leads to, with their chances. The bounds are the first side's chance to win."""

    def __init__(self, nodes: "list[Node]", chances: list[float]) -> None:
        self.nodes = nodes
        self.chances = chances
        self.low = 0.0
        self.high = 1.0

    def update(self) -> None:
        low = high = 0.0
        is_won = is_lost = True
        for place, node in enumerate(self.nodes):
            chance = self.chances[place]
            low, high = low + chance * node.low, high + chance * node.high
            is_won, is_lost = is_won and node.low == 1.0, is_lost and node.high == 0.0
        self.low = 1.0 if is_won else min(low, 1.0 - ROUNDING)
        self.high = 0.0 if is_lost else 1.0 if is_won else max(min(high, 1.0), ROUNDING)
        if self.high - self.low <= _SOLVED:
            self.low = self.high = value_between(self.low, self.high)

    def widest(self) -> "Node":
        """The outcome that adds most to the gap between the bounds."""
        best, its_gap = self.nodes[0], -1.0
        for place, node in enumerate(self.nodes):
            if (gap := self.chances[place] * (node.high - node.low)) > its_gap:
                best, its_gap = node, gap
        return best


UNPLAYED: Final = Cell([], [])


class Node:
    def __init__(self, state: State) -> None:
        self.state = state
        self.low = 0.0
        self.high = 1.0
        if state.over:
            self.low = self.high = 0.5 if state.winner is None else 1.0 - state.winner
        self.rows: list[int] = _NO_CHOICES  # the first side's choices, the most promising first
        self.columns: list[int] = _NO_CHOICES
        self.cells: list[Cell] = _NO_CELLS  # row by row
        self.next_cell = 0  # the one to work on

    def cell(self, row: int, column: int) -> Cell:
        """The cell for a choice of each side."""
        return self.cells[self.rows.index(row) * len(self.columns) + self.columns.index(column)]

    def lows(self) -> Matrix:
        width = len(self.columns)
        return [[cell.low for cell in self.cells[row * width : (row + 1) * width]] for row in range(len(self.rows))]

    def highs(self) -> Matrix:
        width = len(self.columns)
        return [[cell.high for cell in self.cells[row * width : (row + 1) * width]] for row in range(len(self.rows))]


_NO_CHOICES: Final[list[int]] = []
_NO_CELLS: Final[list[Cell]] = []


class Search:
    """A duel's states so far. After a `WorkLimit` their bounds are still true, and the search can go on."""

    def __init__(self, budget: Budget) -> None:
        self._run = Run(budget)
        self.nodes: dict[State, Node] = {}
        self._ends: dict[int | None, Node] = {}  # by winner

    def cell_of(self, outcomes: list[State]) -> Cell:
        cell = Cell([self.node_of(state) for state in outcomes], [state.weight / state.scale for state in outcomes])
        cell.update()
        return cell

    def node_of(self, state: State) -> Node:
        node = self._ends.get(state.winner) if state.over else self.nodes.get(state)
        if node is None:
            self._run.budget.spend(_NODE_STEPS)
            node, state.draws = Node(state), None
            if state.over:
                self._ends[state.winner] = node
            else:
                self.nodes[state] = node
        return node

    def narrow(self, cell: Cell, gap: float) -> None:
        """Search until the cell's bounds are no further apart than that."""
        cell.update()
        while cell.high - cell.low > gap:
            self._work_on(cell)

    def play(self, node: Node, place: int) -> Cell:
        """One of a node's cells, which is played if it was not yet."""
        self.list_choices(node)
        if node.cells[place] is UNPLAYED:
            width = len(node.columns)
            pair = node.rows[place // width], node.columns[place % width]
            node.cells[place] = self.cell_of(step(self._run, node.state, pair))
        return node.cells[place]

    def list_choices(self, node: Node) -> None:
        if not node.cells:
            self._run.budget.spend(_ORDER_STEPS)
            node.rows, node.columns = self._ordered_choices(node.state, 0), self._ordered_choices(node.state, 1)
            node.cells = [UNPLAYED] * (len(node.rows) * len(node.columns))

    def _work_on(self, cell: Cell) -> None:
        """Narrow the widest outcome somewhat, and then return, since another line may now matter more."""
        before = cell.high - cell.low
        cell.update()
        if cell.high - cell.low < before:  # another line has led to the same states meanwhile
            return
        node = cell.widest()
        wanted = (node.high - node.low) * _NARROWING
        try:
            while node.high - node.low > wanted:
                self._run.budget.spend(_VISIT_STEPS)
                if node.cells and node.cells[node.next_cell] is not UNPLAYED:
                    self._work_on(node.cells[node.next_cell])
                else:
                    self.play(node, node.next_cell)
                self.update(node)
        finally:
            cell.update()

    def update(self, node: Node) -> None:
        """Work a node's bounds out from its cells, and choose the next cell."""
        sure_low, hoped_high, row = _by_rows(node)
        hoped_low, sure_high, column = _by_columns(node)
        node.next_cell = _next_cell(node, row, column, hoped_low, hoped_high)
        if hoped_low - sure_low > ROUNDING or sure_high - hoped_high > ROUNDING:  # a mix may do better
            sure_low, sure_high = self._mixed_bounds(node)
        node.low, node.high = max(node.low, sure_low), min(node.high, sure_high)
        chosen = node.cells[node.next_cell]
        if node.high - node.low <= _SOLVED or chosen.high == chosen.low:
            node.low = node.high = value_between(node.low, node.high)

    def _mixed_bounds(self, node: Node) -> tuple[float, float]:
        self._run.budget.spend(_MIXED_STEPS)
        if_lost, if_won = solve_matrix(node.lows()), solve_matrix(node.highs())
        width, widest = len(node.columns), -1.0
        for place, cell in enumerate(node.cells):
            if (gap := if_won.rows[place // width] * if_lost.columns[place % width] * (cell.high - cell.low)) > widest:
                node.next_cell, widest = place, gap
        return if_lost.at_least, if_won.at_most

    def _ordered_choices(self, state: State, side: int) -> list[int]:
        legal = choices(self._run, state, side)
        if len(legal) == 1:
            return legal
        scores = [self._priority_score(state, side, choice) for choice in legal]
        ordered: list[int] = []
        for _ in legal:
            best = scores.index(max(scores))
            ordered.append(legal[best])
            scores[best] = -1.0
        return ordered

    def _priority_score(self, state: State, side: int, choice: int) -> float:
        """A score to order choices: an attack that KOs, the earliest first; then the others, by mean damage."""
        if choice == PASS:
            return 0.0
        use, foe_hp = state.matchup.skills[side][choice], state.side(1 - side).hp
        damage = first_strike_damage(self._run, state, use)
        if damage * min(use.strikes) >= foe_hp:
            return 3.0 + use.priority
        return min(1.0, damage * sum(use.strikes) / (len(use.strikes) * foe_hp))


def _by_rows(node: Node) -> tuple[float, float, int]:
    """With a single choice: what the first side is sure of, its optimistic bound, and the row for that."""
    width, sure, hoped, best = len(node.columns), 0.0, -1.0, 0
    for row in range(len(node.rows)):
        low = high = 1.0
        for column in range(width):
            cell = node.cells[row * width + column]
            low, high = min(low, cell.low), min(high, cell.high)
        sure = max(sure, low)
        if high > hoped:
            hoped, best = high, row
    return sure, hoped, best


def _by_columns(node: Node) -> tuple[float, float, int]:
    """For the second side, which wants a low value: its optimistic bound, what it is sure of, and its column."""
    width, hoped, sure, best = len(node.columns), 2.0, 1.0, 0
    for column in range(width):
        low = high = 0.0
        for row in range(len(node.rows)):
            cell = node.cells[row * width + column]
            low, high = max(low, cell.low), max(high, cell.high)
        sure = min(sure, high)
        if low < hoped:
            hoped, best = low, column
    return hoped, sure, best


def _next_cell(node: Node, row: int, column: int, low: float, high: float) -> int:
    """Test one side's optimistic choice against the other's most promising reply that could still refute it.

    Testing both optimistic choices against each other would go down lines where both sides waste their turns.
    """
    width, margin = len(node.columns), (high - low) / 2
    reply = answer = 0
    while reply < column and node.cells[row * width + reply].low > high - margin:
        reply += 1
    while answer < row and node.cells[answer * width + column].high < low + margin:
        answer += 1
    first, second = node.cells[row * width + reply], node.cells[answer * width + column]
    return row * width + reply if first.high - first.low >= second.high - second.low else answer * width + column


def value_between(low: float, high: float) -> float:
    """One value for bounds that differ by rounding alone. It is 0 or 1 only if that is proven."""
    if low == 1.0 or high == 0.0:
        return 1.0 if low == 1.0 else 0.0
    return max(ROUNDING, min((low + high) / 2, 1.0 - ROUNDING))
