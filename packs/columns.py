"""Columns: the one list of an entry's fields, from which its form, its spreadsheet and its history are made."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from core.schemas import JsonDict
from packs import cells
from packs.cells import Cell


class Column(NamedTuple):
    key: str  # its path in an entry, with dots
    label: str  # not yet translated
    cell: Cell
    also: str = ""  # other headers that people write, in either language, without spaces
    is_required: bool = False
    group: str = ""  # the legend of its part of a form, not yet translated
    needs_group: bool = False  # its label says too little alone
    default: Any = None  # what the format takes when it is left out, where that is worth showing
    maybe: str = ""  # headers that probably mean this column, unless another header surely does
    assumed: Any = None  # what new entries get from a table that lacks this required column

    def heading(self) -> str:
        """The translated label, with its group's name if the label would be unclear alone."""
        label = _(self.label)
        if not self.needs_group:
            return label
        return _("%(group)s: %(field)s") % {"group": _(self.group), "field": label[0].lower() + label[1:]}

    def get(self, entry: JsonDict) -> Any:
        *parents, name = self.key.split(".")
        for parent in parents:
            entry = entry.get(parent) or {}
        return entry.get(name)

    def set(self, entry: JsonDict, value: Any) -> None:
        """Set the column's value in an entry. `None` removes it, and any object that this leaves empty."""
        _put(entry, self.key.split("."), value)


def _put(holder: JsonDict, path: list[str], value: Any) -> None:
    name, *rest = path
    if rest:
        _put(inner := holder.get(name) or {}, rest, value)
        value = inner or None
    if value is None:
        holder.pop(name, None)
    else:
        holder[name] = value


@dataclass(frozen=True, eq=False)
class Layout:
    """The columns of one game. Its kinds are in the order that people see them in."""

    game: str
    kind_labels: Mapping[Any, str]  # not yet translated, like the nouns
    nouns: Mapping[Any, str]
    columns: Mapping[Any, tuple[Column, ...]]
    own_columns: tuple[Column, ...]  # the columns of the pack's settings
    complete: Callable[[Any, JsonDict], None]  # given a kind and an entry, adds what the format needs
    # For each kind that a table may add by name alone: the other fields of such an entry, until its own table comes.
    stand_ins: Mapping[Any, JsonDict]
    sheet_aliases: Mapping[Any, str]  # by kind: other names that people give its sheet, without spaces

    def is_stand_in(self, kind: str, entry: JsonDict) -> bool:
        """Whether the entry was added by name, with figures made up for the format, and has not been edited since."""
        fields = {key: value for key, value in entry.items() if key not in ("slug", "name", "type")}
        return bool(fields) and fields == self.stand_ins.get(kind)

    def column_at(self, kind: str, path: tuple[str | int, ...]) -> Column | None:
        """Find the column that holds this path of an entry, or else the first column under that path."""
        dotted, columns = ".".join(map(str, path)) + ".", (SLUG, *self.columns[kind])
        around = (column for column in columns if dotted.startswith(f"{column.key}."))
        within = (column for column in columns if column.group and column.key.startswith(dotted))
        return next(chain(around, within), None)


# Stored in packs, and how a stand-in is recognised, so its words may not change.
NAME_ONLY: JsonDict = {
    "description": {"en": "Only its name is known so far.", "fr": "Seul son nom est connu pour l’instant."},
    "unmodelled": True,
}
SLUG = Column("slug", gettext_noop("Slug"), cells.Slug(), "identifiant")
NAME = Column("name", gettext_noop("Name"), cells.Words(), is_required=True)
ICON = Column("icon", gettext_noop("Icon"), cells.IconName())
DESCRIPTION = Column("description", gettext_noop("Description"), cells.Words(is_prose=True), "desc text texte")
