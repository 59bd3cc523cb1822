"""What each of the page's parameters holds. It is read off the request's shape, so a new field needs nothing here."""

import re
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from skirmish.calculator.request import AttackRequest
from skirmish.engine.entries import Kind

Holds = Literal["integer", "flag", "text", "names", "object", "objects"]
_Described = tuple[Holds, type[BaseModel] | None]

WEAPONS = ("weapon", "compare")
# A model may use its two weapons with different attributes.
SECOND_SKILL = "compare.skill"

_INDEX = re.compile("0|[1-9][0-9]?")
_CARDS: dict[str, Kind] = {
    "unit": "units",
    "leader": "leaders",
    "wears": "armors",
    "mod": "mods",
    "armor_mod": "mods",
    "suit_mod": "mods",
    "items": "items",
    "faction": "factions",
}


def holds(name: str) -> Holds | None:
    """`None` if there is no such parameter."""
    if name == SECOND_SKILL:
        return "integer"
    first, *rest = name.split(".")
    found: _Described | None = ("object", AttackRequest)
    for step in ("weapon" if first == "compare" else first, *rest):
        match found:
            case ("objects", shape) if _INDEX.fullmatch(step):
                found = ("object", shape)
            case ("object", shape) if shape:
                found = _fields(shape).get(step)
            case _:
                return None
    return found[0] if found else None


def card_kind(name: str) -> Kind | None:
    """The kind of card that a parameter names, if it names one."""
    parent, _, leaf = name.rpartition(".")
    if leaf == "card":
        return "weapons" if parent in WEAPONS else "power_armors"
    return _CARDS.get(leaf)


def parents(name: str) -> list[str]:
    """From the outermost."""
    return [name[:place] for place, character in enumerate(name) if character == "."]


def is_under(name: str, root: str) -> bool:
    return name == root or name.startswith(f"{root}.")


@cache
def _fields(shape: type[BaseModel]) -> dict[str, _Described]:
    return {name: _described(field.annotation) for name, field in shape.model_fields.items()}


def _described(annotation: Any) -> _Described:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _described(arguments[0])
    if origin in (Union, UnionType):  # of a name and an object, the object is last
        return _described([each for each in arguments if each is not NoneType][-1])
    if origin is tuple:
        shape = _described(arguments[0])[1]
        return ("objects" if shape else "names"), shape
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return "object", annotation
    return ("flag" if annotation is bool else "integer" if annotation is int else "text"), None
