"""The page's state: a request's fields by their paths, as they were typed. Its link is the same thing."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from core.pages.addresses import Pair, encode
from skirmish.calculator.page.paths import card_kind, holds, is_under, parents
from skirmish.links import flattened
from skirmish.packs.catalogue import SkirmishCatalogue

State = dict[str, str]  # a list of names is one text, with a name on each line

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


def read(pairs: Iterable[Pair]) -> tuple[State, list[str]]:
    """With the names of the parameters that mean nothing."""
    state: State = {}
    left_out = {}
    for name, given in pairs:
        value = str(given).replace("\n", " ")
        if value and _MAY_BE_A_NAME.fullmatch(name) and holds(name):
            name = f"{name}.card"
        held = holds(name)
        if held is None or (value and held in ("object", "objects")):
            left_out[name] = True
        elif held == "names" and state.get(name):
            state[name] += f"\n{value}" if value else ""
        else:
            state[name] = value
    return state, list(left_out)


def state_of(document: dict[str, Any]) -> State:
    """From a part of a request, in which `None` stands for a field that is absent."""
    return read(pair for pair in flattened(document) if pair[1] is not None)[0]


def names_in(value: str) -> list[str]:
    return value.split("\n") if value else []


def part(state: State, root: str) -> State:
    return {name: value for name, value in state.items() if is_under(name, root)}


def without(state: State, *roots: str) -> State:
    below = tuple(f"{root}." for root in roots)
    return {name: value for name, value in state.items() if name not in roots and not name.startswith(below)}


def length(state: State, root: str) -> int:
    """Of a list of objects."""
    return len({name[len(root) + 1 :].partition(".")[0] for name in state if name.startswith(f"{root}.")})


def completed(state: State) -> State:
    """The example stands in for a weapon or a target that a link says nothing of."""
    return state | state_of({root: _EXAMPLE[root] for root in _absent(state)})


def is_partial(state: State) -> bool:
    """Whether the example stands in for a part of the attack, but not for all of it."""
    return 0 < len(_absent(state)) < len(_EXAMPLE)


def _absent(state: State) -> list[str]:
    """A weapon that is given may be a mine, which needs no attacker."""
    absent = [root for root in _EXAMPLE if not part(state, root)]
    return absent if "weapon" in absent else [root for root in absent if root != "attacker"]


def with_slugs(state: State, catalogue: SkirmishCatalogue) -> State:
    return state | {
        name: "\n".join(catalogue.indexes[kind].find(each) or each for each in names_in(value))
        for name, value in state.items()
        if (kind := card_kind(name))
    }


def tidied(state: State) -> State:
    """With lists numbered from 0, and an empty parameter for an object only where it says something."""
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


def query(state: State) -> str:
    def place(name: str) -> int:
        root = name.partition(".")[0]
        return _ORDER.index(root) if root in _ORDER else len(_ORDER)

    return encode((name, each) for name in sorted(state, key=place) for each in state[name].split("\n"))
