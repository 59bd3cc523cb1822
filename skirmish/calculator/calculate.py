"""One attack, within a request's budget. The API and the page both come through here."""

from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from core.faults import Fault, InvalidInput
from core.odds import Budget, WorkLimit
from skirmish.calculator.resolve import Question
from skirmish.engine.count import Count
from skirmish.engine.side_effects import removed_together


class Result(NamedTuple):
    question: Question
    counts: list[Count]  # of the model aimed at, then of the others in the area
    removed: list[Fraction] | None  # by how many of them the first shot removes
    warnings: list[Fault]


def calculate(question: Question, budget: Budget) -> Result:
    """Every model's first action comes before anybody's later ones. Raises `InvalidInput` if even those do not fit."""
    attack, removed = question.attack, None
    try:
        counts = [Count(attack, budget, bystander) for bystander in (None, *attack.others)]
    except WorkLimit:
        raise InvalidInput([Fault("too_complex", (), {"part": "first_action"})]) from None
    if attack.others:
        with suppress(WorkLimit), budget.lend(budget.left // 2) as share:
            removed = removed_together(counts, share)
    counted = min(len(count.finish().rows) for count in counts)
    cut = [Fault("too_complex", (), {"part": "actions", "action": counted})] * (counted < attack.actions)
    return Result(question, counts, removed, question.warnings + cut)
