"""The computer player. It searches the likeliest lines of play on the engine, as deep as its budget allows.

It reads neither the foe's choice nor the seed, and it imagines its own luck.
"""

from collections.abc import Sequence
from math import exp
from typing import Final

from core.odds import Budget, WorkLimit
from rules.engine.battle.dice import LIKELIEST, MEDIAN, ImaginedDice
from rules.engine.battle.evaluator import Evaluator
from rules.engine.duel.matrix import Matrix, mean_under
from rules.engine.play import Pair, action_of, choices, step
from rules.engine.run import Run
from rules.engine.state import State
from rules.engine.terms import PASS, SWITCH

SEARCH_STEPS: Final = 150_000  # to look past the first turn
_FIRST_TURN_STEPS: Final = 2_000_000  # only a pack built to be slow comes near this
_UNLIKELY_OUTCOMES: Final = 3  # of a pair of choices on the first turn; later turns get median luck
_DEPTH_DISCOUNT: Final = 0.9
_TRUST_IN_SEARCH: Final = 0.7  # the rest of a searched state's value stays the evaluator's, which steadies it
_FOE_LOOKS_ONE_TURN: Final = 0.6  # how often the foe is taken to look no further than the next turn
_SWITCH_COST: Final = 0.08  # so that nobody switches for nothing
_FOE_SWITCH_COST: Final = 0.25  # people, and it too, switch less than they could
_TEMPERATURE: Final = 0.15  # in heroes: a choice that is worse by this much is e times less likely
_NEAR_TIE: Final = 0.03  # in heroes
_DOMINATED_COST: Final = 0.25
_ROUNDS: Final = 6


class _Node:
    """A state, with its value for the first side. Once it is expanded, it has the outcomes of each pair of choices."""

    def __init__(self, state: State, chance: float, value: float) -> None:
        self.state = state
        self.chance = chance  # given the pair of choices that leads to it
        self.unsearched_value = value
        self.value = value
        self.choices: list[list[int]] = []  # by side
        self.outcomes: list[list[list[_Node]]] = []  # by row and column
        self.table: Matrix = []
        self.mixes: list[list[float]] = []  # by side: how likely each choice is


class Assessment:
    """One side's view of a state."""

    def __init__(self, choices: list[int], table: Matrix, foe_mix: list[float]) -> None:
        self.choices = choices
        self.table = table  # its lead in heroes, for each of its choices and each of the foe's
        self.foe_mix = foe_mix  # how likely each of the foe's choices is


