"""The page's state as it was typed, and the changes that are made to it as a whole."""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import parse_qsl

from django.utils.translation import gettext as _

from calculator.page.example import opening_state, unchosen_fields, with_markers_updated
from core.pages.links import encode
from rules.catalogue import DEFAULT_PACK, Catalogue, Kind
from rules.display.links import CUSTOM, PREFIXES, SLOTS
from rules.engine.suggest import attacking_stat, mirrored, suggested_skills
from rules.engine.terms import STATS

State = dict[str, str]

ADJUSTMENTS = ("uses_left", "stab", "effectiveness", "multipliers")
FIRST_SHOWN = "a1"
# The saved member that a side was loaded from, which means nothing to anybody else.
ORIGINS = tuple(f"{prefix}.from" for prefix in PREFIXES)
# What the form adds to say what was on screen, or which button was pressed. None of it belongs in a link.
_TRANSIENT = re.compile(r"was\..*|do|set|lang|utm_.*|fbclid|gclid")
_SAME_AS_ABSENT = re.compile(r"[ad]\.(points|stages|hazards)\.[^=]*=0|[ad]\.status=none|.*\.priority=0|show=a1")
_KEPT_WHEN_EMPTY = re.compile(r"[ad]\.(skill\d|skill\d\.(power|uses)|points\..*|hero\.(" + "|".join(STATS) + "))")

CUSTOM_HERO = {stat: "200" if stat == "hp" else "100" for stat in STATS}
# For what a link leaves out. A skill that the page adds has an empty `uses` instead, which sets no limit.
_CUSTOM_SKILL = {"category": "physical", "power": "90", "uses": "10"}


def submitted(given: Mapping[str, str]) -> bool:
    return "was.pack" in given


def edited(given: Mapping[str, str]) -> State:
    """The state after the button that was pressed, less whatever belonged to a hero, skill or terrain now replaced."""
    state = {key: value for key, value in given.items() if not _TRANSIENT.fullmatch(key)}
    for key, value in state.copy().items():
        if (before := given.get(f"was.{key}", value)) != value:
            state = _without_dependents(state, key, before)
            if value == CUSTOM and key[2:] == "hero":
                state = _with_custom_hero(state, key[0])
            elif value and key[2:] in SLOTS:
                state["show"] = key[0] + key[-1]
                if value == CUSTOM:
                    state[f"{key}.uses"] = ""
    pressed = dict(parse_qsl(given.get("set", ""), keep_blank_values=True))
    state = with_markers_updated(state | pressed, pressed)
    if given.get("do") == "swap":
        swapped = {"a.": "d.", "d.": "a."}
        state = {swapped.get(key[:2], key[:2]) + key[2:]: value for key, value in state.items() if key != "show"}
    elif given.get("do") == "custom":
        for prefix in PREFIXES:
            if state.get(f"{prefix}.hero") != CUSTOM:
                state = _with_custom_hero(_without(state, prefix, "show"), prefix)
    return state


def refitted(state: State, given: Mapping[str, str], catalogue: Catalogue) -> State:
    """A new hero keeps the points and trait that the player chose, moved to its own better attacking stat."""
    for prefix in PREFIXES:
        old, new = (catalogue.heroes.get(given.get(key, "")) for key in (f"was.{prefix}.hero", f"{prefix}.hero"))
        if old and new and attacking_stat(old) != attacking_stat(new) and not given.get("do"):
            physical, special = f"{prefix}.points.attack", f"{prefix}.points.sp_attack"
            state = state | {physical: state.get(special, "0"), special: state.get(physical, "0")}
            if trait := catalogue.traits.get(state.get(f"{prefix}.trait", "")):
                state[f"{prefix}.trait"] = mirrored(trait, catalogue.trait_pairs).slug
    return state


def moved_to(state: State, catalogue: Catalogue) -> State:
    """For another pack: what it has no name for is dropped."""
    for key, kind in _references():
        if state.get(key) not in (None, "", CUSTOM) and not catalogue.indexes[kind].find(state[key]):
            state = _without(_without_dependents(state, key, state[key]), key)
    return {key: value for key, value in state.items() if ".hazards." not in key or _is_hazard(key, catalogue)}


