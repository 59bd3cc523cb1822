"""What the editor's form does to the open member's goals."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from core.odds import REQUEST_STEPS, Budget
from rules.catalogue import Catalogue
from rules.engine.race import harmful_skills, race
from rules.engine.scenario import Loadout
from rules.engine.solve.goals import MAX_GOALS, MAX_HITS, Aim
from rules.schemas import PointsRequest
from teambuilder.team import Member, SavedGoal

AIMS: tuple[Aim, ...] = ("survive", "ko", "outspeed")
_HITS = {str(hits): hits for hits in range(1, MAX_HITS + 1)}


def edited_goals(goals: tuple[SavedGoal, ...], typed: Mapping[str, str], catalogue: Catalogue) -> tuple[SavedGoal, ...]:
    kept = []
    for number, goal in enumerate(goals):
        skill, hits = typed.get(f"goal{number}.skill"), _HITS.get(typed.get(f"goal{number}.hits", ""))
        if goal.goal != "outspeed":
            goal = goal.model_copy(
                update={"skill": skill if skill in catalogue.skills else goal.skill, "hits": hits or goal.hits}
            )
        if typed.get("do") != f"drop goal{number}":
            kept.append(goal)
    return tuple(kept)


class GoalRefused(Exception):
    """Its text is for the player."""


def with_goal(member: Member, aim: Aim, loadout: Loadout, catalogue: Catalogue) -> Member:
    """It starts from the best skill, and from the hits that hold today. Raises `GoalRefused`.

    A foe that brings no skills may use any that it learns.
    """
    foe, skills = loadout
    skill = hits = None
    if aim != "outspeed":
        if aim == "ko":
            skills = ()
        elif not skills:
            skills = harmful_skills(catalogue, foe.hero, catalogue.skills, member.loadout.side)
        ours = Loadout(member.arriving.side, member.skills if aim == "ko" else ())
        found = race(catalogue, ours, Loadout(foe.arriving(), skills), Budget(REQUEST_STEPS // 10))
        if (blow := found.ours or found.theirs) is None:
            raise GoalRefused(_("No skill does any harm in that duel, so there is nothing to aim at."))
        today = blow.most if aim == "ko" else blow.fewest and blow.fewest - 1
        skill, hits = blow.skill.slug, MAX_HITS if today is None else max(1, min(MAX_HITS, today))
    goal = SavedGoal(
        goal=aim,
        foe=foe.hero.slug or "",
        item=foe.item.slug if foe.item else None,
        trait=foe.trait.slug if foe.trait else None,
        points=PointsRequest.model_validate(dict(foe.points)),
        skill=skill,
        hits=hits,
    )
    if goal in member.goals:
        raise GoalRefused(_("That goal is already in the list."))
    return member._replace(goals=(*member.goals, goal)[:MAX_GOALS])
