"""A record of the strikes of one play, by which a solver tells that two figures of a stat play alike."""

from collections.abc import Hashable

from rules.engine.bound import BoundEffect
from rules.engine.damage import power_at, power_follows
from rules.engine.matchup import SkillUse
from rules.engine.state import SideState, State


class StrikeRecord:
    def __init__(self, volatile_modifiers: list[BoundEffect], use: SkillUse) -> None:
        self._volatile_modifiers, self._use = volatile_modifiers, use
        self.damage: dict[Hashable, int] = {}  # by all that a strike's damage reads of the state

    def add(self, state: State, damage: int) -> None:
        holding = tuple([effect.fits_state(state) for effect in self._volatile_modifiers])
        side = power_follows(self._use)
        power = 0 if side is None else power_at(self._use, state.side(side).hp, state.side(side).max_hp)
        self.damage[_lasting(state.first), _lasting(state.second), state.terrain, holding, power] = damage


def _lasting(side: SideState) -> Hashable:
    return side.stages, side.status, side.spent, side.has_item, side.buffs
