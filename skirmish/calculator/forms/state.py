"""The form's state: a request's fields by their dotted paths, as typed. The page's link holds the same pairs."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from core.pages.links import Pair, encode
from skirmish.calculator.schemas import AttackRequest
from skirmish.engine.entries import Kind
from skirmish.links import flatten
from skirmish.packs.catalogue import SkirmishCatalogue

FieldType = Literal["integer", "flag", "text", "names", "object", "objects"]
_FieldInfo = tuple[FieldType, type[BaseModel] | None]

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

FormState = dict[str, str]  # a list of names is one string, with a name on each line

_EXAMPLE: dict[str, dict[str, Any]] = {
    "attacker": {"skill": 7},
    "weapon": {"damage": 2, "damage_type": "physical", "dice": {"black": 1, "green": 1, "yellow": 1}},
    "target": {"health": 5, "armor": {"physical": 2, "energy": 1}},
}
_ORDER = ("pack", "attacker", "weapon", "compare", "target", "others")
_SAME_AS_ABSENT_IF_EMPTY = re.compile(
    r"luck|attacker|attacker\.power_armor|others|.*\.allies|.*\.(critical|degraded)\.(dice|specials|armor|strong_armor)"
    r"|.*\.critical\.other_damage"
)
_MAY_BE_A_NAME = re.compile(r"weapon|compare|.*\.power_armor")


def field_type(name: str) -> FieldType | None:
    """Return the type of a parameter, read off `AttackRequest`, or `None` if there is no such parameter."""
    if name == SECOND_SKILL:
        return "integer"
    first, *rest = name.split(".")
    found: _FieldInfo | None = ("object", AttackRequest)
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
    """Return the kind of card that a parameter names, if it names one."""
    parent, _, leaf = name.rpartition(".")
    if leaf == "card":
        return "weapons" if parent in WEAPONS else "power_armors"
    return _CARDS.get(leaf)


def parents(name: str) -> list[str]:
    """Return the ancestors of a dotted path, outermost first: `a` and `a.b` for `a.b.c`."""
    return [name[:place] for place, character in enumerate(name) if character == "."]


def is_under(name: str, root: str) -> bool:
    return name == root or name.startswith(f"{root}.")


@cache
def _fields(shape: type[BaseModel]) -> dict[str, _FieldInfo]:
    return {name: _field_info(field.annotation) for name, field in shape.model_fields.items()}


def _field_info(annotation: Any) -> _FieldInfo:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _field_info(arguments[0])
    if origin in (Union, UnionType):  # in a union of a name and an object, the object is last
        return _field_info([each for each in arguments if each is not NoneType][-1])
    if origin is tuple:
        shape = _field_info(arguments[0])[1]
        return ("objects" if shape else "names"), shape
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return "object", annotation
    return ("flag" if annotation is bool else "integer" if annotation is int else "text"), None


def parse_query(pairs: Iterable[Pair]) -> tuple[FormState, list[str]]:
    """Return the state that a query string's pairs give, and the names of the unknown parameters."""
    state: FormState = {}
    left_out = {}
    for name, given in pairs:
        value = str(given).replace("\n", " ")
        if value and _MAY_BE_A_NAME.fullmatch(name) and field_type(name):
            name = f"{name}.card"
        kind = field_type(name)
        if kind is None or (value and kind in ("object", "objects")):
            left_out[name] = True
        elif kind == "names" and state.get(name):
            state[name] += f"\n{value}" if value else ""
        else:
            state[name] = value
    return state, list(left_out)


def state_of(document: dict[str, Any]) -> FormState:
    """Flatten a part of a request into a state, leaving out the fields that are `None`."""
    return parse_query(pair for pair in flatten(document) if pair[1] is not None)[0]


def names_in(value: str) -> list[str]:
    return value.split("\n") if value else []


def subtree(state: FormState, root: str) -> FormState:
    return {name: value for name, value in state.items() if is_under(name, root)}


def without(state: FormState, *roots: str) -> FormState:
    below = tuple(f"{root}." for root in roots)
    return {name: value for name, value in state.items() if name not in roots and not name.startswith(below)}


def list_length(state: FormState, root: str) -> int:
    """Return how many objects the list at `root` has."""
    return len({name[len(root) + 1 :].partition(".")[0] for name in state if name.startswith(f"{root}.")})


def with_example(state: FormState) -> FormState:
    """Fill in the example's weapon, target or attacker where the state has none."""
    return state | state_of({root: _EXAMPLE[root] for root in _absent(state)})


def is_partial(state: FormState) -> bool:
    """Whether the example stands in for a part of the attack, but not for all of it."""
    return 0 < len(_absent(state)) < len(_EXAMPLE)


def _absent(state: FormState) -> list[str]:
    """Return the parts that the example must fill in. A given weapon may be a mine, which needs no attacker."""
    absent = [root for root in _EXAMPLE if not subtree(state, root)]
    return absent if "weapon" in absent else [root for root in absent if root != "attacker"]


def with_slugs(state: FormState, catalogue: SkirmishCatalogue) -> FormState:
    return state | {
        name: "\n".join(catalogue.indexes[kind].find(each) or each for each in names_in(value))
        for name, value in state.items()
        if (kind := card_kind(name))
    }


def normalize(state: FormState) -> FormState:
    """Renumber lists from 0, and drop each empty parameter that means the same as an absent one."""
    filled = {parent for name in state for parent in parents(name)}
    kept = {
        name: value
        for name, value in state.items()
        if name not in filled and not _SAME_AS_ABSENT_IF_EMPTY.fullmatch(name)
    }
    indexes = defaultdict(set)
    for name in kept:
        for path in (*parents(name), name):
            root, _, step = path.rpartition(".")
            if step.isdecimal():
                indexes[root].add(int(step))

    def renumbered(name: str) -> str:
        steps = zip(("", *parents(name)), name.split("."), strict=True)
        return ".".join(
            str(sorted(indexes[root]).index(int(step))) if root in indexes else step for root, step in steps
        )

    return {renumbered(name): value for name, value in kept.items()}


def to_query(state: FormState) -> str:
    def place(name: str) -> int:
        root = name.partition(".")[0]
        return _ORDER.index(root) if root in _ORDER else len(_ORDER)

    return encode((name, each) for name in sorted(state, key=place) for each in state[name].split("\n"))
