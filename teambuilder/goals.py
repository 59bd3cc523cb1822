"""A member's goals, such as surviving a hit: checking and solving them.

A goal is "lost" when the pack or the member has changed so that the goal no longer makes sense.
"""

from collections.abc import Hashable, Sequence
from threading import Lock
from typing import Literal, NamedTuple

from cachetools import LRUCache, cached

from core.odds import REQUEST_STEPS, Budget, WorkLimit
from rules.catalogue import Catalogue
from rules.engine.builds import Points, learns, may_hold
from rules.engine.scenario import Scenario, Side
from rules.engine.setup import Setup
from rules.engine.solve.goals import Goal, is_met
from rules.engine.solve.spread import SpreadQuestion, SpreadSolution, solve_spread
from teambuilder.lineup import Member
from teambuilder.schemas import SavedGoal

GoalStatus = Literal["met", "unmet", "lost", "too_complex"]

# A team has 72 goals at most, and each is checked at every edit.
_CHECK_STEPS = REQUEST_STEPS // 200


class LostGoal(NamedTuple):
    """Why a goal is lost, and the slug of the entry at fault."""

    cause: Literal["foe", "item", "trait", "skill", "not_held", "not_learned", "not_carried"]
    slug: str


def why_lost(saved: SavedGoal, member: Member, catalogue: Catalogue) -> LostGoal | None:
    if (foe := catalogue.heroes.get(saved.foe)) is None:
        return LostGoal("foe", saved.foe)
    if saved.item and saved.item not in catalogue.items:
        return LostGoal("item", saved.item)
    if saved.item and not may_hold(foe, catalogue.items[saved.item]):
        return LostGoal("not_held", saved.item)
    if saved.trait and saved.trait not in catalogue.traits:
        return LostGoal("trait", saved.trait)
    if saved.goal == "outspeed":
        return None
    if (skill := catalogue.skills.get(saved.skill or "")) is None:
        return LostGoal("skill", saved.skill or "")
    if saved.goal == "survive":
        return None if learns(foe, skill) else LostGoal("not_learned", skill.slug)
    return None if any(skill is own for own in member.skills) else LostGoal("not_carried", skill.slug)


def resolve_goal(saved: SavedGoal, member: Member, catalogue: Catalogue) -> Goal | None:
    """Return the solver's form of a saved goal, or `None` if the goal is lost."""
    if why_lost(saved, member, catalogue):
        return None
    item, trait = catalogue.items.get(saved.item or ""), catalogue.traits.get(saved.trait or "")
    foe = Side.fresh(catalogue.heroes[saved.foe], saved.points.by_stat(), trait, item)
    if saved.goal == "outspeed":
        return Goal(saved.goal, Scenario.of_speed(catalogue, (member.loadout.side, foe)))
    skill = catalogue.skills[saved.skill or ""]
    sides = (member.arriving.side, foe.arriving())
    return Goal(
        saved.goal,
        Scenario(catalogue, sides if saved.goal == "ko" else sides[::-1], skill, skill.uses),
        saved.hits or 1,
    )


def goal_status(saved: SavedGoal, member: Member, catalogue: Catalogue) -> GoalStatus:
    if (goal := resolve_goal(saved, member, catalogue)) is None:
        return "lost"
    try:
        return "met" if is_met(goal, Setup(goal.scenario, Budget(_CHECK_STEPS))) else "unmet"
    except WorkLimit:
        return "too_complex"


def _cache_key(saved: Sequence[SavedGoal], member: Member, floors: Points, catalogue: Catalogue) -> Hashable:
    return catalogue.pinned, member.hero.slug, member.item and member.item.slug, tuple(saved), tuple(floors.values())


@cached(LRUCache(256), _cache_key, Lock())
def solve_goals(
    saved: Sequence[SavedGoal], member: Member, floors: Points, catalogue: Catalogue
) -> SpreadSolution | None:
    """Return the cheapest builds that meet the goals, or `None` at the work limit.

    Cached, because each move of a slider asks the same question again.
    """
    goals = [goal for one in saved if (goal := resolve_goal(one, member, catalogue))]
    try:
        return solve_spread(
            SpreadQuestion(member.hero, floors, 100, [None, *catalogue.traits.values()], goals), Budget()
        )
    except WorkLimit:
        return None
