"""Which parts of a scenario changed its result, found by taking each away and counting again."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from rules.heroes.count import Count
from rules.heroes.effects import Immune
from rules.heroes.entries import Passive
from rules.heroes.events import Source
from rules.heroes.scenario import Scenario
from rules.heroes.terms import DEFENDER, SIDES, STATUS_LOSS_PERCENT, Ailment
from rules.odds import Budget, WorkLimit

FactorKind = Literal[
    "stage", "hp", "item", "spent", "status", "hazard", "entering", "exhausted", "terrain", "passive", "inflicted"
]


class Factor(NamedTuple):
    kind: FactorKind
    side: int | None = None
    subject: str | None = None  # a hazard, a status, or what is spent


def deciding_factors(count: Count, budget: Budget) -> set[Factor]:
    """A set that gives the same result with nothing else, and from which nothing can be taken.

    What the budget leaves untested stays in: better to name too much than too little.
    """
    scenario, deciding = count.duel.scenario, set()
    for factor, had_a_say in _candidates(count):
        without = _without(scenario, factor)
        if had_a_say and not _same_result(count, without, budget):
            deciding.add(factor)
        elif factor.kind not in ("passive", "inflicted"):
            scenario = without
    return deciding


def _candidates(count: Count) -> Iterator[tuple[Factor, bool]]:
    """Each with whether it may have mattered. Passives come last: a hero cannot be named without its passive."""
    scenario, acted = count.duel.scenario, {held.source for held in count.duel.acted}
    for side, fighter in enumerate(scenario.sides):
        if fighter.item and Source("item", side) not in acted and "item" not in fighter.spent:
            yield Factor("item", side), False
    for side, fighter in enumerate(scenario.sides):
        for hazard in fighter.hazards:
            yield Factor("hazard", side, hazard), Source("hazard", side, hazard) in acted
        for kind in sorted(fighter.spent):
            yield Factor("spent", side, kind), True
        if fighter.item and (Source("item", side) in acted or "item" in fighter.spent):
            yield Factor("item", side), Source("item", side) in acted
        if scenario.skill.power and fighter.stages.get(scenario.skill.stats[side]):
            yield Factor("stage", side), True
        if fighter.status != "none":
            yield Factor("status", side, fighter.status), True
        if fighter.exhausted:
            yield Factor("exhausted", side), True
        if side != DEFENDER and fighter.hp < fighter.stats["hp"]:
            yield Factor("hp", side), True
        if fighter.entering:
            yield Factor("entering", side), True
    if scenario.terrain:
        yield Factor("terrain"), True
    for side in SIDES:
        if Source("passive", side) in acted:
            yield Factor("passive", side), True
    for status in STATUS_LOSS_PERCENT:
        if Source(status, DEFENDER) in acted and status != scenario.sides[DEFENDER].status:
            yield Factor("inflicted", DEFENDER, status), True


def _without(scenario: Scenario, factor: Factor) -> Scenario:
    side = factor.side
    if side is None:
        return scenario._replace(terrain=None, terrain_turns=0)
    fighter = scenario.sides[side]
    match factor.kind:
        case "item":
            return scenario.with_side(side, item=None)
        case "hazard":
            return scenario.with_side(side, hazards={h: n for h, n in fighter.hazards.items() if h != factor.subject})
        case "spent":
            return scenario.with_side(side, spent=fighter.spent - {factor.subject})
        case "stage":
            return scenario.with_side(side, stages={})
        case "status":
            return scenario.with_side(side, status="none")
        case "exhausted":
            return scenario.with_side(side, exhausted=False)
        case "hp":
            return scenario.with_side(side, hp=fighter.stats["hp"])
        case "entering":
            return scenario.with_side(side, entering=False, hazards={})
        case "inflicted":
            ailment: Ailment = "poison" if factor.subject == "poison" else "burn"
            passive = Passive.model_construct(effects=(*fighter.hero.passive.effects, Immune(do="immune", to=ailment)))
        case _:
            passive = Passive()
    return scenario.with_side(side, hero=fighter.hero.model_copy(update={"passive": passive}))


def _same_result(count: Count, scenario: Scenario, budget: Budget) -> bool:
    if count.cut_short:
        return False
    try:
        other = Count(scenario, budget)
    except WorkLimit:
        return False
    if other.damage != count.damage or other.on_entry != count.on_entry:
        return False
    return _stated(other.finish()) == _stated(count)


def _stated(count: Count) -> object:
    """The result as a sentence states it, which does not tell a KO by the strike from one at the end of that turn."""
    return [(row.hits, row.by_turn_end) for row in count.odds], count.stopped
