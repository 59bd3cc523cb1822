"""A member's saved goals, set against the pack as it is now."""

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
from rules.engine.duel import Duel
from rules.engine.race import harmful_skills, race
from rules.engine.scenario import Loadout, Scenario, Side
from rules.engine.solve.goals import MAX_GOALS, MAX_HITS, Aim, Goal, is_met
from rules.engine.solve.spread import Spreads, Wanted, solve_spread
from rules.schemas import PointsRequest
from teambuilder.lineup import Member
from teambuilder.schemas import SavedGoal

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


def goal_title(goal: SavedGoal, catalogue: Catalogue) -> str:
    foe = catalogue.heroes.get(goal.foe)
    texts = {"survive": _("Survive %(hero)s"), "ko": _("KO %(hero)s"), "outspeed": _("Outspeed %(hero)s")}
    return texts[goal.goal] % {"hero": name_of(foe) if foe else goal.foe}


def goal_text(goal: SavedGoal, catalogue: Catalogue) -> str:
    """For away from its row, which has the skill and the hits in menus."""
    title = goal_title(goal, catalogue)
    if goal.goal == "outspeed" or not goal.skill:
        return title
    skill = catalogue.skills.get(goal.skill)
    return f"{title} ({name_of(skill) if skill else goal.skill}, {hits_name(goal.hits or 1)})"


def hits_name(hits: int) -> str:
    return ngettext("%(hits)s hit", "%(hits)s hits", hits) % {"hits": hits}


def loss_text(loss: Loss, goal: SavedGoal, member: Member, catalogue: Catalogue) -> str:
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
        if loss := loss_of(goal, member, catalogue):
            left_out = _("A goal is left out: %(goal)s.") % {"goal": goal_text(goal, catalogue)}
            yield f"{left_out} {loss_text(loss, goal, member, catalogue)}"
        elif (state := standing(goal, member, catalogue)) == "unmet":
            yield _("A goal is not met: %(goal)s.") % {"goal": goal_text(goal, catalogue)}
        elif state == "too_complex":
            yield _("A goal is too complex to check: %(goal)s.") % {"goal": goal_text(goal, catalogue)}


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
