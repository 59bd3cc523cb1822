"""The calculator page's state: its query parameters as typed, and the edits that change several at once."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl

from django.utils.translation import gettext as _

from calculator.forms.example import example_builds, skill_to_show
from calculator.sequence import state as sequences
from core.pages.links import NOT_STATE, encode
from core.pages.responses import int_or_zero
from rules.catalogue import Catalogue, Kind
from rules.display.links import CUSTOM, PREFIXES, SLOTS
from rules.display.picks import picked_build, picked_fields, saved_place, whole_build_fields, with_named_heroes
from rules.engine.suggest import suggested_skills
from rules.engine.terms import STATS
from rules.sets import Build
from teambuilder.against import Against
from teambuilder.lineup import Member
from teambuilder.store import build_digest

State = dict[str, str]

ADJUSTMENTS = ("uses_left", "stab", "effectiveness", "multipliers")
FIRST_SHOWN = "a1"
# These name the saved member that each side was loaded from, and whom its team was being analysed against. A link for
# sharing leaves them out.
ORIGIN_NAMES = ("from", *Against.PARAMS)
ORIGIN_FIELDS = tuple(f"{prefix}.{name}" for prefix in PREFIXES for name in (*ORIGIN_NAMES, "team"))
# The `team` of each side's strip until the player chooses one. They have names so that a swap can exchange them.
DEFAULT_TEAMS = ("_first", "_second")
# Parameters that never belong in a link: previous values (`was.`), the pressed button, and trackers.
# Links that people keep may hold `example`, which changes no figure.
_TRANSIENT = re.compile(rf"was\..*|[ad]\.example|do|set|preview_of|{NOT_STATE.pattern}")
_SAME_AS_ABSENT = re.compile(
    r"[ad]\.((points|stages|hazards|buffs)\.[^=]*|shield)=0|[ad]\.status=none|.*\.priority=0|show=a1"
    r"|a\.team=_first|d\.team=_second"
)
_KEPT_WHEN_EMPTY = re.compile(
    r"[ad]\.(skill\d|skill\d\.(power|uses)|points\..*|hero\.(" + "|".join(STATS) + r"))|s\d+\.(skill|reply)\.uses"
)
_HERO_OR_SKILL = re.compile(r"[ad]\.(hero|skill[1-4])|s\d+\.(hero|skill|reply)")

CUSTOM_HERO = {stat: "200" if stat == "hp" else "100" for stat in STATS}
# Defaults for a custom skill in a link. One added on the page gets an empty `uses`, which means no limit.
_CUSTOM_SKILL = {"category": "physical", "power": "90", "uses": "10"}


class Picked(NamedTuple):
    build: Build
    fields: State


def is_submitted(given: Mapping[str, str]) -> bool:
    """Whether the parameters come from the page's own form, rather than from a link."""
    return "was.pack" in given


def take_picks(given: State, catalogue: Catalogue) -> tuple[State, dict[str, Picked]]:
    """Return the parameters with a hero's slug in place of each pick, and what was picked, by side."""
    given, pressed, picks = with_named_heroes(given, catalogue), _pressed(given), {}
    for prefix in PREFIXES:
        key = f"{prefix}.hero"
        before, pick = given.get(f"was.{key}", given.get(key, "")), pressed.pop(key, given.get(key, ""))
        if pick != before and (build := picked_build(catalogue, pick)):
            fields = picked_fields(prefix, build, given | {key: pick})
            if place := saved_place(pick):
                fields[f"{prefix}.from"] = f"{place}-{build_digest(Member.of(build))}"
            picks[prefix], pick = Picked(build, fields), build.hero.slug
        if pick:
            given |= {f"was.{key}": before, key: pick}
    return given | {"set": encode(pressed.items())}, picks


