"""The names of entries, in the active language."""

from functools import singledispatch

from django.utils.translation import get_language

from core.entry import Entry, MayBeUnmodelled
from core.schemas import MAX_LINE, Descriptions, Names, in_language
from core.wording.cached_gettext import gettext as _


def localized(text: str | Names | Descriptions | None) -> str:
    return text if isinstance(text, str) else in_language(text, get_language() or "en")


def name_of(entry: Entry | MayBeUnmodelled) -> str:
    if entry.name:
        return localized(entry.name)
    return (isinstance(entry, Entry) and entry.slug) or default_name(entry)


@singledispatch
def default_name(entry: object) -> str:
    """Name an entry that has neither a name nor a slug. Each game registers a function for its own classes."""
    raise NotImplementedError(type(entry))


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def copy_name(name: str) -> str:
    """Return the name for a copy, shortened so that “(copy)” fits."""
    suffix = _("%(name)s (copy)") % {"name": ""}
    return name[: MAX_LINE - len(suffix)].rstrip() + suffix
