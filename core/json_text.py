"""Reading JSON from users, for requests and for pack files alike."""

import json
import re
from collections.abc import Iterator
from typing import Any, NoReturn

from core.faults import Fault, InvalidInput, Path

MAX_DEPTH = 32
MAX_DIGITS = 100

# The closing quote is optional, or each escaped quote in an unclosed string would start a new scan.
_STRING = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?'
_TOKEN = re.compile(rf'{_STRING}|[{{}}\[\],]|[^\s"{{}}\[\],:]++')
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_ESCAPE = re.compile(r"\\(?:ud[89ab]..\\ud[c-f]..|(?P<lone>ud[89a-f][0-9a-f]{2})|.)", re.IGNORECASE)
_LAST_COMMA = re.compile(r",\s*[\]}]")


class _RepeatedKey(Exception):
    pass


class _BadNumber(Exception):
    pass


def parse_json(text: str) -> Any:
    """Like `json.loads`, but nothing is misread in silence, and `2.0` is the integer 2. Raises `InvalidInput`."""
    # A lone surrogate comes first: no fault could quote a key that holds one.
    for escape in _ESCAPE.finditer(text) if _SURROGATE_ESCAPE.search(text) else ():
        if escape["lone"]:
            raise InvalidInput([Fault("encoding", details={"line": _line_at(text, escape.start())})])
    try:
        return json.loads(text, object_pairs_hook=_object, parse_int=_integer, parse_float=number, parse_constant=_no)
    except json.JSONDecodeError as error:
        raise InvalidInput([_syntax_fault(text, error.pos)]) from None
    except _BadNumber as error:
        raise InvalidInput([_number_fault(text, error.args[0])]) from None
    except RecursionError:
        raise InvalidInput([Fault("too_deep", details={"limit": MAX_DEPTH})]) from None
    except _RepeatedKey:
        raise InvalidInput(_repeated_keys(text)) from None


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


def has_more_values(text: str, limit: int) -> bool:
    """Counted by commas, without building them."""
    return text.count(",") >= limit and re.sub(_STRING, "", text).count(",") >= limit


def number(text: str) -> int | float:
    value = float(text)
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


def _integer(text: str) -> int:
    if len(text) > MAX_DIGITS:
        raise _BadNumber(text)
    return int(text)


def _no(constant: str) -> NoReturn:
    raise _BadNumber(constant)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise _RepeatedKey
    return found


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def _syntax_fault(text: str, position: int) -> Fault:
    slip = "comment" if text.startswith(("//", "/*", "#"), position) else None
    # Some versions of Python point at a trailing comma, and others at the bracket after it.
    comma = _LAST_COMMA.match(text, max(0, text.rfind(",", 0, position + 1)))
    if comma and comma.end() > position:
        slip, position = "comma", comma.start()
    place = {"line": _line_at(text, position), "column": position - text.rfind("\n", 0, position)}
    return Fault("json", details={"slip": slip, **place})


def _number_fault(text: str, given: str) -> Fault:
    position = next((token.start() for token in _TOKEN.finditer(text) if token[0].startswith(given)), 0)
    code = "number_too_long" if len(given) > MAX_DIGITS else "not_json_number"
    return Fault(code, details={"given": given, "limit": MAX_DIGITS, "line": _line_at(text, position)})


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
