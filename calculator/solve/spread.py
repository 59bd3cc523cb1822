"""`POST /solve/spread`: from its request to its answer."""

from typing import Annotated

from pydantic import Field

from calculator.calculate import too_complex
from calculator.request import FieldRequest, InlineSkill, NameOrInline, SideRequest
from calculator.solve.reading import KeepsNulls, SolverReader
from core.api import Answer, FaultRow, fault_rows
from core.faults import Fault, InvalidInput, Path
from core.odds import Budget, WorkLimit
from core.schemas import Reference, Schema, between
from packs.repository import PackRepository
from rules.catalogue import DEFAULT_PACK, Catalogue
from rules.engine.builds import built_stats
from rules.engine.scenario import Side
from rules.engine.solve.goals import MAX_GOALS, MAX_HITS, Aim, Goal
from rules.engine.solve.spread import Wanted, solve_spread
from rules.schemas import Stats


class SolvedSide(KeepsNulls, SideRequest):
    """Its `points` are floors to keep, a `trait` that is given (null too) is fixed, and its HP is an `hp_percent`."""


class GoalRequest(Schema):
    goal: Aim
    foe: SideRequest
    skill: NameOrInline[InlineSkill] | None = Field(None, description="The foe’s to `survive`, the hero’s to `ko`.")
    hits: Annotated[int, between(1, MAX_HITS)] | None = Field(None, description="Needed with a `skill`.")
    field: FieldRequest = FieldRequest()


class SpreadRequest(Schema):
    pack: Reference = Field(DEFAULT_PACK, description="A slug; `slug@revision` pins a revision.")
    hero: SolvedSide
    goals: tuple[GoalRequest, ...] = Field(max_length=MAX_GOALS)


class BuildAnswer(Answer):
    points: Stats
    trait: str | None
    spent: int = Field(description="Floors included.")
    stats: Stats


class SpreadAnswer(Answer):
    pack: str
    revision: str
    feasible: bool
    builds: list[BuildAnswer] = Field(description="The cheapest for each trait that has one; cheapest first.")
    conflict: list[int] | None = Field(description="With no build: a smallest set of goals that cannot all be met.")
    warnings: list[FaultRow]


def spread(request: SpreadRequest, repository: PackRepository) -> SpreadAnswer:
    """Raises `InvalidInput`."""
    catalogue = repository.require(Catalogue, request.pack)
    reader, given = SolverReader(catalogue, repository), request.hero
    hero = reader.solved_side(given, ("hero",))
    goals = [_goal(goal, hero, given, reader, ("goals", index)) for index, goal in enumerate(request.goals)]
    aims = {goal.goal for goal in request.goals}
    reader.check_roles(given, ("hero",), attacks="ko" in aims, defends="survive" in aims)
    if reader.faults or hero is None:
        raise reader.refusal()
    traits = [hero.trait] if "trait" in given.model_fields_set else [None, *catalogue.traits.values()]
    wanted = Wanted(hero.hero, hero.points, given.hp_percent or 100, traits, list(filter(None, goals)))
    try:
        reader.warn_of_unmodelled(budget := Budget())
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
        warnings=fault_rows(reader.warnings),
    )


def _goal(
    given: GoalRequest, hero: Side | None, hero_given: SideRequest, reader: SolverReader, path: Path
) -> Goal | None:
    foe = reader.side_at(given.foe, (*path, "foe"))
    reader.check_roles(given.foe, (*path, "foe"), attacks=given.goal == "survive", defends=given.goal == "ko")
    for name in ("skill", "hits"):
        if (getattr(given, name) is None) != (given.goal == "outspeed"):
            reader.faults.append(Fault("not_for_outspeed" if given.goal == "outspeed" else "missing", (*path, name)))
    sides = [(hero, hero_given, ("hero",)), (foe, given.foe, (*path, "foe"))]
    skill = None if given.goal == "outspeed" else given.skill
    scenario = reader.scenario(sides[::-1] if given.goal == "survive" else sides, skill, given.field, path)
    return scenario and Goal(given.goal, scenario, given.hits or 0)
