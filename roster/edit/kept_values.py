"""The values that an upload leaves alone, because they were edited on the site after the file was downloaded."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from core.schemas import JsonDict
from packs.canonical import pack_as_dict
from packs.catalogue import AnyCatalogue
from packs.cells import Cell
from packs.changes import Change, changes, entries_of
from packs.columns import Column
from packs.edits import drop_mentions
from packs.games import LAYOUTS
from roster.browse.difference import change_heading, changed_fields


class KeptValue(NamedTuple):
    change: Change  # the change that would give the pack the file's value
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
    for change in changes(pack_as_dict(pack.pack), pack_as_dict(file.pack)):
        title = "{noun} {name}".format_map(change_heading(change, pack.game)).strip()
        if change.verb in whole:
            yield KeptValue(change, "", title, *whole[change.verb])
            continue
        for field, group in groupby(changed_fields(change, pack, file), lambda line: line.key):
            lines = list(group)
            in_file = " ".join(line.after for line in lines)
            yield KeptValue(change, field, f"{title} · {lines[0].label}", lines[0].before, in_file)


def take_from_file(document: JsonDict, file: JsonDict, values: Iterable[KeptValue]) -> None:
    """Give the document the file's version of these values, in place. Publishing checks the result."""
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
            _sort_like(entries, in_file)
        elif value.field.partition(".")[0] == "sets":
            hero = next(entry for entry in entries if entry["slug"] == slug)
            _copy_set(value.field.partition(".")[2], in_file[slug], hero)
        else:
            entry, layout = next(entry for entry in entries if entry["slug"] == slug), LAYOUTS[document["game"]]
            _copy_field(value.field, in_file[slug], entry, layout.columns[kind])
            layout.complete(kind, entry)


def _sort_like(entries: list[JsonDict], slugs: Iterable[str]) -> None:
    places = {slug: place for place, slug in enumerate(slugs)}
    entries.sort(key=lambda entry: places.get(entry["slug"], len(places)))


def _copy_set(slug: str, source: JsonDict, target: JsonDict) -> None:
    """Give the hero `target` this set as `source` has it, or with no slug, its order of sets."""
    given, own = ({each["slug"]: each for each in hero.get("sets", ())} for hero in (source, target))
    target["sets"] = [each for each in (own | {slug: given.get(slug)}).values() if each]
    if not slug:
        _sort_like(target["sets"], given)


def _copy_field(key: str, source: Any, target: Any, columns: Iterable[Column] = ()) -> None:
    column = next((column for column in columns if column.key == key), Column(key, "", Cell()))
    column.set(target, column.get(source))
