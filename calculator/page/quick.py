"""The short form for two custom heroes: only the figures that the chosen skill reads."""

from typing import Any

from django.utils.translation import gettext as _

from calculator.page.chips import short_form_chips
from calculator.page.setup import Setup
from calculator.page.state import CUSTOM_HERO, State
from calculator.wording.cast import hero_names
from core.pages.controls import Control
from core.pages.links import encode
from rules.display.labels import effectiveness_options
from rules.display.links import CUSTOM, PREFIXES
from rules.engine.terms import CATEGORIES
from rules.wording.terms import category_name, stat_name


def quick_entry(setup: Setup) -> dict[str, Any] | None:
    """Its inputs have no name: each mirrors a field of the full form."""
    fields, slot = setup.reading.fields, setup.shown
    if slot is None or any(fields.state[name] != CUSTOM for name in ("a.hero", "d.hero", slot.name)):
        return None
    category = fields.control(f"{slot.name}.category", [(name, category_name(name)) for name in CATEGORIES[:2]])
    usual = ("sp_attack", "sp_defense") if category.value == "special" else ("attack", "defense")
    attack, defense = slot.skill.stats if slot.skill and slot.skill.power else usual
    names = hero_names([side.hero for side in setup.reading.sides])

    def stat(side: int, name: str) -> tuple[str, Control]:
        return f"{names[side]} · {stat_name(name)}", fields.control(f"{PREFIXES[side]}.hero.{name}")

    stab = fields.control(f"{slot.name}.stab", [("0", _("No")), ("1", _("Yes"))], _stab(setup))
    effectiveness = fields.control(f"{slot.name}.effectiveness", effectiveness_options(), _effectiveness(setup))
    power = (_("Power"), fields.control(f"{slot.name}.power"))
    return {
        "numbers": [stat(slot.side, attack), power, stat(1 - slot.side, defense), stat(1 - slot.side, "hp")],
        "chips": short_form_chips(setup.reading, slot) if slot.question else [],
        "choices": [
            (_("Category"), category, _buttons(category, _carried(fields.state, slot.side, category.value))),
            ("STAB", stab, _buttons(stab, {})),
            (_("Effectiveness"), effectiveness, _buttons(effectiveness, {})),
        ],
    }


def _buttons(control: Control, also: State) -> list[tuple[str, str, bool]]:
    """Each option's label, what it sets, and whether it is the present one."""
    return [
        (
            label,
            encode({control.name: value, **({} if value == control.value else also)}.items()),
            value == control.value,
        )
        for value, label in control.options
    ]


def _carried(state: State, side: int, category: str) -> State:
    """Someone who types two stats and then changes the category means those figures, unless others were typed."""
    now, other = ("sp_", "") if category == "special" else ("", "sp_")
    stats = ((PREFIXES[side], "attack"), (PREFIXES[1 - side], "defense"))
    return {
        f"{prefix}.hero.{other}{stat}": state[f"{prefix}.hero.{now}{stat}"]
        for prefix, stat in stats
        if state[f"{prefix}.hero.{other}{stat}"] == CUSTOM_HERO["attack"]
    }


def _stab(setup: Setup) -> str:
    return str(int(bool(setup.shown and setup.shown.question and setup.shown.question.scenario.has_natural_stab)))


def _effectiveness(setup: Setup) -> str:
    question = setup.shown and setup.shown.question
    return str(question.scenario.chart_effectiveness) if question else "1"
