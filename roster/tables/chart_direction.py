"""Whether the rows of a type chart are the attackers or the defenders. People write both, so neither is assumed."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from django.utils.translation import gettext as _

from core.wording.numbers import times
from packs.names import fold

ChartRows = Literal["attackers", "defenders"]

_DOWN, _ACROSS = "↓⬇▼", "→➡▶>"
_ARROW = re.compile(f"([{_DOWN}{_ACROSS}])")
_ROLES: dict[ChartRows, re.Pattern[str]] = {
    "attackers": re.compile(r"\b(?:att|atk|atq|attack|attaque|offen[sc]e)\b|\b(?:attack(?:er|ing)|attaquant)"),
    "defenders": re.compile(r"\b(?:def|defen[sc]e)\b|\b(?:defend(?:er|ing)|defenseur)"),
}
# “Attack” or “Defense” alone may be the chart's title. These words can only head a column of names.
_HEADING = re.compile(r"(?:types? )?(?:attackers?|attacking|attaquants?|defenders?|defending|defenseurs?)(?: types?)?")


class ChartCell(NamedTuple):
    """A cell that means one thing if the rows attack, and another if they defend."""

    row: str
    column: str
    multiplier: float

    def sentence(self, rows: ChartRows) -> str:
        attacker, defender = (self.row, self.column) if rows == "attackers" else (self.column, self.row)
        words = {"attacker": attacker, "times": times(int(self.multiplier * 100)), "defender": defender}
        return _("%(attacker)s deals %(times)s to %(defender)s") % words


def stated_rows(corner: str) -> ChartRows | None:
    """What the corner says beyond doubt: “Attacker”, or “Defender ↓ / Attacker →”, but not “Attacker → Defender”."""
    parts = _ARROW.split(corner[:200].strip())
    labels, arrows = parts[::2], parts[1::2]
    if not arrows:
        return roles_in(corner)[0] if _HEADING.fullmatch(fold(labels[0])) else None
    # Each arrow follows its label, or else each comes before it.
    spare, labels = (labels[-1], labels[:-1]) if roles_in(labels[0]) else (labels[0], labels[1:])
    down = [role for label, arrow in zip(labels, arrows, strict=True) if arrow in _DOWN for role in roles_in(label)]
    across = [role for label, arrow in zip(labels, arrows, strict=True) if arrow in _ACROSS for role in roles_in(label)]
    return down[0] if len(down) == 1 and down[0] not in across and not roles_in(spare) else None


def roles_in(text: str) -> list[ChartRows]:
    return [role for role, pattern in _ROLES.items() if pattern.search(fold(text[:200]))]


def telling_pair(cells: Mapping[tuple[str, str], float]) -> tuple[str, str] | None:
    """The row and the column of the cell that best shows the direction. `None` if both readings give the same chart."""
    telling = [(row, column) for (row, column), value in cells.items() if cells.get((column, row)) != value]
    return max(telling, key=lambda pair: (cells[pair] != 1, cells[pair]), default=None)
