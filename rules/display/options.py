"""What the pickers offer, and the pack's type colours. The browser fetches each once for a revision."""

from collections.abc import Iterable
from itertools import chain, islice

from django.utils.translation import gettext as _

from core.entry import PackEntry
from core.pages.controls import Options
from core.wording.names import name_of
from packs.menus import FEW, MAX_SENT
from rules.catalogue import Catalogue, Kind
from rules.display.links import CUSTOM
from rules.engine.entries import Trait
from rules.wording.terms import stat_change

PICKED_KINDS: tuple[Kind, ...] = ("heroes", "skills", "items", "traits")


def select_options(catalogue: Catalogue, kind: Kind, first: Iterable[str] = ()) -> Options:
    return [*extra_options(kind), *listed_options(catalogue, kind, first)]


def listed_options(catalogue: Catalogue, kind: Kind, first: Iterable[str] = ()) -> Options:
    """All of them, unless they are too many for a page: then `first`, and a few more."""
    entries = catalogue.entries(kind)
    slugs: Iterable[str] = entries
    if is_searched(catalogue, kind):
        slugs = islice(dict.fromkeys(chain((slug for slug in first if slug in entries), islice(entries, FEW))), FEW)
    return [(slug, option_label(entries[slug])) for slug in slugs]


def is_searched(catalogue: Catalogue, kind: Kind) -> bool:
    return kind in PICKED_KINDS and len(catalogue.entries(kind)) > MAX_SENT


def extra_options(kind: Kind) -> Options:
    """Those that are no entry of the pack."""
    match kind:
        case "heroes":
            return [(CUSTOM, _("Custom hero"))]
        case "skills":
            return [("", _("No skill")), (CUSTOM, _("Custom skill"))]
        case "items":
            return [("", _("No item"))]
        case "traits":
            return [("", _("No trait"))]
        case "types":
            return [("", _("No type"))]
    return [("", _("No terrain"))]


def option_label(entry: PackEntry) -> str:
    name = name_of(entry)
    if isinstance(entry, Trait) and name != (change := stat_change(entry.up, entry.down)):
        return f"{name} ({change})"
    return name
