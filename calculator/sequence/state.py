"""A sequence among the calculator page's parameters, and the edits that change it. docs/links.md fixes the form.

Steps are `s1.` to `s16.`. A step follows the page's attacker until that hero is replaced, and then keeps a copy of
it: under `s0.` for the hero that starts, and under its first step for a later one.
"""

import re

from rules.catalogue import Catalogue
from rules.display.links import CUSTOM, PREFIXES, SLOTS
from rules.engine.sequence import MAX_STEPS

State = dict[str, str]

# In place of a step's hero: the attacker that the page is editing comes in.
PAGE_ATTACKER = "_attacker"
# In place of a step's skill: the one in that slot. A custom skill has no slug, and may still be edited.
SLOT_REFERENCES = {f"_{prefix}{slot[-1]}": f"{prefix}.{slot}" for prefix in PREFIXES for slot in SLOTS}
SKILL_FIELDS = ("skill", "reply")

# What the buttons set. Each has a name of its own, so that taps made during one update all count, and once each.
ADD, REMOVE, CLEAR, LOAD = "sequence.add.", "sequence.remove.", "sequence.clear", "sequence.load"

_STEP_KEY = re.compile(r"s(1?[0-9])\.(.+)", re.DOTALL)
_NEWCOMER_FIELDS = ("hero", "item", "trait", "points", "status", "hp", "spent")
_STARTER_FIELDS = (*_NEWCOMER_FIELDS, "stages", "entering", "buffs", "shield")
_CUSTOM_SKILL_FIELDS = ("type", "name", "category", "power", "damage", "strikes", "uses", "priority", "more")
_DEFAULT_VALUE = re.compile(r"((points|stages|spent|buffs)\..*|shield)=0?|status=none|(item|trait|status|hp|entering)=")


def is_step_key(key: str) -> bool:
    return key.startswith("s") and _step_number(key) is not None


def is_side_buff(key: str, catalogue: Catalogue) -> bool:
    """Whether a field, such as `a.buffs.screened`, sets a buff that stays on its side when the hero changes."""
    buff = catalogue.buffs.get(key.partition(".buffs.")[2])
    return buff is not None and buff.scope == "side"


def without_sequence(state: State) -> State:
    return {key: value for key, value in state.items() if not is_step_key(key)}


def step_names(state: State) -> list[str]:
    """Return `s1`, `s2` and so on, for a state that `apply_buttons` has numbered."""
    return [f"s{number}" for number in range(1, len(_split(state)[1]) + 1)]


def skill_reference(state: State, slot: str) -> str:
    """Return what a step holds for the skill in a slot such as `a.skill1`."""
    return f"_{slot[0]}{slot[-1]}" if state[slot] == CUSTOM else state[slot]


def apply_buttons(state: State) -> State:
    """Apply the sequence's pressed buttons in order, and number its steps from 1."""
    pressed = [(key, value) for key, value in state.items() if key.startswith((ADD, REMOVE, CLEAR, LOAD))]
    state = {key: value for key, value in state.items() if (key, value) not in pressed}
    starter, steps = _split(state)
    for key, value in pressed:
        if key.startswith(REMOVE):
            starter = _remove(starter, steps, key.removeprefix(REMOVE))
        elif key.startswith(ADD):
            starter = _add(state, starter, steps, key.removeprefix(ADD))
        else:
            starter, steps = {}, {}
            for slot in value.split() if key == LOAD else ():
                starter = _add(state, starter, steps, slot)
    return _join(state, starter, steps)


def before_replacing(state: State, key: str) -> State:
    """Keep the steps as they are, though the hero or the skill that `key` names is about to be replaced."""
    starter, steps = _split(state)
    if not steps:
        return state
    for step in steps.values():
        for field in SKILL_FIELDS:
            slot = SLOT_REFERENCES.get(step.get(field, ""), "")
            if slot and key in (slot, f"{slot[0]}.hero"):
                step[field] = state.get(slot, "")
                names = (name for name in _CUSTOM_SKILL_FIELDS if f"{slot}.{name}" in state)
                step |= {f"{field}.{name}": state[f"{slot}.{name}"] for name in names}
        if key == "d.hero":
            for name in [name for name in step if name.partition(".")[0] == "reply"]:  # it was the last defender's
                del step[name]
        elif key == "a.hero" and step.get("hero") == PAGE_ATTACKER:
            step |= _page_attacker(state, _NEWCOMER_FIELDS)
    if key == "a.hero" and not starter:
        starter = _page_attacker(state, _STARTER_FIELDS)
    return _join(state, starter, steps)


