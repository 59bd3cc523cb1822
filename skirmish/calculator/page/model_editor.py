"""The controls of the attacker, of the target, and of the other models in an area."""

from typing import get_args

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from core.wording.names import capitalized
from skirmish.calculator.page.auras import has_aura, reach_text
from skirmish.calculator.page.state import length
from skirmish.calculator.page.weapon_editor import condition_options, damage_type_options
from skirmish.calculator.page.widgets import Kit, Widget, labelled
from skirmish.calculator.request import MAX_ALLIES, MAX_OTHERS
from skirmish.calculator.resolve import Question
from skirmish.engine.terms import ACTIONS_IN_ACTIVATION, MAX_LUCK, ChargeDie
from skirmish.engine.warband import MAX_ITEMS
from skirmish.wording.effects import describe
from skirmish.wording.terms import attribute_name, colour_name


def attacker_figures(kit: Kit, question: Question | None) -> list[Widget]:
    from_card = question.attacker.skill(question.weapon.skill) if question else None
    return [
        kit.number("attacker.skill", pgettext("of a model", "Skill"), from_card or "", "large"),
        _unit(kit, "attacker", "beside"),
    ]


def attacker_folds(kit: Kit, question: Question | None) -> list[Widget]:
    luck = [
        *_luck(kit, "attacker", question.attacker.luck if question else 0),
        _left_to_cards(kit, "attacker.criticals", _("Critical attacks"), "wide"),
        kit.switch("luck.accurate", _("Flip to turn a near miss (accurate)")),
        kit.switch("luck.extra_critical", _("Flip for an extra critical point")),
    ]
    strength = kit.number("attacker.strength", _("Strength, in melee"))
    strength.said *= "attacker.strength" in kit.sheet.state or kit.sheet.value("weapon.melee") == "1"
    conditions = _conditions(kit, "attacker")
    conditions.style = "visually-hidden"  # its fold has the same title
    charges = [("", _("No charge")), *((die, capitalized(colour_name(die))) for die in get_args(ChargeDie))]
    action = [
        kit.switch("attacker.quick", _("Quick action")),
        kit.switch("attacker.reaction", _("Reaction")),
        kit.switch("attacker.engaged", _("Shooting while engaged")),
        kit.row("attacker.charge", _("In melee, the die of a charge"), charges),
        kit.switch("target.outnumbered", _("In melee, the target is outnumbered")),
        strength,
        kit.number("attacker.reactions", _("A turret’s reactions"), low=1, high=10),
    ]
    suit = [kit.card("attacker.power_armor.card", _("Power armor"), "power_armors")]
    if kit.sheet.has("attacker.power_armor"):
        suit += _suit_state(kit, "attacker")
    return [
        kit.fold("attacker.luck", _("Heroic, luck, criticals"), luck),
        kit.fold("attacker.action", _("Action, charge, Strength"), action),
        kit.fold("attacker.conditions", _("Conditions"), [conditions]),
        kit.fold("attacker.gear", _("Equipment"), [*_gear(kit, "attacker"), *suit]),
        _warband(kit, "attacker"),
    ]


def target_figures(kit: Kit, root: str = "target") -> list[Widget]:
    return [
        kit.number(f"{root}.health", _("Health"), style="large", low=1),
        _unit(kit, root, "beside"),
        kit.ratings(f"{root}.armor", _("Armor")),
    ]


