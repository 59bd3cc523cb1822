"""The calculator page's state: its query parameters as typed, and the edits that change several at once."""

import re
from collections.abc import Collection, Iterator, Mapping
from urllib.parse import parse_qsl

from django.utils.translation import gettext as _

from calculator.forms.example import example_heroes
from calculator.sequence import state as sequences
from core.pages.links import NOT_STATE, encode
from rules.catalogue import DEFAULT_PACK, Catalogue, Kind
from rules.display.links import CUSTOM, PREFIXES, SLOTS
from rules.engine.suggest import attacking_stat, mirrored, suggested_skills
from rules.engine.terms import STATS

State = dict[str, str]

ADJUSTMENTS = ("uses_left", "stab", "effectiveness", "multipliers")
FIRST_SHOWN = "a1"
# These name the saved member that each side was loaded from. A link for sharing leaves them out.
ORIGIN_FIELDS = tuple(f"{prefix}.from" for prefix in PREFIXES)
# Parameters that never belong in a link: previous values (`was.`), the pressed button, and trackers.
_TRANSIENT = re.compile(rf"was\..*|do|set|preview_of|{NOT_STATE.pattern}")
_SAME_AS_ABSENT = re.compile(
    r"[ad]\.((points|stages|hazards|buffs)\.[^=]*|shield)=0|[ad]\.status=none|.*\.priority=0|show=a1"
)
_KEPT_WHEN_EMPTY = re.compile(
    r"[ad]\.(skill\d|skill\d\.(power|uses)|points\..*|hero\.(" + "|".join(STATS) + r"))|s\d+\.(skill|reply)\.uses"
)
_HERO_OR_SKILL = re.compile(r"[ad]\.(hero|skill[1-4])|s\d+\.(hero|skill|reply)")

CUSTOM_HERO = {stat: "200" if stat == "hp" else "100" for stat in STATS}
# Defaults for a custom skill in a link. One added on the page gets an empty `uses`, which means no limit.
_CUSTOM_SKILL = {"category": "physical", "power": "90", "uses": "10"}

# The page opens on an example duel. The player did not choose its builds, so each leaves with its hero.
# A side's `example` parameter lists the fields that the player has not set since, such as `item-points.hp`.
EXAMPLE_MARKERS = tuple(f"{prefix}.example" for prefix in PREFIXES)
_EXAMPLE_BUILDS = {
    "tisonne": {"trait": "scholarly", "points.hp": "1", "points.sp_attack": "30", "points.speed": "30"},
    "grondin": {"item": "field-rations", "points.hp": "30"},
}


def is_submitted(given: Mapping[str, str]) -> bool:
    """Whether the parameters come from the page's own form, rather than from a link."""
    return "was.pack" in given


def apply_edits(given: Mapping[str, str]) -> State:
    """Apply the pressed button, and drop the fields of any hero, skill or terrain that was just replaced."""
    state = {key: value for key, value in given.items() if not _TRANSIENT.fullmatch(key)}
    for key, value in state.copy().items():
        if (before := given.get(f"was.{key}", value)) != value:
            state = sequences.before_replacing(state | {key: before}, key) | {key: value} if key in state else state
            state = _without_dependents(state, key, before)
            if value == CUSTOM and key[2:] == "hero":
                state = _with_custom_hero(state, key[0])
            elif value and key[2:] in SLOTS:
                state["show"] = key[0] + key[-1]
                if value == CUSTOM:
                    state[f"{key}.uses"] = ""
    pressed = dict(parse_qsl(given.get("set", ""), keep_blank_values=True))
    state = _update_example_markers(state | pressed, pressed)
    if given.get("do") == "swap":
        state = sequences.without_sequence(state)  # its skills are the other hero's
        swapped = {"a.": "d.", "d.": "a."}
        state = {swapped.get(key[:2], key[:2]) + key[2:]: value for key, value in state.items() if key != "show"}
    elif given.get("do") == "custom":
        for prefix in PREFIXES:
            if state.get(f"{prefix}.hero") != CUSTOM:
                state = sequences.before_replacing(state, f"{prefix}.hero")
                state = _with_custom_hero(_without(state, prefix, "show"), prefix)
    return state


def refit_builds(state: State, given: Mapping[str, str], catalogue: Catalogue) -> State:
    """Move a side's points and trait to the better attacking stat of its newly chosen hero."""
    for prefix in PREFIXES:
        old, new = (catalogue.heroes.get(given.get(key, "")) for key in (f"was.{prefix}.hero", f"{prefix}.hero"))
        if old and new and attacking_stat(old) != attacking_stat(new) and not given.get("do"):
            physical, special = f"{prefix}.points.attack", f"{prefix}.points.sp_attack"
            state = state | {physical: state.get(special, "0"), special: state.get(physical, "0")}
            if trait := catalogue.traits.get(state.get(f"{prefix}.trait", "")):
                state[f"{prefix}.trait"] = mirrored(trait, catalogue.trait_pairs).slug
    return state


