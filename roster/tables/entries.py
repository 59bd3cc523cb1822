"""Reading a table of heroes, units or any other kind into a pack document."""

from collections.abc import Iterator
from itertools import count, pairwise
from typing import Any

from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from core.faults import Fault, InvalidInput, Path
from core.schemas import JsonDict
from packs.cells import Lines, Reference, squeezed
from packs.changes import entries_of
from packs.columns import NAME, SLUG, Layout
from packs.edits import drop_mentions, folded_names, names_in
from packs.names import fold, slug_from
from roster.tables.chart import apply_matchups
from roster.tables.grid import Grid, Log, Place, Row
from roster.tables.headers import Header, is_a_header, is_a_total, lists_matchups, nearest_column, table_beside
from roster.tables.near import NameSuggester, ReferenceFinder, shown_name
from roster.tables.rows import RowReader
from rules.cells import Effects
from rules.columns import MATCHUPS

# Spelled another way, and without this other column beside them, “SPD” may be speed and “SPÉ” a special stat.
_SHORT_STATS = {"spd": ("SpD", "stats.speed"), "spe": ("Spe", "stats.sp_attack")}


class EntryTable:
    """A row changes the entry with its slug, or else with its name, in the columns that the table has."""

    def __init__(self, grid: Grid, layout: Layout, kind: str, header: Header, log: Log) -> None:
        self.kind: Any = kind
        self._layout, self._all_columns = layout, layout.columns[kind]
        self.lists_matchups = lists_matchups(header)
        self._grid, self._header, self._log = grid, header, log
        self._rows: dict[int, Row] = {}  # by the index of their entry
        self._heads = header.row.texts()
        self._reader = RowReader(grid.name, self._heads)
        self._columns, self._place, self._at = self._reader.columns, self._reader.place, self._reader.at
        self._margin: set[int] = set()  # columns of notes, apart from the table
        self._read_header()

    def apply(self, document: JsonDict, drops_the_rest: bool) -> None:
        entries = entries_of(document, self.kind)
        by_slug = {entry["slug"]: index for index, entry in enumerate(entries)}
        rows = [(row, self._slug_and_name(row)) for row in self._body()]
        # A row with a slug and a name frees the name that its entry had.
        renamed = {by_slug.get(given["slug"]) for _row, given in rows if given.keys() == {"slug", "name"}}
        by_name = {n: index for index, entry in enumerate(entries) if index not in renamed for n in folded_names(entry)}
        stored = len(entries)
        can_add = all(column in self._columns for column in self._all_columns if column.is_required)
        for row, given in rows:
            names = folded_names(given)
            index = (
                by_slug.get(given["slug"])
                if "slug" in given
                else next((by_name[n] for n in names if n in by_name), None)
            )
            if index is None and not can_add and "slug" not in given:  # a patch may give a slug for a name
                index = by_slug.get(str(given.get("name")))
            if index in self._rows:
                self._log.fault(self._place(row, NAME), "row_twice", other=self._rows[index].number)
                continue
            if index is None and "slug" not in given and self._is_a_remark(row):
                self._log.note(Place(self._grid.name, row.number), _("This row is not read."))
                continue
            # A name that only serves to find the entry does not respell it, nor drop its other language.
            keeps_name = index is not None and "slug" not in given and self._columns.get(NAME, {}).keys() == {""}
            if index is None:
                index = len(entries)
                entries.append({})
                by_slug |= {given["slug"]: index} if "slug" in given else {}
            by_name |= {name: index for name in names if name not in by_name}
            entry, self._rows[index] = entries[index], row
            columns = tuple(column for column in self._all_columns if not (keeps_name and column is NAME))
            self._reader.fill(entry, row, (SLUG,) * ("slug" in given) + columns, self._log)
            self._layout.complete(self.kind, entry)
        self._check_new(entries, stored)
        self._give_slugs(entries)
        if self.lists_matchups:
            apply_matchups(list(self._matchups(entries)), entries, self._log)
        document[self.kind] = [entries[index] for index in self._rows] if drops_the_rest else entries
        if drops_the_rest:
            gone = {entry["slug"] for index, entry in enumerate(entries) if index not in self._rows}
            drop_mentions(document, self.kind, gone)
            self._rows = dict(enumerate(self._rows.values()))

    def find_references(self, document: JsonDict, takes_old_names: bool) -> None:
        """Turns the names in this table's cells into slugs. The pack's own check would try a slug before a name.

        With `takes_old_names`, a renamed entry still answers to the name that its slug was made from.
        """
        for column in self._columns:
            if not isinstance(column.cell, Reference) or column not in self._all_columns:
                continue
            finder = ReferenceFinder(column.cell.kind, entries_of(document, column.cell.kind), takes_old_names)
            for index, row in self._rows.items():
                if not (value := column.get(entry := document[self.kind][index])):
                    continue
                try:
                    column.set(entry, list(map(finder.slug, value)) if column.cell.is_list else finder.slug(value))
                except InvalidInput as error:
                    self._log.add(self._place(row, column), error.faults[0])

    def place(self, path: Path) -> Place | None:
        """For a path from the index of an entry. `None` if that entry is not in this table."""
        row = self._rows.get(path[0]) if path and isinstance(path[0], int) else None
        if row is None:
            return None
        place = self._place(row, column := self._layout.column_at(self.kind, path[1:]))
        if column and isinstance(column.cell, Lines) and not isinstance(column.cell, Effects):
            line = next((step for step in path[1:] if isinstance(step, int)), None)
            if line is not None and place.column:
                return place._replace(
                    header=_("%(header)s, line %(line)s") % {"header": place.header, "line": line + 1}
                )
        return place

    def lacks(self, path: Path) -> bool:
        """Whether this is a field that was reported once, as a missing column."""
        column = self._layout.column_at(self.kind, path[1:])
        return bool(column and column.is_required and column not in self._columns)

    def _slug_and_name(self, row: Row) -> JsonDict:
        given: JsonDict = {}
        self._reader.fill(given, row, (SLUG, NAME), Log())
        return given

    def _read_header(self) -> None:
        row, meanings = self._header
        for number, (column, part) in meanings.items():
            parts = self._columns.setdefault(column, {})
            if part in parts and not column.cell.is_list:
                self._log.fault(self._at(row, number), "column_twice", other=get_column_letter(parts[part]))
            else:
                parts[str(number) if column.cell.is_list else part] = number
        if beside := table_beside(self._header, self._layout):
            self._log.fault(self._at(row, beside), "two_tables")
        keys = {column.key for column in self._columns}
        for number, text in self._heads.items():
            if number in meanings:
                usual, rival = _SHORT_STATS.get(squeezed(text[:100]), (text, ""))
                if text != usual and rival not in keys:
                    self._log.fault(self._at(row, number), "stat_unclear", given=text)
                continue
            if (near := nearest_column(text, self._layout, self.kind)) and near not in self._columns:
                self._log.add(self._at(row, number), Fault("column_unclear", (), {"given": text}, (near.heading(),)))
            else:
                self._log.note(self._at(row, number), _("This column is not read."))

    def _body(self) -> Iterator[Row]:
        header = self._header.row
        for above, row in pairwise(self._grid.rows):
            if row.number <= header.number or row.cells == header.cells or row.is_a_rule():
                continue
            if row.number > above.number + 1 and is_a_header(row, self._layout):
                self._log.fault(Place(self._grid.name, row.number), "two_tables")
                return
            for number in sorted(row.cells.keys() - header.cells.keys()):
                self._stray(row, number)
            if not row.cells.keys().isdisjoint(self._header.meanings):
                yield row.spread(self._header.meanings) if len(row.cells) > 1 else row

    def _stray(self, row: Row, number: int) -> None:
        """A cell under no header. Next to the table, it may be a value that a separator has pushed out."""
        header, cell = self._header.row.cells, row.cells[number]
        if number < min(header) and str(cell).isdecimal():  # row numbers, as tools export them
            return
        if number - 1 in header or number < max(header):
            self._log.fault(self._at(row, number), "no_header", given=cell if isinstance(cell, str) else "…")
        elif number not in self._margin:
            self._margin.add(number)
            self._log.note(self._at(row, number), _("This column is not read."))

    def _is_a_remark(self, row: Row) -> bool:
        """A heading, a footnote or a row of totals, where no entry could be made of so little."""
        needed = [column for column in self._all_columns if column.is_required and column is not NAME]
        if len(row.cells) == 1:
            first = min(row.cells)
            return bool(needed) and (first in self._columns.get(NAME, {}).values() or first == min(self._heads))
        texts = [text for text in row.texts().values() if any(map(str.isalpha, text))]
        has_sums = self.kind in ("heroes", "skills") or any(column.key == "cost" for column in self._columns)
        return has_sums and bool(texts) and all(map(is_a_total, texts))

    def _give_slugs(self, entries: list[JsonDict]) -> None:
        owners = {name: entry for entry in entries for name in names_in(entry)}
        owners |= {fold(entry["slug"]): entry for entry in entries if "slug" in entry}
        numbers: dict[str, Iterator[int]] = {}
        for entry in (entry for entry in entries if "slug" not in entry):
            for name in names_in(entry):
                if owners.get(name) is entry:
                    del owners[name]
            # Many names may give one stem: counting from 1 for each would take quadratic time.
            stem = slug_from(entry.get("name"), self._layout.nouns[self.kind].lower())
            tries = (stem if n == 1 else f"{stem}-{n}" for n in numbers.setdefault(stem, count(1)))
            entry["slug"] = next(slug for slug in tries if fold(slug) not in owners)
            owners |= dict.fromkeys((fold(entry["slug"]), *names_in(entry)), entry)

    def _check_new(self, entries: list[JsonDict], stored: int) -> None:
        """A row that found no entry may be a slip, above all in a table that has too few columns to make one."""
        required = [column for column in self._all_columns if column.is_required]
        missing = [column for column in required if column not in self._columns]
        is_a_patch = stored > 0 and 2 * len(missing) > len(required)
        neighbours = NameSuggester(self.kind, entries[:stored])
        listed = {entries[index]["slug"] for index in self._rows if index < stored}
        adds = False
        for index, entry in enumerate(entries[stored:], stored):
            place = self._place(self._rows[index], SLUG if "slug" in entry else NAME)
            given, near = entry.get("slug") or shown_name(entry), neighbours.near_miss(entry)
            if near and near["slug"] in listed:  # the table has both, so they are two
                near = None
            if missing and given and (near or is_a_patch):
                self._log.add(place, fault := neighbours.unknown(given))
                adds |= not (near or fault.suggestions)
                continue
            adds = True
            if near:
                message = _("This row adds a new entry, whose name is close to “%(name)s”. Check its spelling.")
                self._log.note(place, message % {"name": shown_name(near)})
        for column in missing if adds else ():
            self._log.fault(Place(self._grid.name, self._header.row.number), "column_missing", label=column.heading())

    def _matchups(self, entries: list[JsonDict]) -> Iterator[tuple[JsonDict, float, Place, list[str]]]:
        for index, row in self._rows.items():
            for times, column in MATCHUPS.items():
                for number in self._columns.get(column, {}).values():
                    if isinstance(cell := row.cells.get(number, ""), Fault):
                        self._log.add(self._at(row, number), cell)
                    else:
                        yield entries[index], times, self._at(row, number), column.cell.read(cell)
