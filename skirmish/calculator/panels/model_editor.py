"""The controls of the attacker, of the target, and of the other models in an area."""

from typing import get_args

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from core.wording.names import capitalized
from skirmish.calculator.forms.state import list_length
from skirmish.calculator.panels.auras import has_aura, reach_text
from skirmish.calculator.panels.weapon_editor import condition_options, damage_type_options
from skirmish.calculator.panels.widgets import FormBuilder, Widget, labelled
from skirmish.calculator.resolve import ResolvedAttack
from skirmish.calculator.schemas import MAX_ALLIES, MAX_OTHERS
from skirmish.engine.terms import ACTIONS_IN_ACTIVATION, MAX_LUCK, ChargeDie
from skirmish.engine.warband import MAX_ITEMS
from skirmish.wording.effects import describe
from skirmish.wording.terms import attribute_name, colour_name


def attacker_figures(form: FormBuilder, resolved: ResolvedAttack | None) -> list[Widget]:
    from_card = resolved.attacker.skill(resolved.weapon.skill) if resolved else None
    return [
        _unit(form, "attacker", "beside", label=_("Attacker")),
        form.number("attacker.skill", pgettext("of a model", "Skill"), from_card or "", "large"),
    ]


def attacker_folds(form: FormBuilder, resolved: ResolvedAttack | None) -> list[Widget]:
    luck = [
        *_luck(form, "attacker", resolved.attacker.luck if resolved else 0),
        _left_to_cards(form, "attacker.criticals", _("Critical attacks"), "wide"),
        form.switch("luck.accurate", _("Flip to turn a near miss (accurate)")),
        form.switch("luck.extra_critical", _("Flip for an extra critical point")),
    ]
    strength = form.number("attacker.strength", _("Strength, in melee"))
    strength.summary *= "attacker.strength" in form.values.state or form.values.value("weapon.melee") == "1"
    conditions = _conditions(form, "attacker")
    conditions.style = "visually-hidden"  # its fold has the same title
    charges = [("", _("No charge")), *((die, capitalized(colour_name(die))) for die in get_args(ChargeDie))]
    action = [
        form.switch("attacker.quick", _("Quick action")),
        form.switch("attacker.reaction", _("Reaction")),
        form.switch("attacker.engaged", _("Shooting while engaged")),
        form.row("attacker.charge", _("In melee, the die of a charge"), charges),
        form.switch("target.outnumbered", _("In melee, the target is outnumbered")),
        strength,
        form.number("attacker.reactions", _("A turret’s reactions"), low=1, high=10),
    ]
    suit = [form.card("attacker.power_armor.card", _("Power armor"), "power_armors")]
    if form.values.has("attacker.power_armor"):
        suit += _suit_state(form, "attacker")
    return [
        form.fold("attacker.luck", _("Heroic, luck, criticals"), luck),
        form.fold("attacker.action", _("Action, charge, Strength"), action),
        form.fold("attacker.conditions", _("Conditions"), [conditions]),
        form.fold("attacker.gear", _("Equipment"), [*_gear(form, "attacker"), *suit]),
        _warband(form, "attacker"),
    ]


def target_figures(form: FormBuilder) -> list[Widget]:
    name = [form.text("target.name", _("Name"))] * form.values.has("target.name")
    return [*_body(form, "target", _("Target")), *_wounds(form, "target"), _conditions(form, "target"), *name]


def _body(form: FormBuilder, root: str, label: str = "") -> list[Widget]:
    return [
        _unit(form, root, "beside", label=label),
        form.number(f"{root}.health", _("Health"), style="large", low=1),
        form.ratings(f"{root}.armor", _("Armor")),
    ]


