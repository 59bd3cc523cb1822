"""A battle's present state, as a question for the calculator."""

from rules.engine.bound import once_bits
from rules.engine.scenario import Scenario, Side
from rules.engine.state import SideState, State
from rules.engine.terms import STAGED_STATS, StagedStat


def stages_of(side: SideState) -> dict[StagedStat, int]:
    return {stat: side.stage(stat) for stat in STAGED_STATS}


def side_of(state: State, side: int) -> Side:
    """A side's active hero, exactly as it stands. It does not enter, and so has no hazards."""
    now = state.side(side)
    given = state.fight.teams[side][now.member].side
    item = given.item if now.has_item else None
    return Side(*given[:4], now.hp, item, stages_of(now), now.status)._replace(
        exhausted=not now.uses, spent_bits=now.spent, buffs=dict(now.buffs), shield=now.shield
    )


def side_for_link(state: State, side: int) -> Side:
    """A link can only say that all of an item's or a passive's `once` effects are spent: it does if any is."""
    spent = frozenset(kind for kind in ("item", "passive") if state.side(side).spent & once_bits(kind))
    return side_of(state, side)._replace(spent=spent, spent_bits=0)


def scenario_of(state: State, side: int, skill: int) -> Scenario:
    """Both heroes stand, and the skill has a use left."""
    sides, used = (side_of(state, side), side_of(state, 1 - side)), state.matchup.skills[side][skill].skill
    uses = state.side(side).uses_left(skill)
    return Scenario(state.fight.ruleset, sides, used, uses, state.terrain, state.terrain_turns)
