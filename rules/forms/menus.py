"""The vocabulary of effects as menus, all read from the effects' declarations."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from core.forms import Options
from core.wording.names import capitalized
from packs.forms.entry import entry_options
from rules.catalogue import KINDS, Catalogue
from rules.engine.effects.base import EFFECTS, MOMENTS, Holder
from rules.engine.effects.conditions import CONDITIONS
from rules.engine.effects.inputs import Input, gettext_noop, input_of
from rules.engine.effects.schema import TRIGGERS, moments_allowed_on
from rules.engine.terms import CATEGORIES, STAGED_STATS, STATUSES
from rules.wording.terms import category_name, stat_name, status_name

# An effect's `percent` or `amount` is asked for as one figure and its unit.
UNITS = ("percent", "amount")
_FIGURE = Input(gettext_noop("How much"))


def first_values(do: str) -> dict[str, str]:
    """Return the fields of an effect's form, each with its first value. Every trigger also has a chance."""
    return {**EFFECTS[do].initial, "chance": "100"} if do in TRIGGERS else dict(EFFECTS[do].initial)


def shown_fields(do: str, holder: Holder, row: Mapping[str, str]) -> list[str]:
    """Return the fields that apply, given what the others hold, and that leave a choice."""
    needs = {name: field_input(do, name).only_with for name in first_values(do) if name not in fixed_fields(do, holder)}
    return [name for name, need in needs.items() if need is None or row.get(need[0]) == need[1]]


def first_value(do: str, name: str, holder: Holder, catalogue: Catalogue) -> str:
    """Return the declared first value, unless a menu does not offer it: then that menu's first choice."""
    value, options = first_values(do)[name], field_options(do, name, holder, catalogue)
    if options is None or field_input(do, name).is_list or value in dict(options):
        return value
    return options[0][0]


def field_input(do: str, name: str) -> Input:
    if name == "figure":
        return _FIGURE
    if name == "unit":
        return Input(gettext_noop("Unit"), "choice", {unit: field_input(do, unit).label for unit in UNITS})
    found = input_of(EFFECTS[do].model_fields[name])
    assert found  # a declaration is checked as it is imported
    return found


def fixed_fields(do: str, holder: Holder) -> dict[str, str]:
    """Return the fields that have only one possible value for this effect on this holder, and so are not shown."""
    moments = _moments(do, holder) if do in TRIGGERS else []
    fixed = {"when": moments[0]} if len(moments) == 1 else {}
    return fixed | {"target": "self"} if holder == "hazard" else fixed


def field_options(do: str, name: str, holder: Holder, catalogue: Catalogue) -> Options | None:
    """Return the choices of a field, or `None` if its value is typed."""
    asked = field_input(do, name)
    if name == "when":
        return [(when, _(MOMENTS[when].label)) for when in _moments(do, holder)]
    options = _options(asked, catalogue)
    if options is None or asked.is_list:
        return options
    if asked.if_empty:
        return [("", _(asked.if_empty)), *options]
    if asked.kind == "status":
        return [option for option in options if option[0] != "none"]
    return options or [("", _("This pack has none yet"))]


def condition_options(key: str, catalogue: Catalogue) -> Options | None:
    """Return the choices of a condition, or `None` if its value is typed."""
    return _options(CONDITIONS[key], catalogue)


def _moments(do: str, holder: Holder) -> list[str]:
    kind = TRIGGERS[do]
    allowed = moments_allowed_on(holder, kind)
    return [
        when
        for when, each in MOMENTS.items()
        if when in allowed and (not each.limit_fault or when in kind.also_allowed)
    ]


def _options(asked: Input, catalogue: Catalogue) -> Options | None:
    if asked.choices:
        return [(value, capitalized(_(label))) for value, label in asked.choices.items()]
    match asked.kind:
        case "stat":
            return [(stat, stat_name(stat)) for stat in STAGED_STATS]
        case "status":
            return [(status, capitalized(status_name(status))) for status in STATUSES]
        case "category":
            return [(category, category_name(category)) for category in CATEGORIES]
        case "yes_no":
            return [("true", _("Yes")), ("false", _("No"))]
        case "effectiveness":
            return [("2", "×2"), ("1", "×1"), ("0.5", "×½")]
    return entry_options(catalogue, asked.kind) if asked.kind in KINDS else None
