"""Where a pack keeps its own value against an uploaded file, having been edited since the file was downloaded."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from encyclopedia.difference import heading, lines_of
from rules.packs.base import AnyCatalogue
from rules.packs.canonical import plain_of
from rules.packs.cells import Cell
from rules.packs.changes import Change, Plain, changes, entries_of
from rules.packs.columns import Column
from rules.packs.edits import drop_mentions
from rules.packs.layouts import layout_of


class KeptValue(NamedTuple):
    change: Change  # that would make the pack as the file has it
    field: str  # empty for a whole entry, or for the order of a kind's entries
    title: str
    in_pack: str
    in_file: str

    @property
    def key(self) -> str:
        return f"{self.change.kind or ''}/{self.change.slug}/{self.field}"


def kept_values(pack: AnyCatalogue, file: AnyCatalogue) -> Iterator[KeptValue]:
    if pack.revision == file.revision:
        return
    whole = {
        "removed": (_("has it"), _("does not have it")),
        "added": (_("does not have it"), _("has it")),
        "reordered": (_("its own order"), _("another order")),
    }
    for change in changes(plain_of(pack.pack), plain_of(file.pack)):
        title = "{noun} {name}".format_map(heading(change, pack.game)).strip()
        if change.verb in whole:
            yield KeptValue(change, "", title, *whole[change.verb])
            continue
        for field, group in groupby(lines_of(change, pack, file), lambda line: line.key):
            lines = list(group)
            in_file = " ".join(line.after for line in lines)
            yield KeptValue(change, field, f"{title} · {lines[0].label}", lines[0].before, in_file)


def take_from_file(document: Plain, file: Plain, values: Iterable[KeptValue]) -> None:
    """Changes the document in place. Nothing here checks the result: publishing does."""
    for value in values:
        verb, kind, slug, _name = value.change
        if kind is None:
            _copy_field(value.field, file, document)
            continue
        entries = document[kind] = entries_of(document, kind)
        in_file = {entry["slug"]: entry for entry in entries_of(file, kind)}
        if verb == "added":
            entries.insert(list(in_file).index(slug), in_file[slug])
        elif verb == "removed":
            document[kind] = [entry for entry in entries if entry["slug"] != slug]
            drop_mentions(document, kind, {slug})
        elif verb == "reordered":
            places = {each: place for place, each in enumerate(in_file)}
            entries.sort(key=lambda entry: places.get(entry["slug"], len(places)))
        else:
            entry, layout = next(entry for entry in entries if entry["slug"] == slug), layout_of(document["game"])
            _copy_field(value.field, in_file[slug], entry, layout.columns[kind])
            layout.complete(kind, entry)


def _copy_field(key: str, source: Any, target: Any, columns: Iterable[Column] = ()) -> None:
    column = next((column for column in columns if column.key == key), Column(key, "", Cell()))
    column.set(target, column.get(source))
