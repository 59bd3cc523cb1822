"""A table as it comes out of a file: cells of text, and where each was."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from core.faults import Fault, InvalidInput
from core.schemas import is_invisible
from core.wording.faults import fault_advice
from packs.yaml_text import MAX_FAULTS, MAX_VALUES
from roster.tables.chart_direction import ChartCell

MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 20_000, 200, 500_000
TOO_LARGE = Fault("table_size", details={"rows": MAX_ROWS, "columns": MAX_COLUMNS})

Value = str | Fault  # a fault for a cell that holds a date, or a formula with no result

_MAX_TEXT = 24 * 1024 * 1024  # names stand for slugs, and may be longer
_LONGEST_CELL = 32_767  # as in Excel


class Row(NamedTuple):
    number: int
    cells: dict[int, Value]  # by column, from 1; none is blank
    merges: tuple[tuple[int, int], ...] = ()  # the first and the last column of cells that are merged across

    def is_a_rule(self) -> bool:
        """Dashes only, as under a header."""
        return all(isinstance(value, str) and not value.strip("-–—:") for value in self.cells.values())

    def spread(self, over: Container[int]) -> "Row":
        """With what a merged cell says in each of these columns that it covers."""
        cells = dict(self.cells)
        for first, last in self.merges:
            if first in over and first in self.cells:
                cells |= {column: self.cells[first] for column in range(first, last + 1) if column in over}
        return Row(self.number, cells)

    def texts(self) -> dict[int, str]:
        return {column: value for column, value in self.cells.items() if isinstance(value, str)}


class Grid(NamedTuple):
    name: str  # its sheet's
    rows: list[Row]  # none is blank


class Place(NamedTuple):
    sheet: str = ""
    row: int = 0
    column: int = 0
    header: str = ""

    def __str__(self) -> str:
        parts = [self.sheet] * bool(self.sheet) + [_("row %(row)s") % {"row": self.row}] * bool(self.row)
        if self.column:
            parts.append(_("column %(column)s") % {"column": get_column_letter(self.column)})
        return ", ".join(parts) + f" ({self.header[:60]})" * bool(self.header)


@dataclass(frozen=True)
class Finding:
    """A fault, or a note on something that was read in a way that should be known."""

    where: str
    message: str
    line: int = 0  # in YAML or JSON
    unknown_kind: str = ""  # of the entry that it names, if the pack has no such one

    @classmethod
    def of(cls, where: object, fault: Fault, line: int = 0) -> "Finding":
        kind = fault.details.get("kind", "") if fault.code == "unknown" else ""
        return cls(str(where), fault_advice(fault), line, str(kind))


class TooManyFaults(Exception):
    """Reading on would cost time and memory, and tell nobody anything."""


class Log:
    def __init__(self) -> None:
        self.faults: list[tuple[Place, Fault]] = []
        self.notes: list[Finding] = []
        self.possible_kinds: list[str] = []  # if a lone table's headers fit several
        self.chart_question: ChartCell | None = None  # if a chart does not say which way round it is

    def fault(self, place: Place, code: str, **details: object) -> None:
        self.add(place, Fault(code, details=details))

    def add(self, place: Place, fault: Fault) -> None:
        self.faults.append((place, fault))
        if len(self.faults) >= MAX_FAULTS:
            raise TooManyFaults

    def note(self, place: Place, message: str) -> None:
        if len(self.notes) < MAX_ROWS:
            self.notes.append(Finding(str(place), message))


def check_amount(grids: Iterable[Grid]) -> None:
    """Raises `InvalidInput` for more than a pack could hold, before any of it is made into values."""
    cells = values = size = 0
    for grid in grids:
        for row in grid.rows:
            text = "\n".join(row.texts().values())
            cells, size = cells + len(row.cells), size + len(text)
            values += 1 + sum(map(text.count, "\n,;|\t•/"))
            if cells > MAX_CELLS or values > MAX_VALUES or size > _MAX_TEXT:
                raise InvalidInput([Fault("pack_values")])


def row_of(number: int, values: Iterable[Value]) -> Row:
    tidy = (_tidy(value) if isinstance(value, str) else value for value in values)
    return Row(number, {column: value for column, value in enumerate(tidy, 1) if value})


def _tidy(text: str) -> Value:
    if len(text) > _LONGEST_CELL:
        return Fault("too_long", details={"max_length": _LONGEST_CELL})
    text = text.replace("\r\n", "\n").replace("\r", "\n").strip()
    return "" if is_invisible(text) else text
