"""Playing a sequence within the work limit, and finding what it deserves a warning for."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from calculator.calculate import too_complex
from calculator.carriers import Carriers, field_carriers, side_carriers
from core.faults import Fault
from core.odds import Budget
from rules.catalogue import Catalogue
from rules.engine.builds import learns
from rules.engine.entries import Skill
from rules.engine.scenario import Side
from rules.engine.sequence import SequenceStep, Start, StepResult, play_sequence
from rules.engine.terms import ATTACKER, DEFENDER
from rules.engine.unmodelled import unmodelled_warnings


class Plan(NamedTuple):
    """A sequence whose names are resolved, with the warnings found on the way."""

    catalogue: Catalogue
    start: Start
    steps: Sequence[SequenceStep]
    warnings: Sequence[Fault] = ()

    @property
    def attackers(self) -> list[Side]:
        """The attacker of each step."""
        found = [self.start.sides[ATTACKER]]
        for step in self.steps:
            found.append(step.attacker or found[-1])
        return found[1:]

    def carriers(self) -> Carriers:
        catalogue, (attacker, defender) = self.catalogue, self.start.sides
        somebody_enters = attacker.entering or any(step.attacker for step in self.steps)
        yield from side_carriers(catalogue, attacker, ("attacker",), somebody_enters)
        yield from side_carriers(catalogue, defender, ("defender",), defender.entering)
        yield from field_carriers(catalogue, self.start.terrain)
        for index, step in enumerate(self.steps):
            if step.attacker:
                yield from side_carriers(catalogue, step.attacker, ("steps", index, "attacker"), enters=False)
            yield ("steps", index, "skill"), step.skill
            yield ("steps", index, "reply"), step.reply


class PlayedSequence(NamedTuple):
    plan: Plan
    rows: list[StepResult]  # fewer than the steps, if the work limit was met
    warnings: list[Fault]


def play(plan: Plan, budget: Budget) -> PlayedSequence:
    rows = play_sequence(plan.start, plan.steps, budget)
    warnings = [*plan.warnings, *_skill_warnings(plan, rows), *unmodelled_warnings(plan.carriers(), plan.catalogue)]
    if len(rows) < len(plan.steps):
        warnings.append(too_complex("sequence", len(rows) + 1))
    return PlayedSequence(plan, rows, warnings)


def _skill_warnings(plan: Plan, rows: list[StepResult]) -> Iterator[Fault]:
    """Warn of a skill that its hero does not learn, and of one that has no use left, at the first such step."""
    warned: tuple[set[tuple[str, Skill]], ...] = (set(), set())  # by side
    for index, (step, attacker) in enumerate(zip(plan.steps, plan.attackers, strict=True)):
        if step.attacker:
            warned[ATTACKER].clear()
        turn = (("skill", step.skill, attacker), ("reply", step.reply, plan.start.sides[DEFENDER]))
        for side, (field, skill, user) in enumerate(turn):
            if skill is None:
                continue
            is_used_up = index < len(rows) and rows[index].used_up[side]
            for code, applies in (("skill_not_learned", not learns(user.hero, skill)), ("no_use_left", is_used_up)):
                if applies and (code, skill) not in warned[side]:
                    warned[side].add((code, skill))
                    yield Fault(code, ("steps", index, field), {"hero": user.hero, "skill": skill})
