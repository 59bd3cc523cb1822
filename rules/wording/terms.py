"""The names of the hero game's stats, statuses and skill categories."""

from typing import Any

from django.utils.translation import gettext_noop, ngettext

from core.entry import Entry
from core.wording.cached_gettext import gettext as _
from core.wording.names import default_name
from rules.engine.entries import Hero, Item, Passive, Skill
from rules.engine.terms import Stat

STAT_LABELS: dict[Any, str] = {
    "hp": gettext_noop("HP"),
    "attack": gettext_noop("Atk"),
    "defense": gettext_noop("Def"),
    "sp_attack": gettext_noop("SpA"),
    "sp_defense": gettext_noop("SpD"),
    "speed": gettext_noop("Spe"),
}
# The stats of its target that an attack may strike with.
FOE_STAT_LABELS = {
    "foe_attack": gettext_noop("Foe’s Atk"),
    "foe_defense": gettext_noop("Foe’s Def"),
    "foe_sp_attack": gettext_noop("Foe’s SpA"),
    "foe_sp_defense": gettext_noop("Foe’s SpD"),
    "foe_speed": gettext_noop("Foe’s Spe"),
}
# How a stat may be typed, folded and without spaces. Both languages are always accepted, so these are not translated.
STAT_SPELLINGS: dict[Stat, str] = {
    "hp": "hp pv pvs pointsdevie",
    "attack": "atk atq att attack attaque",
    "defense": "def defense defence",
    "sp_attack": "spa spatk spattack specialattack atqspe atkspe attspe attaquespe attaquespeciale",
    "sp_defense": "spd spdef spdefense specialdefense defspe defensespe defensespeciale",
    "speed": "spe speed vit vitesse",
}
_STATUSES = {"none": gettext_noop("no status"), "poison": gettext_noop("poison"), "burn": gettext_noop("burn")}
CATEGORY_LABELS = {
    "physical": gettext_noop("Physical"),
    "special": gettext_noop("Special"),
    "effect": gettext_noop("Effect"),
}


def stat_name(stat: str) -> str:
    return _(FOE_STAT_LABELS.get(stat) or STAT_LABELS[stat])


def stat_change(up: str, down: str) -> str:
    return f"+{stat_name(up)} −{stat_name(down)}"


def status_name(status: str) -> str:
    return _(_STATUSES[status])


def category_name(category: str) -> str:
    return _(CATEGORY_LABELS[category])


@default_name.register(Entry | Passive)
def _custom_name(entry: Entry | Passive) -> str:
    if isinstance(entry, Hero):
        return _("Custom hero")
    if isinstance(entry, Skill):
        return (
            f"{category_name(entry.category)} {entry.power or entry.damage}" if entry.is_attack else _("Custom skill")
        )
    return _("Custom item") if isinstance(entry, Item) else _("Passive")


def turns_left(turns: int) -> str:
    return ngettext("%(turns)s turn left", "%(turns)s turns left", turns) % {"turns": turns}
