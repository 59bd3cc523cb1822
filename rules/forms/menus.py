"""The vocabulary of effects, as menus. Labels are not yet translated."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from core.forms import Options
from core.wording.names import capitalized
from packs.forms.entry import entry_options
from rules.catalogue import Catalogue, Kind
from rules.engine.effects import Holder
from rules.engine.terms import CATEGORIES, STAGED_STATS, STATUSES
from rules.wording.effects import IMMUNITIES
from rules.wording.terms import category_name, stat_name, status_name


class Action(NamedTuple):
    label: str
    first_values: dict[str, str]  # by field: these are all the fields that it has


_SELF, _FOE = {"when": "turn_end", "target": "self"}, {"when": "use", "target": "foe"}
ACTIONS = {
    "heal": Action(gettext_noop("Heal"), _SELF | {"figure": "6", "unit": "percent"}),
    "hurt": Action(gettext_noop("Take HP away"), _FOE | {"figure": "12", "unit": "percent"}),
    "stage": Action(gettext_noop("Raise or lower a stat by stages"), _FOE | {"stat": "attack", "by": "-1"}),
    "status": Action(gettext_noop("Give a status"), _FOE | {"status": "poison"}),
    "cure": Action(gettext_noop("Cure a status"), _SELF),
    "scale_dealt": Action(gettext_noop("Multiply the damage dealt"), {"percent": "150"}),
    "scale_taken": Action(gettext_noop("Multiply the damage taken"), {"percent": "50"}),
    "scale_stat": Action(gettext_noop("Multiply a stat"), {"stat": "attack", "percent": "150"}),
    "drain": Action(gettext_noop("Regain a share of the damage"), {"when": "use", "percent": "50"}),
    "recoil": Action(gettext_noop("Lose a share of the damage"), {"when": "use", "percent": "33"}),
    "endure": Action(gettext_noop("Survive a fatal strike"), {}),
    "immune": Action(gettext_noop("Be immune"), {"to": "poison"}),
    "restrict": Action(gettext_noop("Limit its choice of skills"), {"to": "one_skill"}),
    "terrain": Action(gettext_noop("Start a terrain"), {"when": "enter", "terrain": ""}),
    "hazard": Action(gettext_noop("Lay a hazard"), {"when": "use", "hazard": ""}),
    "clear_hazards": Action(gettext_noop("Clear the hazards on its side"), {"when": "use"}),
}
FIELD_LABELS = {
    "do": gettext_noop("What it does"),
    "when": gettext_noop("When"),
    "target": gettext_noop("To whom"),
    "figure": gettext_noop("How much"),
    "unit": gettext_noop("Unit"),
    "percent": gettext_noop("Percent"),
    "stat": gettext_noop("Stat"),
    "by": gettext_noop("Stages"),
    "status": gettext_noop("Status"),
    "to": gettext_noop("Which"),
    "terrain": gettext_noop("Terrain"),
    "hazard": gettext_noop("Hazard"),
    "chance": gettext_noop("Chance, in percent"),
}
NUMBERS = ("figure", "percent", "by", "chance")
CONDITIONS = {
    "hp_at_most": gettext_noop("Its HP is at most, in percent"),
    "hp_at_least": gettext_noop("Its HP is at least, in percent"),
    "foe_hp_at_most": gettext_noop("The foe’s HP is at most, in percent"),
    "foe_hp_at_least": gettext_noop("The foe’s HP is at least, in percent"),
    "type": gettext_noop("Its type is"),
    "not_type": gettext_noop("Its type is not"),
    "foe_type": gettext_noop("The foe’s type is"),
    "status": gettext_noop("Its status is"),
    "foe_status": gettext_noop("The foe’s status is"),
    "terrain": gettext_noop("The terrain is"),
    "skill_type": gettext_noop("The skill’s type is"),
    "category": gettext_noop("The skill’s category is"),
    "tag": gettext_noop("The skill has one of these tags"),
    "power_at_most": gettext_noop("The attack’s power is at most"),
    "effectiveness": gettext_noop("The attack’s effectiveness is"),
}
_CHOICES = {
    "when": {
        "turn_end": gettext_noop("At the end of the turn"),
        "enter": gettext_noop("On entry"),
        "use": gettext_noop("After using a skill"),
        "struck": gettext_noop("When struck"),
        "hp_lost": gettext_noop("On losing HP"),
    },
    "target": {"self": gettext_noop("Itself"), "foe": gettext_noop("The foe")},
    "unit": {"percent": gettext_noop("Percent of max HP"), "amount": gettext_noop("HP")},
    "restrict": {"one_skill": gettext_noop("Only the first skill used"), "attacks": gettext_noop("Only attacks")},
    "immune": IMMUNITIES,
}
_KINDS: dict[str, Kind] = {"terrain": "terrains", "hazard": "hazards"}


def actions_for(holder: Holder) -> list[str]:
    if holder == "hazard":
        return [do for do, action in ACTIONS.items() if "target" in action.first_values]
    return [
        do
        for do, action in ACTIONS.items()
        if holder != "skill" or do == "scale_dealt" or "when" in action.first_values
    ]


def fixed_fields(do: str, holder: Holder) -> dict[str, str]:
    """The fields that have only one possible value for this action on this holder, and so are not shown."""
    if holder == "hazard":
        return {"when": "enter", "target": "self"}
    return (
        {"when": "use"}
        if "when" in ACTIONS[do].first_values and (holder == "skill" or do in ("drain", "recoil"))
        else {}
    )


def field_options(name: str, do: str, catalogue: Catalogue) -> Options:
    if labels := _CHOICES.get(do if name == "to" else name):
        return [(value, capitalized(_(label))) for value, label in labels.items()]
    if name in _KINDS:
        return entry_options(catalogue, _KINDS[name]) or [("", _("This pack has none yet"))]
    if name == "stat":
        return [(stat, stat_name(stat)) for stat in STAGED_STATS]
    return [(status, capitalized(status_name(status))) for status in STATUSES[1:]] if name == "status" else ()


def condition_options(key: str, catalogue: Catalogue) -> Options | None:
    """Return the choices of a condition, or `None` if its value is typed."""
    if key.endswith("type") or key == "terrain":
        return entry_options(catalogue, "terrains" if key == "terrain" else "types")
    if key.endswith("status"):
        return [(status, capitalized(status_name(status))) for status in STATUSES]
    if key == "category":
        return [(category, category_name(category)) for category in CATEGORIES]
    return [("2", "×2"), ("1", "×1"), ("0.5", "×½")] if key == "effectiveness" else None
