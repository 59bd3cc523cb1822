"""One way that a fight may have gone."""

from collections.abc import Hashable
from typing import Self, TypeVar

from rules.heroes.scenario import Side
from rules.heroes.terms import STAGED_STATS, StagedStat, Status
from rules.odds import Weighted

T = TypeVar("T")
Layers = tuple[tuple[str, int], ...]  # (hazard, layers) in order of slug

_STAGE_INDEX = {stat: index for index, stat in enumerate(STAGED_STATS)}
_NO_STAGES = (0,) * len(STAGED_STATS)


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
        self.stages = _stages(first) + _stages(second)
        self.layers: tuple[Layers, ...] = (_layers(first), _layers(second))
        self.terrain = terrain
        self.terrain_turns = terrain_turns
        self.spent = 0  # a bit for each `once` effect that has fired
        self.taken = 0  # the HP that the present use has taken, kept only where a drain or recoil reads it
        self.dealt = 0  # the damage of the present use, kept only while it is being reported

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


def stage_index(side: int, stat: StagedStat) -> int:
    return side * len(STAGED_STATS) + _STAGE_INDEX[stat]


def replaced(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    changed = list(values)
    changed[index] = value
    return tuple(changed)


def _layers(side: Side) -> Layers:
    return tuple(sorted(side.hazards.items())) if side.hazards else ()


def _stages(side: Side) -> tuple[int, ...]:
    return tuple([side.stages.get(stat, 0) for stat in STAGED_STATS]) if side.stages else _NO_STAGES
