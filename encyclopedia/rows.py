"""Entries as the rows of a table."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from django.utils.translation import gettext as _

from encyclopedia.figures import Family, Figure
from encyclopedia.heroes import rows as heroes
from encyclopedia.opened import OpenedPack
from encyclopedia.skirmish import rows as skirmish
from rules.entry import PackEntry
from rules.page.heroes.labels import TypeChip
from rules.wording.names import name_of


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


LISTINGS: Mapping[str, Listing] = {"heroes": heroes, "skirmish": skirmish}


def table_rows(pack: OpenedPack, kind: str, entries: Iterable[PackEntry]) -> list[dict[str, Any]]:
    address, listing = pack.address("entries", kind), LISTINGS[pack.game]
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