def next_step_brings_attacker(state: State) -> bool:
    """Whether the page's attacker would come in on a new step, in place of an earlier one."""
    starter, steps = _split(state)
    return bool(steps) and not _ends_with_page_attacker(state, starter, steps)


def _add(state: State, starter: State, steps: dict[int, State], slot_number: str) -> State:
    """Add a step to `steps`, and return the starter."""
    slot = f"a.skill{slot_number}"
    if slot[2:] not in SLOTS or not state.get(slot) or len(steps) >= MAX_STEPS:
        return starter
    step = {"skill": skill_reference(state, slot)}
    if steps:  # a foe that hits back usually goes on doing so
        step |= {name: value for name, value in steps[max(steps)].items() if name.partition(".")[0] == "reply"}
    arrivals = [each for each in steps.values() if each.get("hero")]
    if steps and not _ends_with_page_attacker(state, starter, steps):
        step["hero"] = PAGE_ATTACKER
    elif arrivals:  # the same hero may have been picked again, and its steps then follow the page again
        _set_attacker(arrivals[-1], {"hero": PAGE_ATTACKER})
    else:
        starter = {}
    # Numbered past any step of the page, so that a removal made during the same update cannot hit it.
    steps[max([MAX_STEPS, *steps]) + 1] = step
    return starter


def _remove(starter: State, steps: dict[int, State], number: str) -> State:
    """Remove a step from `steps`, and return the starter. The steps that follow keep their attacker."""
    if (removed := next((each for each in steps if str(each) == number), None)) is None:
        return starter
    attacker = _attacker_of(steps.pop(removed))
    following = next((step for each, step in steps.items() if each > removed), None)
    if following is None:
        return starter
    if not following.get("hero"):
        _set_attacker(following, attacker)
    if removed < min(steps) and (newcomer := _attacker_of(following)):  # the starter has no step left
        _set_attacker(following, {})
        return {} if newcomer.get("hero") == PAGE_ATTACKER else newcomer
    return starter


def _ends_with_page_attacker(state: State, starter: State, steps: dict[int, State]) -> bool:
    if arrivals := [step for step in steps.values() if step.get("hero")]:
        return _attacker_of(arrivals[-1]) in ({"hero": PAGE_ATTACKER}, _page_attacker(state, _NEWCOMER_FIELDS))
    return starter in ({}, _page_attacker(state, _STARTER_FIELDS))


def _page_attacker(state: State, names: tuple[str, ...]) -> State:
    own = {key[2:]: value for key, value in state.items() if key.startswith("a.")}
    has_hazard = any(name.startswith("hazards.") and value not in ("", "0") for name, value in own.items())
    return {
        name: value
        for name, value in own.items()
        if name.partition(".")[0] in names
        and not _DEFAULT_VALUE.fullmatch(f"{name}={value}")
        and (has_hazard or (name, value) != ("entering", "0"))
        and (value or "." not in name)
    }


def _attacker_of(step: State) -> State:
    return {name: value for name, value in step.items() if name.partition(".")[0] not in SKILL_FIELDS}


def _set_attacker(step: State, attacker: State) -> None:
    for name in _attacker_of(step):
        del step[name]
    step |= attacker


def _step_number(key: str) -> int | None:
    found = _STEP_KEY.fullmatch(key)
    return int(found[1]) if found and int(found[1]) <= MAX_STEPS else None


def _split(state: State) -> tuple[State, dict[int, State]]:
    """Return the starter's fields, and each step's by its number, all without their prefix."""
    groups: dict[int, State] = {}
    for key, value in state.items():
        if key.startswith("s") and (number := _step_number(key)) is not None:
            groups.setdefault(number, {})[key.partition(".")[2]] = value
    return groups.pop(0, {}), dict(sorted(groups.items()))


def _join(state: State, starter: State, steps: dict[int, State]) -> State:
    groups = enumerate([starter, *steps.values()] if steps else [])
    return without_sequence(state) | {f"s{n}.{name}": value for n, group in groups for name, value in group.items()}
