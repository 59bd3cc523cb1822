"""Resolving a solver's request: several scenarios around one hero whose build is not known."""

from collections.abc import Sequence
from typing import NamedTuple

from calculator.resolve import Resolver, unlearned_skill_warnings
from calculator.schemas import FieldRequest, SideRequest
from core.faults import Fault, Path
from core.odds import Budget
from packs.names import Suggester
from rules.catalogue import Catalogue
from rules.engine.entries import Skill
from rules.engine.scenario import Scenario, Side
from rules.engine.setup import Setup
from rules.engine.unmodelled import unmodelled_in


class ResolvedSide(NamedTuple):
    side: Side | None  # `None` if it is at fault
    uses_left: int | None
    path: Path


class SolverResolver(Resolver):
    def __init__(self, catalogue: Catalogue, suggester: Suggester) -> None:
        super().__init__(catalogue, suggester)
        self._scenarios: list[tuple[Scenario, Path]] = []

    def known_side(self, request: SideRequest, path: Path) -> ResolvedSide:
        return ResolvedSide(self.side(request, path)[0], request.uses_left, path)

    def solved_side(self, request: SideRequest, path: Path) -> ResolvedSide:
        """Resolve the side whose build is sought. Its max HP is not known, so it cannot give `hp`."""
        if request.hp is not None:
            self.faults.append(Fault("hp_depends_on_build", (*path, "hp")))
        return self.known_side(request.model_copy(update={"hp": None}), path)

    def scenario(
        self, sides: Sequence[ResolvedSide], given: str | Skill | None, field: FieldRequest, path: Path
    ) -> Scenario | None:
        """Return the scenario in which the first side uses the skill `given`. With no skill, it compares speeds."""
        attacker, defender = sides
        skill = None if given is None else self.entry("skills", Skill, given, (*path, "skill"))
        terrain = self.terrain(field, (*path, "field"))
        if not (attacker.side and defender.side) or (given is not None and skill is None):
            return None
        both = (attacker.side._replace(exhausted=False), defender.side)
        if skill is None:
            scenario = Scenario.of_speed(self.catalogue, both, *terrain)
        else:
            uses = self.within(attacker.uses_left, 1, skill.uses, (*attacker.path, "uses_left"))
            scenario = Scenario(self.catalogue, both, skill, uses, *terrain)
            self.warnings += unlearned_skill_warnings(scenario, path)
        self._scenarios.append((scenario, path))
        return scenario

    def warn_of_unmodelled(self, budget: Budget) -> None:
        """Add one warning for each unmodelled entry that may act in any scenario. Raises `WorkLimit`."""
        seen = set[int]()
        for scenario, path in self._scenarios:
            for entry in unmodelled_in(Setup(scenario, budget)):
                if id(entry) not in seen:
                    seen.add(id(entry))
                    self.warnings.append(Fault("unmodelled", path, {"entry": entry}))
