"""Naming a field of the form, away from it."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from rules.display.links import PREFIXES, SLOTS
from rules.engine.terms import STATS
from rules.wording.terms import stat_name

_GROUPS = {
    "hero": gettext_noop("Hero"),
    "item": gettext_noop("Item"),
    "trait": gettext_noop("Trait"),
    "points": gettext_noop("Points"),
    "stages": gettext_noop("Stage"),
    "hp": gettext_noop("HP left"),
    "status": gettext_noop("Status"),
    "hazards": gettext_noop("Field"),
}


def field_label(name: str, heroes: Sequence[str]) -> str:
    """Where a field is, for a list of faults away from it: “Grondin, HP left”."""
    prefix, _dot, rest = name.partition(".")
    if prefix not in PREFIXES:
        return _("Pack") if name == "pack" else _("Terrain")
    group, _dot, detail = rest.partition(".")
    parts = [heroes[PREFIXES.index(prefix)]]
    if group in SLOTS:
        parts.append(_("Skill %(number)s") % {"number": group[-1]})
    elif group in _GROUPS:
        parts.append(_(_GROUPS[group]))
    return ", ".join(parts + [stat_name(stat) for stat in STATS if stat == detail])
