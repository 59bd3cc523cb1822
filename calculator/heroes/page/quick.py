"""The short form for two custom heroes: only the figures that the chosen skill reads."""

from typing import Any

from django.utils.translation import gettext as _

from calculator.heroes.link import CUSTOM, PREFIXES
from calculator.heroes.page.labels import effectiveness_options
from calculator.heroes.page.setup import Setup
from rules.heroes.terms import CATEGORIES
from rules.wording.terms import category_name, stat_name


def quick_entry(setup: Setup) -> dict[str, Any] | None:
    """Its inputs have no name: each mirrors a field of the full form."""
    fields, slot = setup.reading.fields, setup.shown
    if slot is None or any(fields.state[name] != CUSTOM for name in ("a.hero", "d.hero", slot.name)):
        return None
    user, foe = PREFIXES[slot.side], PREFIXES[1 - slot.side]
    category = fields.control(f"{slot.name}.category", [(name, category_name(name)) for name in CATEGORIES[:2]])
    usual = ("sp_attack", "sp_defense") if category.value == "special" else ("attack", "defense")
    attack, defense = slot.skill.stats if slot.skill and slot.skill.power else usual
    return {
        "numbers": [
            (_("Attacker’s %(stat)s") % {"stat": stat_name(attack)}, fields.control(f"{user}.hero.{attack}")),
            (_("Power"), fields.control(f"{slot.name}.power")),
            (_("Defender’s %(stat)s") % {"stat": stat_name(defense)}, fields.control(f"{foe}.hero.{defense}")),
            (_("Defender’s %(stat)s") % {"stat": stat_name("hp")}, fields.control(f"{foe}.hero.hp")),
        ],
        "choices": [
            (_("Category"), category),
            ("STAB", fields.control(f"{slot.name}.stab", [("0", _("No")), ("1", _("Yes"))], _stab(setup))),
            (
                _("Effectiveness"),
                fields.control(f"{slot.name}.effectiveness", effectiveness_options(), _effectiveness(setup)),
            ),
        ],
    }


def _stab(setup: Setup) -> str:
    return str(int(bool(setup.shown and setup.shown.question and setup.shown.question.scenario.has_natural_stab)))


def _effectiveness(setup: Setup) -> str:
    question = setup.shown and setup.shown.question
    return str(question.scenario.chart_effectiveness) if question else "1"
