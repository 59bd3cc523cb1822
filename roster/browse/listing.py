"""What a game supplies to show its entries in a table, and the table's rows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from django.utils.translation import gettext as _

from core.entry import PackEntry
from core.wording.names import name_of
from roster.browse.opened import OpenedPack
from roster.games import ROSTERS
from rules.display.labels import TypeChip


class ListColumn(NamedTuple):
    """A sortable column in a list of entries."""

    key: str
    label: str  # not yet translated
    value: Callable[[Any], Any]
    text: Callable[[Any], str] = str


class ListFilter(NamedTuple):
    """A property that a list can be filtered by, such as a hero's type or a unit's faction."""

    key: str
    label: str
    any_label: str
    names: Mapping[str, str]  # the label of each value
    value: Callable[[Any], str]  # empty if it is not known

    def options(self) -> list[tuple[str, str]]:
        """A template cannot ask for `names.items`: a type's slug may be “items”."""
        return list(self.names.items())

    def chip(self, entry: PackEntry) -> TypeChip | None:
        return TypeChip(value, self.names[value]) if (value := self.value(entry)) else None


class RelatedEntries(NamedTuple):
    """A table of entries on another entry's page, such as a hero's skills."""

    title: str
    kind: str
    entries: Sequence[PackEntry]
    key: str = ""  # tells it from another table of its kind on the same page


class Listing(Protocol):
    """The module in which a game describes its lists. Each `catalogue` is of that game."""

    LIST_COLUMNS: dict[str, tuple[ListColumn, ...]]

    def list_filter(self, kind: str, catalogue: Any) -> ListFilter | None: ...
    def row_extras(self, entry: PackEntry) -> dict[str, Any]: ...
    def summary(self, entry: PackEntry, catalogue: Any) -> str: ...


def table_rows(pack: OpenedPack, kind: str, entries: Iterable[PackEntry]) -> list[dict[str, Any]]:
    address, listing = pack.address("entries", kind), ROSTERS[pack.game].listing
    list_filter = listing.list_filter(kind, pack.catalogue)
    return [
        {
            "name": name_of(entry),
            "slug": entry.slug,
            "address": f"{address}/{entry.slug}",
            "type": list_filter and list_filter.chip(entry),
            "figures": [(_(column.label), column.text(column.value(entry))) for column in listing.LIST_COLUMNS[kind]],
            "text": listing.summary(entry, pack.catalogue),
            **listing.row_extras(entry),
        }
        for entry in entries
    ]
