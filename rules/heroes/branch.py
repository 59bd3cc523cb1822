"""One way that a fight may have gone."""

from collections.abc import Hashable
from typing import Self, TypeVar

from rules.heroes.scenario import Side
from rules.heroes.terms import MAX_STAGE, SIDES, STAGED_STATS, StagedStat, Status
from rules.odds import Weighted

T = TypeVar("T")
Layers = tuple[tuple[str, int], ...]  # (hazard, layers) in order of slug

# All ten stages are packed in one integer, four bits each, since it is hashed at every strike and every merge.
_STAGE_SHIFT = [{stat: 4 * (side * len(STAGED_STATS) + n) for n, stat in enumerate(STAGED_STATS)} for side in SIDES]
_NO_STAGES = sum(MAX_STAGE << shift for shifts in _STAGE_SHIFT for shift in shifts.values())


class Branch(Weighted):
    """All that can change in a fight. Pairs are indexed by side.

    Only `hp` is changed in place, so that a copy shares everything else.
    """

    __slots__ = ("dealt", "hp", "layers", "spent", "stages", "status", "taken", "terrain", "terrain_turns")

    def __init__(self, sides: tuple[Side, Side], terrain: str | None, terrain_turns: int) -> None:
        first, second = sides
        self.weight = self.scale = 1
        self.draws = None
        self.hp = [first.hp, second.hp]
        self.status: tuple[Status, ...] = (first.status, second.status)
        self.stages = _NO_STAGES
        for side in SIDES:
            for stat in sides[side].stages:
                self.move_stage(side, stat, sides[side].stages[stat])
        self.layers: tuple[Layers, ...] = (_layers(first), _layers(second))
        self.terrain = terrain
        self.terrain_turns = terrain_turns
        self.spent = 0  # a bit for each `once` effect that has fired
        self.taken = 0  # the HP that the present use has taken, kept only where a drain or recoil reads it
        self.dealt = 0  # the damage of the present use, kept only while it is being reported

    def stage(self, side: int, stat: StagedStat) -> int:
        return (self.stages >> _STAGE_SHIFT[side][stat] & 0b1111) - MAX_STAGE

    def move_stage(self, side: int, stat: StagedStat, by: int) -> None:
        """The caller keeps it within ±6."""
        self.stages += by << _STAGE_SHIFT[side][stat]

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.weight = self.weight
        twin.scale = self.scale
        twin.draws = self.draws
        twin.hp = self.hp[:]
        twin.status = self.status
        twin.stages = self.stages
        twin.layers = self.layers
        twin.terrain = self.terrain
        twin.terrain_turns = self.terrain_turns
        twin.spent = self.spent
        twin.taken = self.taken
        twin.dealt = self.dealt
        return twin

    def key(self) -> Hashable:
        first, second = self.hp
        return (
            first,
            second,
            self.status,
            self.stages,
            self.layers,
            self.terrain,
            self.terrain_turns,
            self.spent,
            self.taken,
            self.dealt,
        )


def replaced(pair: tuple[T, ...], side: int, value: T) -> tuple[T, ...]:
    return (pair[0], value) if side else (value, pair[1])


def _layers(side: Side) -> Layers:
    return tuple(sorted(side.hazards.items())) if side.hazards else ()
