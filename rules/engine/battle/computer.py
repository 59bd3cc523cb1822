"""The computer player. It plays every pair of choices one turn ahead on the engine, and judges where each leads.

It is given a position, which holds neither the foe's choice nor the seed, and it imagines its own luck.
"""

from math import exp
from typing import Final

from core.odds import Budget
from rules.engine.battle.dice import LIKELIEST
from rules.engine.battle.gauges import Gauges
from rules.engine.battle.outlook import Outlook
from rules.engine.battle.position import PASS, SWITCH, Position, Teams
from rules.engine.battle.referee import play
from rules.engine.scenario import Ruleset

Table = list[list[float]]

MOVE_STEPS: Final = 2_000_000
_UPSETS: Final = 3
_SWITCH_COST: Final = 0.08  # so that nobody switches for nothing
_FOE_SWITCH_COST: Final = 0.25  # people, and it too, switch less than they could
_VAGUENESS: Final = 0.15  # in heroes: a foe's choice that is worse by this much is e times less likely
_NEARLY: Final = 0.12  # in heroes
_ROUNDS: Final = 6


class Computer:
    """For either side of one pair of teams."""

    def __init__(self, ruleset: Ruleset, teams: Teams) -> None:
        self._budget = Budget()
        self._gauges = Gauges(ruleset, teams, self._budget)
        self.steps = 0  # spent so far

    def choose(self, position: Position, legal: list[list[int]], whims: list[float]) -> tuple[int, int]:
        """What it would play on each side. Neither choice rests on the other. May raise `WorkLimit`.

        A side's whim, from 0 to 1, picks among choices that are nearly as good, so that it cannot be read like a book.
        """
        if len(legal[0]) == len(legal[1]) == 1:
            return legal[0][0], legal[1][0]
        self._budget.left = MOVE_STEPS
        table = [[self._value(position, (first, second)) for second in legal[1]] for first in legal[0]]
        self.steps += MOVE_STEPS - self._budget.left
        turned = [[-row[column] for row in table] for column in range(len(legal[1]))]
        # Its guesses take no account of later switches, so two computers could otherwise trade them for ever.
        costs = [_SWITCH_COST * (1 + entries * (entries + 1) / 2) for entries in position.entries]
        return (
            _best(table, turned, legal[0], legal[1], whims[0], costs[0]),
            _best(turned, table, legal[1], legal[0], whims[1], costs[1]),
        )

    def _value(self, position: Position, choices: tuple[int, int]) -> float:
        """The mean over the likeliest turn, and over those where one of its first chances goes the other way."""
        likeliest = self._after(position, choices, LIKELIEST)
        upsets, total, left = self._gauges.dice.upsets[:_UPSETS], 0.0, 1.0
        for number, chance in enumerate(upsets):
            total += left * chance * Outlook(self._gauges, self._after(position, choices, number)).value()
            left *= 1 - chance
        return total + left * Outlook(self._gauges, likeliest).value()

    def _after(self, position: Position, choices: tuple[int, int], upset: int) -> Position:
        after = position.copy()
        self._gauges.dice.start(upset)
        play(self._gauges.arena, after, choices)
        return after


def _best(own: Table, foes: Table, choices: list[int], foe_choices: list[int], whim: float, switch_cost: float) -> int:
    """Against a foe that mostly does what pays, as each side comes to expect of the other over a few rounds."""
    mix = _leaning([0.0] * len(choices), choices)
    foe_mix = _leaning(_means(foes, mix), foe_choices)
    for number in range(2, _ROUNDS):
        mix = _blend(mix, _leaning(_means(own, foe_mix), choices), 1 / number)
        foe_mix = _blend(foe_mix, _leaning(_means(foes, mix), foe_choices), 1 / number)
    values = [mean - switch_cost * _is_switch(choices[n]) for n, mean in enumerate(_means(own, foe_mix))]
    for number, row in enumerate(own):
        if any(choices[n] < SWITCH and _dominates(other, row) for n, other in enumerate(own)):
            values[number] -= 2 * _NEARLY
    floor = max(values) - _NEARLY
    weights = [max(0.0, value - floor) ** 2 for value in values]
    mark = whim * sum(weights)
    for number, weight in enumerate(weights):
        mark -= weight
        if mark < 0:
            return choices[number]
    return choices[values.index(max(values))]


def _dominates(row: list[float], other: list[float]) -> bool:
    """Whether it is as good against every reply, and better against some. No whim should pick the other then."""
    gains = [value - other[number] for number, value in enumerate(row)]
    return min(gains) >= 0 and max(gains) > 0


def _means(table: Table, mix: list[float]) -> list[float]:
    return [sum([value * mix[n] for n, value in enumerate(row)]) for row in table]


def _leaning(values: list[float], choices: list[int]) -> list[float]:
    top = max(values)
    weights = [
        exp((value - top - _FOE_SWITCH_COST * _is_switch(choices[n])) / _VAGUENESS) for n, value in enumerate(values)
    ]
    total = sum(weights)
    return [weight / total for weight in weights]


def _blend(old: list[float], new: list[float], share: float) -> list[float]:
    return [value + share * (new[n] - value) for n, value in enumerate(old)]


def _is_switch(choice: int) -> bool:
    return SWITCH <= choice < PASS
