"""A battle is its teams, a seed and its choices."""

from typing import Final

from core.odds import Budget
from rules.engine.battle.arena import Arena
from rules.engine.battle.dice import SeededDice, hashed
from rules.engine.battle.happenings import BattleEvent
from rules.engine.battle.position import Teams, lined_up
from rules.engine.battle.referee import begin, legal_choices, play
from rules.engine.scenario import Ruleset

Pair = tuple[int, int]

MAX_LOG: Final = 10_000
_PAIR_STEPS: Final = 150


class IllegalChoice(Exception):
    def __init__(self, sides: list[int]) -> None:
        self.sides = sides


class Battle:
    """Any method may raise `WorkLimit`, and the battle is then of no further use."""

    def __init__(
        self,
        ruleset: Ruleset,
        teams: Teams,
        seed: int,
        budget: Budget,
        log: list[BattleEvent] | None = None,
        terrain: str | None = None,
    ) -> None:
        """A `terrain` holds from before the first entries, for its usual turns."""
        self.seed = seed
        self.dropped = 0  # from the start of the log, which keeps its latest `MAX_LOG` happenings
        self.choices: list[Pair] = []
        self.position = lined_up(teams)
        if terrain:
            self.position.terrain, self.position.terrain_turns = terrain, ruleset.terrains[terrain].turns
        self._dice = SeededDice()
        self._dice.start(seed, 0)
        self.arena = Arena(ruleset, teams, self._dice, budget, log)
        begin(self.arena, self.position)
        self.legal = self._legal()

    def play(self, choices: Pair) -> None:
        """Raises `IllegalChoice`, and then nothing has changed."""
        if choices[0] not in self.legal[0] or choices[1] not in self.legal[1]:
            raise IllegalChoice([side for side, choice in enumerate(choices) if choice not in self.legal[side]])
        self.arena.budget.spend(_PAIR_STEPS)
        self.choices.append(choices)
        self._dice.start(self.seed, len(self.choices))
        play(self.arena, self.position, choices)
        if (log := self.arena.log) is not None and len(log) > MAX_LOG:
            self.dropped += len(log) - MAX_LOG
            del log[:-MAX_LOG]
        self.legal = self._legal()

    def whims(self) -> list[float]:
        """For a computer player on each side. They tell nothing of the draws."""
        return [hashed(f"whim {self.seed} {len(self.choices)} {side}") % 10**6 / 10**6 for side in range(2)]

    def _legal(self) -> list[list[int]]:
        return [legal_choices(self.arena, self.position, 0), legal_choices(self.arena, self.position, 1)]
