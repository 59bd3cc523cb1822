"""A duel's answers: who wins, what to use first, the table of first choices, and a line of play."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Final, Literal, NamedTuple

from core.odds import REQUEST_STEPS, Budget, WorkLimit
from rules.engine.battle.battle import Opening
from rules.engine.battle.dice import SeededDice
from rules.engine.duel.estimate import Estimator
from rules.engine.duel.matrix import solve_matrix
from rules.engine.duel.search import UNPLAYED, Cell, Node, Search
from rules.engine.fight import Fight
from rules.engine.play import Pair, begin, step
from rules.engine.pruning import PossibleEffects
from rules.engine.run import Run
from rules.engine.scenario import Loadout, Ruleset, starting_turns
from rules.engine.state import State
from rules.engine.terms import SIDES

Mix = tuple[tuple[int, float], ...]  # choices, each with the share of the time to take it; the likeliest first
Outcome = Literal["win", "loss", "odds", "open"]

SETTLED: Final = 0.02  # bounds this near are as good as a value to a player
DUEL_STEPS: Final = REQUEST_STEPS * 2 // 3
GRID_STEPS: Final = 5_000_000
_FIRST_TRY_STEPS: Final = 40_000  # enough for three duels in four
_TABLE_STEPS: Final = 600_000
_LINE_STEPS: Final = 300_000
_LINE_SEEDS: Final = 12


class Bounds(NamedTuple):
    """The first side's chance to win, a draw counting half. `low` and `high` are proven; `estimate` lies between."""

    low: float
    high: float
    estimate: float

    @property
    def outcome(self) -> Outcome:
        """`win` and `loss` are sure. `odds` is a chance known to within `SETTLED`, and `open` is only an estimate."""
        if self.low == 1 or self.high == 0:
            return "win" if self.low == 1 else "loss"
        return "odds" if self.high - self.low <= SETTLED else "open"


UNKNOWN: Final = Bounds(0.0, 1.0, 0.5)


class Verdict(NamedTuple):
    bounds: Bounds
    # By side. Empty for a side that loses whatever it does, and if the duel ends, or the search stops, on entry.
    first_choices: tuple[Mix, Mix] = ((), ())
    # Whether chance decides how the entries go. A side's first choice is then for the likeliest way that it may win.
    entries_vary: bool = False


class FirstChoices(NamedTuple):
    """The value of each pair of first choices, if both sides then play their best."""

    rows: list[int]
    columns: list[int]
    cells: list[list[Bounds]]


class Line(NamedTuple):
    """One way that the duel goes, as a battle with this seed and `Duel.opening`. The work limit may cut it short."""

    seed: int
    choices: list[Pair]


class Duel:
    """A duel being solved, alike on any machine. No method raises `WorkLimit`: the bounds just stay apart."""

    def __init__(self, ruleset: Ruleset, sides: Sequence[Loadout], terrain: str | None = None, turns: int = 0) -> None:
        """A `terrain` lasts `turns`, or else its usual number."""
        turns = starting_turns(ruleset, terrain, turns)
        self.opening = Opening(terrain, turns, tuple(side for side in SIDES if sides[side].side.entering))
        self._fight = Fight(ruleset, [[sides[0]], [sides[1]]], is_battle=True)
        self._budget = Budget(0)
        self._search = Search(self._budget)
        self._start: State | None = None
        self._entries: Cell | None = None

    def search(self, steps: int, gap: float = 0.0) -> int:
        """Go on until the bounds are that near, or so many more steps are spent. Return the steps spent."""
        self._budget.left = steps
        with suppress(WorkLimit):
            self._entries = self._entries or self._enter()
            self._search.narrow(self._entries, gap)
        return steps - self._budget.left

    @property
    def gap(self) -> float:
        return self._entries.high - self._entries.low if self._entries else 1.0

    def bounds(self) -> Bounds:
        return _bounds(self._entries or UNPLAYED, Estimator())

    def verdict(self) -> Verdict:
        if (entries := self._entries) is None:
            return Verdict(UNKNOWN)
        estimator, starts = Estimator(), [node for node in self._first_turns() if node.cells]
        own = next((_best_mixes(node, estimator)[0] for node in starts if node.high > 0), ())
        foes = next((_best_mixes(node, estimator)[1] for node in starts if node.low < 1), ())
        return Verdict(_bounds(entries, estimator), (own, foes), len(entries.nodes) > 1)

    def table(self, steps: int = _TABLE_STEPS) -> FirstChoices | None:
        """The first turn's table after the likeliest entries, in the skills' order. `None` if no turn is played."""
        if (node := next(iter(self._first_turns()), None)) is None:
            return None
        self._budget.left = steps
        try:
            self._search.list_choices(node)
        except WorkLimit:
            return None
        waiting = list(range(len(node.cells)))
        for _round in range(2):  # the easy cells leave their share to the hard ones
            for done, place in enumerate(waiting):
                share = self._budget.left = steps // (len(waiting) - done)
                with suppress(WorkLimit):
                    self._search.narrow(self._search.play(node, place), 0.0)
                steps -= share - self._budget.left
            waiting = [place for place in waiting if node.cells[place].low < node.cells[place].high]
        self._budget.left = _FIRST_TRY_STEPS
        self._search.update(node)
        self.search(0)
        estimator, rows, columns = Estimator(), sorted(node.rows), sorted(node.columns)
        return FirstChoices(
            rows, columns, [[_bounds(node.cell(row, column), estimator) for column in columns] for row in rows]
        )

    def line(self, favourite: int | None) -> Line | None:
        """Each side takes its likeliest best choice. The seed is the first with which the `favourite` side wins."""
        if self._start is None:
            return None
        budget, first = Budget(_LINE_STEPS), None
        for seed in range(_LINE_SEEDS):
            line, winner = self._play_out(self._start, seed, budget)
            if favourite is None or winner == favourite:
                return line
            first = first or line
        return first

    def _enter(self) -> Cell:
        terrain, turns, entering = self.opening
        if self._start is None:
            late = entering if len(entering) > 1 else ()
            PossibleEffects(self._fight, terrain, late, self._budget).prune(reads_speed=True)
            self._start = self._fight.start(self._budget, terrain, turns or 0)
        return self._search.cell_of(begin(Run(self._budget), self._start, entering))

    def _first_turns(self) -> list[Node]:
        """The states after the entries where both heroes stand, the likeliest first."""
        outcomes = zip(self._entries.nodes, self._entries.chances, strict=True) if self._entries else ()
        return [node for node, _chance in sorted(outcomes, key=lambda each: -each[1]) if not node.state.over]

    def _play_out(self, start: State, seed: int, budget: Budget) -> tuple[Line, int | None]:
        dice, played = SeededDice(seed), list[Pair]()
        run, state = Run(budget, dice), start
        with suppress(WorkLimit):
            state = begin(run, start, self.opening.entering)[0]
            while not state.over:
                pair = self._likeliest_choices(state, budget)
                dice.start(len(played) + 1)
                state = step(run, state, pair)[0]
                played.append(pair)
        return Line(seed, played), state.winner

    def _likeliest_choices(self, state: State, budget: Budget) -> Pair:
        self._budget.left = _FIRST_TRY_STEPS
        cell = self._search.cell_of([state])
        self._search.list_choices(node := cell.nodes[0])
        share = self._budget.left = budget.left // 16
        with suppress(WorkLimit):
            self._search.narrow(cell, SETTLED)
        estimator = Estimator()
        first, second = _best_mixes(node, estimator)
        budget.spend(share - self._budget.left + estimator.steps)
        return first[0][0], second[0][0]


