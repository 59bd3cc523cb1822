"""One table as text: a CSV file, or cells pasted from a spreadsheet."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from core.faults import Fault, InvalidInput
from roster.tables.grid import MAX_COLUMNS, MAX_ROWS, TOO_LARGE, Grid, Row, SizeBudget, Value, make_row

_DELIMITERS = "\t;,|"
_SAMPLE_ROWS, _SAMPLE_SIZE = 40, 100_000
_ERROR = re.compile(r"#(?:N/A|(?:REF|DIV/0|VALUE|VALEUR|NUM|NOMBRE|NULL?|ERROR) ?!|(?:NAME|NOM) ?\?)\Z")
# A spreadsheet would run such a cell as a formula, or take it for an error; after an apostrophe it is text.
_LIKE_A_FORMULA = re.compile(rf"'*(?:[=+\-@]|{_ERROR.pattern})")
_ENDLESS_LINE = re.compile(r"(?:\A|[\r\n])[^\r\n]{1000000}")
_MAX_WIDTH = 16_384  # a sheet's own width: a spreadsheet may save all its empty cells
_FORCED_TEXT = re.compile(r'="([^"]*)"')


def read_delimited(text: str, count_headers: Callable[[Grid], int]) -> Grid:
    """Split the text by the delimiter that gives most known headers, or else splits most rows. Raises `InvalidInput`.

    csv.Sniffer and CleverCSV go by the shape of the rows, so a title or cells that list names lead them to the comma.
    """
    samples = {each: _sample(text, each) for each in _DELIMITERS}
    scores = {each: count_headers(grid) for each, grid in samples.items()}
    if not any(scores.values()):
        scores = {each: sum(max(row.cells) > 1 for row in grid.rows) for each, grid in samples.items()}
    delimiter = max(scores, key=scores.__getitem__)
    if text.count(delimiter) > MAX_ROWS * MAX_COLUMNS or _ENDLESS_LINE.search(text):
        raise InvalidInput([TOO_LARGE])
    rows, budget = [], SizeBudget()
    for row in _rows(text, delimiter):
        budget.charge(row)
        rows.append(row)
        if len(rows) > MAX_ROWS:
            raise InvalidInput([TOO_LARGE])
    return Grid("", rows)


def write_csv(rows: Iterable[Sequence[str | int | float]], delimiter: str) -> bytes:
    """Write UTF-8 with a byte-order mark, which Excel needs, and an apostrophe before anything like a formula."""
    text = io.StringIO()
    guarded = (
        [f"'{cell}" if isinstance(cell, str) and _LIKE_A_FORMULA.match(cell) else cell for cell in row] for row in rows
    )
    csv.writer(text, delimiter=delimiter).writerows(guarded)
    return text.getvalue().encode("utf-8-sig")


def _sample(text: str, delimiter: str) -> Grid:
    rows: list[Row] = []
    with suppress(InvalidInput):
        rows.extend(islice(_rows(text[:_SAMPLE_SIZE], delimiter), _SAMPLE_ROWS))
    return Grid("", [row for row in rows if len(row.cells) <= MAX_COLUMNS])


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    # A sentinel last line reveals a quotation mark that is never closed, which would swallow it.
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
                if (row := make_row(number, enumerate(map(_cell_value, cells), 1))).cells:
                    yield row
    except csv.Error:
        raise InvalidInput([Fault("csv", details={"row": number + 1})]) from None


def _cell_value(cell: str) -> Value:
    """Undo the ways in which text is kept from becoming a formula. An error such as `#REF!` is a fault."""
    if cell[:1] == "#" and _ERROR.match(cell):
        return Fault("cell_error")
    if cell[:1] == "'" and _LIKE_A_FORMULA.match(cell):
        return cell[1:]
    return forced[1] if cell[:1] == "=" and (forced := _FORCED_TEXT.fullmatch(cell)) else cell
