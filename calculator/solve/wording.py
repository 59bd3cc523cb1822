"""The sentence for an observation that the reveal solver cannot follow."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from core.wording.names import name_of
from core.wording.numbers import one_of
from rules.engine.solve.observation import Cause
from rules.engine.solve.reveal import Ignored

_CAUSES: dict[Cause, str] = {
    "second_stat": gettext_noop("It depends on a second stat of the foe’s."),
    "unknown_hp": gettext_noop("A power or an amount follows HP that is not known exactly."),
    "unknown_shield": gettext_noop("The target may have had a shield: give its size, or 0."),
    "unknown_skill": gettext_noop("An effect may change a skill’s priority: give both skills."),
    "many_states": gettext_noop("There are too many cases: give the HP, stages and buffs of that moment."),
    "unknown_effect": gettext_noop("The search cannot follow one of the effects."),
}


def ignored_text(ignored: Ignored, number: int | str, item_count: int) -> str:
    """`number` is the observation's as the player knows it, and `item_count` that of the items still possible."""
    if len(ignored.items) == item_count:
        text = _("Observation %(number)s tells nothing.") % {"number": number}
    else:
        items = one_of([name_of(item) if item else _("empty hands") for item in ignored.items])
        text = _("Observation %(number)s tells nothing if the foe has %(items)s.") % {"number": number, "items": items}
    return f"{text} {_(_CAUSES[ignored.cause])}"
