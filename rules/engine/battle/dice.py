"""The luck of a battle, and the luck that the computer player imagines. Both follow one outcome."""

from collections.abc import Hashable
from hashlib import blake2b
from typing import Final, TypeVar

from core.odds import Dice, Weighted

W = TypeVar("W", bound=Weighted)

LIKELIEST: Final = -1
MEDIAN: Final = -2


class BattleDice(Dice):
    def __init__(self) -> None:
        self.step = ""  # which side does what, as the arena says before each step


class SeededDice(BattleDice):
    """Each draw is a hash of the seed and of what it is for, the same on any machine. Replay links rest on this.

    So no draw depends on the others: not on one that the engine may skip as pointless, nor on another line of play.
    """

    def __init__(self) -> None:
        super().__init__()
        self._pair = ""
        self._drawn: dict[str, int] = {}

    def start(self, seed: int, pair: int) -> None:
        self._pair, self._drawn = f"{seed} {pair}", {}

    def split(self, branches: list[W], ways: int, out_of: int, label: Hashable) -> tuple[list[W], list[W]]:
        name = f"{self.step} {_spelled(label)}"
        number = self._drawn[name] = self._drawn.get(name, 0) + 1
        return (branches, []) if hashed(f"{self._pair} {name} {number}") % out_of < ways else ([], branches)


class ImaginedDice(BattleDice):
    """Each chance goes its likelier way, but for the one whose number is `upset`. It notes how likely the other was.

    With `MEDIAN`, unlikely outcomes add up until one comes, so that a skill makes its median number of strikes.
    """

    def __init__(self) -> None:
        super().__init__()
        self._upset, self._luck = LIKELIEST, 0.5
        self.upsets: list[float] = []

    def start(self, upset: int) -> None:
        self._upset, self._luck, self.upsets = upset, 0.5, []

    def split(self, branches: list[W], ways: int, out_of: int, label: Hashable) -> tuple[list[W], list[W]]:
        chance = ways / out_of
        if self._upset == MEDIAN:
            came_up = self._luck < chance
            self._luck = self._luck / chance if came_up else (self._luck - chance) / (1 - chance)
        else:
            came_up = (chance > 0.5) != (self._upset == len(self.upsets))
            self.upsets.append(min(chance, 1 - chance))
        return (branches, []) if came_up else ([], branches)


def hashed(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=7).digest(), "big")


def _spelled(label: object) -> str:
    """An effect’s is its source’s kind, side and slug, then its place. The others are a strike’s number and “coin”."""
    return " ".join([_spelled(part) for part in label]) if isinstance(label, tuple) else str(label)
