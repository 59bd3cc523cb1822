"""Count and explain one attack within a work budget, for both the API and the page."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Literal, NamedTuple

from core.faults import Fault, InvalidInput
from core.odds import Budget, WorkLimit
from skirmish.calculator.resolve import ResolvedAttack, with_attacker, with_target
from skirmish.engine.attack import Attack
from skirmish.engine.count import RemovalCount
from skirmish.engine.factors import Contributions, Factor, contributions
from skirmish.engine.profile import BonusSource, Profile
from skirmish.engine.side_effects import removed_together

# The budget's price for computing a profile again, which goes through every card of the warband.
_STEPS_A_MODEL, _STEPS_A_BONUS = 200, 10


class Calculation(NamedTuple):
    resolved: ResolvedAttack
    counts: list[RemovalCount]  # the target's, then one for each other model in the area
    removed: list[Fraction] | None  # the chance that the first shot removes 0 models, 1, and so on
    warnings: list[Fault]


def calculate(resolved: ResolvedAttack, budget: Budget) -> Calculation:
    """Count the attack on every model, first actions first. Raise `InvalidInput` if those exceed the budget."""
    attack, removed = resolved.attack, None
    try:
        counts = [RemovalCount(attack, budget, bystander) for bystander in (None, *attack.others)]
    except WorkLimit:
        raise InvalidInput([Fault("too_complex", (), {"part": "first_action"})]) from None
    if attack.others:
        with suppress(WorkLimit), budget.lend(budget.left // 2) as allowance:
            removed = removed_together(counts, allowance)
    counted = min(len(count.finish().rows) for count in counts)
    cut = [Fault("too_complex", (), {"part": "actions", "action": counted})] * (counted < attack.actions)
    return Calculation(resolved, counts, removed, resolved.warnings + cut)


def explain(result: Calculation, budget: Budget) -> Contributions:
    resolved = result.resolved
    changed = (pair for pair in _without_each_card(resolved, budget) if pair[1] != resolved.attack)
    return contributions(result.counts[0], budget, changed)


def _without_each_card(resolved: ResolvedAttack, budget: Budget) -> Iterator[tuple[Factor, Attack]]:
    attacker, target, mod, request = resolved.attacker, resolved.targets[0], resolved.mod, resolved.request

    def without(profile: Profile, source: BonusSource, allies: int) -> Profile:
        budget.spend((1 + allies) * _STEPS_A_MODEL + len(profile.changes) * _STEPS_A_BONUS)
        return profile.without(source)

    if mod:
        yield _factor("attacker_card", BonusSource(mod)), with_attacker(resolved, attacker, None)
    for source in attacker.sources:
        profile = without(attacker, source, len(request.attacker.allies))
        yield _factor("attacker_card", source), with_attacker(resolved, profile, mod)
    for source in target.sources:
        if source.card is target.model.power_armor:  # power armor is already a factor among the rules
            continue
        profile = without(target, source, len(request.target.allies))
        if request.target.wounds + request.target.radiation_wounds < profile.health:
            yield _factor("target_card", source), with_target(resolved, profile)


def _factor(kind: Literal["attacker_card", "target_card"], source: BonusSource) -> Factor:
    return Factor(kind, "heroic" if source.is_heroic else source.card.slug, source)
