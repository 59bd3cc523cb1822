"""One quick pass over a workbook's XML in bounded memory, before openpyxl is trusted with it.

It also finds what openpyxl's streaming reader does not tell: merged cells, and formulas that have no result.
"""

import re
from dataclasses import dataclass, field
from xml.parsers import expat
from zipfile import ZipFile

from openpyxl.utils.cell import column_index_from_string

from core.faults import Fault, InvalidInput
from roster.tables.grid import MAX_CELLS

MAX_UNPACKED = 80 * 1024 * 1024
_MAX_PARTS, _MAX_DEPTH, _MAX_TOKEN, _CHUNK = 1000, 32, 1024 * 1024, 64 * 1024
# openpyxl streams rows and shared strings, and holds everything else whole.
_STREAMED = ("row", "si")
_MAX_ELEMENTS, _MAX_HELD, _MAX_IN_ONE = 1_500_000, 100_000, 40_000
_MAX_ROWS = 200_000  # with those that are only formatted
_CELL = re.compile(r"([A-Z]{1,3})([0-9]{1,7})")

Position = tuple[int, int]  # row and column, from 1


@dataclass
class Part:
    last: Position = (0, 0)  # the greatest row and column that hold something
    without_result: set[Position] = field(default_factory=set)
    merged: list[tuple[Position, Position]] = field(default_factory=list)


def survey(archive: ZipFile) -> dict[str, Part]:
    """By the name of each part. Raises `InvalidInput`, or the error of a damaged file."""
    members = archive.infolist()
    if len(members) > _MAX_PARTS or sum(member.file_size for member in members) > MAX_UNPACKED:
        raise _too_large()
    surveyor, parts = _Surveyor(), {}
    for member in members:
        with archive.open(member) as stream:
            parser, parts[member.filename] = surveyor.start_part()
            try:
                while chunk := stream.read(_CHUNK):
                    surveyor.bytes_in_token += len(chunk)
                    if surveyor.bytes_in_token > _MAX_TOKEN:
                        raise _too_large()
                    parser.Parse(chunk)
            except expat.ExpatError:
                continue  # a picture, say. If openpyxl needs it, it stops at the same place
    return parts


def _too_large(*_details: object) -> InvalidInput:
    return InvalidInput([Fault("workbook_size")])


def _refuse_doctype(*_details: object) -> None:
    raise InvalidInput([Fault("not_a_workbook")])


class _Surveyor:
    def __init__(self) -> None:
        self._elements = self._held = self._cells = self._rows = 0

    def start_part(self) -> tuple[expat.XMLParserType, Part]:
        self.bytes_in_token = self._depth = self._streamed_depth = self._in_one = self._row = self._column = 0
        self._has_formula = self._has_value = False
        self._type, self._open, self._part = "", "", Part()
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = self._text, _refuse_doctype
        return parser, self._part

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._open = name = name.rpartition(":")[2]
        self.bytes_in_token = 0
        self._depth += 1
        self._elements += 1 + len(attributes) // 4
        if self._streamed_depth:
            self._in_one += 1
        elif name in _STREAMED and self._depth <= 3:
            self._streamed_depth, self._in_one = self._depth, 0
        else:
            self._held += 1
        if (
            self._depth > _MAX_DEPTH
            or self._elements > _MAX_ELEMENTS
            or self._held > _MAX_HELD
            or self._in_one > _MAX_IN_ONE
        ):
            raise _too_large()
        if name == "c":
            self._row, self._column = _position(attributes.get("r", "")) or (self._row, self._column + 1)
            self._has_formula, self._has_value, self._type = False, False, attributes.get("t", "")
        elif name == "f":
            self._has_formula = True
        elif name == "row":
            self._rows += 1
            if self._rows > _MAX_ROWS:
                raise _too_large()
            number = attributes.get("r", "")
            self._row, self._column = int(number) if number.isdecimal() else self._row + 1, 0
        elif name == "mergeCell":
            first, _colon, last = attributes.get("ref", "").partition(":")
            if (start := _position(first)) and (end := _position(last)):
                self._part.merged.append((start, end))

    def _text(self, text: str) -> None:
        if self._open in ("v", "t"):
            self._has_value = True

    def _end(self, name: str) -> None:
        if self._depth == self._streamed_depth:
            self._streamed_depth = 0
        self._depth -= 1
        self._open = ""
        if name.rpartition(":")[2] == "c" and (self._has_value or self._has_formula):
            self._cells += 1
            if self._cells > MAX_CELLS:
                raise _too_large()
            row, column = self._part.last
            self._part.last = (max(row, self._row), max(column, self._column))
            if not self._has_value and self._type != "str":  # such a formula's result may be empty text
                self._part.without_result.add((self._row, self._column))


def _position(reference: str) -> Position | None:
    found = _CELL.fullmatch(reference)
    return (int(found[2]), column_index_from_string(found[1])) if found else None
