"""The vocabulary of effects as menus, all read from the effects' declarations."""

from django.utils.translation import gettext as _

from core.forms import Options
from core.wording.names import capitalized
from packs.forms.entry import entry_options
from rules.catalogue import KINDS, Catalogue
from rules.engine.effects.base import EFFECTS, Holder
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
    moments = moments_allowed_on(holder, TRIGGERS[do]) if do in TRIGGERS else []
    fixed = {"when": moments[0]} if len(moments) == 1 else {}
    return fixed | {"target": "self"} if holder == "hazard" else fixed


def field_options(do: str, name: str, catalogue: Catalogue) -> Options | None:
    """Return the choices of a field, or `None` if its value is typed."""
    asked = field_input(do, name)
    options = _options(asked, catalogue)
    if asked.kind == "status" and options:
        return [option for option in options if option[0] != "none"]
    return None if options is None else options or [("", _("This pack has none yet"))]


def condition_options(key: str, catalogue: Catalogue) -> Options | None:
    """Return the choices of a condition, or `None` if its value is typed."""
    return _options(CONDITIONS[key], catalogue)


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
        case "effectiveness":
            return [("2", "×2"), ("1", "×1"), ("0.5", "×½")]
    return entry_options(catalogue, asked.kind) if asked.kind in KINDS else None
