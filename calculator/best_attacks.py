"""The best attack in each of many pairings of heroes, on one work budget."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from calculator.calculate import Result, calculate_many
from calculator.resolve import Question
from core.odds import Budget
from rules.engine.race import danger_order

# Counts are made in batches, so that only each pairing's best stays in memory.
_BATCH_SIZE = 200
# Setting a count up takes time that the engine does not charge for.
_STEPS_TO_SET_UP = 100
# Enough to finish an ordinary count. Equal shares of a budget that is too small would finish none.
_LEAST_STEPS = 2000


@dataclass(slots=True)
class Pairing:
    questions: Iterator[Question]  # one for each attack, the most promising first
    size: int  # how many there are
    best: Result | None = None
    finished: int = 0

    @property
    def is_whole(self) -> bool:
        """Whether every attack was counted to its end."""
        return self.finished == self.size

    def record(self, result: Result) -> None:
        self.finished += not result.count.cut_short
        if self.best is None or danger_order(result.count) < danger_order(self.best.count):
            self.best = result


def find_best_attacks(pairings: Sequence[Pairing], budget: Budget) -> None:
    """Fills in each pairing. All get a first count before any gets a second, so the limit falls on weak attacks."""
    waiting, remaining = _in_rounds(pairings), sum(pairing.size for pairing in pairings)
    while batch := list(islice(waiting, min(_BATCH_SIZE, budget.left // (_STEPS_TO_SET_UP + _LEAST_STEPS)))):
        budget.spend(_STEPS_TO_SET_UP * len(batch))
        with budget.lend(max(_LEAST_STEPS, budget.left // remaining) * len(batch)) as share:
            results = calculate_many([next(pairing.questions) for pairing in batch], share)
        remaining -= len(batch)
        for pairing, result in zip(batch, results, strict=True):
            if result:
                pairing.record(result)


def _in_rounds(pairings: Sequence[Pairing]) -> Iterator[Pairing]:
    """Each pairing as many times as it has attacks."""
    done = 0
    while pairings := [pairing for pairing in pairings if pairing.size > done]:
        yield from pairings
        done += 1
