"""Many battles between computer players, a slice of work at a time."""

from dataclasses import dataclass, field
from math import sqrt

from core.odds import REQUEST_STEPS, Budget
from rules.engine.battle.battle import USUAL_OPENING, Battle, Opening
from rules.engine.battle.computer import Computer
from rules.engine.play import Pair
from rules.engine.scenario import Ruleset, Teams
from rules.engine.terms import SIDES, TEAM_SIZE

DRAW = 2  # an outcome, after each side's win
_Z_95 = 1.96


@dataclass
class Score:
    """The totals of the battles that have ended. Heroes are numbered by `seat`."""

    outcomes: list[int] = field(default_factory=lambda: [0, 0, 0])
    turns: int = 0
    kos: list[int] = field(default_factory=lambda: [0] * 2 * TEAM_SIZE)  # foes that went down while facing it
    falls: list[int] = field(default_factory=lambda: [0] * 2 * TEAM_SIZE)
    samples: dict[int, tuple[int, list[Pair]]] = field(default_factory=dict)  # each outcome's first: seed and choices
    unfinished: list[Pair] = field(default_factory=list)  # the next battle, so far

    @property
    def battles(self) -> int:
        return sum(self.outcomes)


class Series:
    """Battle n has the seed `seed + n`, so the score does not depend on how the work is sliced."""

    def __init__(
        self, ruleset: Ruleset, teams: Teams, seed: int, score: Score, opening: Opening = USUAL_OPENING
    ) -> None:
        self._ruleset, self._teams, self._seed, self._opening = ruleset, teams, seed, opening
        self._computer = Computer(search_steps=0)  # a search would make each battle thirty times as slow
        self.score = score

    def advance(self, battles: int, steps: int) -> None:
        """Play until `battles` have ended or about `steps` are spent. May raise `WorkLimit` or `IllegalChoice`."""
        score = self.score
        while score.battles < battles and steps > 0:
            budget, thought_before = Budget(), self._computer.steps
            battle = Battle(self._ruleset, self._teams, self._seed + score.battles, budget, opening=self._opening)
            standing = [(side, n) for side, n in _every_seat(self._teams) if self._teams[side][n].side.hp]
            falls = _falls(standing, battle)
            falls += [fall for pair in score.unfinished for fall in _play(battle, pair)]
            while not battle.state.over and self._computer.steps - thought_before < steps:
                falls += _play(battle, self._computer.choose(battle.state, battle.choices, battle.tie_breaks()))
            steps -= self._computer.steps - thought_before + REQUEST_STEPS - budget.left
            score.unfinished = [] if battle.state.over else battle.choices
            if battle.state.over:
                self._count(battle, falls)

    def _count(self, battle: Battle, falls: list[tuple[int, int]]) -> None:
        score, winner = self.score, battle.state.winner
        outcome = DRAW if winner is None else winner
        score.outcomes[outcome] += 1
        score.turns += battle.state.turn
        score.samples.setdefault(outcome, (battle.seed, battle.choices))
        for fallen, foe in falls:
            score.falls[fallen] += 1
            score.kos[foe] += 1


def confidence_interval(wins: int, battles: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate. Unlike the normal approximation, it holds near 0 and 1."""
    rate, spread = wins / battles, _Z_95**2 / battles
    centre = (rate + spread / 2) / (1 + spread)
    half = sqrt(spread * rate * (1 - rate) + spread**2 / 4) / (1 + spread)
    return centre - half if wins else 0.0, centre + half if wins < battles else 1.0


def seat(side: int, member: int) -> int:
    """One number for each of the twelve heroes."""
    return side * TEAM_SIZE + member


def _every_seat(teams: Teams) -> list[tuple[int, int]]:
    return [(side, member) for side in SIDES for member in range(len(teams[side]))]


def _play(battle: Battle, pair: Pair) -> list[tuple[int, int]]:
    state = battle.state
    standing = [(side, member) for side, member in _every_seat(state.fight.teams) if state.side(side).hero(member).hp]
    battle.play(pair)
    return _falls(standing, battle)


def _falls(stood: list[tuple[int, int]], battle: Battle) -> list[tuple[int, int]]:
    """The seat of each hero that stood and is now down, and of its foe."""
    state = battle.state
    fallen = [(side, member) for side, member in stood if not state.side(side).hero(member).hp]
    return [(seat(side, member), seat(1 - side, state.side(1 - side).member)) for side, member in fallen]
