"""What is wrong with an input, as data. `rules.wording.faults` puts it into words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from pydantic import ValidationError
from pydantic_core import ErrorDetails, PydanticCustomError

Path: TypeAlias = tuple[str | int, ...]

# The branches of a union. pydantic puts their tags in an error's location, where no user expects them.
BY_NAME, INLINE = "<name>", "<inline>"


@dataclass(frozen=True)
class Fault:
    code: str
    path: Path = ()
    details: Mapping[str, Any] = field(default_factory=dict)
    suggestions: tuple[str, ...] = ()

    @property
    def dotted_path(self) -> str:
        return ".".join(map(str, self.path))

    def under(self, *prefix: str | int) -> "Fault":
        return replace(self, path=prefix + self.path)

    def without_root(self) -> "Fault":
        return replace(self, path=self.path[1:])

    def as_error(self) -> PydanticCustomError:
        """For a validator to raise; `faults_of` gets the fault back, below the validator's own path."""
        return PydanticCustomError("fault", "{fault}", {"fault": self})


class Refusal(Exception):
    """An input cannot be used, for all these reasons."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = list(faults)
        super().__init__(self.faults)


def faults_of(error: ValidationError) -> list[Fault]:
    return [_fault(row) for row in error.errors(include_url=False)]


_CODES = {
    "missing": "missing",
    "extra_forbidden": "unknown_field",
    "invalid_key": "unknown_field",
    "int_type": "not_integer",
    "int_parsing": "not_integer",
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


def _fault(row: ErrorDetails) -> Fault:
    path, details = _without_tags(row["loc"]), row.get("ctx", {})
    match row["type"]:
        case "fault":
            carried: Fault = details["fault"]
            return carried.under(*path)
        case "union_tag_not_found":
            return Fault("missing", (*path, details["discriminator"].strip("'")))
        case "union_tag_invalid":
            choices = {"expected": details["expected_tags"], "given": details["tag"]}
            return Fault("not_a_choice", (*path, details["discriminator"].strip("'")), choices)
    return Fault(_CODES.get(row["type"], "invalid"), path, {**details, "given": row["input"]})


def _without_tags(location: Path) -> Path:
    return tuple(
        part
        for index, part in enumerate(location)
        # An effect is a union too: its `do` follows its index.
        if part not in (BY_NAME, INLINE, "[key]") and not (index >= 2 and location[index - 2] == "effects")
    )
