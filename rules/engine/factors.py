"""Which parts of a scenario changed its result, found by taking each away and counting again."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from core.odds import Budget, WorkLimit
from rules.engine.builds import Points, built_stats
from rules.engine.count import KoCount
from rules.engine.effects.base import Effect, Trigger
from rules.engine.effects.modifiers import Immune
from rules.engine.entries import Passive, Trait
from rules.engine.events import Source
from rules.engine.pruning import PossibleEffects
from rules.engine.scenario import Scenario, Side
from rules.engine.terms import DEFENDER, SIDES, STAGED_STATS, STATUS_LOSS_PERCENT, StagedStat, Stat

_RECOUNT_STEPS = 100  # to make the scenario, and compare the results

SideFactor = Literal[
    "item",
    "hazard",
    "buff",
    "shield",
    "spent",
    "stage",
    "status",
    "exhausted",
    "hp",
    "entering",
    "points",
    "trait",
    "passive",
    "ailment",
]


class Factor(NamedTuple):
    """A `status` is one that a side starts with. An `ailment` is one that takes HP from the defender."""

    kind: SideFactor | Literal["terrain", "stab", "effectiveness", "multiplier", "side_effect"]
    side: int | None = None
    subject: Any = None  # a hazard, buff, status or stat, what is spent, or the index of a multiplier or an effect


def deciding_factors(count: KoCount, budget: Budget) -> set[Factor]:
    """A set that gives the same result with nothing else. Each was needed when its turn came to be taken away.

    What the budget leaves untested stays in: better to name too much than too little.
    """
    scenario, acted = count.scenario, _acted(count)
    deciding: set[Factor] = set()
    possible = count.setup.possible
    for factor in _candidates(scenario, possible):
        source = _source_of(factor, possible)
        # A hero cannot be named without its passive, nor a skill without what it does: those are only tested.
        removable = factor.kind not in ("passive", "ailment", "side_effect")
        if source and source not in acted:
            scenario = _without(scenario, factor) if removable else scenario
        elif _sets_hp_shown(factor, scenario, deciding) or not (same := _recount(count, scenario, factor, budget)):
            deciding.add(factor)
        elif removable:
            scenario, acted = same.scenario, _acted(same)
    status = scenario.sides[DEFENDER].status
    if status != "none" and Source(status, DEFENDER) in acted:
        deciding.add(Factor("ailment", DEFENDER, status))
    return deciding


def _acted(count: KoCount) -> set[Source]:
    return {effect.source for effect in count.setup.acted}


def _candidates(scenario: Scenario, possible: PossibleEffects) -> list[Factor]:
    adjust, skill = scenario.adjust, scenario.skill
    found = [Factor("multiplier", None, index) for index in range(len(adjust.multipliers))]
    if adjust.stab is not None:
        found.append(Factor("stab"))
    if adjust.effectiveness is not None:
        found.append(Factor("effectiveness"))
    stats_read = [possible.stats_read(side) for side in SIDES]
    for side in SIDES:
        # Any stage affects whether the foe can still lower it, and so on whether `stage_dropped` comes.
        reacts = any(effect.moment == "stage_dropped" and effect.side == side for effect in possible.effects)
        found += _state_factors(scenario, side, STAGED_STATS if reacts else stats_read[side])
    if scenario.terrain:
        found.append(Factor("terrain"))
    for side, fighter in enumerate(scenario.sides):
        stats: list[Stat] = ["hp", *stats_read[side]]
        found += [Factor("points", side, stat) for stat in stats if fighter.points.get(stat)]
        if fighter.trait and (fighter.trait.up in stats or fighter.trait.down in stats):
            found.append(Factor("trait", side))
    found += [Factor("passive", side) for side in SIDES]
    if skill.is_attack:
        found += [Factor("side_effect", None, index) for index, e in enumerate(skill.effects) if _changes_later_hits(e)]
    given = scenario.sides[DEFENDER].status
    return found + [Factor("ailment", DEFENDER, status) for status in STATUS_LOSS_PERCENT if status != given]


def _changes_later_hits(effect: Effect) -> bool:
    return isinstance(effect, Trigger) and effect.change.part in ("stage", "terrain", "buff", "shield", "item", "uses")


def _state_factors(scenario: Scenario, side: int, staged: Sequence[StagedStat]) -> list[Factor]:
    fighter = scenario.sides[side]
    found = [Factor("hazard", side, hazard) for hazard in fighter.hazards]
    if fighter.item:
        found.append(Factor("item", side))
    found += [Factor("spent", side, kind) for kind in sorted(fighter.spent)]
    found += [Factor("buff", side, buff) for buff in fighter.buffs]
    if fighter.shield:
        found.append(Factor("shield", side))
    found += [Factor("stage", side, stat) for stat in staged if fighter.stages.get(stat)]
    if fighter.status != "none":
        found.append(Factor("status", side, fighter.status))
    if fighter.exhausted:
        found.append(Factor("exhausted", side))
    if fighter.hp < fighter.stats["hp"]:
        found.append(Factor("hp", side))
    if fighter.entering:
        found.append(Factor("entering", side))
    return found


def _source_of(factor: Factor, possible: PossibleEffects) -> Source | None:
    """The source of a factor that acts only by its own effects, and so needs no recount if none of them did."""
    kind, side, subject = factor
    if side is None or (kind == "item" and any(effect.asks_for_item_of(side) for effect in possible.effects)):
        return None
    if kind == "item" or kind == "passive" or kind == "hazard":
        return Source(kind, side, subject)
    return Source(subject, side) if kind == "ailment" else None


def _sets_hp_shown(factor: Factor, scenario: Scenario, deciding: set[Factor]) -> bool:
    """The defender's HP is part of the result, as is the max HP behind any share or HP that is shown."""
    if factor.side is None:
        return False
    if factor.kind == "hp":
        return factor.side == DEFENDER
    trait = scenario.sides[factor.side].trait
    on_hp = factor.subject == "hp" if factor.kind == "points" else factor.kind == "trait" and _touches_hp(trait)
    return on_hp and (Factor("hp", factor.side) in deciding or (factor.side == DEFENDER and scenario.skill.is_attack))