def target_folds(form: FormBuilder, resolved: ResolvedAttack | None) -> list[Widget]:
    luck = [
        *_luck(form, "target", resolved.targets[0].luck if resolved else 0),
        form.switch("luck.dodge", _("Flip to turn a narrow hit (dodge)")),
        form.switch("luck.tough", _("Flip for 1 damage less (tough)")),
    ]
    immune = form.ticks("target.immune", _("Immune to"), [*condition_options(), *damage_type_options()])
    immune.summary = immune.summary and labelled(immune.label, immune.summary)
    tries = [(str(count), str(count)) for count in range(ACTIONS_IN_ACTIVATION + 1)]
    agility = form.number("target.agility", attribute_name("agility"))
    agility.summary *= form.values.value("target.fights_fire") != "0"
    state = [
        agility,
        form.row("target.fights_fire", _("Actions spent putting a fire out"), tries),
        immune,
    ]
    return [
        form.fold("target.strong_armor", _("Strong armor"), [form.ratings("target.strong_armor", _("Always blocks"))]),
        form.fold("target.power_armor", _("Power armor"), [_suit(form, "target.power_armor")]),
        form.fold("target.luck", _("Heroic, luck"), luck),
        form.fold("target.immune", _("Fighting fire, immunities"), state),
        form.fold("target.gear", _("Equipment"), _gear(form, "target")),
        _warband(form, "target"),
    ]


def area_fold(form: FormBuilder) -> Widget:
    count = list_length(form.values.state, "others")
    add = [form.button("add", "others", _("Add a model"), f"others.{count}.health")] * (count < MAX_OTHERS)
    parts = [
        form.about(_("For a mine, or a weapon with an area.")),
        form.switch("target.full_cover", _("The target is in full cover")),
        form.group("others", "", [*(_bystander(form, index) for index in range(count)), *add]),
    ]
    return form.fold("others", _("Others in the area"), parts)


def bystander_label(index: int) -> str:
    return _("Model %(number)s") % {"number": index + 2}


def _bystander(form: FormBuilder, index: int) -> Widget:
    root, label = f"others.{index}", bystander_label(index)
    unit, health, armor = _body(form, root)
    parts = [
        unit,
        health,
        armor,
        form.ratings(f"{root}.strong_armor", _("Strong armor")),
        *_wounds(form, root),
        form.number(f"{root}.luck", _("Luck tokens"), high=MAX_LUCK),
        form.switch(f"{root}.partial_cover", _("Partial cover")),
        form.switch(f"{root}.full_cover", _("Full cover")),
        form.button("remove", root, _("Remove"), "add.others"),
    ]
    return form.group(root, label, parts, "boxed", unit.summary or label)


def _unit(form: FormBuilder, root: str, style: str = "", blank: str = "", label: str = "") -> Widget:
    picker = form.picker(f"{root}.unit", label or pgettext("of the skirmish game", "Unit"), "units", blank)
    picker.style = style
    return picker


def _heroic(form: FormBuilder, root: str) -> Widget:
    return form.switch(f"{root}.heroic", pgettext("a model's card", "Heroic"))


def _left_to_cards(form: FormBuilder, name: str, label: str, style: str = "") -> Widget:
    return form.select(name, label, [("", _("As its cards say")), ("1", _("Yes")), ("0", _("No"))], style)


def _luck(form: FormBuilder, root: str, from_cards: int) -> list[Widget]:
    return [
        _heroic(form, root),
        form.number(f"{root}.luck", _("Luck tokens"), from_cards, high=MAX_LUCK),
        _left_to_cards(form, f"{root}.renews_luck", _("Renewed each round")),
    ]


def _wounds(form: FormBuilder, root: str) -> list[Widget]:
    return [
        form.number(f"{root}.wounds", _("Ordinary wounds"), 0),
        form.number(f"{root}.radiation_wounds", _("Radiation wounds"), 0),
    ]


def _conditions(form: FormBuilder, root: str) -> Widget:
    return form.ticks(f"{root}.conditions", _("Conditions"), condition_options())


def _gear(form: FormBuilder, root: str) -> list[Widget]:
    return [
        form.card(f"{root}.wears", _("Armor"), "armors"),
        form.card(f"{root}.armor_mod", _("Armor mod"), "mods"),
        form.cards(f"{root}.items", _("Items"), "items", MAX_ITEMS),
    ]


