"""What a list of entries is sorted and filtered by."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple


class Figure(NamedTuple):
    key: str
    label: str  # not yet translated
    value: Callable[[Any], Any]
    text: Callable[[Any], str] = str


class Family(NamedTuple):
    """What groups the entries of a kind, such as a hero's type or a unit's faction."""

    key: str
    label: str
    any_label: str
    names: Mapping[str, str]  # by value
    value: Callable[[Any], str]
