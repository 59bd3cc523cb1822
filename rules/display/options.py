"""The options of the menus and pickers that choose a pack's entries."""

from collections.abc import Iterable
from itertools import chain, islice

from django.utils.translation import gettext as _

from core.entry import PackEntry
from core.forms import Options
from core.wording.names import name_of
from packs.menus import FIRST_OPTIONS, MAX_OPTIONS
from rules.catalogue import Catalogue, Kind
from rules.display.links import CUSTOM
from rules.engine.entries import Trait
from rules.wording.terms import stat_change

PICKED_KINDS: tuple[Kind, ...] = ("heroes", "skills", "items", "traits", "buffs")


def select_options(catalogue: Catalogue, kind: Kind, first: Iterable[str] = ()) -> Options:
    """Return a menu's options: the extra ones, then the pack's entries."""
    return [*extra_options(kind), *listed_options(catalogue, kind, first)]


def listed_options(catalogue: Catalogue, kind: Kind, first: Iterable[str] = ()) -> Options:
    """Return an option for each entry of a kind. If there are too many for a page, return `first` and a few more."""
    entries = catalogue.entries(kind)
    slugs: Iterable[str] = entries
    if is_searched(catalogue, kind):
        slugs = islice(
            dict.fromkeys(chain((slug for slug in first if slug in entries), islice(entries, FIRST_OPTIONS))),
            FIRST_OPTIONS,
        )
    return [(slug, option_label(entries[slug])) for slug in slugs]


def selected_option(catalogue: Catalogue, kind: Kind, value: str) -> Options:
    """Return a picker's options for an htmx update. The browser has the full list, so only the selection is sent."""
    entry = catalogue.entries(kind).get(value)
    return [(value, option_label(entry))] if entry else extra_options(kind)


def is_searched(catalogue: Catalogue, kind: Kind) -> bool:
    """Whether a kind has so many entries that its picker searches on the server."""
    return kind in PICKED_KINDS and len(catalogue.entries(kind)) > MAX_OPTIONS


def extra_options(kind: Kind) -> Options:
    """Return the options that are not pack entries, such as “No item”."""
    match kind:
        case "heroes":
            return [(CUSTOM, _("Custom hero"))]
        case "skills":
            return [("", _("No skill")), (CUSTOM, _("Custom skill"))]
        case "items":
            return [("", _("No item"))]
        case "traits":
            return [("", _("No trait"))]
        case "buffs":
            return [("", _("Add a buff"))]
        case "types":
            return [("", _("No type"))]
    return [("", _("No terrain"))]


def option_label(entry: PackEntry) -> str:
    name = name_of(entry)
    if isinstance(entry, Trait) and name != (change := stat_change(entry.up, entry.down)):
        return f"{name} ({change})"
    return name
