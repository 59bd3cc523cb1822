"""A member's goals, such as surviving a hit: checking, solving, wording and editing them.

A goal is "lost" when the pack or the member has changed so that the goal no longer makes sense.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from threading import Lock
from typing import Literal, NamedTuple

from cachetools import LRUCache, cached
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.faults import Fault
from core.odds import REQUEST_STEPS, Budget, WorkLimit
from core.wording.faults import fault_message
from core.wording.names import name_of
from rules.catalogue import Catalogue
from rules.engine.builds import Points, learns, may_hold
from rules.engine.ranking import harmful_skills, ranked_counts
from rules.engine.scenario import Loadout, Scenario, Side
from rules.engine.setup import Setup
from rules.engine.solve.goals import MAX_GOALS, MAX_HITS, Aim, Goal, is_met
from rules.engine.solve.spread import Spreads, Wanted, solve_spread
from rules.schemas import PointsRequest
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
def solve_goals(saved: Sequence[SavedGoal], member: Member, floors: Points, catalogue: Catalogue) -> Spreads | None:
    """Return the cheapest builds that meet the goals, or `None` at the work limit.

    Cached, because each move of a slider asks the same question again.
    """
    goals = [goal for one in saved if (goal := resolve_goal(one, member, catalogue))]
    try:
        return solve_spread(Wanted(member.hero, floors, 100, [None, *catalogue.traits.values()], goals), Budget())
    except WorkLimit:
        return None


def goal_title(goal: SavedGoal, catalogue: Catalogue) -> str:
    foe = catalogue.heroes.get(goal.foe)
    texts = {"survive": _("Survive %(hero)s"), "ko": _("KO %(hero)s"), "outspeed": _("Outspeed %(hero)s")}
    return texts[goal.goal] % {"hero": name_of(foe) if foe else goal.foe}


def goal_text(goal: SavedGoal, catalogue: Catalogue) -> str:
    """Return the goal's title with its skill and hits, such as “KO Grondin (Cinder Lance, 2 hits)”."""
    title = goal_title(goal, catalogue)
    if goal.goal == "outspeed" or not goal.skill:
        return title
    skill = catalogue.skills.get(goal.skill)
    return f"{title} ({name_of(skill) if skill else goal.skill}, {hits_text(goal.hits or 1)})"


def hits_text(hits: int) -> str:
    return ngettext("%(hits)s hit", "%(hits)s hits", hits) % {"hits": hits}


def lost_text(loss: LostGoal, goal: SavedGoal, member: Member, catalogue: Catalogue) -> str:
    foe, name = catalogue.heroes.get(goal.foe), {"name": loss.slug}
    match loss.cause:
        case "foe":
            return _("The pack has no hero “%(name)s”.") % name
        case "item":
            return _("The pack has no item “%(name)s”.") % name
        case "trait":
            return _("The pack has no trait “%(name)s”.") % name
        case "skill":
            return _("The pack has no skill “%(name)s”.") % name if loss.slug else _("It names no skill.")
        case "not_held":
            return fault_message(Fault("item_restricted", (), {"hero": foe, "item": catalogue.items[loss.slug]}))
        case "not_learned":
            return fault_message(Fault("skill_not_learned", (), {"hero": foe, "skill": catalogue.skills[loss.slug]}))
        case "not_carried":
            names = {"hero": name_of(member.hero), "skill": name_of(catalogue.skills[loss.slug])}
            return _("%(hero)s does not carry %(skill)s.") % names


def goal_warnings(member: Member, catalogue: Catalogue) -> Iterator[str]:
    for goal in member.goals:
        if loss := why_lost(goal, member, catalogue):
            left_out = _("A goal is left out: %(goal)s.") % {"goal": goal_text(goal, catalogue)}
            yield f"{left_out} {lost_text(loss, goal, member, catalogue)}"
        elif (status := goal_status(goal, member, catalogue)) == "unmet":
            yield _("A goal is not met: %(goal)s.") % {"goal": goal_text(goal, catalogue)}
        elif status == "too_complex":
            yield _("A goal is too complex to check: %(goal)s.") % {"goal": goal_text(goal, catalogue)}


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
