"""What every table shares: a row of headers, a menu over each column, rows to leave out, and values to choose."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Mapping
from itertools import pairwise
from typing import Any

from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from core.faults import InvalidInput
from core.wording.faults import fault_with_suggestions
from packs.cells import SEPARATOR, Cell, Choice, Choices
from packs.names import fold
from roster.menus import LEAVE_OUT, Menu
from roster.tables.grid import Grid, Row
from roster.tables.report import Place, Report

TOTAL = re.compile("totals?|totaux|sum|somme|average|avg|mean|moyennes?|mediane?|min|max", re.IGNORECASE)
_ROW_SPAN = re.compile(r"([0-9]{1,9})(?:[-–]([0-9]{1,9}))?")
_SHORT_NAME = re.compile(r"[\w'’-]+( [\w'’+-]+)?")


def some_of(texts: Iterable[object], most: int = 12) -> str:
    shown = [str(text)[:60] for text in texts]
    return ", ".join(shown[:most]) + "…" * (len(shown) > most)


class Sheet:
    """A grid that holds one kind of table. `headers` are the rows that could be its headers, the likeliest first."""

    def __init__(self, grid: Grid, content: str, headers: list[Row], report: Report) -> None:
        self.grid, self.content, self.report = grid, content, report
        by_number = {str(row.number): row for row in sorted(headers)}
        options = {number: _("Row %(row)s") % {"row": number} for number in by_number} | {"0": _("No headers")}
        self.header_menu = report.ask("header-row", content, "", options, str(headers[0].number))
        self.header = by_number.get(self.header_menu.value, Row(0, {}))
        self.headers = self.header.texts()
        below = (row for row in grid.rows if row.number > self.header.number)
        self.rows = [row for row in below if row.cells != self.header.cells and not row.is_separator()]
        self.column_menus: dict[int, Menu] = {}
        self.doubtful: set[int] = set()  # the rows that look like totals or footnotes
        self.left_out: set[int] = set()

    def at(self, row: Row, number: int) -> Place:
        return Place(self.grid.name, row.number, number, self.headers.get(number, ""))

    def choose_columns(self, options: Mapping[str, str], guesses: Mapping[int, str]) -> dict[int, str]:
        """Return what each column is, but for those left out. One whose guess is empty must be answered."""
        options, headers = {LEAVE_OUT: _("Leave out"), **options}, [fold(text[:100]) for text in self.headers.values()]
        filled, unread = {number for row in self.rows for number in row.cells}, []
        for number in sorted(filled | self.headers.keys()):
            text, letter = self.headers.get(number, ""), f"column {get_column_letter(number)}"
            subject = text if text and headers.count(fold(text[:100])) == 1 else letter
            # A value just past a header may have been pushed there by a stray separator.
            guess = guesses.get(number, "" if not text and number - 1 in self.headers else LEAVE_OUT)
            menu = self.column_menus[number] = self.report.ask("column", self.content, subject, options, guess)
            unheaded = _("This column has no header. Choose what it is, unless a separator is out of place.")
            menu.require(self.at(self.header, number), _("Choose what this column is.") if text else unheaded)
            if menu.value == LEAVE_OUT and number in filled:
                unread.append(text or get_column_letter(number))
        if unread:
            message = _("Columns left out: %(columns)s.") % {"columns": some_of(unread, len(unread))}
            self.report.note(Place(self.grid.name), message, "column")
        return {number: menu.value for number, menu in self.column_menus.items() if menu.value not in ("", LEAVE_OUT)}

    def choose_rows(self, names: Container[str], is_a_name_enough: bool, slug_column: int = 0) -> list[Row]:
        """Return the rows to read. Totals and footnotes are left out by default, unless they are among `names`."""
        has_full_rows = any(len(row.cells) > 1 for row in self.rows)
        for above, row in pairwise([self.header, *self.rows]):
            words = [text[:100] for text in row.texts().values() if any(map(str.isalpha, text))]
            if len(words) != 1 or fold(words[0]) in names or slug_column in row.cells:
                continue
            could_be_entry = is_a_name_enough and row.number == above.number + 1 and _SHORT_NAME.fullmatch(words[0])
            is_footnote = words[0].startswith("*") or (has_full_rows and not could_be_entry)
            if is_footnote if len(row.cells) == 1 else TOTAL.fullmatch(fold(words[0])):
                self.doubtful.add(row.number)
        self.left_out = (self.doubtful - self._row_numbers("keep-rows")) | self._row_numbers("skip-rows")
        width = max(2, len(self.header.cells))  # a narrower row above the headers is a title
        too_high = [row.number for row in self.grid.rows if row.number < self.header.number and len(row.cells) >= width]
        if unread := [*too_high, *sorted(self.left_out)]:
            message = _("Rows left out: %(rows)s.") % {"rows": some_of(unread, 40)}
            self.report.note(Place(self.grid.name), message, "keep-rows")
        return [row for row in self.rows if row.number not in self.left_out]

    def read(self, cell: Cell, text: str, place: Place) -> Any:
        """Read a cell's text. An unknown word for one of a few choices gets a menu. Raises `InvalidInput`."""
        if isinstance(cell, Choices):
            values = (self.read(cell.one, part.strip(), place) for part in SEPARATOR.split(text) if part.strip())
            return [value for value in values if value is not None]
        try:
            return cell.read(text)
        except InvalidInput as error:
            if not isinstance(cell, Choice):
                raise
            options = {str(value): label for value, label in cell.options()}
            menu = self.report.ask("value", " ".join(options), text, options | {LEAVE_OUT: _("Leave out")})
            menu.require(place, fault_with_suggestions(error.faults[0]))
            return next((value for value in cell.labels if str(value) == menu.value), None)

    def _row_numbers(self, topic: str) -> set[int]:
        """Return the rows that an answer such as “3, 10-12” names."""
        numbers, spans = [row.number for row in self.rows], []
        for part in re.findall(r"[^\s,;]+", self.report.ask(topic, self.content, "", {}).value):
            if not (span := _ROW_SPAN.fullmatch(part)) or int(span[1]) > int(span[2] or span[1]):
                self.report.fault(Place(self.grid.name), "row_numbers", given=part)
                return set()
            spans.append((bisect_left(numbers, int(span[1])), bisect_right(numbers, int(span[2] or span[1]))))
        named, reached = set[int](), 0
        for start, end in sorted(spans):  # each row once, however many spans overlap
            named.update(numbers[max(start, reached) : end])
            reached = max(reached, end)
        return named
