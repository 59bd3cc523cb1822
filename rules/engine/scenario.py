"""What the engine is asked. These values are taken as valid: the caller has checked them."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol

from rules.engine.builds import Points, built_stats
from rules.engine.entries import Buff, Hazard, Hero, Item, Skill, Terrain, Trait, Type
from rules.engine.terms import NO_TYPE, Rounding, StagedStat, Stat, Status

_NOTHING: Mapping[Any, int] = MappingProxyType({})
_NO_SKILL = Skill(type=NO_TYPE, category="effect")


class Ruleset(Protocol):
    """The part of a pack that any fight needs."""

    @property
    def rounding(self) -> Rounding: ...
    @property
    def types(self) -> Mapping[str, Type]: ...
    @property
    def terrains(self) -> Mapping[str, Terrain]: ...
    @property
    def hazards(self) -> Mapping[str, Hazard]: ...
    @property
    def buffs(self) -> Mapping[str, Buff]: ...
    @property
    def trait_pairs(self) -> Sequence[Trait]:
        """The first trait for each pair of stats, in pack order."""

    @property
    def prepared(self) -> Mapping[int, dict[int, Any]]:
        """The engine's cache of each entry's bound effects, by the entry's `id` and then by side."""


def starting_turns(ruleset: Ruleset, terrain: str | None, given: int | None = None) -> int:
    """The turns that a terrain has left as a fight starts: those `given`, or else all of its own. 0 with no terrain."""
    return (given or ruleset.terrains[terrain].turns) if terrain else 0


class Side(NamedTuple):
    """A hero with its build and its state, as a fight starts."""

    hero: Hero
    points: Points
    trait: Trait | None
    stats: Mapping[Stat, int]
    hp: int
    item: Item | None = None
    stages: Mapping[StagedStat, int] = _NOTHING
    status: Status = "none"
    entering: bool = False
    hazards: Mapping[str, int] = _NOTHING  # layers by slug
    spent: frozenset[str] = frozenset()  # "item", "passive"
    exhausted: bool = False
    spent_bits: int = 0  # single `once` effects that are spent too, as `SideState.spent` has them
    buffs: Mapping[str, int] = _NOTHING  # turns left by slug; 0 for one with no countdown
    shield: int = 0
    # The places of the first and the last skill that it has used since entering, which a restriction may read.
    first_skill: int | None = None
    last_skill: int | None = None

    @classmethod
    def fresh(
        cls, hero: Hero, points: Points = _NOTHING, trait: Trait | None = None, item: Item | None = None
    ) -> "Side":
        """The hero at full HP, with no stage, status or buff."""
        stats = built_stats(hero, points, trait)
        return cls(hero, points, trait, stats, stats["hp"], item)

    def rebuilt(self, points: Points, trait: Trait | None) -> "Side":
        """The side with other points and another trait, and the same share of its HP."""
        stats = built_stats(self.hero, points, trait)
        return Side(self.hero, points, trait, stats, max(1, stats["hp"] * self.hp // self.stats["hp"]), *self[5:])

    def arriving(self) -> "Side":
        """The side marked as entering, if that makes any difference."""
        effects = (*self.hero.passive.effects, *(self.item.effects if self.item else ()))
        return self._replace(entering=True) if any(effect.moment == "enter" for effect in effects) else self


class Loadout(NamedTuple):
    """A hero as it stands, with the skills that it brings."""

    side: Side
    skills: Sequence[Skill]
    uses: Sequence[int] | None = None  # left on each skill, if not all


Teams = Sequence[Sequence[Loadout]]


class Adjust(NamedTuple):
    """Figures typed by hand, which overrule the pack."""

    effectiveness: float | None = None
    stab: bool | None = None
    multipliers: tuple[int, ...] = ()


class Scenario(NamedTuple):
    """The attacker repeats one skill, `uses` times at most, on a defender that does nothing."""

    ruleset: Ruleset
    sides: tuple[Side, Side]
    skill: Skill
    uses: int
    terrain: str | None = None
    terrain_turns: int = 0
    adjust: Adjust = Adjust()

    def with_side(self, index: int, **changes: Any) -> "Scenario":
        return self.replacing(index, self.sides[index]._replace(**changes))

    def replacing(self, index: int, side: Side) -> "Scenario":
        return Scenario(self.ruleset, (self.sides[0], side) if index else (side, self.sides[1]), *self[2:])

    @classmethod
    def of_speed(
        cls, ruleset: Ruleset, sides: tuple[Side, Side], terrain: str | None = None, turns: int = 1
    ) -> "Scenario":
        """A scenario that only compares speeds, and uses no skill."""
        return cls(ruleset, sides, _NO_SKILL, 1, terrain, turns)
