"""Running calculations within a request's work budget, for both the API and the pages."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from calculator.resolve import Calculation
from calculator.schemas import ROLES
from core.faults import Fault, InvalidInput, Path
from core.odds import Budget, WorkLimit
from rules.engine.count import KoCount
from rules.engine.entries import Carrier, Hazard, PackHero
from rules.engine.explain import Explanation, explain, in_play
from rules.engine.factors import Factor, deciding_factors
from rules.engine.ranking import danger_order
from rules.engine.reference import ReferenceBuild, reference_builds
from rules.engine.terms import DEFENDER, STAGED_STATS
from rules.engine.unmodelled import entries_brought
from rules.sets import NamedBuild, sets_of

# Steps that the main count leaves for the range over unknown builds, and for a page's other skills.
_RESERVED_STEPS = 200_000
# Most real counts finish within the first of these limits, and nearly all within the second.
_FIRST_TRY_STEPS, _SECOND_TRY_STEPS = 30_000, 300_000
# `find_best_attacks` counts in batches, so that only the best result of each search stays in memory.
_BATCH_SIZE = 200
# Setting a count up takes time that the engine does not charge for.
_STEPS_TO_SET_UP = 100
# Enough to finish an ordinary count. Equal shares of a budget that is too small would finish none.
_LEAST_STEPS = 2000


@dataclass(slots=True)
class Result:
    calculation: Calculation
    count: KoCount
    warnings: list[Fault]

    @property
    def is_exact(self) -> bool:
        return not any(warning.code in ("unmodelled", "too_complex") for warning in self.warnings)


class Details(NamedTuple):
    """What only a full answer holds: the range over unknown builds, the explanation and the deciding factors."""

    builds: list[ReferenceBuild] | None
    explanation: Explanation
    factors: set[Factor]
    warnings: list[Fault]


def calculate(calculation: Calculation, budget: Budget) -> Result:
    """Count hits to KO. Raises `InvalidInput` if even the first use does not fit the work limit."""
    with budget.lend(budget.left - _RESERVED_STEPS) as share:
        count = _count(calculation, share)
    if count is None:
        raise InvalidInput([too_complex("first_use")])
    return _result(calculation, count)


def calculate_many(calculations: Sequence[Calculation], budget: Budget) -> list[Result | None]:
    """Run calculations on one budget. Each gets a short try, and those that run out start again on what is left.

    The result is `None` for a calculation that the work limit stopped before its first use.
    """
    counts: list[KoCount | None] = []
    tried_with = []
    spare = budget.left // 10  # for any first try to run over into, so that a few long counts need not start again
    with budget.lend(budget.left // 2) as first_tries:
        for done, calculation in enumerate(calculations):
            tried_with.append(spare + min(_FIRST_TRY_STEPS, (first_tries.left - spare) // (len(calculations) - done)))
            with first_tries.lend(tried_with[-1]) as share:
                counts.append(_count(calculation, share))
            spare = min(spare, share.left)
    waiting = [index for index, count in enumerate(counts) if count is None or count.cut_short]
    for done, index in enumerate(waiting):
        # Give each retry a useful minimum: equal shares of a small budget would finish no count.
        steps = min(budget.left, max(_SECOND_TRY_STEPS, budget.left // (len(waiting) - done)))
        if steps > tried_with[index]:
            with budget.lend(steps) as share:
                counts[index] = _count(calculations[index], share)
    return [_result(each, count) if count else None for each, count in zip(calculations, counts, strict=True)]


def calculate_details(result: Result, budget: Budget) -> Details:
    scenario, builds, warnings = result.calculation.scenario, None, result.warnings
    if scenario.skill.is_attack:
        with suppress(WorkLimit):
            builds = reference_builds(scenario, budget)
        if builds is None or any(build.count.cut_short for build in builds):
            warnings = [*warnings, too_complex("range")]
    return Details(builds, explain(result.count), deciding_factors(result.count, budget), warnings)


def against_sets(calculation: Calculation, budget: Budget) -> list[tuple[NamedBuild, Result | None]]:
    """Repeat an attack on each of the defender's sets, which keeps its state and its share of HP."""
    scenario = calculation.scenario
    defender = scenario.sides[DEFENDER]
    if not (scenario.skill.is_attack and isinstance(defender.hero, PackHero)):
        return []
    sets, calculations = sets_of(calculation.catalogue, defender.hero), []
    for build, _source in sets:
        spent = defender.spent if build.item is defender.item else defender.spent - {"item"}
        side = defender.rebuilt(build.points, build.trait)._replace(item=build.item, spent=spent)
        calculations.append(Calculation(calculation.catalogue, scenario.replacing(DEFENDER, side)))
    return list(zip(sets, calculate_many(calculations, budget), strict=True))