def end_hero_buffs(state: State, given: Mapping[str, str], catalogue: Catalogue) -> State:
    """Drop the buffs of a hero that was just replaced. Those of its side stay."""
    for before, prefix in zip(PREFIXES, PREFIXES[:: -1 if given.get("do") == "swap" else 1], strict=True):
        if given.get(f"was.{before}.hero") not in (None, given.get(f"{before}.hero")):
            state = _without(state, f"{prefix}.buffs") | _side_buffs(state, prefix, catalogue)
    return state


def move_to_pack(state: State, catalogue: Catalogue) -> State:
    """Drop the fields that name something this pack does not have, and the sequence."""
    state = sequences.without_sequence(state)
    for key, kind in _name_fields():
        if state.get(key) not in (None, "", CUSTOM) and not catalogue.indexes[kind].find(state[key]):
            state = _without(_without_dependents(state, key, state[key]), key)
    return {key: value for key, value in state.items() if ".hazards." not in key or _is_hazard(key, catalogue)}


def fill_defaults(state: State, catalogue: Catalogue) -> State:
    """Turn names into slugs, fill in a hero and skills wherever none is given, and then edit the sequence."""
    if catalogue.slug == DEFAULT_PACK and not any(key.startswith(("a.", "d.")) for key in state):
        state = state | move_to_pack(_example_state(), catalogue)
    state = state.copy()
    for key, kind in _name_fields():
        if state.get(key) and state[key] != CUSTOM:
            state[key] = catalogue.indexes[kind].find(state[key]) or state[key]
    for key in [key for key in state if key[1:].startswith((".hazards.", ".buffs."))]:
        group, _dot, name = key[2:].partition(".")
        if slug := catalogue.indexes[group].find(name):
            state[f"{key[0]}.{group}.{slug}"] = state.pop(key)
    names_a_hero = any(state.get(f"{prefix}.hero") for prefix in PREFIXES)
    first_heroes = iter(catalogue.heroes if names_a_hero else example_heroes(catalogue))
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
    """Drop all of a side's fields but its hazards, its side's buffs and whether it is entering."""
    state = sequences.before_replacing(state, f"{prefix}.hero")
    place = {key: value for key, value in state.items() if key.startswith((f"{prefix}.hazards.", f"{prefix}.entering"))}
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


def _without_dependents(state: State, key: str, before: str) -> State:
    """Drop the fields that depended on `key` naming `before`, and an example hero's build with it."""
    from_example = _example_fields(state, key[0], before) if key[2:] == "hero" else []
    fields = [name for field in (key, *from_example) for name in _dependents_of(field)]
    return _without(state, *from_example, *fields)


def _dependents_of(key: str) -> tuple[str, ...]:
    """Return the fields that mean nothing once `key` names something else."""
    prefix, _, name = key.partition(".")
    if name == "hero":
        own = ("hero.", "example", "hp", "shield", "stages", "status", "exhausted", "spent.passive", *SLOTS)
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


def _example_state() -> State:
    state = {"a.skill1": "cinder-lance"}
    for prefix, (hero, build) in zip(PREFIXES, _EXAMPLE_BUILDS.items(), strict=True):
        fields = {"hero": hero, "example": "-".join(build), **build}
        state |= {f"{prefix}.{name}": value for name, value in fields.items()}
    return state


def _example_fields(state: State, prefix: str, hero: str) -> list[str]:
    """Return the fields of a side that still hold what the example gave to `hero`."""
    listed = state.get(f"{prefix}.example", "").split("-")
    build = _EXAMPLE_BUILDS.get(hero, {})
    return [f"{prefix}.{name}" for name in build if name in listed and state.get(f"{prefix}.{name}") == build[name]]


def _update_example_markers(state: State, chosen: Collection[str]) -> State:
    """Take a field off the example's list once it is changed, or `chosen` by a button even at the same value."""
    state = state.copy()
    for prefix, marker in zip(PREFIXES, EXAMPLE_MARKERS, strict=True):
        if marker in state:
            fields = _example_fields(state, prefix, state.get(f"{prefix}.hero", ""))
            state[marker] = "-".join(field.removeprefix(f"{prefix}.") for field in fields if field not in chosen)
    return state
