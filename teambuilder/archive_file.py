"""The file that “Download all” gives, written and read one team at a time. docs/teams.md fixes its form."""

import json
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import IO, Any, NamedTuple

from django.core.files import File

from rules.faults import Fault, Refusal
from rules.json_text import has_more_values, parse_json
from rules.packs.files import decode_text

KIND, FORMAT = "escouade-teams", 1
MAX_BYTES = 48 * 1024 * 1024  # room for as many teams as an owner may have, with the longest notes in any alphabet
# Parsed JSON takes many times its size in memory. So a larger file must be as it was downloaded, one team a line.
MAX_WHOLE_BYTES, _MAX_VALUES = 2 * 1024 * 1024, 200_000
_MAX_LINE_BYTES = 256 * 1024  # over twice the largest warband

_FIRST_LINE, _LAST_LINE = f'{{"kind": "{KIND}", "format": {FORMAT}, "teams": ['.encode(), b"]}"


class Rows(NamedTuple):
    total: int
    readers: Iterable[Callable[[], Any]]  # each gives one team's JSON value, or raises a `Refusal`


def write_rows(rows: Iterable[dict[str, Any]], file: IO[bytes]) -> None:
    file.write(_FIRST_LINE + b"\n")
    for number, row in enumerate(rows):
        file.write(b",\n" * bool(number) + json.dumps(row, ensure_ascii=False).encode())
    file.write(b"\n" + _LAST_LINE + b"\n")


def read_rows(file: "File[bytes]") -> Rows:
    """Raises a `Refusal` if the whole file is at fault."""
    if file.size > MAX_BYTES:
        raise _too_large(MAX_BYTES)
    if file.size <= MAX_WHOLE_BYTES:
        rows = _read_whole(file.read())
        return Rows(len(rows), (partial(rows.__getitem__, index) for index in range(len(rows))))
    total = sum(1 for _line in _team_lines(file))  # a first pass, so that a file that is cut short adds nothing
    return Rows(total, (partial(_read_line, *line) for line in _team_lines(file)))


def _too_large(limit: int) -> Refusal:
    return Refusal([Fault("file_size", details={"megabytes": limit >> 20})])


def _read_whole(content: bytes) -> list[Any]:
    try:
        text = decode_text(content).strip()
    except Refusal:
        if KIND.encode() in content:
            raise
        raise Refusal([Fault("not_teams_file")]) from None  # such as a picture, which no other encoding would mend
    if not text.startswith("{") or has_more_values(text, _MAX_VALUES):
        raise Refusal([Fault("not_teams_file" if text else "empty_file")])
    document = parse_json(text)
    version = document.get("format")
    if document.get("kind") != KIND or type(version) is not int or not isinstance(document.get("teams"), list):
        raise Refusal([Fault("not_teams_file")])
    if version != FORMAT:
        raise Refusal([Fault("teams_format", details={"given": version})])
    return list(document["teams"])


def _team_lines(file: "File[bytes]") -> Iterator[tuple[int, bytes]]:
    """Each with its number in the file."""
    file.seek(0)
    lines = iter(partial(file.readline, _MAX_LINE_BYTES), b"")
    if next(lines).removeprefix(BOM_UTF8).strip() != _FIRST_LINE:
        raise _too_large(MAX_WHOLE_BYTES)
    number, is_ended = 1, False
    for number, line in enumerate(lines, 2):
        if len(line) == _MAX_LINE_BYTES:
            raise _too_large(MAX_WHOLE_BYTES)
        if line.isspace():
            continue
        if is_ended:
            raise Refusal([Fault("json", details={"slip": None, "line": number, "column": 1})])
        is_ended = line.strip() == _LAST_LINE
        if not is_ended:
            yield number, line.strip().removesuffix(b",")
    if not is_ended:
        raise Refusal([Fault("json", details={"slip": None, "line": number, "column": 1})])


def _read_line(number: int, line: bytes) -> Any:
    try:
        return parse_json(line.decode())
    except UnicodeDecodeError:
        raise Refusal([Fault("encoding", details={"line": number})]) from None
    except Refusal as refusal:
        in_file = [Fault(fault.code, fault.path, {**fault.details, "line": number}) for fault in refusal.faults]
        raise Refusal(in_file) from None
