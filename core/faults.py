"""What is wrong with an input, as data. `core.wording.faults` puts it into words."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from pydantic import ValidationError
from pydantic_core import ErrorDetails, PydanticCustomError
from rapidfuzz import fuzz, process

Path: TypeAlias = tuple[str | int, ...]

# The branches of a union. pydantic puts their tags in an error's location, where no user expects them.
BY_NAME, INLINE = "<name>", "<inline>"
_TAGS = frozenset((BY_NAME, INLINE, "[key]"))
# No real key is this long, and a path is repeated for each fault below it.
_MAX_KEY_SHOWN = 200


@dataclass(frozen=True, slots=True)
class Fault:
    code: str
    path: Path = ()
    details: Mapping[str, Any] = field(default_factory=dict)
    suggestions: tuple[str, ...] = ()

    @property
    def dotted_path(self) -> str:
        return ".".join(str(part)[:_MAX_KEY_SHOWN] for part in self.path)

    def under(self, *prefix: str | int) -> "Fault":
        return Fault(self.code, prefix + self.path, self.details, self.suggestions)

    def without_root(self) -> "Fault":
        return Fault(self.code, self.path[1:], self.details, self.suggestions)

    def as_error(self) -> PydanticCustomError:
        """Wrap the fault for a validator to raise. `faults_of` recovers it, under the validator's own path."""
        return as_error([self])


class _FaultList(list[Fault]):
    def __repr__(self) -> str:
        return "faults"  # pydantic formats an error's context, which would cost more than finding the faults


def as_error(faults: Sequence[Fault]) -> PydanticCustomError:
    return PydanticCustomError("faults", "Breaks a rule", {"faults": _FaultList(faults)})


class UnknownField(NamedTuple):
    """Replaces an unknown field's value, to carry the known field names through pydantic's error for a suggestion."""

    known: Collection[str]


class InvalidInput(Exception):
    """Raised for an input that cannot be used. `faults` lists every reason."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = list(faults)
        super().__init__(self.faults)


def faults_of(error: ValidationError) -> list[Fault]:
    return [fault for row in error.errors(include_url=False) for fault in _faults(row)]


_CODE_BY_PYDANTIC_TYPE = {
    "missing": "missing",
    "extra_forbidden": "unknown_field",
    "invalid_key": "unknown_field",
    "int_type": "not_integer",
    "int_parsing": "not_integer",
    "int_parsing_size": "not_integer",
    "float_type": "not_number",
    "bool_type": "not_boolean",
    "string_type": "not_text",
    "list_type": "not_list",
    "tuple_type": "not_list",
    "dict_type": "not_object",
    "model_type": "not_object",
    "model_attributes_type": "not_object",
    "greater_than_equal": "too_small",
    "less_than_equal": "too_large",
    "string_too_short": "empty",
    "too_short": "empty",
    "string_too_long": "too_long",
    "too_long": "too_many",
    "literal_error": "not_a_choice",
}


# What players who come from other calculators call our fields.
_SYNONYMS = {
    "evs": "points",
    "nature": "trait",
    "ability": "passive",
    "move": "skill",
    "moves": "skills",
    "boosts": "stages",
    "weather": "terrain",
    "pp": "uses",
    "atk": "attack",
    "def": "defense",
    "spa": "sp_attack",
    "spd": "sp_defense",
    "spe": "speed",
}


def _faults(row: ErrorDetails) -> list[Fault]:
    path, details, given = row["loc"], row.get("ctx", {}), row["input"]
    if not _TAGS.isdisjoint(path):
        path = tuple(part for part in path if part not in _TAGS)
    match row["type"]:
        case "faults":
            return [fault.under(*path) for fault in details["faults"]]
        case "extra_forbidden" if isinstance(given, UnknownField):
            return [Fault("unknown_field", path, {}, _nearest(row["loc"][-1], given.known))]
        case "literal_error":
            return [_not_a_choice(path, given, details["expected"])]
        case "union_tag_not_found" | "union_tag_invalid":
            key = details["discriminator"].strip("'")
            if (tag := given.get(key) if isinstance(given, dict) else None) is None:
                return [Fault("missing", (*path, key))]
            return [_not_a_choice((*path, key), tag, details["expected_tags"])]
    return [Fault(_CODE_BY_PYDANTIC_TYPE.get(row["type"], "invalid"), path, {"given": given, **details})]


def _not_a_choice(path: Path, given: Any, quoted_choices: str) -> Fault:
    choices, expected = _choices(quoted_choices)
    return Fault("not_a_choice", path, {"given": given, "expected": expected}, _nearest(given, choices))


@cache
def _choices(quoted: str) -> tuple[tuple[str, ...], str]:
    choices = tuple(re.findall("'([^']*)'", quoted))
    return choices, ", ".join(choices)


def _nearest(given: Any, words: Collection[str]) -> tuple[str, ...]:
    """Return the field or choice that was probably meant, if there is one."""
    if not isinstance(given, str):
        return ()
    word = given[:60].strip().casefold()
    if _SYNONYMS.get(word) in words:
        return (_SYNONYMS[word],)
    best = process.extractOne(word, tuple(words), scorer=fuzz.ratio, score_cutoff=65)
    return (best[0],) if best else ()
