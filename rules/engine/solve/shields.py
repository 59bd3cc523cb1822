"""The sizes that a hero's shield may have, from one observation to the next."""

from typing import NamedTuple

from rules.engine.bound import BoundEffect, hundredths


class ShieldSize(NamedTuple):
    points: int = 0
    share: int = 0  # of its hero's max HP, in hundredths of a percent

    def at(self, max_hp: int) -> int:
        return self.points + max_hp * self.share // 10_000


NO_SHIELD = ShieldSize()


class PossibleShields:
    """A shield is whole until it is struck, and gone once a strike has taken HP. In between, its size is not known."""

    def __init__(self) -> None:
        self.sizes = {NO_SHIELD: None}
        self.is_known = True
        self.may_come_late = False  # after the next hit, since an order of play is listed before its turn's hits

    @property
    def may_exist(self) -> bool:
        return len(self.sizes) > 1 or not self.is_known

    def add(self, effect: BoundEffect, at_full_hp: bool) -> None:
        given = vars(effect.effect)
        shares = ("max_hp", "hp") if at_full_hp else ("max_hp",)
        prefix = "" if effect.target == effect.side else "foe_"
        if not effect.reads and (effect.percent or given.get("amount") is not None):
            self.sizes[ShieldSize(given.get("amount") or 0, effect.hundredths)] = None
        elif given.get("of") in [prefix + share for share in shares]:
            self.sizes[ShieldSize(share=hundredths(given["percent"]))] = None
        else:
            self.is_known = False

    def add_hit(self, before: int | None, took_hp: bool, may_be_renewed: bool) -> None:
        """`before` is the size that the player gave. A shield that `may_be_renewed` may come before the last strike."""
        is_worn = not took_hp and (self.may_exist if before is None else before > 0)
        if (took_hp or before is not None) and not self.may_come_late:
            self.sizes, self.is_known = {NO_SHIELD: None}, True
        self.is_known &= not (is_worn or may_be_renewed)
        self.may_come_late = False
