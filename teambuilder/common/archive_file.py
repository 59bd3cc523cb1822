"""The JSON format of the “Download all” file, which is written and read one team at a time."""

import json
from codecs import BOM_UTF8
from collections.abc import Iterable
from typing import IO, Any, NamedTuple

import ijson
from django.core.files import File

from core.decoding import decode_text
from core.faults import Fault, InvalidInput
from core.json_text import MAX_DEPTH, has_more_values, parse_json

KIND, FORMAT = "escouade-teams", 1
MAX_ROWS = 10_000  # above `MAX_TEAMS`, which two merged owners can exceed
MAX_BYTES = 48 * 1024 * 1024  # room for as many teams as an owner may have, with the longest notes in any alphabet
# Parsed JSON takes many times its size in memory, so a larger file is read one team at a time.
MAX_WHOLE_BYTES, _MAX_VALUES = 2 * 1024 * 1024, 200_000
_MAX_TEAM_BYTES = 512 * 1024  # several times the largest warband
_MAX_KEY_LENGTH = 100


class ArchiveRows(NamedTuple):
    total: int
    values: Iterable[Any]  # each team's JSON


def write_rows(rows: Iterable[dict[str, Any]], file: IO[bytes]) -> None:
    file.write(f'{{"kind": "{KIND}", "format": {FORMAT}, "teams": [\n'.encode())
    for number, row in enumerate(rows):
        file.write(b",\n" * bool(number) + json.dumps(row, ensure_ascii=False).encode())
    file.write(b"\n]}\n")


def read_rows(file: "File[bytes]") -> ArchiveRows:
    """Return the file's teams as JSON values. Raises `InvalidInput` if the whole file is at fault."""
    if file.size > MAX_BYTES:
        raise InvalidInput([Fault("file_size", details={"megabytes": MAX_BYTES >> 20})])
    if file.size <= MAX_WHOLE_BYTES:
        rows = _read_whole(file.read())
        return ArchiveRows(len(rows), rows)
    start = len(BOM_UTF8) * (file.read(len(BOM_UTF8)) == BOM_UTF8)
    file.seek(start)
    total = _count_teams(file)  # a first pass, so that a damaged file adds nothing
    file.seek(start)
    return ArchiveRows(total, ijson.items(file, "teams.item", use_float=True))


def _read_whole(content: bytes) -> list[Any]:
    text = decode_text(content).strip()
    if not text.startswith("{") or has_more_values(text, _MAX_VALUES):
        raise InvalidInput([Fault("not_teams_file" if text else "empty_file")])
    document = parse_json(text)
    _check_header(document)
    return list(document["teams"])


class _BoundedReader:
    """A file wrapper that stops the parser inside an oversized team, which it would otherwise hold in memory."""

    def __init__(self, file: "File[bytes]") -> None:
        self._file, self.bytes_in_team = file, 0

    def read(self, size: int) -> bytes:
        self.bytes_in_team += size
        if self.bytes_in_team > _MAX_TEAM_BYTES:
            raise InvalidInput([Fault("not_teams_file")])
        return bytes(self._file.read(size))


def _count_teams(file: "File[bytes]") -> int:
    """Count the file's teams, and check its header and the size and depth of each team."""
    reader, header = _BoundedReader(file), dict[str, Any]()
    total, depth, field = 0, 0, ""
    try:
        for event, value in ijson.basic_parse(reader, use_float=True):
            depth -= event.startswith("end_")
            if depth > MAX_DEPTH or (event == "map_key" and len(value) > _MAX_KEY_LENGTH):
                raise InvalidInput([Fault("not_teams_file")])
            if depth == 1 and event == "map_key":
                field = value
            elif depth == 1 and not event.startswith("end_"):
                header[field] = [] if event == "start_array" else value
            elif depth == 2 and field == "teams" and not event.startswith("end_"):
                total, reader.bytes_in_team = total + 1, 0
                if total > MAX_ROWS:
                    return total
            depth += event.startswith("start_")
    except (ijson.JSONError, UnicodeDecodeError):
        raise InvalidInput([Fault("damaged_teams_file", details={"teams": total})]) from None
    _check_header(header)
    return total


def _check_header(document: dict[str, Any]) -> None:
    version = document.get("format")
    if document.get("kind") != KIND or type(version) is not int or not isinstance(document.get("teams"), list):
        raise InvalidInput([Fault("not_teams_file")])
    if version != FORMAT:
        raise InvalidInput([Fault("teams_format", details={"given": version})])
