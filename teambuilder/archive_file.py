"""The file that “Download all” gives, written and read one team at a time. docs/teams.md fixes its form."""

import json
from codecs import BOM_UTF8
from collections.abc import Iterable
from typing import IO, Any, NamedTuple

import ijson
from django.core.files import File

from rules.faults import Fault, Refusal
from rules.json_text import has_more_values, parse_json
from rules.packs.files import decode_text

KIND, FORMAT = "escouade-teams", 1
MAX_ROWS = 10_000  # merging owners can take one past its limit of teams
MAX_BYTES = 48 * 1024 * 1024  # room for as many teams as an owner may have, with the longest notes in any alphabet
# Parsed JSON takes many times its size in memory, so a larger file is read one team at a time.
MAX_WHOLE_BYTES, _MAX_VALUES = 2 * 1024 * 1024, 200_000
_MAX_EVENTS_IN_A_TEAM = 20_000  # several times those of the largest warband
_MAX_PATH = 200  # characters, such as "teams.item.members.item.goals"


class Rows(NamedTuple):
    total: int
    values: Iterable[Any]  # each team's JSON


def write_rows(rows: Iterable[dict[str, Any]], file: IO[bytes]) -> None:
    file.write(f'{{"kind": "{KIND}", "format": {FORMAT}, "teams": [\n'.encode())
    for number, row in enumerate(rows):
        file.write(b",\n" * bool(number) + json.dumps(row, ensure_ascii=False).encode())
    file.write(b"\n]}\n")


def read_rows(file: "File[bytes]") -> Rows:
    """Raises a `Refusal` if the whole file is at fault."""
    if file.size > MAX_BYTES:
        raise Refusal([Fault("file_size", details={"megabytes": MAX_BYTES >> 20})])
    if file.size <= MAX_WHOLE_BYTES:
        rows = _read_whole(file.read())
        return Rows(len(rows), rows)
    start = len(BOM_UTF8) * (file.read(len(BOM_UTF8)) == BOM_UTF8)
    file.seek(start)
    total = _count_teams(file)  # a first pass, so that a damaged file adds nothing
    file.seek(start)
    return Rows(total, ijson.items(file, "teams.item", use_float=True))


def _read_whole(content: bytes) -> list[Any]:
    text = decode_text(content).strip()
    if not text.startswith("{") or has_more_values(text, _MAX_VALUES):
        raise Refusal([Fault("not_teams_file" if text else "empty_file")])
    document = parse_json(text)
    _check_header(document)
    return list(document["teams"])


def _count_teams(file: "File[bytes]") -> int:
    """Also checks the header, and that no team is too large to hold in memory."""
    header: dict[str, Any] = {}
    total = events = 0
    try:
        for path, event, value in ijson.parse(file, use_float=True):
            if path in ("kind", "format"):
                header[path] = value
            elif (path, event) == ("teams", "start_array"):
                header[path] = []
            elif path == "teams.item" and event not in ("map_key", "end_map", "end_array"):
                total, events = total + 1, 0
            events += 1
            if events > _MAX_EVENTS_IN_A_TEAM or len(path) > _MAX_PATH:
                raise Refusal([Fault("not_teams_file")])
            if total > MAX_ROWS:
                return total
    except (ijson.JSONError, UnicodeDecodeError):
        raise Refusal([Fault("damaged_teams_file", details={"teams": total})]) from None
    _check_header(header)
    return total


def _check_header(document: dict[str, Any]) -> None:
    version = document.get("format")
    if document.get("kind") != KIND or type(version) is not int or not isinstance(document.get("teams"), list):
        raise Refusal([Fault("not_teams_file")])
    if version != FORMAT:
        raise Refusal([Fault("teams_format", details={"given": version})])
