"""Something that was seen of a foe."""

from typing import Literal, NamedTuple

from rules.heroes.scenario import Scenario
from rules.heroes.terms import StagedStat

PercentRounding = Literal["nearest", "down", "up", "any"]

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
    priorities: tuple[int, int] = (0, 0)  # by side


class Observation(NamedTuple):
    scenario: Scenario
    side: int  # the foe's
    bar: Figure  # the share of its HP that the foe had
    seen: Figure | Order
    may_have_spent: bool = False  # any of its `once` effects

    @property
    def stat(self) -> StagedStat:
        """The one of the foe's that it tells of, beside max HP."""
        return "speed" if isinstance(self.seen, Order) else self.scenario.skill.stats[self.side]

    def hp_figures(self, max_hp: int) -> range:
        """All that its bar may stand for. A hero that stands shows 1% at least."""
        if self.bar.amount == self.bar.out_of:
            return range(max_hp, max_hp + 1)
        low, high = self.bar.bounds(max_hp)
        return range(1 if self.bar.amount == 1 else low, high + 1)
