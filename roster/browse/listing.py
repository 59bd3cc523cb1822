"""Entries as the rows of a table."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Protocol

from django.utils.translation import gettext as _

from core.entry import PackEntry
from core.wording.names import name_of
from roster.browse.figures import Family, Figure
from roster.browse.opened import OpenedPack
from roster.games import ROSTERS
from rules.display.labels import TypeChip


class Related(NamedTuple):
    """A table on another entry's page."""

    title: str
    kind: str
    entries: Sequence[PackEntry]


class Listing(Protocol):
    """A game's `rows` module. `catalogue` is of that game."""

    FIGURES: dict[str, tuple[Figure, ...]]

    def family(self, kind: str, catalogue: Any) -> Family | None: ...
    def marks(self, entry: PackEntry) -> dict[str, Any]: ...
    def in_brief(self, entry: PackEntry, catalogue: Any) -> str: ...


def table_rows(pack: OpenedPack, kind: str, entries: Iterable[PackEntry]) -> list[dict[str, Any]]:
    address, listing = pack.address("entries", kind), ROSTERS[pack.game].listing
    family = listing.family(kind, pack.catalogue)
    return [
        {
            "name": name_of(entry),
            "address": f"{address}/{entry.slug}",
            "type": family and TypeChip(family.value(entry), family.names[family.value(entry)]),
            "figures": [(_(figure.label), figure.text(figure.value(entry))) for figure in listing.FIGURES[kind]],
            "text": listing.in_brief(entry, pack.catalogue),
            **listing.marks(entry),
        }
        for entry in entries
    ]
