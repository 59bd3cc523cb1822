"""Where damage goes: on a power armor first, then on its wearer as ordinary or radiation wounds."""

from typing import Literal, NamedTuple

from skirmish.engine.terms import DamageType

DamageSource = Literal[DamageType, "poison"]
Damage = tuple[tuple[DamageSource, int], ...]  # what got past the armor, in the order that it is dealt


class Wounds(NamedTuple):
    suit_left: int = 0  # what its power armor can still take
    ordinary: int = 0
    radiation: int = 0

    @property
    def total(self) -> int:
        """The wounds of both kinds. The model is removed when they reach its health."""
        return self.ordinary + self.radiation

    def after(self, damage: Damage) -> "Wounds":
        """Return the wounds after damage. Poison bypasses a power armor; radiation converts ordinary wounds first."""
        suit_left, ordinary, radiation = self
        for source, amount in damage:
            on_suit = 0 if source == "poison" else min(amount, suit_left)
            suit_left, on_wearer = suit_left - on_suit, amount - on_suit
            if source == "radiation":
                ordinary, radiation = max(0, ordinary - on_wearer), radiation + on_wearer
            else:
                ordinary += on_wearer
        return Wounds(suit_left, ordinary, radiation)


def total_of(damage: Damage) -> int:
    return sum(amount for _source, amount in damage)