class Computer:
    """A player for either side of one pair of teams. With no `search_steps`, it looks one turn ahead."""

    def __init__(self, search_steps: int = SEARCH_STEPS) -> None:
        self._search_steps = search_steps
        self._budget = Budget()
        self._dice = ImaginedDice()
        self._run = Run(self._budget, self._dice)
        self._evaluator = Evaluator(self._budget)
        self.steps = 0  # spent so far

    def choose(self, state: State, played: Sequence[Pair], tie_breaks: list[float]) -> Pair:
        """What it would play on each side, after the pairs `played`. Neither choice rests on the other.

        A side's tie break, from 0 to 1, picks among choices that are nearly as good, so that it is hard to predict.
        May raise `WorkLimit`.
        """
        self._budget.left = _FIRST_TURN_STEPS
        legal = [choices(self._run, state, 0), choices(self._run, state, 1)]
        if len(legal[0]) == len(legal[1]) == 1:
            return legal[0][0], legal[1][0]
        chosen, views = [], self.assess(state)
        for side, view in enumerate(views):
            best = _best(view.table, view.choices, view.foe_mix, tie_breaks[side], _switch_cost(played, side))
            chosen.append(best if state.awaits(side) else PASS)
        return chosen[0], chosen[1]

    def assess(self, state: State) -> list[Assessment]:
        """Search a state that is not over, and give each side's view of it. May raise `WorkLimit`."""
        self._budget.left = _FIRST_TURN_STEPS
        root = _Node(state, 1.0, 0.0)
        tried = [_possible_choices(state, side, choices(self._run, state, side)) for side in range(2)]
        self._expand(root, tried, _UNLIKELY_OUTCOMES)
        self.steps += _FIRST_TURN_STEPS - self._budget.left
        one_turn_mixes = root.mixes
        self._search(root)
        return [
            Assessment(tried[side], table, _blend(root.mixes[1 - side], one_turn_mixes[1 - side], _FOE_LOOKS_ONE_TURN))
            for side, table in enumerate([root.table, _for_second_side(root.table)])
        ]

    def _search(self, root: _Node) -> None:
        """Expand every state that is likelier to come than a threshold, which falls until the budget is spent."""
        self._budget.left, threshold = self._search_steps, 0.5
        try:
            while self._search_steps and threshold > 1e-4:
                self._deepen(root, 1.0, threshold)
                threshold *= 0.7
        except WorkLimit:
            pass
        self.steps += self._search_steps - self._budget.left

    def _deepen(self, node: _Node, reach: float, threshold: float) -> None:
        if not node.outcomes:
            self._expand(node, [self._worth_trying(node.state, 0), self._worth_trying(node.state, 1)], 0)
        try:
            for row, line in enumerate(node.outcomes):
                for column, outcomes in enumerate(line):
                    likelihood = reach * node.mixes[0][row] * node.mixes[1][column] * _DEPTH_DISCOUNT
                    for child in outcomes:
                        if likelihood * child.chance >= threshold and not child.state.over:
                            self._deepen(child, likelihood * child.chance, threshold)
        finally:  # what was found before the budget ran out still counts
            _back_up(node)
        self._budget.spend(len(node.choices[0]) * len(node.choices[1]))

    def _worth_trying(self, state: State, side: int) -> list[int]:
        """Past the first turn: every skill, but only the switch that looks best, or three replacements."""
        legal, kept = choices(self._run, state, side), 3 if state.awaits_replacement else 1
        switches = [choice for choice in legal if _is_switch(choice)]
        if len(switches) <= kept:
            return legal
        best = self._best_switches(state, side, switches)[:kept]
        return [choice for choice in legal if not _is_switch(choice) or choice in best]

    def _best_switches(self, state: State, side: int, switches: list[int]) -> list[int]:
        losses = {}
        for choice in switches:
            switched = state.copy()
            switched.send_in(side, choice - SWITCH, self._budget)
            losses[choice] = self._evaluator.value(switched) * (1 if side else -1)
        return sorted(switches, key=lambda choice: losses[choice])

    def _expand(self, node: _Node, tried: list[list[int]], unlikely: int) -> None:
        node.choices = rows, columns = tried
        node.outcomes = [[self._outcomes(node.state, (row, column), unlikely) for column in columns] for row in rows]
        _back_up(node)

    def _outcomes(self, state: State, pair: Pair, unlikely: int) -> list[_Node]:
        """The likeliest turn, and those where one of its first `unlikely` chances goes the other way."""
        likeliest = self._after(state, pair, LIKELIEST if unlikely else MEDIAN)
        found, left = [], 1.0
        for number, chance in enumerate(self._dice.unlikely_chances[:unlikely]):
            after = self._after(state, pair, number)
            found.append(_Node(after, left * chance, self._evaluator.value(after)))
            left *= 1 - chance
        return [*found, _Node(likeliest, left, self._evaluator.value(likeliest))]

    def _after(self, state: State, pair: Pair, luck: int) -> State:
        """The state once the whole turn is played. A switch by a skill sends in the hero that looks best."""
        if state.pending is not None:
            state, pair = _supposing(state, pair)
        self._dice.start(luck)
        state = step(self._run, state, pair)[0]
        while state.is_paused:
            side = 0 if state.awaits(0) else 1
            switch = self._best_switches(state, side, choices(self._run, state, side))[0]
            state = step(self._run, state, (PASS, switch) if side else (switch, PASS))[0]
        return state


