"""Reading a workbook into grids of text, and writing one.

`load_workbook` holds a whole file in memory, and its read-only mode hides merged cells and formulas that have no
result. So the sheets are streamed here, and each row goes to openpyxl's own parser. python-calamine will not do: it
reads errors and formulas with no result as empty cells, and drops percent formats.
"""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from io import BytesIO
from itertools import compress
from types import SimpleNamespace
from typing import IO, Any, NamedTuple
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import iterparse
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils import get_column_letter
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.xml.constants import REL_NS, SHARED_STRINGS, SHEET_MAIN_NS

from core.faults import Fault, InvalidInput
from core.json_text import MAX_DEPTH
from roster.tables.grid import MAX_ROWS, TOO_LARGE, Grid, Row, SizeBudget, Value, make_row

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
SUFFIXES = (".xlsx", ".xlsm", ".xltx", ".xltm")

_UNPACKS_TOO_LARGE = Fault("workbook_size")
_MAX_UNPACKED, _MAX_PARTS, _MAX_SHEETS, _MAX_MERGED_AREA = 80 * 1024 * 1024, 1000, 50, 2_000_000
_MAX_ELEMENTS, _MAX_ELEMENTS_HELD, _MAX_BYTES_HELD = 1_500_000, 100_000, 4 * 1024 * 1024
# How the format writes a character that XML cannot hold.
_ESCAPE, _LIKE_AN_ESCAPE = re.compile("_x(00[01][0-9A-F]|005F)_", re.IGNORECASE), re.compile("_(?=x[0-9A-Fa-f]{4}_)")
# A Strict Open XML workbook holds the same cells under other namespaces, which openpyxl does not know.
_STRICT = b"http://purl.oclc.org/ooxml/"
_USUAL_NAMESPACES = {b"spreadsheetml/main": SHEET_MAIN_NS, b"officeDocument/relationships": REL_NS}
_QUOTED = re.compile(r'"[^"]*"|\\.')
_HEADER_FONT = Font(name="Calibri", size=11, bold=True, color="FFFFFF")
_HEADER_FILL = PatternFill("solid", fgColor="4B3FD6")
_WRAPPED, _CENTRED = Alignment(wrap_text=True), Alignment(horizontal="center")
_AS_TEXT = "@"
_MAX_COLUMN_WIDTH, _LINE_HEIGHT, _MAX_ROW_LINES = 60, 15, 20

# openpyxl warns of each feature that it does not keep, which does not matter to a reader.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


class Worksheet(NamedTuple):
    """One sheet to write."""

    name: str
    rows: Sequence[Sequence[str | int | float]]  # the first is the header
    text_headers: tuple[str, ...] = ()  # of the columns formatted as text, so that typing makes no formula or date


class _Archive(ZipFile):
    """A workbook's zip file, which refuses to unpack or to hold in memory more than a pack needs."""

    _unpacked = _elements = _bytes_held = 0

    def read(self, name: Any, pwd: bytes | None = None) -> bytes:
        """Return a small part whole. openpyxl calls this for the manifest, the list of sheets and the styles."""
        with self.open(name) as part:
            xml = part.read(_MAX_BYTES_HELD + 1)
        if len(xml) > _MAX_BYTES_HELD or xml.count(b"<") > _MAX_ELEMENTS_HELD:
            raise InvalidInput([_UNPACKS_TOO_LARGE])
        for strict, namespace in _USUAL_NAMESPACES.items():
            xml = xml.replace(_STRICT + strict, namespace.encode())
        return xml

    def stream(self, name: str, *tags: str) -> Iterator[Any]:
        """Yield each element of a large part that has one of these tags, and then forget it."""
        self._unpacked += self.getinfo(name).file_size
        if self._unpacked > _MAX_UNPACKED:
            raise InvalidInput([_UNPACKS_TOO_LARGE])
        parents: list[Element] = []
        held = 0
        with self.open(name) as part:
            for event, element in iterparse(SimpleNamespace(read=partial(self._chunk, part)), ("start", "end")):
                if event == "start":
                    element.tag = f"{{{SHEET_MAIN_NS}}}{_tag(element)}"  # in case it is Strict
                    parents.append(element)
                    held, self._elements = held + 1, self._elements + 1 + len(element.attrib) // 4
                    if held > _MAX_ELEMENTS_HELD or self._elements > _MAX_ELEMENTS or len(parents) > MAX_DEPTH:
                        raise InvalidInput([_UNPACKS_TOO_LARGE])
                elif _tag(parents.pop()) in tags:
                    yield element
                    for parent in parents:
                        parent.clear()
                    held = self._bytes_held = 0

    def _chunk(self, part: IO[bytes], size: int) -> bytes:
        self._bytes_held += size
        if self._bytes_held > _MAX_BYTES_HELD:
            raise InvalidInput([_UNPACKS_TOO_LARGE])
        return part.read(size)


