"""The names of entries, in the active language."""

from django.utils.translation import get_language

from rules.entry import Entry
from rules.heroes.entries import Hero, Item, Passive, Skill
from rules.shapes import MAX_LINE, Descriptions, Names, in_language
from rules.wording.active import gettext as _
from rules.wording.heroes.terms import category_name


def local(text: str | Names | Descriptions | None) -> str:
    return text if isinstance(text, str) else in_language(text, get_language() or "en")


def name_of(entry: Entry | Passive) -> str:
    if entry.name:
        return local(entry.name)
    if isinstance(entry, Entry) and entry.slug:
        return entry.slug
    if isinstance(entry, Hero):
        return _("Custom hero")
    if isinstance(entry, Skill):
        return f"{category_name(entry.category)} {entry.power}" if entry.power else _("Custom skill")
    return _("Custom item") if isinstance(entry, Item) else _("Passive")


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def copy_name(name: str) -> str:
    suffix = _("%(name)s (copy)") % {"name": ""}
    return name[: MAX_LINE - len(suffix)].rstrip() + suffix
