"""A battle is its teams, a seed and its choices."""

from collections.abc import Hashable
from hashlib import blake2b
from typing import TypeVar

from rules.heroes.battle.arena import Arena
from rules.heroes.battle.happenings import Happening
from rules.heroes.battle.position import Teams, lined_up
from rules.heroes.battle.referee import begin, legal_choices, play
from rules.heroes.scenario import Ruleset
from rules.odds import Budget, Dice, Weighted

W = TypeVar("W", bound=Weighted)
Pair = tuple[int, int]


class IllegalChoice(Exception):
    def __init__(self, sides: list[int]) -> None:
        self.sides = sides


class SeededDice(Dice):
    """Each draw is a hash, the same on any machine. Replay links rest on this, and on the order of the draws.

    The draws start afresh with each pair of choices, so another line of play meets the same luck on the same turn.
    """

    def __init__(self) -> None:
        self.seed = self.pair = self.drawn = 0

    def start(self, seed: int, pair: int) -> None:
        self.seed, self.pair, self.drawn = seed, pair, 0

    def split(self, branches: list[W], ways: int, out_of: int, label: Hashable) -> tuple[list[W], list[W]]:
        self.drawn += 1
        came_up = _hashed(f"{self.seed} {self.pair} {self.drawn}") % out_of < ways
        return (branches, []) if came_up else ([], branches)


class Battle:
    """Any method may raise `WorkLimit`, and the battle is then of no further use."""

    def __init__(
        self, ruleset: Ruleset, teams: Teams, seed: int, budget: Budget, log: list[Happening] | None = None
    ) -> None:
        self.seed = seed
        self.choices: list[Pair] = []
        self.position = lined_up(teams)
        self._dice = SeededDice()
        self._dice.start(seed, 0)
        self.arena = Arena(ruleset, teams, self._dice, budget, log)
        begin(self.arena, self.position)
        self.legal = self._legal()

    def play(self, choices: Pair) -> None:
        """Raises `IllegalChoice`, and then nothing has changed."""
        if choices[0] not in self.legal[0] or choices[1] not in self.legal[1]:
            raise IllegalChoice([side for side, choice in enumerate(choices) if choice not in self.legal[side]])
        self.choices.append(choices)
        self._dice.start(self.seed, len(self.choices))
        play(self.arena, self.position, choices)
        self.legal = self._legal()

    def whims(self) -> list[float]:
        """For a computer player on each side. They tell nothing of the draws."""
        return [_hashed(f"whim {self.seed} {len(self.choices)} {side}") % 10**6 / 10**6 for side in range(2)]

    def _legal(self) -> list[list[int]]:
        return [legal_choices(self.arena, self.position, 0), legal_choices(self.arena, self.position, 1)]


def _hashed(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=7).digest(), "big")
