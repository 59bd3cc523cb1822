"""Something that was seen of a foe."""

from typing import Literal, NamedTuple

from rules.engine.entries import Skill
from rules.engine.scenario import Scenario
from rules.engine.terms import DEFENDER, StagedStat

PercentRounding = Literal["nearest", "down", "up", "any"]
# Why the search cannot follow an observation.
Cause = Literal["second_stat", "unknown_hp", "unknown_shield", "unknown_skill", "many_states", "unknown_effect"]

# In halves of a unit: the lower end, and whether it is included; the upper one likewise.
_ENDS = {"nearest": (-1, 1, 1, 0), "down": (0, 1, 2, 0), "up": (-2, 0, 0, 1), "any": (-2, 0, 2, 0)}


class Figure(NamedTuple):
    """Some HP as they were shown: what one use of a skill did to its target, or what a hero had left."""

    amount: int
    is_hp_lost: bool = False  # which stops at the HP that it had; else the damage, which does not
    rounding: PercentRounding | None = None  # if it is a share of max HP
    out_of: int = 100

    def bounds(self, max_hp: int) -> tuple[int, int]:
        """The least and the greatest HP that would be shown so."""
        if self.rounding is None:
            return self.amount, self.amount
        below, from_it, above, up_to_it = _ENDS[self.rounding]
        low, high = ((2 * self.amount + halves) * max_hp for halves in (below, above))
        return (low - from_it) // (2 * self.out_of) + 1, (high - 1 + up_to_it) // (2 * self.out_of)

    def amounts_for(self, hp: int, max_hp: int) -> list[int]:
        """How so many HP could be shown in this figure's unit."""
        near = hp if self.rounding is None else hp * self.out_of // max_hp
        shown = ((amount, self._replace(amount=amount).bounds(max_hp)) for amount in (near, near + 1))
        return [amount for amount, (low, high) in shown if low <= hp <= high]


class Order(NamedTuple):
    foe_was_first: bool
    skills: tuple[Skill | None, Skill | None] = (None, None)  # by side

    def priority(self, side: int) -> int:
        return skill.priority if (skill := self.skills[side]) else 0


class Unknowns(NamedTuple):
    """What the player did not say of that moment. Each set holds sides."""

    hp: frozenset[int] = frozenset()  # any from 1 to the max
    spent: frozenset[int] = frozenset()  # any of its `once` effects may be
    # The rest may be whatever `history.py` finds that something could have caused.
    stages: frozenset[tuple[int, StagedStat]] = frozenset()
    status: frozenset[int] = frozenset()
    buffs: frozenset[int] = frozenset()
    shield: bool = False  # the target's
    terrain: bool = False


class Observation(NamedTuple):
    scenario: Scenario
    side: int  # the foe's
    bar: Figure  # the share of its HP that the foe had, unless that is unknown
    seen: Figure | Order
    unknowns: Unknowns = Unknowns()
    ko: bool | None = None  # whether the strikes took the target's last HP, if that is known

    def stats_read(self, side: int) -> tuple[StagedStat, ...]:
        """That side's stats that the observation depends on, ignoring effects."""
        return ("speed",) if isinstance(self.seen, Order) else self.scenario.skill.stats_read(side == DEFENDER)

    @property
    def stat(self) -> StagedStat:
        """The foe's stat that it can reveal, beside max HP. A skill may leave even this one unread."""
        return "speed" if isinstance(self.seen, Order) else self.scenario.skill.stats[self.side]

    @property
    def sides_at_full_hp(self) -> list[int]:
        """The sides that are known to be at full HP."""
        own = self.scenario.sides[1 - self.side]
        is_full = {self.side: self.bar.amount == self.bar.out_of, 1 - self.side: own.hp == own.stats["hp"]}
        return [side for side in is_full if is_full[side] and side not in self.unknowns.hp]

    @property
    def own_hp_figures(self) -> range:
        """All the HP that the player's hero may have had."""
        hp = self.scenario.sides[1 - self.side].hp
        return range(1 if 1 - self.side in self.unknowns.hp else hp, hp + 1)

    def hp_figures(self, max_hp: int) -> range:
        """All the HP that the foe may have had. A hero that stands shows 1% at least."""
        if self.side in self.unknowns.hp:
            return range(1, max_hp + 1)
        if self.bar.amount == self.bar.out_of:
            return range(max_hp, max_hp + 1)
        low, high = self.bar.bounds(max_hp)
        return range(1 if self.bar.amount == 1 else low, high + 1)
