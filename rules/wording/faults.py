"""The messages of the faults that only the hero game has."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from core.faults import Fault
from core.wording import faults
from rules.engine.terms import TEAM_SIZE
from rules.wording.terms import stat_name

EFFECT_MESSAGES = {
    "effect_power": gettext_noop("An effect skill has no power."),
    "effect_damage": gettext_noop("An effect skill deals no damage of its own."),
    "power_and_damage": gettext_noop("Give either “power” or “damage”."),
    "needs_power": gettext_noop("This scales a power, and the skill has none."),
    "two_decimals": gettext_noop("A percentage has two decimals at most."),
    "cell_percent": gettext_noop("“%(given)s” is not a percent, such as 25 or 6.25."),
    "of_needs_percent": gettext_noop("“of” goes with “percent”, not with “amount”."),
    "buff_list": gettext_noop("Only an immunity to buffs lists buffs."),
    "buff_only": gettext_noop("Only a buff carries “expire” effects."),
    "skill_only": gettext_noop("Only a skill carries “%(do)s”."),
    "leave_action": gettext_noop("A “leave” effect may only act on its holder, and do: %(allowed)s."),
    "percent_or_amount": gettext_noop("Give either “percent” or “amount”."),
    "trigger_only": gettext_noop("This is for triggers only, and “%(do)s” is a modifier."),
    "once_action": gettext_noop("“once” is allowed only on triggers, and on: %(allowed)s."),
    "once_holder": gettext_noop("“once” is allowed only on passives and items."),
    "skill_condition": gettext_noop("This condition reads the skill, so it is allowed only on: %(allowed)s."),
    "hp_lost_action": gettext_noop("An “hp_lost” effect may only act on its holder, and do: %(allowed)s."),
    "skill_effect": gettext_noop("A skill carries only these effects: %(allowed)s."),
    "terrain_effect": gettext_noop("A terrain cannot be immune to terrain."),
    "hazard_effect": gettext_noop(
        "A hazard carries only “enter” effects that act on the entering hero, and do: %(allowed)s."
    ),
}
BUILD_MESSAGES = {
    "points_total": gettext_noop("%(points)s points are spent; the cap is %(cap)s."),
    "points_stat": gettext_noop("%(stat)s takes 0 to %(cap)s points, not %(points)s."),
    "skill_count": gettext_noop("%(skills)s skills are listed; the cap is %(cap)s."),
    "skill_repeated": gettext_noop("%(skill)s is listed twice."),
    "skill_not_learned": gettext_noop("%(hero)s does not learn %(skill)s."),
    "item_restricted": gettext_noop("%(hero)s may not hold %(item)s."),
}
CALCULATION_MESSAGES = {
    "hp_twice": gettext_noop("Give either hp or hp_percent, not both."),
    "attacker_only": gettext_noop("This is for the attacker only."),
    "defender_only": gettext_noop("This is for the defender only."),
    "not_in_sequence": gettext_noop("In a sequence, each skill starts with all its uses."),
    "first_attacker_only": gettext_noop("This is for the first attacker only. A later one meets the same hazards."),
    "no_use_left": gettext_noop("%(skill)s has no use left by then, so it does nothing."),
    "not_in_duel": gettext_noop("In a duel, give the uses left on each skill in “uses”."),
    "skill_not_listed": gettext_noop("%(skill)s is not among this side’s skills."),
    "needs_terrain": gettext_noop("Turns need a terrain: choose one, or leave this out."),
    "hp_depends_on_build": gettext_noop("Max HP depends on the build that is sought: give hp_percent."),
    "not_for_outspeed": gettext_noop("A goal to outspeed takes no skill and no hits."),
    "one_figure": gettext_noop("Give one of damage, damage_percent, hp_lost and hp_lost_percent."),
    "not_for_order": gettext_noop("This is for a hit, not for who moved first."),
    "only_for_order": gettext_noop("This is for who moved first; a hit has only its skill."),
    "no_countdown": gettext_noop("%(entry)s has no countdown, so give null for its turns."),
    "needs_attack": gettext_noop("An effect skill has no strike, and so tells nothing here."),
}
TEAM_MESSAGES = {
    "no_other_hero": gettext_noop("The pack has no other hero to suggest."),
    "narrowed": gettext_noop("This pack is large, so only %(sets)s sets of %(heroes)s strong heroes were tried."),
    "hero_repeated": gettext_noop("%(entry)s is already in this team."),
    "item_repeated": gettext_noop("Another hero already holds %(entry)s."),
    "no_hero": gettext_noop("This text names no hero."),
    "second_team": gettext_noop("Another team starts here, and is not read: import one at a time."),
    "line_without_hero": gettext_noop("This line is under no known hero, and is left out."),
    "gender_ignored": gettext_noop("Heroes have no gender in this game; it is left out."),
    "given_twice": gettext_noop("Line %(line)s already gives this for the same hero, so this one is left out."),
    "other_passive": gettext_noop("This hero’s passive is always %(entry)s, so “%(given)s” is left out."),
    "points_unreadable": gettext_noop("“%(given)s” is not a whole number and a stat, such as 30 SpA."),
    "points_twice": gettext_noop("“%(given)s” names a stat a second time, and is left out."),
    "stat_ambiguous": gettext_noop("“%(given)s” can mean more than one stat. It was read as %(stat)s."),
    "trait_differs": gettext_noop("In this pack %(entry)s raises %(up)s and lowers %(down)s; the name was followed."),
    "trait_by_stats": gettext_noop("No trait is called “%(given)s”; %(entry)s has these stats, and was taken."),
    "foreign_link": gettext_noop(
        "This is not a link to a team on this site, and other sites are never fetched. Paste the team’s text."
    ),
    "private_link": gettext_noop("This is the address of a team’s editor. Make a share link there, and paste that."),
    "not_a_share_link": gettext_noop("This is not a link to a team on this site. Import a team’s text first."),
    "custom_in_team": gettext_noop(
        "A team holds only a pack’s heroes, items and skills, and this build has a custom one."
    ),
    "side_at_fault": gettext_noop("This build has an error. Fix it in the calculator first."),
    "too_many_teams": gettext_noop("You may keep %(limit)s teams at most. Download them, then delete some."),
}
BATTLE_MESSAGES = {
    "damaged_link": gettext_noop(
        "This link is damaged: it may have been cut short when it was copied. Ask for it again."
    ),
    "battle_over": gettext_noop("The battle ended on turn %(turn)s, so no choice is legal."),
    "one_choice": gettext_noop("Give either “skill” or “switch”, or null in place of this object to pass."),
    "two_sides": gettext_noop("Give exactly two, one for each side."),
    "no_skill": gettext_noop("%(hero)s has no skill, so it cannot attack, and it loses HP each turn."),
}
UNKNOWN = {
    "heroes_shares": gettext_noop("No shared team has the code “%(given)s”. Was the link cut short, or withdrawn?"),
    "types": gettext_noop("No type is called “%(given)s”."),
    "traits": gettext_noop("No trait is called “%(given)s”."),
    "skills": gettext_noop("No skill is called “%(given)s”."),
    "heroes": gettext_noop("No hero is called “%(given)s”."),
    "sets": gettext_noop("This hero has no set called “%(given)s”."),
    "items": gettext_noop("No item is called “%(given)s”."),
    "terrains": gettext_noop("No terrain is called “%(given)s”."),
    "hazards": gettext_noop("No hazard is called “%(given)s”."),
    "buffs": gettext_noop("No buff is called “%(given)s”."),
}
TOO_COMPLEX = {
    "first_use": gettext_noop("These effects branch too much to work out even the first use within the work limit."),
    "count": gettext_noop("The work limit stopped the count after turn %(turn)s. The odds up to there are exact."),
    "solver": gettext_noop(
        "These effects branch too much to try every build within the work limit. Ask for less at once."
    ),
    "battle": gettext_noop("These effects are too many to play this battle out within the work limit."),
    "sequence": gettext_noop("The work limit stopped the sequence at step %(turn)s. Any earlier step is exact."),
    "quickest_order": gettext_noop("The work limit stopped the search for a quicker order of skills."),
    "duel": gettext_noop("The work limit stopped the search, so only the bounds of the chance to win are proven."),
    "roster": gettext_noop("The work limit left some attacks uncounted."),
    "threats": gettext_noop("Some duels are not worked out yet. Ask again to go on."),
    "range": gettext_noop("The work limit left the range over unknown builds unfinished."),
}


def register_messages() -> None:
    faults.MESSAGES |= EFFECT_MESSAGES | BUILD_MESSAGES | CALCULATION_MESSAGES | TEAM_MESSAGES | BATTLE_MESSAGES
    faults.MESSAGES |= {"illegal_choice": _illegal_choice, "team_size": _team_size, "trait": _no_such_trait}
    faults.UNKNOWN |= UNKNOWN
    faults.TOO_COMPLEX |= TOO_COMPLEX
    faults.DETAIL_FORMATS |= dict.fromkeys(("stat", "up", "down"), stat_name)


def _illegal_choice(fault: Fault) -> str:
    if fault.details["is_paused"]:
        return _("Turn %(turn)s waits for a switch, in a pair of its own. Side %(side)s can choose %(expected)s.")
    if fault.details["is_replacement"]:
        return _(
            "After turn %(turn)s a fallen hero must be replaced, in a pair of its own. Side %(side)s can choose "
            "%(expected)s."
        )
    return _("Turn %(turn)s: side %(side)s cannot choose this. It can choose %(expected)s.")


def _no_such_trait(fault: Fault) -> str:
    if fault.details["up"] == fault.details["down"]:
        return _("A trait raises one stat and lowers a different one.")
    return _("This pack has no trait that raises %(up)s and lowers %(down)s.")


def _team_size(fault: Fault) -> str:
    if fault.details["cap"] < TEAM_SIZE:
        return _("This team is full. Leave out the hero to replace.")
    return _("%(heroes)s heroes are listed; a team has %(cap)s.") % fault.details
