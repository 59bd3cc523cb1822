"""The luck of a battle, and the luck that the computer player imagines. Both follow one outcome."""

from collections.abc import Hashable
from hashlib import blake2b
from typing import Final, TypeVar

from core.odds import Dice, Weighted
from rules.engine.events import Source

W = TypeVar("W", bound=Weighted)

LIKELIEST: Final = -1
MEDIAN: Final = -2


class SeededDice(Dice):
    """Each draw is a hash of the seed and of what it is for, the same on any machine. Replay links rest on this.

    So no draw depends on the others: not on one that the engine may skip as pointless, nor on another line of play.
    """

    def __init__(self, seed: int) -> None:
        self._seed, self._pair = seed, 0
        self._step, self._side = "", 0
        self._drawn: dict[str, int] = {}

    def start(self, pair: int) -> None:
        """The draws that follow are for that pair of choices, counted from 1. The first entries are 0."""
        self._pair, self._drawn = pair, {}

    def begin(self, step: str, side: int) -> None:
        self._step, self._side = step, side

    def split(self, branches: list[W], ways: int, out_of: int, label: Hashable) -> tuple[list[W], list[W]]:
        name = self._name(label)
        number = self._drawn[name] = self._drawn.get(name, 0) + 1
        came_up = hashed(f"{self._seed} {self._pair} {name} {number}") % out_of < ways
        return (branches, []) if came_up else ([], branches)

    def _name(self, label: Hashable) -> str:
        """A label is an effect's source and place, a strike's number, or "coin". Sides count from the acting one."""
        if self._step == "tie":
            return f"tie {label}"
        if not isinstance(label, tuple):
            return f"{self._step}{self._side} {label}"
        source: Source = label[0]
        slug = None if source.kind == "skill" else source.slug
        return f"{self._step}{self._side} {source.kind} {source.side ^ self._side} {slug} {label[1]}"


class ImaginedDice(Dice):
    """Each chance goes its likelier way, but for the one whose number is `unlikely`.

    With `MEDIAN`, unlikely outcomes add up until one comes, so that a skill makes its median number of strikes.
    """

    def __init__(self) -> None:
        self._unlikely, self._luck = LIKELIEST, 0.5
        self.unlikely_chances: list[float] = []  # of the less likely outcome of each draw so far

    def start(self, unlikely: int) -> None:
        self._unlikely, self._luck, self.unlikely_chances = unlikely, 0.5, []

    def split(self, branches: list[W], ways: int, out_of: int, label: Hashable) -> tuple[list[W], list[W]]:
        chance = ways / out_of
        if self._unlikely == MEDIAN:
            came_up = self._luck < chance
            self._luck = self._luck / chance if came_up else (self._luck - chance) / (1 - chance)
        else:
            came_up = (chance > 0.5) != (self._unlikely == len(self.unlikely_chances))
            self.unlikely_chances.append(min(chance, 1 - chance))
        return (branches, []) if came_up else ([], branches)


def hashed(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=7).digest(), "big")
