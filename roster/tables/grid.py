"""A table as it comes out of a file, as numbered rows of text, and the limits on its size."""

from collections.abc import Iterable
from typing import NamedTuple

from core.faults import Fault, InvalidInput
from core.schemas import is_invisible
from packs.files import MAX_VALUES

MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 20_000, 200, 500_000
TOO_LARGE = Fault("table_size", details={"rows": MAX_ROWS, "columns": MAX_COLUMNS})

Value = str | Fault  # a fault for a cell that holds a date, or a formula with no result

_MAX_TEXT = 24 * 1024 * 1024  # names stand for slugs, and may be longer
_LONGEST_CELL = 32_767  # as in Excel


class Row(NamedTuple):
    number: int
    cells: dict[int, Value]  # by column number, from 1; blank cells are left out

    def is_separator(self) -> bool:
        """Whether the row holds only dashes or backticks, as under a Markdown table's header or its last row."""
        return all(isinstance(value, str) and not value.strip("-–—:`") for value in self.cells.values())

    def text(self, column: int) -> str:
        """Return a cell's text. Raises `InvalidInput` if the cell holds a date or an error."""
        if isinstance(value := self.cells.get(column, ""), Fault):
            raise InvalidInput([value])
        return value

    def texts(self) -> dict[int, str]:
        return {column: value for column, value in self.cells.items() if isinstance(value, str)}


class Grid(NamedTuple):
    name: str  # of the sheet, or empty for CSV
    rows: list[Row]  # blank rows are left out


class SizeBudget:
    """Refuses a file as soon as the rows read so far hold more than any pack could."""

    _cells = _values = _characters = 0

    def charge(self, row: Row) -> None:
        if max(row.cells) > MAX_COLUMNS:
            raise InvalidInput([TOO_LARGE])
        text = "\n".join(row.texts().values())
        self._cells += len(row.cells)
        self._values += 1 + sum(map(text.count, "\n,;|\t•/"))  # a cell may hold a list
        if self._cells > MAX_CELLS or self._values > MAX_VALUES:
            raise InvalidInput([Fault("pack_values")])

    def charge_text(self, length: int) -> None:
        self._characters += length
        if self._characters > _MAX_TEXT:
            raise InvalidInput([Fault("pack_values")])


def make_row(number: int, values: Iterable[tuple[int, Value]]) -> Row:
    """Make a row from each column's value, stripped, leaving out the blank ones."""
    cleaned = ((column, _clean(value) if isinstance(value, str) else value) for column, value in values)
    return Row(number, {column: value for column, value in cleaned if value})


def _clean(text: str) -> Value:
    if len(text) > _LONGEST_CELL:
        return Fault("too_long", details={"max_length": _LONGEST_CELL})
    text = text.replace("\r\n", "\n").replace("\r", "\n").strip()
    return "" if is_invisible(text) else text
