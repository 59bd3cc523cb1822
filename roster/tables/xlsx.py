"""Workbooks, as grids of text and back."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Sequence
from io import BytesIO
from itertools import compress
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.xml.constants import REL_NS, SHARED_STRINGS, SHEET_MAIN_NS
from openpyxl.xml.functions import iterparse

from core.faults import Fault, InvalidInput
from roster.tables.grid import MAX_COLUMNS, MAX_ROWS, TOO_LARGE, Grid, Row, Value, check_amount, row_of
from roster.tables.survey import Part, survey

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_MAX_SHEETS, _MAX_AREA, _MAX_TEXT = 50, 2_000_000, 30 * 1024 * 1024
# How the format writes a character that XML cannot hold.
_ESCAPE, _LIKE_AN_ESCAPE = re.compile("_x(00[01][0-9A-F]|005F)_", re.IGNORECASE), re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_STRICT = b"http://purl.oclc.org/ooxml/"
_USUAL_NAMESPACES = {b"spreadsheetml/main": SHEET_MAIN_NS, b"officeDocument/relationships": REL_NS}
_QUOTED = re.compile(r'"[^"]*"|\\.')
_HEADER_FONT, _HEADER_FILL = (
    Font(name="Calibri", size=11, bold=True, color="FFFFFF"),
    PatternFill("solid", fgColor="4B3FD6"),
)
_WRAPPED, _CENTRED = Alignment(wrap_text=True), Alignment(horizontal="center")
_AS_TEXT = "@"
_WIDEST, _LINE_HEIGHT, _MOST_LINES = 60, 15, 20

# It warns of each feature that it does not keep, such as drop-down lists, which is no concern of a reader.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


class Sheet(NamedTuple):
    name: str
    rows: Sequence[Sequence[str | int | float]]  # the first is the header
    text_headers: tuple[str, ...] = ()  # of the columns where what is typed must not become a formula or a date


class _Reader(ExcelReader):
    def read_strings(self) -> None:
        """As they are written. openpyxl undoes one escape of the format, after which the others cannot be told."""
        self.shared_strings: list[Any] = []
        if part := self.package.find(SHARED_STRINGS):  # type: ignore[no-untyped-call]
            with self.archive.open(part.PartName[1:]) as stream:
                for _event, node in iterparse(stream):
                    if node.tag == f"{{{SHEET_MAIN_NS}}}si":
                        text: Any = Text.from_tree(node)
                        self.shared_strings.append(text.content)
                        node.clear()


def read_xlsx(content: bytes) -> list[Grid]:
    """Raises `InvalidInput`."""
    try:
        parts = survey(archive := ZipFile(BytesIO(content)))
        if "content.xml" in parts:
            raise InvalidInput([Fault("other_spreadsheet")])
        if "_rels/.rels" in parts and _STRICT in archive.read("_rels/.rels"):
            content = _from_strict(archive)
        reader: Any = _Reader(BytesIO(content), read_only=True, data_only=True, keep_links=False)
        reader.read()
        sheets = [(sheet, parts[sheet._worksheet_path]) for sheet in reader.wb.worksheets]
        if len(sheets) > _MAX_SHEETS or sum(part.last[0] * part.last[1] for _, part in sheets) > _MAX_AREA:
            raise InvalidInput([TOO_LARGE])
        grids: list[Grid] = []
        for sheet, part in sheets:
            grids.append(Grid(sheet.title, _rows(sheet, part)))
            check_amount(grids)
    except InvalidInput:
        raise
    except Exception:  # zipfile, the XML parser and openpyxl raise errors of a dozen sorts on a damaged file
        raise InvalidInput([Fault("not_a_workbook")]) from None
    return grids


def write_xlsx(sheets: Iterable[Sheet]) -> bytes:
    book, content = Workbook(write_only=True), BytesIO()
    for name, rows, text_headers in sheets:
        sheet = book.create_sheet(name)
        sheet.freeze_panes = "B2" if len(rows[0]) > 1 else None
        columns, most = list(zip(*rows[:200], strict=True)), _WIDEST * (1 + (len(rows[0]) == 1))
        of_figures = [
            {type(value) for value in values[1:] if value != ""} in ({int}, {float}, {int, float}) for values in columns
        ]
        of_text = [header in text_headers for header in rows[0]]
        for column, values in enumerate(columns, 1):
            widest = max(len(line) for value in values for line in str(value).split("\n"))
            dimension = sheet.column_dimensions[get_column_letter(column)]
            dimension.width = min(widest + 3, most)
            if of_text[column - 1]:
                dimension.number_format = _AS_TEXT
        for number, row in enumerate(rows, 1):
            # Not every spreadsheet fits a row to its wrapped text on opening.
            lines = max(sum(1 + len(line) // most for line in str(value).split("\n")) for value in row)
            if lines > 1:
                sheet.row_dimensions[number].height = _LINE_HEIGHT * min(lines, _MOST_LINES)
            cells = [_cell(sheet, value, is_header=number == 1) for value in row]
            for cell in compress(cells, of_figures) if number == 1 else ():
                cell.alignment = _CENTRED
            for cell in filter(None, compress(cells, of_text)):
                cell.number_format = _AS_TEXT
            sheet.append(cells)
    book.save(content)
    return content.getvalue()


def _from_strict(archive: ZipFile) -> bytes:
    """A Strict Open XML workbook holds the same cells under other namespaces, which openpyxl does not know."""
    with ZipFile(content := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as usual:
        for name in set(archive.namelist()):
            part = archive.read(name)
            for strict, namespace in _USUAL_NAMESPACES.items():
                part = part.replace(_STRICT + strict, namespace.encode())
            usual.writestr(name, part)
    return content.getvalue()


def _rows(sheet: Any, part: Part) -> list[Row]:
    last_row, last_column = part.last
    if last_row > MAX_ROWS or last_column > MAX_COLUMNS:
        raise InvalidInput([TOO_LARGE])
    rows, size = [], 0
    for number, cells in enumerate(sheet.iter_rows(max_row=last_row, max_col=last_column) if last_row else (), 1):
        # One long shared string can stand in any number of cells.
        size += sum(len(cell.value) for cell in cells if isinstance(cell.value, str))
        if size > _MAX_TEXT:
            raise InvalidInput([Fault("workbook_size")])
        rows.append(row_of(number, map(_value, cells)))
    for number, column in part.without_result:
        rows[number - 1].cells[column] = Fault("cell_error")
    # Cells merged down a column say one thing of each row, such as the type of several heroes.
    merges: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    area = 0
    for (top, left), (bottom, right) in part.merged:
        spanned, right = rows[top - 1 : bottom] if top else [], max(left, min(right, last_column))
        if (area := area + len(spanned) * (right - left + 1)) > _MAX_AREA:
            raise InvalidInput([TOO_LARGE])
        for row in spanned if spanned and left in spanned[0].cells else ():
            if row.cells:
                row.cells.setdefault(left, spanned[0].cells[left])
                merges[row.number] += [(left, right)] * (right > left)
    return [Row(row.number, dict(sorted(row.cells.items())), tuple(merges[row.number])) for row in rows if row.cells]


def _value(cell: Any) -> Value:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        return Fault("cell_error")
    if isinstance(value, str):
        return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), value)
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, int | float):
        return Fault("cell_date")
    # To the digits that a spreadsheet shows: 0.55 as a percent is 55.00000000000001.
    return f"{value * 100:.12g}%" if "%" in _QUOTED.sub("", cell.number_format or "") else f"{value:.12g}"


def _cell(sheet: Any, value: str | int | float, is_header: bool) -> Any:
    if value == "" and not is_header:
        return None
    if not isinstance(value, str):
        figure = WriteOnlyCell(sheet, value)
        figure.alignment = _CENTRED
        return figure
    cell = WriteOnlyCell(sheet, _LIKE_AN_ESCAPE.sub("_x005F_", value))
    cell.data_type = "s"  # never a formula or an error, whatever it starts with
    if value.startswith(("=", "+", "-", "@")):
        cell.quotePrefix = True  # nor once it is edited
    if is_header:
        cell.font, cell.fill = _HEADER_FONT, _HEADER_FILL
    elif "\n" in value or len(value) > _WIDEST:
        cell.alignment = _WRAPPED
    return cell
