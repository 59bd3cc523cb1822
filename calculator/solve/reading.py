"""What both solvers do to a request: several scenarios around one hero whose build is not known."""

from collections.abc import Sequence
from typing import Any, Self

from pydantic import ModelWrapValidatorHandler, model_validator

from calculator.request import FieldRequest, SideRequest
from calculator.resolve import Reader
from core.faults import Fault, InvalidInput, Path
from core.odds import Budget
from core.schemas import Schema
from packs.repository import PackRepository
from rules.catalogue import Catalogue
from rules.engine.builds import learns
from rules.engine.duel import Duel
from rules.engine.entries import Skill
from rules.engine.scenario import Scenario, Side
from rules.engine.unmodelled import unmodelled_in

Placed = tuple[Side | None, SideRequest, Path]


class KeepsNulls(Schema):
    """Elsewhere null stands for a missing field. To a solver, no trait at all is not the same as any trait."""

    @model_validator(mode="wrap")
    @classmethod
    def _note_nulls(cls, data: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        shape = validate(data)
        if isinstance(data, dict):
            shape.model_fields_set.update(data)
        return shape


class SolverReader(Reader):
    def __init__(self, catalogue: Catalogue, repository: PackRepository) -> None:
        super().__init__(catalogue, repository)
        self._scenarios: list[tuple[Scenario, Path]] = []

    def refusal(self) -> InvalidInput:
        """The hero is read for each scenario, but its faults are told once."""
        return InvalidInput({(fault.code, fault.path): fault for fault in self.faults}.values())

    def side_at(self, request: SideRequest, path: Path) -> Side | None:
        faults, warnings = len(self.faults), len(self.warnings)
        side, _skills = self.side(request, "")
        self.faults[faults:] = [fault.without_root().under(*path) for fault in self.faults[faults:]]
        self.warnings[warnings:] = [fault.without_root().under(*path) for fault in self.warnings[warnings:]]
        return side

    def solved_side(self, request: SideRequest, path: Path) -> Side | None:
        if request.hp is not None:
            self.faults.append(Fault("hp_depends_on_build", (*path, "hp")))
        return self.side_at(request.model_copy(update={"hp": None}), path)

    def check_roles(self, request: SideRequest, path: Path, attacks: bool, defends: bool) -> None:
        """Refuses what counts in none of the side's scenarios."""
        if request.uses_left is not None and not attacks:
            self.faults.append(Fault("attacker_only", (*path, "uses_left")))
        if request.exhausted and not defends:
            self.faults.append(Fault("defender_only", (*path, "exhausted")))

    def scenario(
        self, sides: Sequence[Placed], given: str | Skill | None, field: FieldRequest, path: Path
    ) -> Scenario | None:
        """The attacker comes first. `uses_left` counts only on it, and `exhausted` only on the defender."""
        (attacker, attacker_given, attacker_path), (defender, _given, _path) = sides
        skill = None if given is None else self.entry("skills", Skill, given, (*path, "skill"))
        faults = len(self.faults)
        terrain = self.field(field)
        self.faults[faults:] = [fault.under(*path) for fault in self.faults[faults:]]
        if not (attacker and defender) or (given is not None and skill is None):
            return None
        both = (attacker._replace(exhausted=False), defender)
        if skill is None:
            scenario = Scenario.of_speed(self.catalogue, both, *terrain)
        else:
            uses = self.within(attacker_given.uses_left, 1, skill.uses, (*attacker_path, "uses_left"))
            scenario = Scenario(self.catalogue, both, skill, uses, *terrain)
            if not learns(attacker.hero, skill):
                self.warnings.append(
                    Fault("skill_not_learned", (*path, "skill"), {"hero": attacker.hero, "skill": skill})
                )
        self._scenarios.append((scenario, path))
        return scenario

    def warn_of_unmodelled(self, budget: Budget) -> None:
        """Once for each entry that may act in a scenario. Raises `WorkLimit`."""
        told = set[int]()
        for scenario, path in self._scenarios:
            for entry in unmodelled_in(Duel(scenario, budget)):
                if id(entry) not in told:
                    told.add(id(entry))
                    self.warnings.append(Fault("unmodelled", path, {"entry": entry}))