def apply_edits(given: Mapping[str, str], picks: Mapping[str, Picked]) -> State:
    """Apply the picks and the pressed button, and drop the fields of any hero, skill or terrain that was replaced."""
    state = {key: value for key, value in given.items() if not _TRANSIENT.fullmatch(key)}
    for key, value in state.copy().items():
        if (before := given.get(f"was.{key}", value)) != value:
            state = sequences.before_replacing(state | {key: before}, key) | {key: value} if key in state else state
            state = _without(state, *_dependents_of(key))
            if value == CUSTOM and key[2:] == "hero":
                state = _with_custom_hero(state, key[0])
            elif value and key[2:] in SLOTS:
                state["show"] = key[0] + key[-1]
                if value == CUSTOM:
                    state[f"{key}.uses"] = ""
    for prefix, picked in picks.items():
        shown = state.get("show", FIRST_SHOWN)
        state = _with_build(state, prefix, picked)
        if shown.startswith(prefix):
            state["show"] = prefix + str(skill_to_show(picked.build, given.get(f"{prefix}.skill{shown[1:]}", "")) + 1)
    state |= _pressed(given)
    if given.get("do") == "swap":
        state = sequences.without_sequence(state)  # its skills are the other hero's
        state = {f"{prefix}.team": team for prefix, team in zip(PREFIXES, DEFAULT_TEAMS, strict=True)} | state
        swapped = {"a.": "d.", "d.": "a."}
        state = {swapped.get(key[:2], key[:2]) + key[2:]: value for key, value in state.items() if key != "show"}
    elif given.get("do") == "custom":
        for prefix in PREFIXES:
            if state.get(f"{prefix}.hero") != CUSTOM:
                state = sequences.before_replacing(state, f"{prefix}.hero")
                state = _with_custom_hero(_without(state, prefix, "show"), prefix)
    return state


def start_from_sets(state: State, catalogue: Catalogue) -> State:
    """Give each side that has no hero one of the pack's, with its first set."""
    if all(state.get(f"{prefix}.hero") for prefix in PREFIXES):
        return state
    for prefix, build in zip(PREFIXES, example_builds(catalogue), strict=False):
        if not state.get(f"{prefix}.hero"):
            state = _with_build(state, prefix, Picked(build, whole_build_fields(prefix, build)))
            if prefix == PREFIXES[0]:
                state.setdefault("show", f"{prefix}{skill_to_show(build) + 1}")
    return state


def end_hero_buffs(state: State, given: Mapping[str, str], catalogue: Catalogue) -> State:
    """Drop the buffs of a hero that was just replaced. Those of its side stay."""
    for before, prefix in zip(PREFIXES, PREFIXES[:: -1 if given.get("do") == "swap" else 1], strict=True):
        if given.get(f"was.{before}.hero") not in (None, given.get(f"{before}.hero")):
            state = _without(state, f"{prefix}.buffs") | _side_buffs(state, prefix, catalogue)
    return state


def move_to_pack(state: State, catalogue: Catalogue) -> State:
    """Drop the fields that name something this pack does not have, and the sequence."""
    state = _without(sequences.without_sequence(state), *(f"{prefix}.team" for prefix in PREFIXES))
    for key, kind in _name_fields():
        if state.get(key) not in (None, "", CUSTOM) and not catalogue.indexes[kind].find(state[key]):
            state = _without(state, key, *_dependents_of(key))
    return {key: value for key, value in state.items() if ".hazards." not in key or _is_hazard(key, catalogue)}


def fill_defaults(state: State, catalogue: Catalogue) -> State:
    """Turn names into slugs, fill in a hero and skills wherever none is given, and then edit the sequence."""
    state = state.copy()
    for key, kind in _name_fields():
        if state.get(key) and state[key] != CUSTOM:
            state[key] = catalogue.indexes[kind].find(state[key]) or state[key]
    for key in [key for key in state if key[1:].startswith((".hazards.", ".buffs."))]:
        group, _dot, name = key[2:].partition(".")
        if slug := catalogue.indexes[group].find(name):
            state[f"{key[0]}.{group}.{slug}"] = state.pop(key)
    first_heroes = iter(catalogue.heroes)
    for prefix in PREFIXES:
        default = next(first_heroes, CUSTOM)
        state[f"{prefix}.hero"] = state.get(f"{prefix}.hero") or default
        _fill_skills(state, prefix, catalogue)
        _add_picked_buff(state, prefix, catalogue)
    for key in [key for key, value in state.items() if value == CUSTOM and _HERO_OR_SKILL.fullmatch(key)]:
        defaults = CUSTOM_HERO if key.endswith("hero") else _CUSTOM_SKILL
        if state.get(f"{key}.damage"):
            defaults = defaults | {"power": ""}
        state = {f"{key}.{name}": value for name, value in defaults.items()} | state
    return sequences.apply_buttons(state)


def without_hero(state: State, prefix: str, catalogue: Catalogue) -> State:
    """Drop all of a side's fields but its hazards, its side's buffs, its team and whether it is entering."""
    state = sequences.before_replacing(state, f"{prefix}.hero")
    place = {
        key: value
        for key, value in state.items()
        if key.startswith((f"{prefix}.hazards.", f"{prefix}.entering", f"{prefix}.team"))
    }
    return _without(state, prefix, *_dependents_of(f"{prefix}.hero")) | place | _side_buffs(state, prefix, catalogue)


