"""What each rule, luck token and card adds to a result."""

from collections.abc import Iterator
from typing import Literal

from core.odds import Budget
from skirmish.calculator.calculate import Result
from skirmish.calculator.resolve import Question, with_attacker, with_target
from skirmish.engine.attack import Attack
from skirmish.engine.factors import Factor, Shares, shares
from skirmish.engine.profile import Profile, Source

# Resolving a model again goes through every card of its warband.
_STEPS_A_MODEL, _STEPS_A_BONUS = 200, 10


def explain(result: Result, budget: Budget) -> Shares:
    question = result.question
    changed = (pair for pair in _without_each_card(question, budget) if pair[1] != question.attack)
    return shares(result.counts[0], budget, changed)


def _without_each_card(question: Question, budget: Budget) -> Iterator[tuple[Factor, Attack]]:
    attacker, target, mod, request = question.attacker, question.targets[0], question.mod, question.request

    def without(profile: Profile, source: Source, allies: int) -> Profile:
        budget.spend((1 + allies) * _STEPS_A_MODEL + len(profile.changes) * _STEPS_A_BONUS)
        return profile.without(source)

    if mod:
        yield _factor("attacker_card", Source(mod)), with_attacker(question, attacker, None)
    for source in attacker.sources:
        profile = without(attacker, source, len(request.attacker.allies))
        yield _factor("attacker_card", source), with_attacker(question, profile, mod)
    for source in target.sources:
        if source.card is target.model.power_armor:  # it has a row as a rule
            continue
        profile = without(target, source, len(request.target.allies))
        if request.target.wounds + request.target.radiation_wounds < profile.health:
            yield _factor("target_card", source), with_target(question, profile)


def _factor(kind: Literal["attacker_card", "target_card"], source: Source) -> Factor:
    return Factor(kind, "heroic" if source.is_heroic else source.card.slug, source)
