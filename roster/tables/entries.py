"""Reading a table of heroes, units or any other kind of entry into a pack document."""

import re
from collections.abc import Iterable, Iterator
from itertools import count, pairwise
from typing import Any

from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from core.faults import Fault, InvalidInput, Path
from core.schemas import JsonDict
from packs.cells import Lines, Reference, TwoFigures, Words, in_every_language, refuse, squeezed, unescaped
from packs.changes import entries_of
from packs.columns import NAME, SLUG, Column, Layout
from packs.edits import drop_mentions, folded_names, names_in
from packs.names import fold, slug_from
from roster.tables.chart import apply_matchups
from roster.tables.grid import Grid, Row
from roster.tables.headers import Header, is_header_row, is_total, lists_matchups, nearest_column, table_beside
from roster.tables.names import NameSuggester, ReferenceFinder, display_name
from roster.tables.report import Place, Report
from rules.cells import Effects
from rules.columns import DAMAGE, MATCHUPS, POWER

# Spelled another way, and without this other column beside them, “SPD” may be speed and “SPÉ” a special stat.
_SHORT_STATS = {"spd": ("SpD", "stats.speed"), "spe": ("Spe", "stats.sp_attack")}
_FIGURE = re.compile(r"[1-9][0-9\s.,'’]*")


