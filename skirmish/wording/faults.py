"""A sentence for each fault that only the skirmish game has."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from core.faults import Fault
from core.wording import faults
from core.wording.names import capitalized

CARD_MESSAGES = {
    "not_for_this_effect": gettext_noop("An effect that does “%(do)s” has no such field."),
    "not_on_this_face": gettext_noop("This face cannot show that, on this die or beside an X."),
    "die_missing": gettext_noop("The die “%(die)s” is missing: a pack gives the faces of all six."),
    "turrets_only": gettext_noop("Only a turret has reaction markers."),
    "suit_effect": gettext_noop("A power armor protects by its own figures, not by an effect on armor or health."),
    "mod_effect": gettext_noop("A weapon’s mod only adds dice or damage, and only to that weapon."),
    "mod_specials": gettext_noop("Only a mod that fits a weapon can have special effects."),
    "same_damage_type": gettext_noop("This is already its main type of damage."),
    "primed_critical": gettext_noop("A primed weapon never makes a critical attack."),
    "not_on_a_mine": gettext_noop("A mine goes off once, with no skill test and no range, so it cannot have this."),
}
ATTACK_MESSAGES = {
    "no_long_range": gettext_noop("This weapon has no long range."),
    "cannot_use": gettext_noop(
        "%(entry)s has no skill for this class of weapon. Give the skill by hand to count it anyway."
    ),
    "needs_area": gettext_noop("This matters only against a mine or a weapon with an area."),
    "needs_primed": gettext_noop("Only a primed weapon gathers tokens."),
    "needs_power_armor": gettext_noop("This model has no power armor."),
    "frozen_reaction": gettext_noop("A frozen model cannot get ready, so it cannot react."),
    "fire_and_frozen": gettext_noop("Fire and frozen replace each other, so a model cannot have both."),
    "immune_to_condition": gettext_noop("This model is immune to that condition."),
    "mod_does_not_fit": gettext_noop("%(entry)s does not fit what it is put on."),
    "not_in_melee": gettext_noop("A melee weapon cannot have this."),
}
# Each of these is shown after the unit's number and name.
UNIT_MESSAGES = {
    "unit_size": gettext_noop("the number of its models is capped at %(cap)s."),
    "leader_single": gettext_noop("the leader must be a single model."),
    "heroic_single": gettext_noop("only a single model can be heroic."),
    "power_armor_single": gettext_noop("only a single model can wear a power armor."),
    "unique_weapon_single": gettext_noop("%(entry)s is unique, so only a single model can carry it."),
    "leader_dog": gettext_noop("a dog follows a leader, and cannot be one."),
    "leader_turret": gettext_noop("a turret is not a unit, and cannot lead."),
    "heroic_dog": gettext_noop("a dog is heroic only in the aura of a heroic handler."),
    "heroic_turret": gettext_noop("a turret is not a unit, and cannot be heroic."),
    "power_armor_kind": gettext_noop("only a person can wear a power armor."),
    "leader_faction": gettext_noop("the card %(entry)s is for a leader of one faction only: %(faction)s."),
    "leader_twice": gettext_noop("a warband has one leader, and that is unit %(other)s."),
    "unique_unit": gettext_noop("this unit is unique, and unit %(other)s already fields it."),
    "unique_weapon": gettext_noop("%(entry)s is unique, and unit %(other)s already carries it."),
    "natural_weapon": gettext_noop("%(entry)s is a natural weapon, which cannot be bought."),
    "mod_fit": gettext_noop("the mod %(entry)s does not fit %(host)s."),
    "armor_mod_alone": gettext_noop("the mod %(entry)s needs an armor to go on."),
    "suit_mod_alone": gettext_noop("the mod %(entry)s needs a power armor to go on."),
    "neutral_leader": gettext_noop("it is neutral, so the warband has no faction and no unit gets a faction rule."),
    "other_faction": gettext_noop(
        "it is an ally, and gets nothing from the leader’s card or from the rule of the faction (%(faction)s)."
    ),
    "no_skill_for": gettext_noop("it has no skill for %(entry)s, and cannot attack with it."),
    "unarmed": gettext_noop("it has no weapon."),
    "unmodelled_card": gettext_noop("%(entry)s has a rule that is left to the players."),
}
WARBAND_MESSAGES = {
    "over_budget": gettext_noop("This warband costs %(cost)s caps, %(over)s more than its budget of %(budget)s."),
    "no_leader": gettext_noop("This warband has no leader, and so no faction rule. Give a single model a leader card."),
    "cells_past_limit": gettext_noop(
        "Some attacks are past the work limit. Count fewer activations, or open them one by one."
    ),
    "not_a_warband_link": gettext_noop("This is not a link to a warband shared on this site."),
    "bad_budget": gettext_noop("Enter a budget in caps: a whole number from 0 to %(limit)s."),
    "too_many_warbands": gettext_noop("You may keep %(limit)s warbands at most. Download them, then delete some."),
}
TEXT_MESSAGES = {
    "no_unit": gettext_noop("This text names no unit."),
    "second_warband": gettext_noop("Another warband starts here, and is not read: import one at a time."),
    "line_without_unit": gettext_noop("This line is under no known unit, and is left out."),
    "line_repeated": gettext_noop("Line %(line)s already gives this, so this one is left out."),
    "unknown_label": gettext_noop("“%(given)s” is not a known label, so the line is left out."),
    "card_unclear": gettext_noop("Cards of several kinds are called “%(given)s”. Put a label before it: %(expected)s."),
    "mod_alone": gettext_noop("This mod follows no known weapon or armor, and is left out."),
    "cell_armor": gettext_noop("“%(given)s” is not an armor. Write 3, or 3+1 with strong armor, or X if immune."),
    "not_caps": gettext_noop("“%(given)s” is not a whole number of caps, such as 500."),
    "copies_each": gettext_noop("Each model gets %(count)s copies of %(entry)s. For one each, remove the number."),
    "cost_differs": gettext_noop("The text says %(given)s, but these cards cost %(cost)s. The pack’s costs are used."),
    "faction_differs": gettext_noop("A warband takes its leader’s faction, and that is not this one."),
    "no_budget": gettext_noop("No budget was read, so it is set to %(budget)s caps."),
    "other_pack": gettext_noop("The text names another pack. It is read with the one that you chose: %(pack)s."),
    "foreign_warband_link": gettext_noop(
        "This is not a link to a warband on this site, and other sites are never fetched. Paste the warband’s text."
    ),
    "private_warband_link": gettext_noop(
        "This is the address of a warband’s editor. Make a share link there, and paste that."
    ),
}
TABLE_MESSAGES = {
    "bad_event": gettext_noop("This is not something that can happen in this game."),
    "other_round": gettext_noop("The game is in another round by now."),
    "immune_to_radiation": gettext_noop("This model is immune to radiation."),
    "radiation_only": gettext_noop(
        "It has only radiation wounds. Heal the radiation first, which makes them ordinary."
    ),
    "no_flip_due": gettext_noop("No flip against a fire is due."),
    "model_removed": gettext_noop("This model has been removed."),
    "model_stunned": gettext_noop("A stunned model must spend an action on coming round first."),
    "turret_activation": gettext_noop("A turret has no activation: it only reacts."),
    "already_activated": gettext_noop("This model has had its activation in this round."),
    "not_active": gettext_noop("This is not this model’s activation."),
    "dog_luck_fixed": gettext_noop("A dog gains luck tokens only as a round starts."),
    "dog_not_heroic": gettext_noop("A dog can flip its tokens only in the aura of a heroic handler."),
    "no_criticals": gettext_noop("Critical points need a model with criticals, and a weapon with a critical attack."),
    "meter_not_full": gettext_noop("The critical meter is not full."),
    "model_unskilled": gettext_noop("This model has no skill for this class of weapon."),
    "weapon_empty": gettext_noop("This slow-firing weapon is empty until its bearer’s next activation."),
    "not_primed": gettext_noop("This weapon must gather all its tokens first."),
    "no_reactions": gettext_noop("This turret has no reaction left in this round."),
    "mine_laid": gettext_noop("This mine has already been laid."),
    "mine_not_armed": gettext_noop("A mine is armed from your next turn after it is laid, and goes off once."),
    "item_used": gettext_noop("This item has been used."),
    "item_not_for": gettext_noop("This item cannot be used on that kind of model."),
    "nothing_to_mend": gettext_noop("There is nothing for this to heal or cure."),
    "none_left": gettext_noop("There is none left to take away."),
    "counter_full": gettext_noop("There is no room for more."),
    "game_full": gettext_noop("A game holds %(limit)s events at most. Undo some, or start afresh."),
    "other_table_game": gettext_noop(
        "It was meant for another game: the warband was edited, or the game started afresh."
    ),
    "game_moved_on": gettext_noop("Nothing was taken back: the game had changed since you saw it. Here it is now."),
    "nothing_to_undo": gettext_noop("There is nothing to undo."),
}
UNKNOWN = {
    "skirmish_shares": gettext_noop(
        "No shared warband has the code “%(given)s”. Was the link cut short, or withdrawn?"
    ),
    "dice": gettext_noop("No die is called “%(given)s”."),
    "factions": gettext_noop("No faction is called “%(given)s”."),
    "units": gettext_noop("No unit is called “%(given)s”."),
    "weapons": gettext_noop("No weapon is called “%(given)s”."),
    "armors": gettext_noop("No armor is called “%(given)s”."),
    "power_armors": gettext_noop("No power armor is called “%(given)s”."),
    "mods": gettext_noop("No mod is called “%(given)s”."),
    "leaders": gettext_noop("No leader card is called “%(given)s”."),
    "cards": gettext_noop("No card is called “%(given)s”."),
    "items": gettext_noop("No item is called “%(given)s”."),
}
TOO_COMPLEX = {
    "first_action": gettext_noop(
        "Even the first action is too large to count within the work limit. Use fewer dice, shots or tokens."
    ),
    "actions": gettext_noop(
        "The work limit stopped the count after action %(action)s. The odds up to there are exact."
    ),
}


def register_messages() -> None:
    faults.MESSAGES |= CARD_MESSAGES | ATTACK_MESSAGES | WARBAND_MESSAGES | TEXT_MESSAGES | TABLE_MESSAGES
    faults.MESSAGES |= dict.fromkeys(UNIT_MESSAGES, _with_its_unit)
    faults.UNKNOWN |= UNKNOWN
    faults.TOO_COMPLEX |= TOO_COMPLEX


def short_fault_message(fault: Fault) -> str:
    """Return a fault's sentence without the name of its unit, for showing on that unit's card."""
    if fault.code in UNIT_MESSAGES:
        return capitalized(faults.fill_template(_(UNIT_MESSAGES[fault.code]), fault))
    return faults.fault_message(fault)


def _with_its_unit(fault: Fault) -> str:
    return _("Unit %(number)s, %(unit)s:") + " " + _(UNIT_MESSAGES[fault.code])