def target_folds(kit: Kit, question: Question | None) -> list[Widget]:
    luck = [
        *_luck(kit, "target", question.targets[0].luck if question else 0),
        kit.switch("luck.dodge", _("Flip to turn a narrow hit (dodge)")),
        kit.switch("luck.tough", _("Flip for 1 damage less (tough)")),
    ]
    immune = kit.ticks("target.immune", _("Immune to"), [*condition_options(), *damage_type_options()])
    immune.said = immune.said and labelled(immune.label, immune.said)
    tries = [(str(count), str(count)) for count in range(ACTIONS_IN_ACTIVATION + 1)]
    agility = kit.number("target.agility", attribute_name("agility"))
    agility.said *= kit.sheet.value("target.fights_fire") != "0"
    state = [
        *_wounds(kit, "target"),
        agility,
        _conditions(kit, "target"),
        kit.row("target.fights_fire", _("Actions spent putting a fire out"), tries),
        immune,
    ]
    return [
        kit.fold("target.strong_armor", _("Strong armor"), [kit.ratings("target.strong_armor", _("Always blocks"))]),
        kit.fold("target.power_armor", _("Power armor"), [_suit(kit, "target.power_armor")]),
        kit.fold("target.luck", _("Heroic, luck"), luck),
        kit.fold("target.conditions", _("Wounds, conditions"), state),
        kit.fold("target.gear", _("Equipment"), _gear(kit, "target")),
        _warband(kit, "target"),
    ]


def area_fold(kit: Kit) -> Widget:
    count = length(kit.sheet.state, "others")
    add = [kit.button("add", "others", _("Add a model"), f"others.{count}.health")] * (count < MAX_OTHERS)
    parts = [
        kit.about(_("For a mine, or a weapon with an area.")),
        kit.switch("target.full_cover", _("The target is in full cover")),
        kit.group("others", "", [*(_bystander(kit, index) for index in range(count)), *add]),
    ]
    return kit.fold("others", _("Others in the area"), parts)


def bystander_label(index: int) -> str:
    return _("Model %(number)s") % {"number": index + 2}


def _bystander(kit: Kit, index: int) -> Widget:
    root, label = f"others.{index}", bystander_label(index)
    health, unit, armor = target_figures(kit, root)
    parts = [
        health,
        unit,
        armor,
        kit.ratings(f"{root}.strong_armor", _("Strong armor")),
        *_wounds(kit, root),
        kit.number(f"{root}.luck", _("Luck tokens"), high=MAX_LUCK),
        kit.switch(f"{root}.partial_cover", _("Partial cover")),
        kit.switch(f"{root}.full_cover", _("Full cover")),
        kit.button("remove", root, _("Remove"), "add.others"),
    ]
    return kit.group(root, label, parts, "boxed", unit.said or label)


def _unit(kit: Kit, root: str, style: str = "", blank: str = "") -> Widget:
    picker = kit.picker(f"{root}.unit", pgettext("of the skirmish game", "Unit"), "units", blank)
    picker.style = style
    return picker


def _heroic(kit: Kit, root: str) -> Widget:
    return kit.switch(f"{root}.heroic", pgettext("a model's card", "Heroic"))


def _left_to_cards(kit: Kit, name: str, label: str, style: str = "") -> Widget:
    return kit.select(name, label, [("", _("As its cards say")), ("1", _("Yes")), ("0", _("No"))], style)


def _luck(kit: Kit, root: str, from_cards: int) -> list[Widget]:
    return [
        _heroic(kit, root),
        kit.number(f"{root}.luck", _("Luck tokens"), from_cards, high=MAX_LUCK),
        _left_to_cards(kit, f"{root}.renews_luck", _("Renewed each round")),
    ]


def _wounds(kit: Kit, root: str) -> list[Widget]:
    return [
        kit.number(f"{root}.wounds", _("Ordinary wounds"), 0),
        kit.number(f"{root}.radiation_wounds", _("Radiation wounds"), 0),
    ]


def _conditions(kit: Kit, root: str) -> Widget:
    return kit.ticks(f"{root}.conditions", _("Conditions"), condition_options())


def _gear(kit: Kit, root: str) -> list[Widget]:
    return [
        kit.card(f"{root}.wears", _("Armor"), "armors"),
        kit.card(f"{root}.armor_mod", _("Armor mod"), "mods"),
        kit.cards(f"{root}.items", _("Items"), "items", MAX_ITEMS),
    ]


