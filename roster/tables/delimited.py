"""One table as text: a CSV file, or cells pasted from a spreadsheet."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from core.faults import Fault, InvalidInput
from roster.tables.grid import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, TOO_LARGE, Grid, Row, Value, check_amount, row_of

_DELIMITERS = "\t;,|"
_SAMPLE_ROWS, _SAMPLE_SIZE = 40, 100_000
_STATED = re.compile(r'"?sep=(.)"?[ \t;,]*(?=\r|\n)', re.IGNORECASE)
_ERROR = re.compile(r"#(?:N/A|(?:REF|DIV/0|VALUE|VALEUR|NUM|NOMBRE|NULL?|ERROR) ?!|(?:NAME|NOM) ?\?)\Z")
# A spreadsheet would run such a cell as a formula, or take it for an error; after an apostrophe it is text.
_LIKE_A_FORMULA = re.compile(rf"'*(?:[=+\-@]|{_ERROR.pattern})")
# Around a table that was copied from a chat.
_FENCE = re.compile(r"\A\s*```\w*(?=[\r\n])")
_ENDLESS_LINE = re.compile(r"(?:\A|[\r\n])[^\r\n]{1000000}")
_MAX_LINES, _MAX_WIDTH = 1_100_000, 16_384  # a sheet's own size: a spreadsheet may save all its empty cells
_FORCED_TEXT = re.compile(r'="([^"]*)"')


def read_delimited(text: str, score: Callable[[Grid], int]) -> Grid:
    """With the delimiter that makes the best table by `score`. Raises `InvalidInput`."""
    if fence := _FENCE.match(text):
        text = text[fence.end() :].rstrip().removesuffix("```")
    if max(text.count("\n"), text.count("\r")) > _MAX_LINES:
        raise InvalidInput([TOO_LARGE])
    if stated := _STATED.match(text):
        delimiter, text = stated[1] if stated[1] in _DELIMITERS else ",", text[stated.end() :]
    else:
        delimiter = max(_DELIMITERS, key=lambda delimiter: score(_sample(text, delimiter)))
    if text.count(delimiter) > MAX_ROWS * MAX_COLUMNS or _ENDLESS_LINE.search(text):
        raise InvalidInput([TOO_LARGE])
    rows, cells = [], 0
    for row in _rows(text, delimiter):
        rows.append(row)
        cells += len(row.cells)
        if len(rows) > MAX_ROWS or cells > MAX_CELLS or max(row.cells) > MAX_COLUMNS:
            raise InvalidInput([TOO_LARGE])
    check_amount([grid := Grid("", rows)])
    return grid


def write_csv(rows: Iterable[Sequence[str | int | float]], delimiter: str) -> bytes:
    """With the mark by which Excel knows UTF-8."""
    text = io.StringIO()
    guarded = (
        [f"'{cell}" if isinstance(cell, str) and _LIKE_A_FORMULA.match(cell) else cell for cell in row] for row in rows
    )
    csv.writer(text, delimiter=delimiter).writerows(guarded)
    return text.getvalue().encode("utf-8-sig")


def _sample(text: str, delimiter: str) -> Grid:
    rows: list[Row] = []
    with suppress(InvalidInput):
        for row in islice(_rows(text[:_SAMPLE_SIZE], delimiter), _SAMPLE_ROWS):
            rows.append(row)
    return Grid("", [row for row in rows if len(row.cells) <= MAX_COLUMNS])


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    # A last line that must come out whole: a quotation mark that is never closed would swallow it.
    end = "\ue000"
    reader = csv.reader(io.StringIO(f"{text}\n{end}", newline=""), delimiter=delimiter, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if len(cells) > _MAX_WIDTH:
                raise InvalidInput([TOO_LARGE])
            if any(cells) and cells != [end]:
                if cells[-1].endswith(f"\n{end}"):
                    raise InvalidInput([Fault("csv", details={"row": number})])
                if (row := row_of(number, map(_unguarded, cells))).cells:
                    yield row
    except csv.Error:
        raise InvalidInput([Fault("csv", details={"row": number + 1})]) from None


def _unguarded(cell: str) -> Value:
    if cell[:1] == "#" and _ERROR.match(cell):
        return Fault("cell_error")
    if cell[:1] == "'" and _LIKE_A_FORMULA.match(cell):
        return cell[1:]
    return forced[1] if cell[:1] == "=" and (forced := _FORCED_TEXT.fullmatch(cell)) else cell