class EntryTable:
    """A table of one kind. Each row updates the entry with its slug or name, or adds one."""

    def __init__(self, grid: Grid, layout: Layout, kind: str, header: Header, report: Report) -> None:
        self.kind: Any = kind
        self._layout, self._all_columns = layout, layout.columns[kind]
        self.lists_matchups = lists_matchups(header)
        self._grid, self._header, self._report = grid, _without_own_damage(grid, header), report
        self._rows: dict[int, Row] = {}  # by the index of their entry
        self._headers = header.row.texts()
        self._reader = RowReader(grid.name, self._headers)
        self._columns, self._place, self._at = self._reader.columns, self._reader.place, self._reader.at
        self._note_columns: set[int] = set()  # set apart from the table, and already reported as not read
        self._read_header()

    def apply(self, document: JsonDict, drops_the_rest: bool) -> None:
        entries = entries_of(document, self.kind)
        by_slug = {entry["slug"]: index for index, entry in enumerate(entries)}
        rows = [(row, self._slug_and_name(row)) for row in self._data_rows()]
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
                self._report.fault(self._place(row, NAME), "row_twice", other=self._rows[index].number)
                continue
            if index is None and "slug" not in given and self._is_annotation(row):
                self._report.skip_row(Place(self._grid.name, row.number))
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
            self._reader.fill(entry, row, (SLUG,) * ("slug" in given) + columns, self._report)
            self._layout.complete(self.kind, entry)
            self._keep_one_of_power_and_damage(entry)
        self._check_new_entries(entries, stored)
        self._assign_slugs(entries)
        if self.lists_matchups:
            apply_matchups(list(self._matchups(entries)), entries, self._report)
        document[self.kind] = [entries[index] for index in self._rows] if drops_the_rest else entries
        if drops_the_rest:
            gone = {entry["slug"] for index, entry in enumerate(entries) if index not in self._rows}
            drop_mentions(document, self.kind, gone)
            self._rows = dict(enumerate(self._rows.values()))

    def find_references(self, document: JsonDict, takes_old_names: bool) -> None:
        """Turn the names in this table's cells into slugs. The pack's own check would try a slug before a name.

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
                    self._report.add(self._place(row, column), error.faults[0])

    def place(self, path: Path) -> Place | None:
        """Locate a path that starts at an entry's index. Return `None` if that entry is not in this table."""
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

    def is_missing_column(self, path: Path) -> bool:
        """Whether the path is a required field whose missing column has already been reported."""
        column = self._layout.column_at(self.kind, path[1:])
        return bool(column and column.is_required and column not in self._columns)

    def _keep_one_of_power_and_damage(self, entry: JsonDict) -> None:
        """In a table that has only one of these two columns, a figure replaces the other that its skill had."""
        if (POWER in self._columns) == (DAMAGE in self._columns):
            return
        if POWER in self._columns and "power" in entry:
            entry.pop("damage", None)
        elif DAMAGE in self._columns and "damage" in entry:
            entry.pop("power", None)
            entry.pop("power_scales_with", None)

    def _slug_and_name(self, row: Row) -> JsonDict:
        given: JsonDict = {}
        self._reader.fill(given, row, (SLUG, NAME), Report())
        return given

    def _read_header(self) -> None:
        row, matches = self._header
        for number, (column, part) in matches.items():
            parts = self._columns.setdefault(column, {})
            if part in parts and not column.cell.is_list:
                self._report.fault(self._at(row, number), "column_twice", other=get_column_letter(parts[part]))
            else:
                parts[str(number) if column.cell.is_list else part] = number
            if column is DAMAGE and _is_bare_damage(self._headers[number]):
                message = _("This is read as fixed damage, which ignores stats. If it is a power, call it Power.")
                self._report.note(self._at(row, number), message)
        if beside := table_beside(self._header, self._layout):
            self._report.fault(self._at(row, beside), "two_tables")
        keys = {column.key for column in self._columns}
        for number, text in self._headers.items():
            if number in matches:
                usual, rival = _SHORT_STATS.get(squeezed(text[:100]), (text, ""))
                if text != usual and rival not in keys:
                    self._report.fault(self._at(row, number), "stat_unclear", given=text)
                continue
            if (near := nearest_column(text, self._layout, self.kind)) and near not in (*self._columns, DAMAGE):
                self._report.add(self._at(row, number), Fault("column_unclear", (), {"given": text}, (near.heading(),)))
            else:
                self._report.skip_column(self._at(row, number))

    def _data_rows(self) -> Iterator[Row]:
        header = self._header.row
        for above, row in pairwise(self._grid.rows):
            if row.number <= header.number or row.cells == header.cells or row.is_separator():
                continue
            if row.number > above.number + 1 and is_header_row(row, self._layout):
                self._report.fault(Place(self._grid.name, row.number), "two_tables")
                return
            for number in sorted(row.cells.keys() - header.cells.keys()):
                self._check_unheaded_cell(row, number)
            if not row.cells.keys().isdisjoint(self._header.matches):
                yield row.fill_merged(self._header.matches) if len(row.cells) > 1 else row

    def _check_unheaded_cell(self, row: Row, number: int) -> None:
        """Report a cell under no header. Next to the table it is a fault: a stray delimiter may have pushed it out."""
        header, cell = self._header.row.cells, row.cells[number]
        if number < min(header) and str(cell).isdecimal():  # row numbers, as tools export them
            return
        if number - 1 in header or number < max(header):
            self._report.fault(self._at(row, number), "no_header", given=cell if isinstance(cell, str) else "…")
        elif number not in self._note_columns:
            self._note_columns.add(number)
            self._report.skip_column(self._at(row, number))

    def _is_annotation(self, row: Row) -> bool:
        """Whether the row is a heading, a footnote or a row of totals, and holds too little to be an entry."""
        needed = [column for column in self._all_columns if column.is_required and column is not NAME]
        if len(row.cells) == 1:
            first = min(row.cells)
            return bool(needed) and (first in self._columns.get(NAME, {}).values() or first == min(self._headers))
        texts = [text for text in row.texts().values() if any(map(str.isalpha, text))]
        has_sums = self.kind in ("heroes", "skills", "buffs") or any(column.key == "cost" for column in self._columns)
        return has_sums and bool(texts) and all(map(is_total, texts))

    def _assign_slugs(self, entries: list[JsonDict]) -> None:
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

    def _check_new_entries(self, entries: list[JsonDict], stored: int) -> None:
        """Report new entries that may be misspelt names, and the columns that real new entries need."""
        required = [column for column in self._all_columns if column.is_required]
        missing = [column for column in required if column not in self._columns]
        is_a_patch = stored > 0 and 2 * len(missing) > len(required)
        suggester = NameSuggester(self.kind, entries[:stored])
        listed = {entries[index]["slug"] for index in self._rows if index < stored}
        adds = False
        for index, entry in enumerate(entries[stored:], stored):
            place = self._place(self._rows[index], SLUG if "slug" in entry else NAME)
            given, near = entry.get("slug") or display_name(entry), suggester.near_miss(entry)
            if near and near["slug"] in listed:  # the table lists the similar entry too, so this is no misspelling
                near = None
            if missing and given and (near or is_a_patch):
                self._report.add(place, fault := suggester.unknown(given))
                adds |= not (near or fault.suggestions)
                continue
            adds = True
            if near:
                message = _("This row adds a new entry, whose name is close to “%(name)s”. Check its spelling.")
                self._report.note(place, message % {"name": display_name(near)})
        for column in missing if adds else ():
            self._report.fault(
                Place(self._grid.name, self._header.row.number), "column_missing", label=column.heading()
            )

    def _matchups(self, entries: list[JsonDict]) -> Iterator[tuple[JsonDict, float, Place, list[str]]]:
        for index, row in self._rows.items():
            for times, column in MATCHUPS.items():
                for number in self._columns.get(column, {}).values():
                    if isinstance(cell := row.cells.get(number, ""), Fault):
                        self._report.add(self._at(row, number), cell)
                    else:
                        yield entries[index], times, self._at(row, number), column.cell.read(cell)


def _is_bare_damage(header: str) -> bool:
    return squeezed(header[:100]) not in map(squeezed, in_every_language(DAMAGE.label))


def _without_own_damage(grid: Grid, header: Header) -> Header:
    """Beside Power, a column called just “Damage” is the author's own, unless a row has a figure there and no power."""
    numbers = {match.column: number for number, match in header.matches.items()}
    if POWER not in numbers:
        return header
    rows = (row.texts() for row in grid.rows if row.number > header.row.number)
    powerless = [row for row in rows if (text := row.get(numbers[POWER], "")) == "0" or POWER.cell.is_blank(text)]
    texts, matches = header.row.texts(), dict(header.matches)
    for number, match in header.matches.items():
        is_bare = match.column is DAMAGE and _is_bare_damage(texts[number])
        if is_bare and not any(_FIGURE.fullmatch(row.get(number, "")) for row in powerless):
            del matches[number]
    return header._replace(matches=matches)


