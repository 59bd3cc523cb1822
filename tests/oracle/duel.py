"""A duel's exact value, by trying every pair of choices in every state. Only tiny games are within its reach."""

from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import combinations

from tests.oracle.battle import SIDES, Game, Over
from tests.oracle.brute_force import TooBig

MAX_PATHS = 60
MAX_TURNS = 12


class ExhaustiveDuel(Game):
    def __init__(self, pack, request, max_states=150):
        super().__init__(pack, [[side] for side in request["sides"]], request.get("field"))
        self.needs_a_mix = False  # in some state
        self.states_left = max_states
        self.value_of = cache(self._value_of)
        self.starts = self.outcomes(self.save(), None, MAX_PATHS)

    def step(self, pair):
        if pair is not None:
            return super().step(pair)
        with suppress(Over):
            return self.enter_together([side for side in SIDES if self.active[side].is_entering])

    def value(self):
        return self.mean(self.starts)

    def mean(self, states):
        return sum(chance * self.value_of(state) for state, chance in states.items())

    def table(self, state):
        self.load(state)
        rows, columns = self.legal(0), self.legal(1)
        return [[self.mean(self.outcomes(state, (row, column), MAX_PATHS)) for column in columns] for row in rows]

    def _value_of(self, state):
        self.load(state)
        if self.over:
            return Fraction(1, 2) if self.winner is None else Fraction(1 - self.winner)
        self.states_left -= 1
        if self.states_left < 0 or self.turn > MAX_TURNS:
            raise TooBig
        table = self.table(state)
        value = game_value(table)
        self.needs_a_mix |= value != max(map(min, table))
        return value


def game_value(table):
    """The most that the row player can make sure of. Some best mix makes a square part of the table level."""
    best = max(map(min, table))
    for size in range(2, min(len(table), len(table[0])) + 1):
        for rows in combinations(table, size):
            for columns in combinations(range(len(table[0])), size):
                equal = [[row[a] - row[columns[0]] for row in rows] + [0] for a in columns[1:]]
                mix = solved([*equal, [1] * (size + 1)])
                if mix and min(mix) >= 0:
                    by_column = zip(*rows, strict=True)
                    best = max(best, min(sum(map(Fraction.__mul__, mix, column)) for column in by_column))
    return best


def solved(equations):
    """Gauss's method, on rows of coefficients that end with their total. `None` unless there is one solution."""
    rows = [[Fraction(entry) for entry in row] for row in equations]
    for place in range(len(rows)):
        pivot = next((row for row in rows[place:] if row[place]), None)
        if pivot is None:
            return None
        rows.pop(rows.index(pivot, place))
        pivot = [entry / pivot[place] for entry in pivot]
        rows = [[entry - row[place] * own for entry, own in zip(row, pivot, strict=True)] for row in rows]
        rows.insert(place, pivot)
    return [row[-1] for row in rows]
