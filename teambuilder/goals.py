"""A member's saved goals, set against the pack as it is now."""

from collections.abc import Hashable, Sequence
from threading import Lock
from typing import Literal, NamedTuple

from cachetools import LRUCache, cached

from core.odds import REQUEST_STEPS, Budget, WorkLimit
from rules.catalogue import Catalogue
from rules.engine.builds import Points, learns, may_hold
from rules.engine.duel import Duel
from rules.engine.scenario import Scenario, Side
from rules.engine.solve.goals import Goal, is_met
from rules.engine.solve.spread import Spreads, Wanted, solve_spread
from teambuilder.team import Member, SavedGoal

Standing = Literal["met", "unmet", "lost", "too_complex"]

# A team has 72 goals at most, and each is checked at every edit.
_CHECK_STEPS = REQUEST_STEPS // 200


class Loss(NamedTuple):
    """Why a goal has no meaning any more, and the slug of what is at fault."""

    cause: Literal["foe", "item", "trait", "skill", "not_held", "not_learned", "not_carried"]
    slug: str


def loss_of(saved: SavedGoal, member: Member, catalogue: Catalogue) -> Loss | None:
    if (foe := catalogue.heroes.get(saved.foe)) is None:
        return Loss("foe", saved.foe)
    if saved.item and saved.item not in catalogue.items:
        return Loss("item", saved.item)
    if saved.item and not may_hold(foe, catalogue.items[saved.item]):
        return Loss("not_held", saved.item)
    if saved.trait and saved.trait not in catalogue.traits:
        return Loss("trait", saved.trait)
    if saved.goal == "outspeed":
        return None
    if (skill := catalogue.skills.get(saved.skill or "")) is None:
        return Loss("skill", saved.skill or "")
    if saved.goal == "survive":
        return None if learns(foe, skill) else Loss("not_learned", skill.slug)
    return None if any(skill is own for own in member.skills) else Loss("not_carried", skill.slug)


def goal_of(saved: SavedGoal, member: Member, catalogue: Catalogue) -> Goal | None:
    """`None` if it is lost."""
    if loss_of(saved, member, catalogue):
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


def standing(saved: SavedGoal, member: Member, catalogue: Catalogue) -> Standing:
    if (goal := goal_of(saved, member, catalogue)) is None:
        return "lost"
    try:
        return "met" if is_met(goal, Duel(goal.scenario, Budget(_CHECK_STEPS))) else "unmet"
    except WorkLimit:
        return "too_complex"


def _question(saved: Sequence[SavedGoal], member: Member, floors: Points, catalogue: Catalogue) -> Hashable:
    return catalogue.pinned, member.hero.slug, member.item and member.item.slug, tuple(saved), tuple(floors.values())


@cached(LRUCache(256), _question, Lock())
def solutions(saved: Sequence[SavedGoal], member: Member, floors: Points, catalogue: Catalogue) -> Spreads | None:
    """For goals that are not lost. `None` at the work limit. Moving a slider asks the same again, hence the cache."""
    goals = [goal for one in saved if (goal := goal_of(one, member, catalogue))]
    try:
        return solve_spread(Wanted(member.hero, floors, 100, [None, *catalogue.traits.values()], goals), Budget())
    except WorkLimit:
        return None
