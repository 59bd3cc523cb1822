"""The chart of KO odds, as SVG attributes."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.wording.numbers import chance_percent

_MAX_LABELS = 8
_PLOT_TOP, _PLOT_HEIGHT = 20, 110


class Column(NamedTuple):
    x: str
    middle: str
    width: str
    y: int
    height: int
    label: str  # empty where labels would overlap
    figure: str
    title: str


def odds_columns(chances: Sequence[tuple[int, Fraction]]) -> list[Column]:
    """A column for each (count, chance). Any chance above 0 is visible, and only 1 reaches the top."""
    step, every = 100 / len(chances), -(-len(chances) // _MAX_LABELS)
    thickness, columns = min(0.7 * step, 14), []
    for index, (count, chance) in enumerate(chances):
        height = (
            _PLOT_HEIGHT if chance == 1 else min(_PLOT_HEIGHT - 2, max(2 * bool(chance), round(chance * _PLOT_HEIGHT)))
        )
        labelled, figure = (len(chances) - 1 - index) % every == 0, chance_percent(chance)
        columns.append(
            Column(
                x=f"{step * (index + 0.5) - thickness / 2:.2f}%",
                middle=f"{step * (index + 0.5):.2f}%",
                width=f"{thickness:.2f}%",
                y=_PLOT_TOP + _PLOT_HEIGHT - height,
                height=height,
                label=str(count) if labelled else "",
                figure=figure if labelled and len(chances) <= _MAX_LABELS else "",
                title=f"{count} → {figure}",
            )
        )
    return columns
