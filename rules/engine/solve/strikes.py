"""A record of the strikes of one play, by which a solver tells that two figures of a stat play alike."""

from collections.abc import Hashable

from rules.engine.bound import BoundEffect
from rules.engine.state import State


class StrikeRecord:
    def __init__(self, hp_modifiers: list[BoundEffect]) -> None:
        """`hp_modifiers` are the modifiers with a condition on HP."""
        self._hp_modifiers = hp_modifiers
        self.damage: dict[Hashable, int] = {}  # by all that a strike's damage reads of the state

    def add(self, state: State, damage: int) -> None:
        first, second = state.first, state.second
        holding = tuple([effect.fits_state(state) for effect in self._hp_modifiers])
        sides = (first.stages, first.status, first.spent, second.stages, second.status, second.spent)
        self.damage[sides, state.terrain, holding] = damage