def _suit_state(form: FormBuilder, model: str) -> list[Widget]:
    return [
        form.number(f"{model}.suit_damage", _("Damage on the suit"), 0),
        form.card(f"{model}.suit_mod", _("The suit’s mod"), "mods", style="wide"),
    ]


def _suit(form: FormBuilder, root: str) -> Widget:
    if not form.values.has(root):
        return form.group(root, "", [form.button("add", root, _("Add a power armor"), f"{root}.card")])
    card = form.card(
        f"{root}.card", pgettext("of the skirmish game", "Card"), "power_armors", _("Typed figures"), "wide"
    )
    named = [card, form.number(f"{root}.endurance", attribute_name("endurance")), *_suit_state(form, "target")]
    parts = [
        *named,
        form.ratings(f"{root}.armor", _("Armor")),
        form.ratings(f"{root}.strong_armor", _("Strong armor")),
        form.ratings(f"{root}.degraded.armor", _("Armor, once degraded")),
        form.ratings(f"{root}.degraded.strong_armor", _("Strong armor, once degraded")),
        form.button("remove", root, _("Remove"), f"add.{root}"),
    ]
    return form.group(root, "", parts, summary=" · ".join(each.summary for each in named if each.summary))


def _warband(form: FormBuilder, model: str) -> Widget:
    root, catalogue = f"{model}.allies", form.values.catalogue
    count, buttons = list_length(form.values.state, root), []
    if count < MAX_ALLIES and catalogue.leaders:
        buttons.append(form.button("add-leader", root, _("Add its leader"), f"{root}.{count}.leader"))
    if count < MAX_ALLIES and any(unit.handler for unit in catalogue.units.values()):
        buttons.append(form.button("add-handler", root, _("Add a heroic handler"), f"{root}.{count}.heroic"))
    parts = [
        form.card(f"{model}.faction", _("The warband’s faction"), "factions"),
        form.switch(f"{model}.no_faction", _("No faction rule by default")),
        form.card(f"{model}.leader", _("Its own leader card"), "leaders"),
        *_leader_effects(form, model),
        form.group(root, "", [*(_ally(form, root, index) for index in range(count)), *buttons]),
    ]
    return form.fold(f"{model}.warband", _("Leader and allies"), parts)


def _leader_effects(form: FormBuilder, root: str) -> list[Widget]:
    leader = form.values.catalogue.leaders.get(form.values.value(f"{root}.leader"))
    return [form.about(" · ".join(describe(leader)))] if leader else []


def _ally_gear(form: FormBuilder, ally: str) -> list[Widget]:
    """Return the controls of an ally's gear, but only if the link gave it some: it seldom matters."""
    if not any(form.values.has(f"{ally}.{name}") for name in ("wears", "armor_mod", "items", "power_armor")):
        return []
    suit = form.card(f"{ally}.power_armor.card", _("Power armor"), "power_armors", style="wide")
    return [*_gear(form, ally), suit, *(_suit_state(form, ally) if suit.control.value else ())]


def _ally(form: FormBuilder, allies: str, index: int) -> Widget:
    root, label = f"{allies}.{index}", _("Ally %(number)s") % {"number": index + 1}
    unit = _unit(form, root, blank="—")
    leader = form.card(f"{root}.leader", _("Leader card"), "leaders", style="wide")
    aura = form.switch(f"{root}.in_aura", _("Inside the aura"))
    reach = [form.about(reach_text(form.values, root)), aura]
    if not has_aura(form.values, root) and not aura.control.message:
        # Show the sentence in place of the switch, and keep the switch's value for the next card.
        aura = Widget("about", reach[0].label, aura.control)
        reach = [aura]
    remove = form.button("remove", root, _("Remove"), f"add-leader.{allies}")
    parts = [unit, leader, *_leader_effects(form, root), *reach, _heroic(form, root), *_ally_gear(form, root), remove]
    return form.group(
        root, label, parts, "boxed", ", ".join(filter(None, (leader.summary or unit.summary or label, aura.summary)))
    )
