"""An effect in the hands of one hero, with every condition that cannot change already settled."""

from collections.abc import Callable
from typing import Any

from rules.heroes.branch import Branch
from rules.heroes.effects import MAX_EFFECTS, Conditions, Effect
from rules.heroes.entries import Skill
from rules.heroes.events import Source
from rules.heroes.scenario import Side
from rules.heroes.terms import STATUSES

Test = Callable[[Branch], bool]


class Held:
    __slots__ = ("chance", "effect", "label", "once_bit", "reads_hp", "source", "target", "test")

    def __init__(self, effect: Effect, source: Source, place: int, sides: tuple[Side, Side]) -> None:
        fields, conditions, side = vars(effect), effect.only_if, source.side
        self.effect: Any = effect  # whoever looks it up by moment or by `do` knows which record it is
        self.source = source
        self.label = (source, place)
        self.chance: int = fields.get("chance", 100)
        self.target = 1 - side if fields.get("target") == "foe" else side
        self.once_bit = once_bits(side, source.kind) & _PLACE_BITS << place if effect.once else 0
        self.reads_hp = conditions is not None and _reads_hp(conditions)
        self.test = _changing_part(conditions, side, sides) if conditions else None

    def holds(self, branch: Branch) -> bool:
        return not branch.spent & self.once_bit and (self.test is None or self.test(branch))


# `Branch.spent` has a run of bits for each side's passive and item. This marks the first place of each run.
_PLACE_BITS = sum(1 << run * MAX_EFFECTS for run in range(4))


def once_bits(side: int, kind: str) -> int:
    """The bits of `Branch.spent` for one side's passive or item."""
    run = 2 * side + (kind == "item")
    return ((1 << MAX_EFFECTS) - 1) << run * MAX_EFFECTS


def fits_heroes(conditions: Conditions, holder: Side, foe: Side) -> bool:
    return (
        (conditions.type is None or holder.hero.type in conditions.type)
        and (conditions.not_type is None or holder.hero.type not in conditions.not_type)
        and (conditions.foe_type is None or foe.hero.type in conditions.foe_type)
    )


def fits_skill(conditions: Conditions, skill: Skill, effectiveness: float) -> bool:
    attack = skill.power is not None
    return (
        (conditions.skill_type is None or skill.type in conditions.skill_type)
        and (conditions.category is None or skill.category in conditions.category)
        and (conditions.tag is None or not set(conditions.tag).isdisjoint(skill.tags))
        and (conditions.power_at_most is None or (attack and (skill.power or 0) <= conditions.power_at_most))
        and (conditions.effectiveness is None or (attack and effectiveness in conditions.effectiveness))
    )


def _reads_hp(conditions: Conditions) -> bool:
    bounds = (conditions.hp_at_least, conditions.hp_at_most, conditions.foe_hp_at_least, conditions.foe_hp_at_most)
    return bounds != (None, None, None, None)


def _changing_part(conditions: Conditions, side: int, sides: tuple[Side, Side]) -> Test | None:
    if not _reads_hp(conditions) and conditions.status is conditions.foe_status is conditions.terrain is None:
        return None
    foe = 1 - side
    low, high = _hp_bounds(conditions.hp_at_least, conditions.hp_at_most, sides[side].stats["hp"])
    foe_low, foe_high = _hp_bounds(conditions.foe_hp_at_least, conditions.foe_hp_at_most, sides[foe].stats["hp"])
    statuses = STATUSES if conditions.status is None else frozenset(conditions.status)
    foe_statuses = STATUSES if conditions.foe_status is None else frozenset(conditions.foe_status)
    terrains = None if conditions.terrain is None else frozenset(conditions.terrain)

    def test(branch: Branch) -> bool:
        return (
            low <= branch.hp[side] <= high
            and foe_low <= branch.hp[foe] <= foe_high
            and branch.status[side] in statuses
            and branch.status[foe] in foe_statuses
            and (terrains is None or branch.terrain in terrains)
        )

    return test


def _hp_bounds(at_least: int | None, at_most: int | None, max_hp: int) -> tuple[int, int]:
    """The HP for which `hp * 100` is ≥ `at_least * max_hp` and ≤ `at_most * max_hp`."""
    low = 0 if at_least is None else (at_least * max_hp + 99) // 100
    high = max_hp if at_most is None else at_most * max_hp // 100
    return low, high
