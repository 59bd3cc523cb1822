"""The spread solver: find the cheapest points that meet some goals."""

from calculator.calculate import too_complex
from calculator.resolve import unique_faults
from calculator.solve.resolve import ResolvedSide, SolverResolver
from calculator.solve.schemas import BuildAnswer, GoalRequest, SpreadAnswer, SpreadRequest
from core.api import fault_rows
from core.faults import Fault, InvalidInput, Path
from core.odds import Budget, WorkLimit
from packs.repository import PackRepository
from rules.catalogue import Catalogue
from rules.engine.builds import built_stats
from rules.engine.solve.goals import Goal
from rules.engine.solve.spread import SpreadQuestion, solve_spread
from rules.schemas import Stats


def find_spreads(request: SpreadRequest, repository: PackRepository) -> SpreadAnswer:
    """Return the cheapest build for each trait, or the goals that conflict. Raises `InvalidInput`."""
    catalogue = repository.require(Catalogue, request.pack)
    resolver = SolverResolver(catalogue, repository.suggester)
    given = resolver.with_set(request.hero, ("hero",))
    solved = resolver.solved_side(given, ("hero",))
    goals = [_goal(goal, solved, resolver, ("goals", index)) for index, goal in enumerate(request.goals)]
    aims = {goal.goal for goal in request.goals}
    resolver.check_roles(given, ("hero",), attacks="ko" in aims, defends="survive" in aims)
    if resolver.faults or (hero := solved.side) is None:
        raise InvalidInput(unique_faults(resolver.faults))
    traits = [hero.trait] if "trait" in given.model_fields_set else [None, *catalogue.traits.values()]
    wanted = SpreadQuestion(hero.hero, hero.points, given.hp_percent or 100, traits, list(filter(None, goals)))
    try:
        resolver.warn_of_unmodelled(budget := Budget())
        builds, conflict = solve_spread(wanted, budget)
    except WorkLimit:
        raise InvalidInput([too_complex("solver")]) from None
    rows = [
        BuildAnswer(
            points=Stats.model_validate(points),
            trait=trait.slug if trait else None,
            spent=spent,
            stats=Stats.model_validate(built_stats(hero.hero, points, trait)),
        )
        for points, trait, spent in builds
    ]
    return SpreadAnswer(
        pack=catalogue.slug,
        revision=catalogue.revision,
        feasible=bool(rows),
        builds=rows,
        conflict=conflict,
        warnings=fault_rows(resolver.warnings),
    )


def _goal(given: GoalRequest, hero: ResolvedSide, resolver: SolverResolver, path: Path) -> Goal | None:
    foe = resolver.known_side(given.foe, (*path, "foe"))
    resolver.check_roles(given.foe, (*path, "foe"), attacks=given.goal == "survive", defends=given.goal == "ko")
    for name in ("skill", "hits"):
        if (getattr(given, name) is None) != (given.goal == "outspeed"):
            resolver.faults.append(Fault("not_for_outspeed" if given.goal == "outspeed" else "missing", (*path, name)))
    sides = [hero, foe]
    skill = None if given.goal == "outspeed" else given.skill
    scenario = resolver.scenario(sides[::-1] if given.goal == "survive" else sides, skill, given.field, path)
    return scenario and Goal(given.goal, scenario, given.hits or 0)
