"""A battle is its teams, a seed and its choices."""

from typing import Final, NamedTuple

from core.odds import Budget
from rules.engine.battle.dice import SeededDice, hashed
from rules.engine.events import Event
from rules.engine.fight import Fight
from rules.engine.play import Pair, begin, choices, step
from rules.engine.run import Run
from rules.engine.scenario import Ruleset, Teams, starting_turns
from rules.engine.state import State
from rules.engine.terms import SIDES

MAX_LOG: Final = 10_000
_PAIR_STEPS: Final = 150


class Opening(NamedTuple):
    """How a battle starts, beside its heroes."""

    terrain: str | None = None
    terrain_turns: int | None = None  # if not its usual turns
    entering: tuple[int, ...] = SIDES  # the sides whose first hero enters; any other is already in play


USUAL_OPENING: Final = Opening()


class IllegalChoice(Exception):
    def __init__(self, sides: list[int]) -> None:
        self.sides = sides


class Battle:
    """One seeded battle. Any method may raise `WorkLimit`, and the battle is then of no further use."""

    def __init__(
        self,
        ruleset: Ruleset,
        teams: Teams,
        seed: int,
        budget: Budget,
        log: list[Event] | None = None,
        opening: Opening = USUAL_OPENING,
    ) -> None:
        self.seed = seed
        self.dropped = 0  # from the start of the log, which keeps its latest `MAX_LOG` events
        self.choices: list[Pair] = []
        self._dice = SeededDice(seed)
        self.run = Run(budget, self._dice, log)
        terrain = opening.terrain
        turns = starting_turns(ruleset, terrain, opening.terrain_turns)
        start = Fight(ruleset, teams, is_battle=True).start(budget, terrain, turns)
        self.state: State = begin(self.run, start, opening.entering)[0]
        self.legal: list[list[int]] = self._legal()

    def play(self, pair: Pair) -> None:
        """Play a pair of choices. On `IllegalChoice`, nothing has changed."""
        if pair[0] not in self.legal[0] or pair[1] not in self.legal[1]:
            raise IllegalChoice([side for side, choice in enumerate(pair) if choice not in self.legal[side]])
        self.run.budget.spend(_PAIR_STEPS)
        self.choices.append(pair)
        self._dice.start(len(self.choices))
        self.state = step(self.run, self.state, pair)[0]
        if (log := self.run.log) is not None and len(log) > MAX_LOG:
            self.dropped += len(log) - MAX_LOG
            del log[:-MAX_LOG]
        self.legal = self._legal()

    def tie_breaks(self) -> list[float]:
        """A number from 0 to 1 for a computer player on each side. They tell nothing of the draws."""
        return [hashed(f"tie break {self.seed} {len(self.choices)} {side}") % 10**6 / 10**6 for side in range(2)]

    def _legal(self) -> list[list[int]]:
        return [choices(self.run, self.state, 0), choices(self.run, self.state, 1)]