def _possible_choices(state: State, side: int, legal: list[int]) -> list[int]:
    """In a paused turn, the foe's choice that is still to be played is secret: it may be any of its skills."""
    if state.pending is None or state.awaits(side):
        return legal
    return [skill for skill in range(len(state.matchup.skills[side])) if state.side(side).uses_left(skill)] or [PASS]


def _supposing(state: State, pair: Pair) -> tuple[State, Pair]:
    """A paused state whose secret choice is replaced by the one that `pair` gives the waiting side."""
    supposed, waiting = state.copy(), 1 if state.awaits(0) else 0
    supposed.pending = choice = pair[1] if waiting else pair[0]
    if supposed.side(waiting).action != "switched":
        supposed.side(waiting).action = action_of(state, waiting, choice)
    return supposed, (pair[0], PASS) if waiting else (PASS, pair[1])


def _back_up(node: _Node) -> None:
    """Set a node's table, mixes and value. For a few rounds, each side moves towards its best reply to the other."""
    node.table = table = [[_mean_value(outcomes) for outcomes in line] for line in node.outcomes]
    turned, (rows, columns) = _for_second_side(table), node.choices
    mix, foe_mix = _softmax([0.0] * len(rows), rows), _softmax([0.0] * len(columns), columns)
    for number in range(1, _ROUNDS):
        values, foe_values = _means(table, foe_mix), _means(turned, mix)
        mix = _blend(mix, _softmax(values, rows), 1 / number)
        foe_mix = _blend(foe_mix, _softmax(foe_values, columns), 1 / number)
    node.mixes = [mix, foe_mix]
    searched = mean_under(mix, _means(table, foe_mix))
    node.value = _TRUST_IN_SEARCH * searched + (1 - _TRUST_IN_SEARCH) * node.unsearched_value


def _best(table: Matrix, legal: list[int], foe_mix: list[float], tie_break: float, switch_cost: float) -> int:
    values = [mean - switch_cost * _is_switch(legal[n]) for n, mean in enumerate(_means(table, foe_mix))]
    for number, row in enumerate(table):
        if any(legal[n] < SWITCH and _dominates(other, row) for n, other in enumerate(table)):
            values[number] -= _DOMINATED_COST
    floor = max(values) - _NEAR_TIE
    weights = [max(0.0, value - floor) ** 2 for value in values]
    mark = tie_break * sum(weights)
    for number, weight in enumerate(weights):
        mark -= weight
        if mark < 0:
            return legal[number]
    return legal[values.index(max(values))]


def _switch_cost(played: Sequence[Pair], side: int) -> float:
    """A penalty that grows with each switch since the last skill, or two computers could switch for ever."""
    switches = 0
    for pair in reversed(played):
        choice = pair[1] if side else pair[0]
        if choice < SWITCH:
            break
        switches += _is_switch(choice)
    return _SWITCH_COST * (1 + switches * (switches + 1) / 2)


def _dominates(row: list[float], other: list[float]) -> bool:
    """Whether it is as good against every reply, and better against some. No tie break should pick the other then."""
    gains = [value - other[number] for number, value in enumerate(row)]
    return min(gains) >= 0 and max(gains) > 0


def _for_second_side(table: Matrix) -> Matrix:
    return [[-row[column] for row in table] for column in range(len(table[0]))]


def _mean_value(outcomes: list[_Node]) -> float:
    total = 0.0
    for outcome in outcomes:
        total += outcome.chance * outcome.value
    return total


def _means(table: Matrix, mix: list[float]) -> list[float]:
    return [mean_under(mix, row) for row in table]


def _softmax(values: list[float], legal: list[int]) -> list[float]:
    top = max(values)
    weights = [
        exp((value - top - _FOE_SWITCH_COST * _is_switch(legal[n])) / _TEMPERATURE) for n, value in enumerate(values)
    ]
    total = sum(weights)
    return [weight / total for weight in weights]


def _blend(old: list[float], new: list[float], share: float) -> list[float]:
    return [value + share * (new[n] - value) for n, value in enumerate(old)]


def _is_switch(choice: int) -> bool:
    return SWITCH <= choice < PASS