def to_query(state: State) -> str:
    """Return the shortest query string that gives this state back."""
    needed = [
        (key, value)
        for key, value in state.items()
        if not _SAME_AS_ABSENT.fullmatch(f"{key}={value}") and (value or _KEPT_WHEN_EMPTY.fullmatch(key))
    ]
    return encode(sorted(needed, key=lambda pair: (pair[0] != "pack", pair[0][1:2] != ".", pair[0])))


def _with_custom_hero(state: State, prefix: str) -> State:
    """Give a side a custom hero with no build, so that the typed stats are the final ones."""
    state = _without(state, *(f"{prefix}.{name}" for name in ("points", "trait", "item", "spent")))
    # Name the hero, as “Attacker” would be wrong after a swap, and on the other side's skills.
    names = (_("Hero %(letter)s") % {"letter": letter} for letter in "AB")
    other = state.get(f"{PREFIXES[prefix == PREFIXES[0]]}.hero.name")
    free = [name for name in names if name != other]
    return state | {f"{prefix}.hero": CUSTOM, f"{prefix}.hero.name": free[-1 if prefix == PREFIXES[1] else 0]}


def _pressed(given: Mapping[str, str]) -> State:
    return dict(parse_qsl(given.get("set", ""), keep_blank_values=True))


def _with_build(state: State, prefix: str, picked: Picked) -> State:
    """Give a side a whole build. What was set on an item or a skill goes with it, as does more HP than it now has."""
    build, fields = picked
    for key in (f"{prefix}.{name}" for name in ("item", *SLOTS)):
        if state.get(key) != fields[key]:
            state = _without(sequences.before_replacing(state, key), *_dependents_of(key))
    if int_or_zero(state.get(f"{prefix}.hp")) > build.loadout.side.hp:
        state = _without(state, f"{prefix}.hp")
    # A hero that learns nothing is left to get a custom skill.
    return state | fields if build.hero.skills else _without(state | fields, *(f"{prefix}.{slot}" for slot in SLOTS))


def _dependents_of(key: str) -> tuple[str, ...]:
    """Return the fields that mean nothing once `key` names something else."""
    prefix, _, name = key.partition(".")
    if name == "hero":
        own = ("hero.", "hp", "shield", "stages", "status", "exhausted", "spent.passive", *SLOTS)
        foe = PREFIXES[prefix == PREFIXES[0]]
        return *(f"{prefix}.{field}" for field in own), *(f"{foe}.{slot}.effectiveness" for slot in SLOTS)
    if name == "item":
        return f"{key}.", f"{prefix}.spent.item"
    if name in SLOTS:
        return (f"{key}.",)
    return ("terrain_turns",) if key == "terrain" else ()


def _without(state: State, *names: str) -> State:
    """Drop these fields and those nested under them. A name that ends in a dot drops only the nested ones."""
    below = tuple(name if name.endswith(".") else f"{name}." for name in names)
    return {key: value for key, value in state.items() if key not in names and not key.startswith(below)}


def _name_fields() -> Iterator[tuple[str, Kind]]:
    """Yield each field that names a pack entry, with the entry's kind."""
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


def _side_buffs(state: State, prefix: str, catalogue: Catalogue) -> State:
    """Return the fields of the buffs that stay on a side whoever its hero is."""
    return {
        key: value for key, value in state.items() if key.startswith(prefix) and sequences.is_side_buff(key, catalogue)
    }


def _add_picked_buff(state: State, prefix: str, catalogue: Catalogue) -> None:
    """Give a side the buff that its `buff` field names, for its full length, and empty that field."""
    if name := state.pop(f"{prefix}.buff", ""):
        slug = catalogue.indexes["buffs"].find(name)  # an unknown name is kept as it is, and so gets its error
        state[f"{prefix}.buffs.{slug or name}"] = str((slug and catalogue.buffs[slug].turns) or 1)


def _fill_skills(state: State, prefix: str, catalogue: Catalogue) -> None:
    keys = [f"{prefix}.{slot}" for slot in SLOTS]
    if all(key in state for key in keys):
        return
    hero, taken = catalogue.heroes.get(state[f"{prefix}.hero"]), {state.get(key) for key in keys}
    suggestions = (
        [skill.slug for skill in suggested_skills(hero, catalogue.skills) if skill.slug not in taken] if hero else []
    )
    if not suggestions and taken == {None} and (hero or state[f"{prefix}.hero"] == CUSTOM):
        suggestions = [CUSTOM]
    for key in keys:
        if key not in state:
            state[key] = suggestions.pop(0) if suggestions else ""
            if state[key] == CUSTOM:
                state.setdefault(f"{key}.uses", "")
