"""Geometry for inline SVG. The CSP forbids inline styles, so sizes are attributes, as text that is never localised."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from core.wording.numbers import chance_percent

_MAX_LABELS = 8
_PLOT_TOP, _PLOT_HEIGHT = 20, 110


class HpBar(NamedTuple):
    """The widths of an HP bar's three layers: before an attack, after its least damage, and after its most."""

    before: str
    after_least: str
    after_most: str
    shield: str = ""  # a strip over them, if there is a shield before the attack


def bar_width(part: int, whole: int) -> str:
    """Return `part` as a percentage of `whole`, clamped to the bar."""
    return f"{100 * max(0, min(part, whole)) / whole:.1f}%"


def hp_bar(hp: int, max_hp: int, low: int, high: int, shield: int = 0) -> HpBar:
    before, after_least, after_most = (bar_width(hp - max(0, damage - shield), max_hp) for damage in (0, low, high))
    return HpBar(before, after_least, after_most, bar_width(shield, max_hp) if shield else "")


class Column(NamedTuple):
    """One column of a chart of chances."""

    x: str
    middle: str
    width: str
    y: int
    height: int
    label: str  # empty where labels would overlap
    figure: str
    title: str


def odds_columns(chances: Sequence[tuple[int, Fraction]]) -> list[Column]:
    """Lay out a column for each (count, chance). Any chance above 0 is visible, and only a sure one has full height."""
    step, every = 100 / len(chances), -(-len(chances) // _MAX_LABELS)
    thickness, columns = min(0.7 * step, 14), []
    for index, (count, chance) in enumerate(chances):
        scaled = max(2 * bool(chance), round(chance * _PLOT_HEIGHT))
        height = _PLOT_HEIGHT if chance == 1 else min(_PLOT_HEIGHT - 2, scaled)
        labelled, figure = (len(chances) - 1 - index) % every == 0, chance_percent(chance)
        columns.append(
            Column(
                x=f"{step * (index + 0.5) - thickness / 2:.2f}%",
                middle=f"{step * (index + 0.5):.2f}%",
                width=f"{thickness:.2f}%",
                y=_PLOT_TOP + _PLOT_HEIGHT - height,
                height=height,
                label=str(count) if labelled else "",
                figure=figure if len(chances) <= _MAX_LABELS else "",
                title=f"{count} → {figure}",
            )
        )
    return columns
