"""Solving a small zero-sum game, given as a table of what the row player gets."""

from typing import Final

Matrix = list[list[float]]

_EPSILON: Final = 1e-12


class MatrixSolution:
    """A best mix for each player, and what each mix guarantees: equal, but for rounding."""

    def __init__(self, rows: list[float], columns: list[float], at_least: float, at_most: float) -> None:
        self.rows = rows
        self.columns = columns
        self.at_least = at_least
        self.at_most = at_most


def solve_matrix(matrix: Matrix) -> MatrixSolution:
    """Entries run from 0 to 1. Where single choices are best, each player takes its first such choice.

    >>> solve_matrix([[1, 0], [0, 1]]).rows
    [0.5, 0.5]
    """
    worst = [min(row) for row in matrix]
    best = [max([row[column] for row in matrix]) for column in range(len(matrix[0]))]
    at_least, at_most = max(worst), min(best)
    if at_least == at_most:
        return MatrixSolution(
            _only(worst.index(at_least), len(worst)), _only(best.index(at_most), len(best)), at_least, at_most
        )
    rows, columns = _simplex(matrix)
    # The guarantees are worked out from the mixes, so they hold whatever the simplex has lost to rounding.
    by_column = [mean_under(rows, [row[column] for row in matrix]) for column in range(len(best))]
    return MatrixSolution(rows, columns, min(by_column), max([mean_under(columns, row) for row in matrix]))


def _only(choice: int, count: int) -> list[float]:
    return [1.0 if place == choice else 0.0 for place in range(count)]


def mean_under(mix: list[float], values: list[float]) -> float:
    """The mean of the values, each weighted by its share in the mix."""
    total = 0.0
    for place, share in enumerate(mix):
        total += share * values[place]
    return total


def _simplex(matrix: Matrix) -> tuple[list[float], list[float]]:
    """Maximise the sum of y, where (matrix + 1) y ≤ 1. Scaled, y is the columns' mix, and the dual is the rows'."""
    height, width = len(matrix), len(matrix[0])
    tableau = [[entry + 1.0 for entry in row] + _only(place, height) + [1.0] for place, row in enumerate(matrix)]
    costs = [-1.0] * width + [0.0] * (height + 1)
    basis = list(range(width, width + height))
    for _ in range(10 * (width + height)):  # far more than it needs: rounding must not make it loop
        entering = next((place for place in range(width + height) if costs[place] < -_EPSILON), -1)
        leaving = _leaving_row(tableau, entering) if entering >= 0 else -1
        if leaving < 0:
            break
        divisor = tableau[leaving][entering]
        pivot = [entry / divisor for entry in tableau[leaving]]
        tableau = [
            pivot if place == leaving else _eliminated(row, pivot, entering) for place, row in enumerate(tableau)
        ]
        costs, basis[leaving] = _eliminated(costs, pivot, entering), entering
    columns = [tableau[basis.index(place)][-1] if place in basis else 0.0 for place in range(width)]
    return _normalised(costs[width:-1]), _normalised(columns)


def _leaving_row(tableau: Matrix, entering: int) -> int:
    best, its_ratio = -1, 0.0
    for place, row in enumerate(tableau):
        if row[entering] > _EPSILON and (best < 0 or row[-1] / row[entering] < its_ratio):
            best, its_ratio = place, row[-1] / row[entering]
    return best


def _eliminated(row: list[float], pivot: list[float], column: int) -> list[float]:
    factor = row[column]
    return [entry - factor * pivot[place] for place, entry in enumerate(row)]


def _normalised(weights: list[float]) -> list[float]:
    kept = [weight if weight > _EPSILON else 0.0 for weight in weights]
    total = sum(kept)
    return [weight / total for weight in kept] if total else _only(0, len(kept))
