"""Which hero each team should send first. The duels between two teams are solved as one game of guessing."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from rules.engine.duel.matrix import Matrix, solve_matrix
from rules.engine.duel.solve import SETTLED, Bounds, Mix, Verdict

_DIGITS = 9  # past these, a share or a chance is only the solver's rounding


class Leads(NamedTuple):
    """Each team's best leads, judged on the opening duel alone. Neither side knows the other's."""

    bounds: Bounds  # the first team's chance to win that duel
    mixes: tuple[Mix, Mix]  # each team's members by index. Proven best unless the outcome is `open`

    def drawn(self, side: int, seed: int) -> int:
        """Return the computer's lead: a draw from its mix, which the other side's choice cannot affect."""
        members, shares = zip(*self.mixes[side], strict=True)
        return int(Random(f"lead {seed} {side}").choices(members, shares)[0])


def best_leads(verdicts: Sequence[Sequence[Verdict]]) -> Leads | None:
    """Return `None` if a team is empty."""
    if not verdicts or not verdicts[0]:
        return None
    # Among equal leads the solver takes the first, so put first those that do best against the whole other team.
    rows = sorted(range(len(verdicts)), key=lambda row: -sum(cell.bounds.estimate for cell in verdicts[row]))
    columns = sorted(range(len(verdicts[0])), key=lambda column: sum(row[column].bounds.estimate for row in verdicts))

    def table(figure: str) -> Matrix:
        return [[getattr(verdicts[row][column].bounds, figure) for column in columns] for row in rows]

    worst, best, guess = (solve_matrix(table(figure)) for figure in ("low", "high", "estimate"))
    low, high, estimate = (round(value, _DIGITS) for value in (worst.at_least, best.at_most, guess.at_least))
    own, foes = (worst.rows, best.columns) if high - low <= SETTLED else (guess.rows, guess.columns)
    return Leads(Bounds(low, high, min(max(estimate, low), high)), (_mix(rows, own), _mix(columns, foes)))


def _mix(members: list[int], shares: list[float]) -> Mix:
    rounded = [(member, round(share, _DIGITS)) for member, share in zip(members, shares, strict=True)]
    return tuple(sorted((each for each in rounded if each[1]), key=lambda each: -each[1]))
