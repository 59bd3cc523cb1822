"""The duel that the page opens on. The player did not choose its builds, so they leave with its heroes.

A side's `example` parameter lists the fields that the player has not set since, such as `item-points.hp`.
"""

from collections.abc import Collection

from rules.display.links import PREFIXES

State = dict[str, str]

MARKERS = tuple(f"{prefix}.example" for prefix in PREFIXES)

_BUILDS = {
    "tisonne": {"trait": "scholarly", "points.hp": "1", "points.sp_attack": "30", "points.speed": "30"},
    "grondin": {"item": "field-rations", "points.hp": "30"},
}


def opening_state() -> State:
    state = {"a.skill1": "cinder-lance"}
    for prefix, (hero, build) in zip(PREFIXES, _BUILDS.items(), strict=True):
        fields = {"hero": hero, "example": "-".join(build), **build}
        state |= {f"{prefix}.{name}": value for name, value in fields.items()}
    return state


def unchosen_fields(state: State, prefix: str, hero: str) -> list[str]:
    """The fields of a side that still hold what the example gave to `hero`."""
    listed = state.get(f"{prefix}.example", "").split("-")
    build = _BUILDS.get(hero, {})
    return [f"{prefix}.{name}" for name in build if name in listed and state.get(f"{prefix}.{name}") == build[name]]


def with_markers_updated(state: State, chosen: Collection[str]) -> State:
    """A field stops being the example's once it is changed, or `chosen` by a button, even at the same value."""
    state = state.copy()
    for prefix, marker in zip(PREFIXES, MARKERS, strict=True):
        if marker in state:
            fields = unchosen_fields(state, prefix, state.get(f"{prefix}.hero", ""))
            state[marker] = "-".join(field.removeprefix(f"{prefix}.") for field in fields if field not in chosen)
    return state