def _touches_hp(trait: Trait | None) -> bool:
    return trait is not None and "hp" in (trait.up, trait.down)


def _without(scenario: Scenario, factor: Factor) -> Scenario:
    adjust = scenario.adjust
    if factor.side is not None:
        return scenario.with_side(factor.side, **_side_changes(scenario.sides[factor.side], factor))
    if factor.kind == "terrain":
        return scenario._replace(terrain=None, terrain_turns=0)
    if factor.kind == "side_effect":
        others = tuple(effect for index, effect in enumerate(scenario.skill.effects) if index != factor.subject)
        return scenario._replace(skill=scenario.skill.model_copy(update={"effects": others}))
    if factor.kind == "multiplier":
        neutral = tuple(100 if index == factor.subject else p for index, p in enumerate(adjust.multipliers))
        return scenario._replace(adjust=adjust._replace(multipliers=neutral))
    adjust = adjust._replace(stab=None) if factor.kind == "stab" else adjust._replace(effectiveness=None)
    return scenario._replace(adjust=adjust)


def _side_changes(fighter: Side, factor: Factor) -> dict[str, Any]:
    match factor.kind:
        case "item":
            return {"item": None}
        case "hazard":
            return {"hazards": {slug: layers for slug, layers in fighter.hazards.items() if slug != factor.subject}}
        case "spent":
            return {"spent": fighter.spent - {factor.subject}}
        case "stage":
            return {"stages": {**fighter.stages, factor.subject: 0}}
        case "buff":
            return {"buffs": {slug: turns for slug, turns in fighter.buffs.items() if slug != factor.subject}}
        case "shield":
            return {"shield": 0}
        case "status":
            return {"status": "none"}
        case "exhausted":
            return {"exhausted": False}
        case "hp":
            return {"hp": fighter.stats["hp"]}
        case "entering":
            return {"entering": False, "hazards": {}}
        case "points":
            return _rebuilt(fighter, {**fighter.points, factor.subject: 0}, fighter.trait)
        case "trait":
            return _rebuilt(fighter, fighter.points, None)
        case "ailment":
            return _with_passive(fighter, (*fighter.hero.passive.effects, Immune(do="immune", to=factor.subject)))
    return _with_passive(fighter, ())


def _with_passive(fighter: Side, effects: tuple[Effect, ...]) -> dict[str, Any]:
    return {"hero": fighter.hero.model_copy(update={"passive": Passive.model_construct(effects=effects)})}


def _rebuilt(fighter: Side, points: Points, trait: Trait | None) -> dict[str, Any]:
    """Max HP changes here only for a hero at full HP."""
    stats = built_stats(fighter.hero, points, trait)
    return {"points": points, "trait": trait, "stats": stats, "hp": fighter.hp + stats["hp"] - fighter.stats["hp"]}


def _recount(count: KoCount, scenario: Scenario, factor: Factor, budget: Budget) -> KoCount | None:
    """The count without the factor, if it has the same result."""
    if count.cut_short:
        return None
    try:
        budget.spend(_RECOUNT_STEPS)
        other = KoCount(_without(scenario, factor), budget)
    except WorkLimit:
        return None
    if other.damage != count.damage or other.on_entry != count.on_entry:
        return None
    # Most counts that differ already do so at the first chance of a KO, and the later turns are the costly ones.
    if count.odds and _rows(other.advance(until=count.odds[0].hits)) != _rows(count)[:1]:
        return None
    return other if _result_shown(other.finish()) == _result_shown(count) else None


def _result_shown(count: KoCount) -> object:
    return _rows(count), count.stopped, count.runs_out


def _rows(count: KoCount) -> list[tuple[int, Fraction]]:
    """The odds as a sentence states them: it does not tell a KO by the strike from one at the end of that turn."""
    return [(row.hits, row.by_turn_end) for row in count.odds]