def _suit_state(kit: Kit, model: str) -> list[Widget]:
    return [
        kit.number(f"{model}.suit_damage", _("Damage on the suit"), 0),
        kit.card(f"{model}.suit_mod", _("The suit’s mod"), "mods", style="wide"),
    ]


def _suit(kit: Kit, root: str) -> Widget:
    if not kit.sheet.has(root):
        return kit.group(root, "", [kit.button("add", root, _("Add a power armor"), f"{root}.card")])
    card = kit.card(
        f"{root}.card", pgettext("of the skirmish game", "Card"), "power_armors", _("Typed figures"), "wide"
    )
    named = [card, kit.number(f"{root}.endurance", attribute_name("endurance")), *_suit_state(kit, "target")]
    parts = [
        *named,
        kit.ratings(f"{root}.armor", _("Armor")),
        kit.ratings(f"{root}.strong_armor", _("Strong armor")),
        kit.ratings(f"{root}.degraded.armor", _("Armor, once degraded")),
        kit.ratings(f"{root}.degraded.strong_armor", _("Strong armor, once degraded")),
        kit.button("remove", root, _("Remove"), f"add.{root}"),
    ]
    return kit.group(root, "", parts, said=" · ".join(each.said for each in named if each.said))


def _warband(kit: Kit, model: str) -> Widget:
    root, catalogue = f"{model}.allies", kit.sheet.catalogue
    count, buttons = length(kit.sheet.state, root), []
    if count < MAX_ALLIES and catalogue.leaders:
        buttons.append(kit.button("add-leader", root, _("Add its leader"), f"{root}.{count}.leader"))
    if count < MAX_ALLIES and any(unit.handler for unit in catalogue.units.values()):
        buttons.append(kit.button("add-handler", root, _("Add a heroic handler"), f"{root}.{count}.heroic"))
    parts = [
        kit.card(f"{model}.faction", _("The warband’s faction"), "factions"),
        kit.switch(f"{model}.no_faction", _("No faction rule by default")),
        kit.card(f"{model}.leader", _("Its own leader card"), "leaders"),
        *_leader_effects(kit, model),
        kit.group(root, "", [*(_ally(kit, root, index) for index in range(count)), *buttons]),
    ]
    return kit.fold(f"{model}.warband", _("Leader and allies"), parts)


def _leader_effects(kit: Kit, root: str) -> list[Widget]:
    leader = kit.sheet.catalogue.leaders.get(kit.sheet.value(f"{root}.leader"))
    return [kit.about(" · ".join(describe(leader)))] if leader else []


def _carried(kit: Kit, ally: str) -> list[Widget]:
    """Only what a link gave it, as a warband's does: an ally's gear seldom matters."""
    if not any(kit.sheet.has(f"{ally}.{name}") for name in ("wears", "armor_mod", "items", "power_armor")):
        return []
    suit = kit.card(f"{ally}.power_armor.card", _("Power armor"), "power_armors", style="wide")
    return [*_gear(kit, ally), suit, *(_suit_state(kit, ally) if suit.control.value else ())]


def _ally(kit: Kit, allies: str, index: int) -> Widget:
    root, label = f"{allies}.{index}", _("Ally %(number)s") % {"number": index + 1}
    unit = _unit(kit, root, blank="—")
    leader = kit.card(f"{root}.leader", _("Leader card"), "leaders", style="wide")
    aura = kit.switch(f"{root}.in_aura", _("Inside the aura"))
    reach = [kit.about(reach_text(kit.sheet, root)), aura]
    if not has_aura(kit.sheet, root) and not aura.control.message:
        # The words take the switch's place, and its setting is kept for the next card.
        aura = Widget("about", reach[0].label, aura.control)
        reach = [aura]
    remove = kit.button("remove", root, _("Remove"), f"add-leader.{allies}")
    parts = [unit, leader, *_leader_effects(kit, root), *reach, _heroic(kit, root), *_carried(kit, root), remove]
    return kit.group(
        root, label, parts, "boxed", ", ".join(filter(None, (leader.said or unit.said or label, aura.said)))
    )
