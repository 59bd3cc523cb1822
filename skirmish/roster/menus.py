"""The vocabulary of cards, as menus. Labels are not yet translated."""

from collections.abc import Callable, Iterable
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from core.forms import Options
from core.wording.names import capitalized
from core.wording.numbers import signed
from skirmish.engine.terms import ATTRIBUTES, COLOURS, CONDITIONS, DAMAGE_TYPES, WEAPON_CLASSES
from skirmish.wording.terms import attribute_name, colour_name, condition_name, damage_type_name, weapon_class_name

BONUSES = {
    "attribute": gettext_noop("Raise or lower an attribute"),
    "die": gettext_noop("Add effect dice"),
    "damage": gettext_noop("Add damage"),
    "health": gettext_noop("Add health"),
    "armor": gettext_noop("Add armor"),
    "strong_armor": gettext_noop("Add strong armor"),
    "luck": gettext_noop("Add luck tokens"),
    "action_points": gettext_noop("Add action points"),
    "criticals": gettext_noop("Allow critical attacks"),
    "immune": gettext_noop("Be immune"),
}
SPECIALS = {
    "damage": gettext_noop("Add damage"),
    "armor_reduction": gettext_noop("Reduce armor"),
    "ignore_armor": gettext_noop("Ignore armor"),
    "condition": gettext_noop("Give a condition"),
}
FIELD_LABELS = {
    "by": gettext_noop("How much"),
    "attribute": gettext_noop("Which attribute"),
    "die": gettext_noop("Colour"),
    "weapons": gettext_noop("Only with these weapons"),
    "against": gettext_noop("Only against this damage"),
    "to": gettext_noop("Immune to"),
    "condition": gettext_noop("Condition given"),
    "reach": gettext_noop("To whom"),
    "bottles": gettext_noop("Bottles"),
    "stars": gettext_noop("Stars"),
    "blasts": gettext_noop("Blasts"),
    "count": gettext_noop("Faces"),
    "number": gettext_noop("Reads"),
    "x": gettext_noop("X: a miss"),
    "critical": gettext_noop("Critical icon"),
    "action_point": gettext_noop("Action point"),
    "minus": gettext_noop("Minus"),
    "damage": gettext_noop("Damage"),
    "armor_reduction": gettext_noop("Armor reduction"),
}
FIRST_VALUES = {"by": "1", "count": "1"}
TICKED = ("weapons", "against")
FLAGS = ("x", "critical", "action_point")

_REACHES = {
    "bearer": gettext_noop("Its bearer"),
    "aura": gettext_noop("Its aura"),
    "faction": gettext_noop("Its faction"),
}


def _immunity_name(to: Any) -> str:
    return _("Falls") if to == "falls" else damage_type_name(to) if to in DAMAGE_TYPES else condition_name(to)


_CHOICES: dict[str, tuple[Iterable[Any], Callable[[Any], str]]] = {
    "by": (range(10, -11, -1), signed),  # a menu, as a phone's number pad has no minus sign
    "attribute": (ATTRIBUTES, attribute_name),
    "die": (COLOURS, colour_name),
    "weapons": (WEAPON_CLASSES, weapon_class_name),
    "against": (DAMAGE_TYPES, damage_type_name),
    "to": ((*CONDITIONS, *DAMAGE_TYPES, "falls"), _immunity_name),
    "condition": (CONDITIONS, condition_name),
    "reach": (_REACHES, lambda reach: _(_REACHES[reach])),
}


def options(name: str) -> Options:
    """Return the choices of a field. They are empty if it is typed."""
    values, label = _CHOICES.get(name, ((), str))
    return [(str(value), capitalized(label(value))) for value in values]