def completed(state: State, catalogue: Catalogue) -> State:
    """With names turned into slugs, and with a hero and skills wherever none is given."""
    if catalogue.slug == DEFAULT_PACK and not any(key.startswith(("a.", "d.")) for key in state):
        state = state | moved_to(opening_state(), catalogue)
    state = state.copy()
    for key, kind in _references():
        if state.get(key) and state[key] != CUSTOM:
            state[key] = catalogue.indexes[kind].find(state[key]) or state[key]
    for key in [key for key in state if key[1:].startswith(".hazards.")]:
        if slug := catalogue.indexes["hazards"].find(key.split(".", 2)[2]):
            state[f"{key[0]}.hazards.{slug}"] = state.pop(key)
    first_heroes = iter(catalogue.heroes)
    for prefix in PREFIXES:
        default = next(first_heroes, CUSTOM)
        state[f"{prefix}.hero"] = state.get(f"{prefix}.hero") or default
        _fill_skills(state, prefix, catalogue)
        for entry in ("hero", *SLOTS):
            key, defaults = f"{prefix}.{entry}", CUSTOM_HERO if entry == "hero" else _CUSTOM_SKILL
            if state[key] == CUSTOM:
                state = {f"{key}.{name}": value for name, value in defaults.items()} | state
    return state


def without_hero(state: State, prefix: str) -> State:
    """That side keeps only its place on the field."""
    place = {key: value for key, value in state.items() if key.startswith((f"{prefix}.hazards.", f"{prefix}.entering"))}
    return _without(state, prefix, *_depends_on(f"{prefix}.hero")) | place


def query(state: State) -> str:
    """The shortest text that gives this state back."""
    kept = [
        (key, value)
        for key, value in state.items()
        if not _SAME_AS_ABSENT.fullmatch(f"{key}={value}") and (value or _KEPT_WHEN_EMPTY.fullmatch(key))
    ]
    return encode(sorted(kept, key=lambda pair: (pair[0] != "pack", pair[0][1:2] != ".", pair[0])))


def _with_custom_hero(state: State, prefix: str) -> State:
    """It starts with no build, so that the stats which the player types are the ones that count."""
    state = _without(state, *(f"{prefix}.{name}" for name in ("points", "trait", "item", "spent")))
    # It gets a name, since “Attacker” would mean the other one after a swap, or on the skills that come back.
    names = (_("Hero %(letter)s") % {"letter": letter} for letter in "AB")
    other = state.get(f"{PREFIXES[prefix == PREFIXES[0]]}.hero.name")
    free = [name for name in names if name != other]
    return state | {f"{prefix}.hero": CUSTOM, f"{prefix}.hero.name": free[-1 if prefix == PREFIXES[1] else 0]}


def _without_dependents(state: State, key: str, before: str) -> State:
    """For a field that no longer names `before`. A hero of the example takes the example's build away with it."""
    unchosen = unchosen_fields(state, key[0], before) if key[2:] == "hero" else []
    fields = [name for field in (key, *unchosen) for name in _depends_on(field)]
    return _without(state, *unchosen, *fields)


def _depends_on(key: str) -> tuple[str, ...]:
    """The fields that mean nothing once this one names something else."""
    prefix, _, name = key.partition(".")
    if name == "hero":
        own = ("hero.", "example", "hp", "stages", "status", "exhausted", "spent.passive", *SLOTS)
        foe = PREFIXES[prefix == PREFIXES[0]]
        return *(f"{prefix}.{field}" for field in own), *(f"{foe}.{slot}.effectiveness" for slot in SLOTS)
    if name == "item":
        return f"{key}.", f"{prefix}.spent.item"
    if name in SLOTS:
        return (f"{key}.",)
    return ("terrain_turns",) if key == "terrain" else ()


def _without(state: State, *names: str) -> State:
    """Each name takes the fields below it too. One that ends in a dot takes only those."""
    below = tuple(name if name.endswith(".") else f"{name}." for name in names)
    return {key: value for key, value in state.items() if key not in names and not key.startswith(below)}


def _references() -> Iterator[tuple[str, Kind]]:
    yield "terrain", "terrains"
    for prefix in PREFIXES:
        yield f"{prefix}.hero", "heroes"
        yield f"{prefix}.hero.type", "types"
        yield f"{prefix}.item", "items"
        yield f"{prefix}.trait", "traits"
        for slot in SLOTS:
            yield f"{prefix}.{slot}", "skills"
            yield f"{prefix}.{slot}.type", "types"


def _is_hazard(key: str, catalogue: Catalogue) -> bool:
    return key.rpartition(".")[2] in catalogue.hazards


def _fill_skills(state: State, prefix: str, catalogue: Catalogue) -> None:
    keys = [f"{prefix}.{slot}" for slot in SLOTS]
    if all(key in state for key in keys):
        return
    hero, taken = catalogue.heroes.get(state[f"{prefix}.hero"]), {state.get(key) for key in keys}
    offers = (
        [skill.slug for skill in suggested_skills(hero, catalogue.skills) if skill.slug not in taken] if hero else []
    )
    if not offers and taken == {None} and (hero or state[f"{prefix}.hero"] == CUSTOM):
        offers = [CUSTOM]
    for key in keys:
        if key not in state:
            state[key] = offers.pop(0) if offers else ""
            if state[key] == CUSTOM:
                state.setdefault(f"{key}.uses", "")
