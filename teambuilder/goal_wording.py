"""A member's goals in words, with the warnings for those that are lost or not met."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.faults import Fault
from core.wording.faults import fault_message
from core.wording.names import name_of
from rules.catalogue import Catalogue
from teambuilder.goals import LostGoal, goal_status, why_lost
from teambuilder.lineup import Member
from teambuilder.schemas import SavedGoal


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
