"""One way that a fight may have gone."""

from collections.abc import Hashable
from typing import Final, TypeVar

from core.odds import Weighted
from rules.engine.scenario import Side
from rules.engine.terms import MAX_STAGE, SIDES, STAGED_STATS, StagedStat, Status

T = TypeVar("T")
Statuses = tuple[Status, ...]
Layers = tuple[tuple[str, int], ...]  # (hazard, layers) in order of slug

# All ten stages are packed in one integer, four bits each, since it is hashed at every strike and every merge.
STAGE_BITS: Final = 20  # for a side; the first side's are the lowest
_STAGE_SHIFT: Final = [{stat: side * STAGE_BITS + 4 * n for n, stat in enumerate(STAGED_STATS)} for side in SIDES]
UNSTAGED: Final = sum(MAX_STAGE << shift for shift in _STAGE_SHIFT[0].values())  # one side's
_NO_STAGES: Final = UNSTAGED << STAGE_BITS | UNSTAGED
_HP_BITS: Final = 20  # a use takes 11,031 HP at most, and a few times that if the foe heals between strikes


class Branch(Weighted):
    """All that can change in a fight. Pairs are indexed by side.

    Only `hp` is changed in place, so that a copy shares everything else.
    """

    def __init__(
        self,
        hp: list[int],
        status: Statuses,
        stages: int,
        layers: tuple[Layers, ...],
        terrain: str | None,
        terrain_turns: int,
    ) -> None:
        self.weight = self.scale = 1
        self.draws = None
        self.hp = hp
        self.status = status
        self.stages = stages
        self.layers = layers
        self.terrain = terrain
        self.terrain_turns = terrain_turns
        self.spent = 0  # a bit for each `once` effect that has fired
        self.taken = 0  # the HP that the present use has taken, kept only where a drain or recoil reads it
        self.dealt = 0  # the damage of the present use, kept only while it is being reported

    @property
    def has_a_fall(self) -> bool:
        """Whether either hero is down."""
        return not (self.hp[0] and self.hp[1])

    def stage(self, side: int, stat: StagedStat) -> int:
        return (self.stages >> _STAGE_SHIFT[side][stat] & 0b1111) - MAX_STAGE

    def move_stage(self, side: int, stat: StagedStat, by: int) -> None:
        """The caller keeps it within ±6."""
        self.stages += by << _STAGE_SHIFT[side][stat]

    def copy(self) -> "Branch":
        twin = Branch(self.hp.copy(), self.status, self.stages, self.layers, self.terrain, self.terrain_turns)
        twin.weight = self.weight
        twin.scale = self.scale
        twin.draws = self.draws
        twin.spent = self.spent
        twin.taken = self.taken
        twin.dealt = self.dealt
        return twin

    def key(self) -> Hashable:
        """Flat, with the small numbers packed, as merging spends most of its time on this."""
        hp = (self.hp[0] << _HP_BITS | self.hp[1]) << _HP_BITS | self.taken
        rest = self.dealt << _HP_BITS | self.terrain_turns
        return hp, self.stages, self.spent, rest, self.terrain, self.status[0], self.status[1], self.layers


def opening_branch(sides: tuple[Side, Side], terrain: str | None, terrain_turns: int) -> Branch:
    first, second = sides
    layers = (_layers(first), _layers(second))
    branch = Branch([first.hp, second.hp], (first.status, second.status), _NO_STAGES, layers, terrain, terrain_turns)
    for side in SIDES:
        for stat in sides[side].stages:
            branch.move_stage(side, stat, sides[side].stages[stat])
    return branch


def replaced(pair: tuple[T, ...], side: int, value: T) -> tuple[T, ...]:
    return (pair[0], value) if side else (value, pair[1])


def _layers(side: Side) -> Layers:
    return tuple(sorted(side.hazards.items())) if side.hazards else ()
