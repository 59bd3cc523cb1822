"""Addresses of the calculator page. People keep these links: docs/links.md fixes their form."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from django.urls import reverse

from core.entry import Entry, MayBeUnmodelled, PackEntry
from core.pages.links import Pair, encode
from rules.catalogue import Catalogue
from rules.engine.entries import Hero, Skill
from rules.engine.scenario import Loadout, Side
from rules.engine.terms import MAX_SKILLS, NO_TYPE

PREFIXES = ("a", "d")
SLOTS = tuple(f"skill{number}" for number in range(1, MAX_SKILLS + 1))
# Stands in for a slug when the entry is spelled out in nested fields, such as a.hero.hp. No slug has this form.
CUSTOM = "_custom"

# Fields left out of a link: they change no figure, and would make it too long.
_DECORATION: Any = {"description": True, "icon": True, "image": True, "passive": {"description"}}
# The fields of a custom entry that go into a link as they are, and not in its `more`.
_OWN_PARAMETERS = ("type", "category", "power", "damage", "uses", "priority")


def calculator_link(catalogue: Catalogue, attacker: Loadout, defender: Loadout, *more: Pair) -> str:
    """Return the address of the calculator with these two heroes, and any `more` parameters."""
    pairs = [*loadout_pairs(PREFIXES[0], attacker), *loadout_pairs(PREFIXES[1], defender)]
    return f"{reverse('calculator')}?{encode([('pack', catalogue.pinned), *pairs, *more])}"


def loadout_pairs(prefix: str, loadout: Loadout) -> list[Pair]:
    """Return a side's parameters. An empty skill slot is named too, or the page would suggest a skill for it."""
    empty = [(slot, "") for slot in SLOTS[len(loadout.skills) :]]
    return [(f"{prefix}.{key}", value) for key, value in (*side_pairs(loadout.side, loadout.skills), *empty)]


def side_pairs(side: Side, skills: Sequence[Skill]) -> Iterator[Pair]:
    """Yield a side's parameters without their prefix, leaving out those at their default."""
    yield from entry_pairs("hero", side.hero)
    if side.item:
        yield from entry_pairs("item", side.item)
    if side.trait:
        yield "trait", side.trait.slug
    for group, values in (("points", side.points), ("stages", side.stages), ("hazards", side.hazards)):
        yield from ((f"{group}.{key}", value) for key, value in values.items() if value)
    if side.hp < side.stats["hp"]:
        yield "hp", side.hp
    yield from ((f"buffs.{slug}", turns or 1) for slug, turns in side.buffs.items())  # 1 if it has no countdown
    if side.shield:
        yield "shield", side.shield
    if side.status != "none":
        yield "status", side.status
    if side.entering != bool(side.hazards):
        yield "entering", int(side.entering)
    if side.exhausted:
        yield "exhausted", 1
    yield from ((f"spent.{kind}", 1) for kind in sorted(side.spent))
    for slot, skill in enumerate(skills, 1):
        yield from entry_pairs(f"skill{slot}", skill)


def terrain_pairs(catalogue: Catalogue, terrain: str | None, turns: int) -> Iterator[Pair]:
    if terrain:
        yield "terrain", terrain
        if turns < catalogue.terrains[terrain].turns:
            yield "terrain_turns", turns


def entry_pairs(key: str, entry: Entry) -> Iterator[Pair]:
    """Yield a pack entry's slug, or a custom entry's fields."""
    if isinstance(entry, PackEntry):
        yield key, entry.slug
        return
    yield key, CUSTOM
    rest = entry.model_dump(mode="json", exclude_defaults=True, exclude=_DECORATION)
    # The description is left out, and may be all that made the entry unmodelled.
    if isinstance(entry, Hero) and entry.passive.is_unmodelled:
        rest.setdefault("passive", {})["unmodelled"] = True
    elif isinstance(entry, MayBeUnmodelled) and entry.is_unmodelled:
        rest["unmodelled"] = True
    fields: dict[str, Any] = {}
    if isinstance(entry, Hero | Skill):
        fields = rest.pop("stats") if isinstance(entry, Hero) else {}
        fields |= {name: rest.pop(name) for name in _OWN_PARAMETERS if name in rest}
        if isinstance(entry.name, str):
            fields["name"] = rest.pop("name")
        if "strikes" in rest:
            fields["strikes"] = " ".join(map(str, rest.pop("strikes")))
    if rest:
        fields["more"] = json.dumps(rest, ensure_ascii=False, separators=(",", ":"))
    yield from ((f"{key}.{name}", value) for name, value in fields.items() if value != NO_TYPE or name != "type")
