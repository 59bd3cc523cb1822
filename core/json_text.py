"""Parsing JSON from users, for API requests and pack files alike."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from core.faults import Fault, InvalidInput, Path

MAX_DEPTH = 32
MAX_DIGITS = 100
MAX_FAULTS = 5000  # every reader stops after this many
TOO_DEEP = Fault("too_deep", details={"limit": MAX_DEPTH})

# The closing quote is optional, or each escaped quote in an unclosed string would start a new scan.
_STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?')
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def parse_json(text: str) -> Any:
    """Like `json.loads`, but `2.0` is an integer, and repeated keys, NaN and lone surrogates raise `InvalidInput`."""
    needs_search = _SURROGATE_ESCAPE.search(text) is not None

    def fault(code: str, **details: Any) -> Fault:
        """The parser's hooks know no path, so they leave a fault in place of the value, to be found afterwards."""
        nonlocal needs_search
        needs_search = True
        return Fault(code, details=details)

    def mark_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for key, value in pairs:
            fields[key] = fault("repeated_key") if key in fields else value
        return fields

    def parse_int(digits: str) -> int | Fault:
        return int(digits) if len(digits) <= MAX_DIGITS else fault("number_too_long", limit=MAX_DIGITS)

    try:
        document = json.loads(
            text,
            object_pairs_hook=mark_repeated_keys,
            parse_int=parse_int,
            parse_float=parse_number,
            parse_constant=lambda constant: fault("not_json_number", given=constant),
        )
    except json.JSONDecodeError as error:
        raise InvalidInput([Fault("json", details={"line": error.lineno, "column": error.colno})]) from None
    except RecursionError:
        raise InvalidInput([TOO_DEEP]) from None
    if needs_search and (faults := list(islice(_find_faults(document, ()), MAX_FAULTS))):
        raise InvalidInput(faults)
    return document


def has_more_values(text: str, limit: int) -> bool:
    """Count the values in JSON text by its commas, without building them."""
    return text.count(",") >= limit and _STRING.sub("", text).count(",") >= limit


def parse_number(text: str) -> int | float:
    """Return an integer if the number is whole."""
    value = float(text)
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


def _find_faults(value: Any, path: Path) -> Iterator[Fault]:
    texts = [value] if isinstance(value, str) else value.keys() if isinstance(value, dict) else ()
    if isinstance(value, Fault):
        yield value.under(*path)
    elif any(map(_LONE_SURROGATE.search, texts)):
        yield Fault("encoding", path)
    elif isinstance(value, dict | list):
        if len(path) >= MAX_DEPTH:
            raise InvalidInput([TOO_DEEP])
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _find_faults(part, (*path, key))
