"""One calculation, within a request's budget. The API and the page both come through here."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from calculator.request import ROLES
from calculator.resolve import Question
from core.faults import Fault, InvalidInput, Path
from core.odds import Budget, WorkLimit
from rules.engine.count import Count
from rules.engine.effects import LayHazard
from rules.engine.entries import Hazard, Item, Passive, Skill, Terrain
from rules.engine.explain import Explanation, explain
from rules.engine.factors import Factor, deciding_factors
from rules.engine.reference import ReferenceBuild, reference_builds

# The count comes first, but leaves enough for the range to give its damage, and for a page's other skills.
_RESERVED_STEPS = 200_000
# More than most real counts take, and more than nearly any.
_FIRST_TRY_STEPS, _SECOND_TRY_STEPS = 30_000, 300_000


@dataclass(slots=True)
class Result:
    question: Question
    count: Count
    warnings: list[Fault]

    @property
    def is_exact(self) -> bool:
        return not any(warning.code in ("unmodelled", "too_complex") for warning in self.warnings)


class Details(NamedTuple):
    builds: list[ReferenceBuild] | None
    explanation: Explanation
    factors: set[Factor]
    warnings: list[Fault]


def calculate(question: Question, budget: Budget) -> Result:
    """Raises `InvalidInput` if the work limit leaves nothing true to say."""
    with budget.lend(budget.left - _RESERVED_STEPS) as share:
        count = _count(question, share)
    if count is None:
        raise InvalidInput([too_complex("first_use")])
    return _result(question, count)


def calculate_many(questions: Sequence[Question], budget: Budget) -> list[Result | None]:
    """On one budget. Each gets a short first try; those that run out start again, in order, on what is left.

    `None` stands for one that the work limit stopped before its first use.
    """
    counts: list[Count | None] = []
    tried_with = []
    with budget.lend(budget.left // 2) as first_tries:
        for done, question in enumerate(questions):
            tried_with.append(min(_FIRST_TRY_STEPS, first_tries.left // (len(questions) - done)))
            with first_tries.lend(tried_with[-1]) as share:
                counts.append(_count(question, share))
    waiting = [index for index, count in enumerate(counts) if count is None or count.cut_short]
    for done, index in enumerate(waiting):
        # Equal parts of too little would finish none of them.
        steps = min(budget.left, max(_SECOND_TRY_STEPS, budget.left // (len(waiting) - done)))
        if steps > tried_with[index]:
            with budget.lend(steps) as share:
                counts[index] = _count(questions[index], share)
    return [_result(question, count) if count else None for question, count in zip(questions, counts, strict=True)]


def details(result: Result, budget: Budget) -> Details:
    scenario, builds, warnings = result.question.scenario, None, result.warnings
    if scenario.skill.power is not None:
        with suppress(WorkLimit):
            builds = reference_builds(scenario, budget)
        if builds is None or any(build.count.cut_short for build in builds):
            warnings = [*warnings, too_complex("range")]
    return Details(builds, explain(result.count), deciding_factors(result.count, budget), warnings)


def too_complex(part: str, turn: int = 0) -> Fault:
    return Fault("too_complex", (), {"part": part, "turn": turn})


def _count(question: Question, budget: Budget) -> Count | None:
    try:
        return Count(question.scenario, budget).finish()
    except WorkLimit:
        return None


def _result(question: Question, count: Count) -> Result:
    unmodelled = {id(entry): (path, entry) for path, entry in _involved(question, count) if entry.is_unmodelled}
    warnings = question.warnings + [Fault("unmodelled", path, {"entry": entry}) for path, entry in unmodelled.values()]
    if count.cut_short:
        warnings.append(too_complex("count", count.turn))
    return Result(question, count, warnings)


def _involved(question: Question, count: Count) -> Iterator[tuple[Path, Skill | Passive | Item | Terrain | Hazard]]:
    """The entries that are given, and the terrains and hazards that they may bring in."""
    catalogue, scenario = question.catalogue, question.scenario
    yield ("skill",), scenario.skill
    for role, fighter in zip(ROLES, scenario.sides, strict=True):
        yield (role, "hero"), fighter.hero.passive
        if fighter.item:
            yield (role, "item"), fighter.item
    for side, hazard in count.duel.index.of_hazard:
        yield (ROLES[side], "hazards", hazard), catalogue.hazards[hazard]
    for terrain in count.duel.index.terrains:
        yield ("field", "terrain"), catalogue.terrains[terrain]
    for effect in scenario.skill.effects:
        if isinstance(effect, LayHazard):
            yield ("skill",), catalogue.hazards[effect.hazard]
