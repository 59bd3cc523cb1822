"""The calculator page's address for a question. People keep these links: docs/links.md fixes their form."""

import json
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import quote

from calculator.heroes.resolve import Question
from rules.heroes.entries import Entry, Hero, PackEntry, Skill
from rules.heroes.scenario import Side
from rules.heroes.terms import ATTACKER, MAX_SKILLS, NO_TYPE

PREFIXES = ("a", "d")
# In place of a slug: the entry is spelled out in the fields below this one. No slug has this form.
CUSTOM = "_custom"

# These change no figure, and would make a link too long to use.
_DECORATION: Any = {"description": True, "image": True, "passive": {"description"}}

Pair = tuple[str, Any]


def question_query(question: Question) -> str:
    scenario, pairs = question.scenario, [("pack", question.catalogue.pinned)]
    for index, (prefix, side) in enumerate(zip(PREFIXES, scenario.sides, strict=True)):
        skills = list({id(skill): skill for skill in question.skills[index]}.values())[:MAX_SKILLS]
        if index == ATTACKER:
            others = [skill for skill in skills if skill is not scenario.skill]
            skills = [scenario.skill, *others][:MAX_SKILLS]
        pairs += [(f"{prefix}.{key}", value) for key, value in _side(side, skills)]
    return encode([*pairs, *_use(question), *_field(question)])


def encode(pairs: Iterable[Pair]) -> str:
    """A full stop ends no link: a chat would take it for the sentence's."""
    query = "&".join(f"{quote(key, safe='')}={quote(str(value), safe='@')}" for key, value in pairs)
    return f"{query[:-1]}%2E" if query.endswith(".") else query


def _side(side: Side, skills: list[Skill]) -> Iterator[Pair]:
    yield from _entry("hero", side.hero)
    if side.item:
        yield from _entry("item", side.item)
    if side.trait:
        yield "trait", side.trait.slug
    for group, values in (("points", side.points), ("stages", side.stages), ("hazards", side.hazards)):
        yield from ((f"{group}.{key}", value) for key, value in values.items() if value)
    if side.hp < side.stats["hp"]:
        yield "hp", side.hp
    if side.status != "none":
        yield "status", side.status
    if side.entering and not side.hazards:
        yield "entering", 1
    if side.exhausted:
        yield "exhausted", 1
    yield from ((f"spent.{kind}", 1) for kind in sorted(side.spent))
    for slot, skill in enumerate(skills, 1):
        yield from _entry(f"skill{slot}", skill)


def _entry(key: str, entry: Entry) -> Iterator[Pair]:
    if isinstance(entry, PackEntry):
        yield key, entry.slug
        return
    yield key, CUSTOM
    rest = entry.model_dump(mode="json", exclude_defaults=True, exclude=_DECORATION)
    fields: dict[str, Any] = {}
    if isinstance(entry, Hero | Skill):
        fields = rest.pop("stats") if isinstance(entry, Hero) else {}
        fields |= {name: rest.pop(name) for name in ("type", "category", "power", "uses", "priority") if name in rest}
        if isinstance(entry.name, str):
            fields["name"] = rest.pop("name")
        if "strikes" in rest:
            fields["strikes"] = " ".join(map(str, rest.pop("strikes")))
    if rest:
        fields["more"] = json.dumps(rest, ensure_ascii=False, separators=(",", ":"))
    yield from ((f"{key}.{name}", value) for name, value in fields.items() if value != NO_TYPE or name != "type")


def _use(question: Question) -> Iterator[Pair]:
    scenario, adjust, key = question.scenario, question.scenario.adjust, f"{PREFIXES[ATTACKER]}.skill1"
    if scenario.uses < scenario.skill.uses:
        yield f"{key}.uses_left", scenario.uses
    if adjust.effectiveness is not None:
        yield f"{key}.effectiveness", adjust.effectiveness
    if adjust.stab is not None:
        yield f"{key}.stab", int(adjust.stab)
    if adjust.multipliers:
        yield f"{key}.multipliers", " ".join(f"{percent}%" for percent in adjust.multipliers)


def _field(question: Question) -> Iterator[Pair]:
    scenario = question.scenario
    if scenario.terrain:
        yield "terrain", scenario.terrain
        if scenario.terrain_turns < question.catalogue.terrains[scenario.terrain].turns:
            yield "terrain_turns", scenario.terrain_turns