def too_complex(part: str, turn: int = 0) -> Fault:
    return Fault("too_complex", (), {"part": part, "turn": turn})


def _count(calculation: Calculation, budget: Budget) -> KoCount | None:
    try:
        count = KoCount(calculation.scenario, budget).finish()
        if any(side.buffs for side in calculation.scenario.sides):
            for stat in STAGED_STATS:  # an answer shows them all, and buffs can make one too long to print
                in_play(count, stat)
        return count
    except WorkLimit:
        return None


def _result(calculation: Calculation, count: KoCount) -> Result:
    unmodelled = {
        id(entry): (path, entry) for path, entry in _entries_involved(calculation, count) if entry.is_unmodelled
    }
    warnings = list(calculation.warnings)
    warnings += [Fault("unmodelled", path, {"entry": entry}) for path, entry in unmodelled.values()]
    if count.cut_short:
        warnings.append(too_complex("count", count.turn))
    return Result(calculation, count, warnings)


def _entries_involved(calculation: Calculation, count: KoCount) -> Iterator[tuple[Path, Carrier]]:
    """Yield each entry that may act, buffs, terrains and hazards included, with its path in the request."""
    catalogue, scenario = calculation.catalogue, calculation.scenario
    yield ("skill",), scenario.skill
    for role, combatant in zip(ROLES, scenario.sides, strict=True):
        yield (role, "hero"), combatant.hero.passive
        if combatant.item:
            yield (role, "item"), combatant.item
    for side, hazard in count.setup.possible.hazards:
        yield (ROLES[side], "hazards", hazard), catalogue.hazards[hazard]
    for side, buff in count.setup.possible.buffs:
        yield (ROLES[side], "buffs", buff), catalogue.buffs[buff]
    for terrain in count.setup.possible.terrains:
        yield ("field", "terrain"), catalogue.terrains[terrain]
    for entry in entries_brought(scenario.skill, catalogue):
        if isinstance(entry, Hazard):
            yield ("skill",), entry


@dataclass(slots=True)
class AttackSearch:
    """The search for one hero's most dangerous attack on one foe."""

    calculations: Iterator[Calculation]  # one for each attack, the most promising first
    size: int  # the number of attacks
    best: Result | None = None
    finished: int = 0

    @property
    def is_complete(self) -> bool:
        """Whether every attack was counted to its end."""
        return self.finished == self.size

    def record(self, result: Result) -> None:
        self.finished += not result.count.cut_short
        if self.best is None or danger_order(result.count) < danger_order(self.best.count):
            self.best = result


def find_best_attacks(searches: Sequence[AttackSearch], budget: Budget) -> None:
    """Run the searches. Each gets a first count before any gets a second, so the work limit cuts weak attacks."""
    waiting, remaining = _round_robin(searches), sum(search.size for search in searches)
    while batch := list(islice(waiting, min(_BATCH_SIZE, budget.left // (_STEPS_TO_SET_UP + _LEAST_STEPS)))):
        budget.spend(_STEPS_TO_SET_UP * len(batch))
        with budget.lend(max(_LEAST_STEPS, budget.left // remaining) * len(batch)) as share:
            results = calculate_many([next(search.calculations) for search in batch], share)
        remaining -= len(batch)
        for search, result in zip(batch, results, strict=True):
            if result:
                search.record(result)


def _round_robin(searches: Sequence[AttackSearch]) -> Iterator[AttackSearch]:
    """Yield the searches in turn, each as many times as it has attacks."""
    done = 0
    while searches := [search for search in searches if search.size > done]:
        yield from searches
        done += 1
