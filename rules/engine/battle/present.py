"""The present position, as the calculator takes it."""

from core.odds import Budget
from rules.engine.battle.arena import Arena
from rules.engine.battle.position import Position
from rules.engine.count import Count
from rules.engine.duel import Duel
from rules.engine.held import once_bits
from rules.engine.scenario import Scenario, Side
from rules.engine.terms import STAGED_STATS, StagedStat


def stages_of(position: Position, side: int) -> dict[StagedStat, int]:
    """Of its active hero."""
    branch = position.branch(side)
    return {stat: branch.stage(0, stat) for stat in STAGED_STATS}


def side_of(arena: Arena, position: Position, side: int) -> Side:
    """A side can only say that all of an item's or a passive's `once` effects are spent: it does if any is."""
    seat = position.active[side]
    return arena.heroes[seat].side._replace(
        hp=position.hp[seat],
        status=position.status[seat],
        stages=stages_of(position, side),
        spent=frozenset(kind for kind in ("item", "passive") if position.spent[seat] & once_bits(0, kind)),
        exhausted=position.is_exhausted(side),
    )


def scenario_of(arena: Arena, position: Position, side: int, skill: int) -> Scenario:
    """Both heroes stand, and the skill has a use left."""
    seat, sides = position.active[side], (side_of(arena, position, side), side_of(arena, position, 1 - side))
    used, uses = arena.heroes[seat].skills[skill], position.uses[seat][skill]
    return Scenario(arena.ruleset, sides, used, uses, position.terrain, position.terrain_turns)


def count_of(arena: Arena, position: Position, side: int, skill: int, budget: Budget) -> Count:
    """Exact even where only some of an entry's `once` effects are spent. May raise `WorkLimit`."""
    scenario = scenario_of(arena, position, side, skill)
    duel = Duel(scenario, budget)
    duel.spent_at_first = position.branch(side).spent
    return Count(scenario, budget, duel)