class RowReader:
    """Reads the cells of a row into an entry."""

    def __init__(self, sheet: str, headers: dict[int, str]) -> None:
        self.columns: dict[
            Column, dict[str, int]
        ] = {}  # the column number of each part: a language, or a piece of a list
        self._sheet, self._headers = sheet, headers

    def fill(self, entry: JsonDict, row: Row, columns: Iterable[Column], report: Report) -> None:
        """Set the entry's fields from the row, for those of `columns` that the table has."""
        prose: list[tuple[Column, str]] = []
        strong: list[tuple[Column, int | None]] = []
        for column in (column for column in columns if column in self.columns):
            values: dict[str, Any] = {}
            for part, number in self.columns[column].items():
                try:
                    cell = row.text(number)
                    if isinstance(column.cell, TwoFigures):
                        cell, more = column.cell.split(cell)
                        strong += [(column, column.cell.read(more) if more else None)]
                    if column.cell.is_blank(cell):
                        values[part] = None
                    elif isinstance(column.cell, Effects) and column.cell.is_prose(cell):
                        prose.append((column, cell))
                    else:
                        values[part] = column.cell.read(cell)
                        if isinstance(column.cell, Lines) and _length(values) > column.cell.most:
                            del values[part]
                            raise refuse("too_many", max_length=column.cell.most)
                except InvalidInput as error:
                    report.add(self.at(row, number), error.faults[0])
            if values:
                column.set(entry, _merge_parts(column, values, column.get(entry)))
        for column, text in prose:
            _store_as_description(entry, column, text, self.place(row, column), report)
        for column, figure in strong:
            self._set_strong_armor(entry, row, column, figure, report)

    def place(self, row: Row, column: Column | None) -> Place:
        if column and column in self.columns:
            return self.at(row, self._first(column))
        return Place(self._sheet, row.number, header=column.heading() if column else "")

    def at(self, row: Row, number: int) -> Place:
        return Place(self._sheet, row.number, number, self._headers.get(number, ""))

    def _first(self, column: Column) -> int:
        return next(iter(self.columns[column].values()))

    def _set_strong_armor(self, entry: JsonDict, row: Row, armor: Column, figure: int | None, report: Report) -> None:
        """Set the strong armor from the 1 of “3+1”, unless the row gives another in its own column."""
        strong = armor._replace(key=armor.key.replace("armor.", "strong_armor."))
        own = next((column for column in self.columns if column.key == strong.key), None)
        if figure is None:
            if not own and (current := strong.get(entry)):
                message = _("Its strong armor stays at %(figure)s. To remove it, write +0 after the armor.")
                report.note(self.place(row, armor), message % {"figure": current})
        elif own and strong.get(entry) not in (None, figure):
            given, other = row.cells[self._first(armor)], get_column_letter(self._first(own))
            report.fault(self.place(row, armor), "cell_strong_armor", given=given, other=other)
        else:
            strong.set(entry, figure)


def merge_translations(column: Column, given: dict[str, str], old: Any) -> Any:
    """Merge texts by language (an empty key for both) into the old value. A language not given keeps its text."""
    given = {language: unescaped(text) for language, text in given.items()}
    both = dict(old) if isinstance(old, dict) else dict.fromkeys(("en", "fr"), old or "")
    if "" in given and (len(given) > 1 or given[""] not in both.values()):
        both = dict.fromkeys(both, given[""])
    both |= {language: text for language, text in given.items() if language and (text or "" not in given)}
    may_be_half = isinstance(column.cell, Words) and column.cell.is_prose and given.keys() >= both.keys()
    if both["en"] != both["fr"] and (may_be_half or all(both.values())):
        return both
    return both["en"] or both["fr"] or None


def _length(lists: dict[str, Any]) -> int:
    return sum(map(len, filter(None, lists.values())))


def _merge_parts(column: Column, values: dict[str, Any], old: Any) -> Any:
    if isinstance(column.cell, Words):
        return merge_translations(column, {language: text or "" for language, text in values.items()}, old)
    given = [value for value in values.values() if value is not None]
    if not given:
        return None
    return [item for part in given for item in part] if column.cell.is_list else given[0]


def _store_as_description(entry: JsonDict, column: Column, text: str, place: Place, report: Report) -> None:
    """Keep prose from an Effects cell as the entry's description, and mark the entry as not modelled."""
    holder = entry.setdefault("passive", {}) if column.key.startswith("passive.") else entry
    if holder.get("effects"):
        report.note(place, _("This text is not read: the entry keeps the effects that it has."))
        return
    old = holder.get("description", "")
    earlier = old if isinstance(old, dict) else dict.fromkeys(("en", "fr"), old)
    holder["description"] = {key: was if text in was else f"{was}\n{text}".strip() for key, was in earlier.items()}
    holder["unmodelled"] = True
    report.note(place, _("This is kept as text, and marked as not modelled."))
