"""The short form, which asks only for the few figures that two custom heroes need."""

from django.utils.translation import gettext as _

from calculator.forms.calculator import ParsedForm
from calculator.forms.state import CUSTOM_HERO, State
from calculator.panels.chips import short_form_chips
from core.pages.controls import Control
from core.pages.links import encode
from core.pages.responses import Context
from rules.display.labels import effectiveness_options
from rules.display.links import CUSTOM, PREFIXES
from rules.engine.matchup import chart_effectiveness, has_stab
from rules.engine.terms import CATEGORIES
from rules.wording.terms import category_name, stat_name


def short_form(form: ParsedForm) -> Context | None:
    """Return the short form for two custom heroes, or `None`. Its unnamed inputs mirror fields of the full form."""
    fields, slot = form.fields, form.shown
    if slot is None or any(fields.state[name] != CUSTOM for name in ("a.hero", "d.hero", slot.name)):
        return None
    category = fields.control(f"{slot.name}.category", [(name, category_name(name)) for name in CATEGORIES[:2]])
    usual = ("sp_attack", "sp_defense") if category.value == "special" else ("attack", "defense")
    attack, defense = slot.skill.stats if slot.skill and slot.skill.power else usual

    def stat(side: int, name: str) -> tuple[str, Control]:
        return f"{form.names[side]} · {stat_name(name)}", fields.control(f"{PREFIXES[side]}.hero.{name}")

    scenario = slot.calculation and slot.calculation.scenario
    by_type: tuple[int, float] = (0, 1)
    if scenario:
        kind, (user, foe) = scenario.skill.type, (side.hero.type for side in scenario.sides)
        by_type = int(has_stab(kind, user)), chart_effectiveness(scenario.ruleset, kind, foe)
    stab = fields.control(f"{slot.name}.stab", [("0", _("No")), ("1", _("Yes"))], str(by_type[0]))
    effectiveness = fields.control(f"{slot.name}.effectiveness", effectiveness_options(), str(by_type[1]))
    power = (_("Power"), fields.control(f"{slot.name}.power"))
    striker = 1 - slot.side if slot.skill and slot.skill.uses_foes_stat else slot.side
    numbers = [stat(striker, attack), power, stat(1 - slot.side, defense)]
    if is_fixed := bool(fields.state.get(f"{slot.name}.damage", "").strip()):
        numbers = [(_("Fixed damage"), fields.control(f"{slot.name}.damage"))]
    return {
        "title": _("Two figures are enough") if is_fixed else _("Four figures are enough"),
        "numbers": [*numbers, stat(1 - slot.side, "hp")],
        "chips": short_form_chips(form, slot) if slot.calculation else [],
        "choices": [
            (
                _("Category"),
                category,
                _buttons(category, _stats_for_other_category(fields.state, slot.side, category.value)),
            ),
            ("STAB", stab, _buttons(stab, {})),
            (_("Effectiveness"), effectiveness, _buttons(effectiveness, {})),
        ],
    }


def _buttons(control: Control, also: State) -> list[tuple[str, str, bool]]:
    """Return each option's label, the fields that its button sets, and whether it is selected."""
    return [
        (
            label,
            encode({control.name: value, **({} if value == control.value else also)}.items()),
            value == control.value,
        )
        for value, label in control.options
    ]


def _stats_for_other_category(state: State, side: int, category: str) -> State:
    """Copy the two typed stats to the other category's fields, unless the player has typed those too."""
    now, other = ("sp_", "") if category == "special" else ("", "sp_")
    stats = ((PREFIXES[side], "attack"), (PREFIXES[1 - side], "defense"))
    return {
        f"{prefix}.hero.{other}{stat}": state[f"{prefix}.hero.{now}{stat}"]
        for prefix, stat in stats
        if state[f"{prefix}.hero.{other}{stat}"] == CUSTOM_HERO["attack"]
    }
