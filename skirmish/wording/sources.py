"""A bonus of the skirmish game, with the card that it comes from."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from core.wording.names import name_of
from skirmish.engine.profile import Change, Source
from skirmish.wording.effects import bonus_text


def change_text(change: Change) -> str:
    source = source_name(Source(change.source, change.kind == "heroic"))
    return sourced(source, bonus_text(change.bonus, with_reach=False))


def sourced(source: str, bonus: str) -> str:
    return _("%(source)s: %(bonus)s") % {"source": source, "bonus": bonus}


def source_name(source: Source) -> str:
    return pgettext("a model's card", "Heroic") if source.is_heroic else name_of(source.card)