def solve_duel(ruleset: Ruleset, sides: Sequence[Loadout], steps: int) -> Verdict:
    """Search to a value if that is quick, and else until the duel is settled or the steps are spent."""
    duel = Duel(ruleset, sides)
    duel.search(steps - duel.search(min(steps, _FIRST_TRY_STEPS)), SETTLED)
    return duel.verdict()


def solve_grid(
    ruleset: Ruleset,
    ours: Sequence[Loadout],
    theirs: Sequence[Loadout],
    terrain: str | None = None,
    turns: int = 0,
    both_enter: bool = True,
) -> list[list[Verdict]]:
    """Solve each of ours against each of theirs. The duels that a short try leaves unsettled share the other steps."""
    verdicts: dict[tuple[int, int], Verdict] = {}
    waiting: list[tuple[tuple[int, int], Duel]] = []
    steps = GRID_STEPS
    for row, own in enumerate(ours):
        for column, foe in enumerate(theirs):
            duel = Duel(ruleset, (entering(own), entering(foe)) if both_enter else (own, foe), terrain, turns)
            steps -= duel.search(_FIRST_TRY_STEPS)
            waiting.append(((row, column), duel))
    waiting.sort(key=lambda each: -each[1].gap)  # those nearest to an end go first, and leave steps to the others
    while waiting:
        place, duel = waiting.pop()
        steps -= duel.search(min(DUEL_STEPS, steps // (len(waiting) + 1)), SETTLED)
        verdicts[place] = duel.verdict()
    return [[verdicts[row, column] for column in range(len(theirs))] for row in range(len(ours))]


def entering(loadout: Loadout) -> Loadout:
    return loadout._replace(side=loadout.side._replace(entering=True))


def _bounds(cell: Cell, estimator: Estimator) -> Bounds:
    return UNKNOWN if cell is UNPLAYED else Bounds(cell.low, cell.high, estimator.of_cell(cell))


def _best_mixes(node: Node, estimator: Estimator) -> tuple[Mix, Mix]:
    """Each side's best mix. In a settled state it is proven to get its side's bound; elsewhere it is a guess."""
    if node.high - node.low <= SETTLED:
        rows, columns = solve_matrix(node.lows()).rows, solve_matrix(node.highs()).columns
    else:
        guess = solve_matrix(estimator.table(node))
        rows, columns = guess.rows, guess.columns
    return _mix(node.rows, rows), _mix(node.columns, columns)


def _mix(choices: list[int], shares: list[float]) -> Mix:
    rounded = [(choice, round(share, 12)) for choice, share in zip(choices, shares, strict=True) if share > 1e-9]
    return tuple(sorted(rounded, key=lambda each: -each[1]))