def read_xlsx(content: bytes) -> list[Grid]:
    """Raises `InvalidInput`."""
    try:
        archive = _Archive(BytesIO(content))
        if len(archive.infolist()) > _MAX_PARTS:
            raise InvalidInput([_UNPACKS_TOO_LARGE])
        reader: Any = ExcelReader(BytesIO(content), keep_links=False)
        reader.archive = archive
        reader.read_manifest()
        reader.read_workbook()
        apply_stylesheet(archive, reader.wb)
        # openpyxl's own reading of shared strings undoes one escape, after which the others cannot be recognised.
        table = reader.package.find(SHARED_STRINGS)
        texts: Iterator[Any] = map(Text.from_tree, archive.stream(table.PartName[1:], "si") if table else ())
        strings, budget = [text.content for text in texts], SizeBudget()
        sheets = [(sheet.name, link.target) for sheet, link in reader.parser.find_sheets() if "worksheet" in link.Type]
        if len(sheets) > _MAX_SHEETS:
            raise InvalidInput([TOO_LARGE])
        return [Grid(name, _read_sheet(archive, path, reader.wb, strings, budget)) for name, path in sheets]
    except InvalidInput:
        raise
    except Exception:  # zipfile, the XML parser and openpyxl raise errors of a dozen sorts on a damaged file
        raise InvalidInput([Fault("not_a_workbook")]) from None


def _read_sheet(archive: _Archive, path: str, book: Any, strings: list[str], budget: SizeBudget) -> list[Row]:
    parser: Any = WorkSheetParser(path, strings, data_only=True, date_formats=book._date_formats)
    sheet: Any = SimpleNamespace(parent=book)  # all that a cell needs to find its number format
    rows: dict[int, Row] = {}
    merged: list[CellRange] = []
    for element in archive.stream(path, "row", "mergeCell"):
        if _tag(element) == "mergeCell":
            merged.append(CellRange(element.attrib["ref"]))
            if len(merged) > _MAX_ELEMENTS_HELD:
                raise InvalidInput([_UNPACKS_TOO_LARGE])
            continue
        number, cells = parser.parse_row(element)
        parser.row_dimensions.clear()
        budget.charge_text(sum(len(str(cell["value"] or "")) for cell in cells))  # a shared string may fill them all
        values = (
            (cell["column"], _value(ReadOnlyCell(sheet, **cell), xml)) for cell, xml in zip(cells, element, strict=True)
        )
        if (row := make_row(number, values)).cells:
            if number in rows:
                raise InvalidInput([Fault("not_a_workbook")])
            if number > MAX_ROWS:
                raise InvalidInput([TOO_LARGE])
            budget.charge(row)
            rows[number] = row
    return _apply_merges(rows, merged, budget)


def _apply_merges(rows: dict[int, Row], merged: list[CellRange], budget: SizeBudget) -> list[Row]:
    """Copy a merged cell into each cell that it covers, unless it is a title, alone on its row."""
    last_row, last_column = max(rows, default=0), max((max(row.cells) for row in rows.values()), default=0)
    area = 0
    for cells in merged:
        left, right = cells.min_col, min(cells.max_col, last_column)
        if cells.min_row not in rows or (value := rows[cells.min_row].cells.get(left)) is None:
            continue
        numbers = range(cells.min_row, min(cells.max_row, last_row) + 1)
        if (area := area + len(numbers) * (right - left + 1)) > _MAX_MERGED_AREA:
            raise InvalidInput([TOO_LARGE])
        copies = dict.fromkeys(range(left, right + 1) if len(rows[cells.min_row].cells) > 1 else (left,), value)
        for number in filter(rows.__contains__, numbers):
            budget.charge(Row(number, copies))
            budget.charge_text(len(str(value)) * len(copies))
            rows[number].cells.update(copies | rows[number].cells)
    return [Row(number, dict(sorted(rows[number].cells.items()))) for number in sorted(rows)]


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _value(cell: Any, xml: Element) -> Value:
    value = cell.value
    if value is None:  # a formula of type "str" has a result, which is empty text
        return Fault("cell_error") if xml.find(FORMULA_TAG) is not None and xml.get("t") != "str" else ""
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


def write_xlsx(sheets: Iterable[Worksheet]) -> bytes:
    book, content = Workbook(write_only=True), BytesIO()
    for name, rows, text_headers in sheets:
        sheet = book.create_sheet(name)
        sheet.freeze_panes = "B2" if len(rows[0]) > 1 else None
        columns, max_width = list(zip(*rows[:200], strict=True)), _MAX_COLUMN_WIDTH * (1 + (len(rows[0]) == 1))
        is_numeric = [
            {type(value) for value in values[1:] if value != ""} in ({int}, {float}, {int, float}) for values in columns
        ]
        is_text = [header in text_headers for header in rows[0]]
        for column, values in enumerate(columns, 1):
            widest = max(len(line) for value in values for line in str(value).split("\n"))
            dimension = sheet.column_dimensions[get_column_letter(column)]
            dimension.width = min(widest + 3, max_width)
            if is_text[column - 1]:
                dimension.number_format = _AS_TEXT
        for number, row in enumerate(rows, 1):
            # Not every spreadsheet fits a row to its wrapped text on opening.
            lines = max(sum(1 + len(line) // max_width for line in str(value).split("\n")) for value in row)
            if lines > 1:
                sheet.row_dimensions[number].height = _LINE_HEIGHT * min(lines, _MAX_ROW_LINES)
            cells = [_output_cell(sheet, value, is_header=number == 1) for value in row]
            for cell in compress(cells, is_numeric) if number == 1 else ():
                cell.alignment = _CENTRED
            for cell in filter(None, compress(cells, is_text)):
                cell.number_format = _AS_TEXT
            sheet.append(cells)
    book.save(content)
    return content.getvalue()


def _output_cell(sheet: Any, value: str | int | float, is_header: bool) -> Any:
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
    elif "\n" in value or len(value) > _MAX_COLUMN_WIDTH:
        cell.alignment = _WRAPPED
    return cell
