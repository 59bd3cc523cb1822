"""The calculator page's address for a question."""

from collections.abc import Iterator

from calculator.resolve import Question
from core.pages.links import Pair, encode
from rules.display.links import PREFIXES, side_pairs
from rules.engine.terms import ATTACKER, MAX_SKILLS


def question_query(question: Question) -> str:
    scenario, pairs = question.scenario, [("pack", question.catalogue.pinned)]
    for index, (prefix, side) in enumerate(zip(PREFIXES, scenario.sides, strict=True)):
        skills = list({id(skill): skill for skill in question.skills[index]}.values())[:MAX_SKILLS]
        if index == ATTACKER:
            others = [skill for skill in skills if skill is not scenario.skill]
            skills = [scenario.skill, *others][:MAX_SKILLS]
        pairs += [(f"{prefix}.{key}", value) for key, value in side_pairs(side, skills)]
    return encode([*pairs, *_use(question), *_field(question)])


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
