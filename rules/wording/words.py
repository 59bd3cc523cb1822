"""The words that an effect is handed to describe itself, in the active language."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext_noop

from core.wording.cached_gettext import gettext as _
from core.wording.cached_gettext import ngettext, pgettext
from core.wording.names import name_of
from core.wording.numbers import all_of, decimal, one_of, percent, signed, times
from rules.catalogue import KINDS, Catalogue
from rules.engine.effects.inputs import InputKind, Owner
from rules.wording.terms import category_name, stat_name

# Each is a message of its own, because French words depend on the stat: “son ATQ”, but “sa DEF”.
_STATS_OF: dict[Owner, dict[str, str]] = {
    "subject": {
        "attack": gettext_noop("its Atk"),
        "defense": gettext_noop("its Def"),
        "sp_attack": gettext_noop("its SpA"),
        "sp_defense": gettext_noop("its SpD"),
        "speed": gettext_noop("its Spe"),
    },
    "self": {
        "attack": gettext_noop("this hero’s Atk"),
        "defense": gettext_noop("this hero’s Def"),
        "sp_attack": gettext_noop("this hero’s SpA"),
        "sp_defense": gettext_noop("this hero’s SpD"),
        "speed": gettext_noop("this hero’s Spe"),
    },
    "foe": {
        "attack": gettext_noop("the foe’s Atk"),
        "defense": gettext_noop("the foe’s Def"),
        "sp_attack": gettext_noop("the foe’s SpA"),
        "sp_defense": gettext_noop("the foe’s SpD"),
        "speed": gettext_noop("the foe’s Spe"),
    },
}


class PackWords:
    """The `Words` of one pack."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    gettext = staticmethod(_)
    ngettext = staticmethod(ngettext)
    times = staticmethod(times)
    signed = staticmethod(signed)

    def percent(self, figure: float) -> str:
        return percent(decimal(round(100 * figure), 100))

    def all_of(self, names: Iterable[str]) -> str:
        return all_of(list(names)) or "∅"

    def one_of(self, names: Iterable[str]) -> str:
        return one_of(list(names)) or "∅"

    def stat_of(self, owner: Owner, stat: str) -> str:
        return _(_STATS_OF[owner][stat])

    def name(self, kind: InputKind, value: Any) -> str:
        match kind:
            case "stat":
                return stat_name(value)
            case "category":
                return category_name(value)
            case "status":
                return {"none": _("free of status"), "poison": _("poisoned"), "burn": _("burned")}[value]
            case "effectiveness":
                return {2: _("super effective"), 1: pgettext("an attack", "neutral"), 0.5: _("resisted")}[value]
            case "tags":
                return _("“%(tag)s”") % {"tag": value}
        return name_of(self._catalogue.entries(kind)[value]) if kind in KINDS else str(value)

    def adjective(self, kind: InputKind, value: Any) -> str:
        adjectives = {
            "physical": pgettext("skills", "physical"),
            "special": pgettext("skills", "special"),
            "effect": pgettext("skills", "effect"),
            2: pgettext("skills", "super-effective"),
            1: pgettext("skills", "neutral"),
            0.5: pgettext("skills", "resisted"),
        }
        if kind in ("category", "effectiveness"):
            return adjectives[value]
        # A tag keeps its quotation marks only where it would pass for a type or a category.
        if kind == "tags" and value not in adjectives.values() and not self._catalogue.indexes["types"].find(value):
            return pgettext("skills with a tag", "%(tag)s") % {"tag": value}
        return self.name(kind, value)
