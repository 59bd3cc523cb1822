"""Adding, changing and removing a member's goals in the editor."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from core.odds import REQUEST_STEPS, Budget
from rules.catalogue import Catalogue
from rules.engine.ranking import harmful_skills, ranked_counts
from rules.engine.scenario import Loadout
from rules.engine.solve.goals import MAX_GOALS, MAX_HITS, Aim
from rules.schemas import PointsRequest
from teambuilder.lineup import Member
from teambuilder.schemas import SavedGoal

AIMS: tuple[Aim, ...] = ("survive", "ko", "outspeed")
_HITS = {str(hits): hits for hits in range(1, MAX_HITS + 1)}


def edited_goals(goals: tuple[SavedGoal, ...], typed: Mapping[str, str], catalogue: Catalogue) -> tuple[SavedGoal, ...]:
    """Apply the editor's fields to the goals: a new skill, a new number of hits, or a removal."""
    edited = []
    for number, goal in enumerate(goals):
        skill, hits = typed.get(f"goal{number}.skill"), _HITS.get(typed.get(f"goal{number}.hits", ""))
        if goal.goal != "outspeed":
            goal = goal.model_copy(
                update={"skill": skill if skill in catalogue.skills else goal.skill, "hits": hits or goal.hits}
            )
        if typed.get("do") != f"drop goal{number}":
            edited.append(goal)
    return tuple(edited)


class GoalRefused(Exception):
    """A goal cannot be added. The message is shown to the player."""


def with_goal(member: Member, aim: Aim, loadout: Loadout, catalogue: Catalogue) -> Member:
    """Add a goal against the foe in `loadout`, with the best skill and the hits that the member achieves now.

    A foe with no skills may use any that it learns. Raises `GoalRefused`.
    """
    foe, skills = loadout.side, loadout.skills
    skill = hits = None
    if aim != "outspeed":
        user, target = member.arriving, foe.arriving()
        if aim == "survive":
            skills = skills or harmful_skills(catalogue, foe.hero, catalogue.skills, user.side)
            user, target = Loadout(target, skills), user.side
        if not (counts := ranked_counts(catalogue, user, target, Budget(REQUEST_STEPS // 10))):
            raise GoalRefused(_("No skill does any harm in that duel, so there is nothing to aim at."))
        best = counts[0]
        hits_now = best.guaranteed if aim == "ko" else best.possible and best.possible - 1
        skill, hits = best.setup.skill.slug, MAX_HITS if hits_now is None else max(1, min(MAX_HITS, hits_now))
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
