"""Reading JSON from users, for requests and for pack files alike."""

import json
import re
from collections.abc import Iterator
from typing import Any, NoReturn

from rules.faults import Fault, Path, Refusal

MAX_DEPTH = 32
MAX_DIGITS = 100

_STRING = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"'
_TOKEN = re.compile(rf'{_STRING}|[{{}}\[\],]|[^\s"{{}}\[\],:]++')
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")


class _RepeatedKey(Exception):
    pass


def parse_json(text: str) -> Any:
    """Like `json.loads`, but nothing is misread in silence, and `2.0` is the integer 2. Raises a `Refusal`."""
    try:
        data = json.loads(text, object_pairs_hook=_object, parse_int=_integer, parse_float=number, parse_constant=_no)
        if _SURROGATE_ESCAPE.search(text):
            json.dumps(data, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise Refusal([Fault("json", details={"line": error.lineno, "column": error.colno})]) from None
    except UnicodeEncodeError:
        raise Refusal([Fault("encoding")]) from None
    except RecursionError:
        raise Refusal([Fault("too_deep", details={"limit": MAX_DEPTH})]) from None
    except _RepeatedKey:
        raise Refusal(_repeated_keys(text)) from None
    return data


def json_lines(text: str) -> Iterator[tuple[Path, int]]:
    """The path and the line of each value in well-formed JSON."""
    path: list[str | int] = []
    line, position, wants_key = 1, 0, False
    for match in _TOKEN.finditer(text):
        token = match[0]
        line += text.count("\n", position, match.start())
        position = match.start()
        if token in ("}", "]"):
            del path[-1:]
            wants_key = False
        elif token == "," and path:
            if isinstance(path[-1], int):
                path[-1] += 1
            else:
                wants_key = True
        elif wants_key:
            path[-1], wants_key = json.loads(token), False
            yield tuple(path), line
        else:
            if not path or isinstance(path[-1], int):
                yield tuple(path), line
            if token in ("{", "["):
                if len(path) >= MAX_DEPTH:
                    return
                wants_key = token == "{"
                path.append("" if wants_key else 0)


def number(text: str) -> int | float:
    value = float(text)
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


def _integer(text: str) -> int:
    if len(text) > MAX_DIGITS:
        raise Refusal([Fault("number_too_long", details={"limit": MAX_DIGITS})])
    return int(text)


def _no(constant: str) -> NoReturn:
    raise Refusal([Fault("not_json_number", details={"given": constant})])


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise _RepeatedKey
    return found


def _repeated_keys(text: str) -> list[Fault]:
    seen: set[Path] = set()
    faults: list[Fault] = []
    try:
        for path, line in json_lines(text):
            if path in seen and not (faults and path[: len(faults[-1].path)] == faults[-1].path):
                faults.append(Fault("repeated_key", path, {"line": line}))
            seen.add(path)
    except (ValueError, TypeError):
        pass  # The text is broken further on; the repeats before that still stand.
    return faults or [Fault("too_deep", details={"limit": MAX_DEPTH})]
