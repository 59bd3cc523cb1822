"""A chart of chances, as SVG attributes."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from core.wording.numbers import chance_percent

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


def odds_columns(chances: Sequence[tuple[int, Fraction]], top: Fraction = Fraction(1)) -> list[Column]:
    """A column for each (count, chance). Any chance above 0 is visible, and only `top` reaches the top."""
    step, every = 100 / len(chances), -(-len(chances) // _MAX_LABELS)
    thickness, columns = min(0.7 * step, 14), []
    # Columns too close for their figures still need a scale, if it does not end at 1.
    peak = next((count for count, chance in chances if chance == top != 1), None)
    for index, (count, chance) in enumerate(chances):
        scaled = max(2 * bool(chance), round(chance / top * _PLOT_HEIGHT))
        height = _PLOT_HEIGHT if chance == top else min(_PLOT_HEIGHT - 2, scaled)
        labelled, figure = (len(chances) - 1 - index) % every == 0, chance_percent(chance)
        columns.append(
            Column(
                x=f"{step * (index + 0.5) - thickness / 2:.2f}%",
                middle=f"{step * (index + 0.5):.2f}%",
                width=f"{thickness:.2f}%",
                y=_PLOT_TOP + _PLOT_HEIGHT - height,
                height=height,
                label=str(count) if labelled else "",
                figure=figure if len(chances) <= _MAX_LABELS or count == peak else "",
                title=f"{count} → {figure}",
            )
        )
    return columns
