"""From a file's grids to a pack document, with every fault at its sheet, row and column."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from core.faults import Fault, InvalidInput
from core.schemas import JsonDict
from packs import cells
from packs.canonical import pack_as_dict
from packs.catalogue import AnyCatalogue
from packs.changes import entries_of
from packs.columns import ICON, SLUG, Column, Layout
from packs.edits import empty_pack
from packs.games import GAMES, LAYOUTS
from packs.names import fold
from roster.menus import LEAVE_OUT, menu_key
from roster.tables.chart import apply_chart, chart_headers, is_chart
from roster.tables.entries import EntryTable, merge_translations
from roster.tables.grid import Grid
from roster.tables.headers import content_named, header_rows, match_row, sheet_label, spellings_of, table_contents
from roster.tables.names import NameFinder, display_name
from roster.tables.report import Place, Report, TooManyFaults
from roster.tables.sets import SetTable, holds_sets, keep_sets, sets_sheet
from roster.tables.sheet import Sheet, some_of
from rules.columns import HERO_LAYOUT

ALL_TRAITS = Column("all_traits", gettext_noop("With no trait listed, offer all 30 pairs"), cells.FLAG)
FORMAT = Column("format", gettext_noop("Format"), cells.Integer())
GAME = Column("game", gettext_noop("Game"), cells.Slug())
SOURCE = Column("source", gettext_noop("Downloaded from"), cells.Words())


class Options(NamedTuple):
    content: str | None = None  # what a lone table holds
    drops_the_rest: bool = False  # removes the entries that a table does not list
    makes_types: bool = False  # adds, unless told otherwise, the types or factions that entries name
    answers: Mapping[str, str] = {}  # to the menus, by `menu_key`
    remembered: Mapping[str, str] = {}  # the answers of earlier uploads
    base: AnyCatalogue | None = None  # the pack that is patched, whose sets are repaired where the file breaks them
    # With no `base`: given a workbook's slug and game, finds the pack that it will replace.
    find_pack: Callable[[str, str], AnyCatalogue | None] = lambda _slug, _game: None


def pack_rows(layout: Layout) -> tuple[Column, ...]:
    """Return the settings on the “Pack” sheet, one to a row."""
    return (SLUG, *layout.own_columns, *[ALL_TRAITS] * (layout is HERO_LAYOUT), GAME, FORMAT, SOURCE)


def header_scores(grid: Grid, layout: Layout, remembered: Mapping[str, str]) -> dict[str, int]:
    """Count the fields that the grid's headers name, if it is read as each kind of entry. The name counts twice."""
    scores = {}
    for kind in layout.columns:
        header = header_rows(grid, layout, kind)[0]
        earlier = {remembered.get(menu_key("column", kind, text)) for text in header.texts().values()}
        fields = {match.key for match in match_row(header, layout, kind).values()} | earlier - {None, LEAVE_OUT}
        fields.discard(ICON.key)  # any table may have a column of pictures
        scores[kind] = len(fields) + (not fields.isdisjoint(("name", "name:en", "name:fr")))
    return scores


def count_headers(grid: Grid, games: Iterable[str]) -> int:
    return max(max(header_scores(grid, LAYOUTS[game], {}).values()) for game in games) if grid.rows else 0


def is_download(grid: Grid, layout: Layout, kind: str) -> bool:
    """Whether the grid has every column of this kind, as our own tables do. Older ones have no icons."""
    matches = match_row(header_rows(grid, layout, kind)[0], layout, kind)
    return {SLUG, *layout.columns[kind]} - {ICON} <= {match.column for match in matches.values()}


def stated_game(grids: list[Grid]) -> tuple[str, Place] | None:
    """Return the game that the “Pack” sheet names, and its cell."""
    for grid in (grid for grid in grids if content_named(grid.name, HERO_LAYOUT) == "pack"):
        for row in grid.rows:
            first, texts = min(row.cells), row.texts()
            label, game = texts.get(first, ""), texts.get(first + 1, "").lower()
            if game in LAYOUTS and cells.squeezed(label[:100]) in spellings_of(GAME):
                return game, Place(grid.name, row.number, first + 1, label)
    return None


def likely_game(grids: list[Grid], options: Options, usual: str) -> str:
    """Tell the game from the chosen kinds, or else from the headers. A stray column must not outweigh `usual`."""
    chosen = {options.content or ("chart" if is_chart(grids[0]) else None)}
    chosen |= {options.answers.get(menu_key("sheet", "", grid.name)) for grid in grids}

    def score(game: str) -> tuple[int, int, bool]:
        known = sum(count_headers(grid, [game]) - (game != usual) for grid in grids)
        return len(chosen.intersection(table_contents(LAYOUTS[game]))), known, game == usual

    return max(LAYOUTS, key=score)


class TableImport:
    """Builds a pack document: a whole one from a workbook with a “Pack” sheet, or else by altering `into`."""

    def __init__(self, grids: list[Grid], game: str, into: JsonDict | None, options: Options) -> None:
        self._layout, self._kinds, self._options = LAYOUTS[game], GAMES[game].kinds, options
        self._all_grids, self._into = grids, into
        self.has_pack_sheet = any(content_named(grid.name, self._layout) == "pack" for grid in grids)
        self.report = Report(options.answers, {} if self.has_pack_sheet else options.remembered)
        self.document: JsonDict = empty_pack(None, game) if into is None or self.has_pack_sheet else into
        self.source = ""  # the pack and revision that a workbook was downloaded from
        self.sheets: list[Sheet] = []
        self._grids: dict[str, Grid] = {}  # by what they hold
        self._tables: dict[Any, EntryTable] = {}
        self.base = options.base
        self._sets: SetTable | None = None
        self._setting_places: dict[Any, Place] = {}

    def read(self, file_name: str, contents: Iterable[str]) -> bool:
        """Read each sheet as one of `contents`, and return whether the document is worth checking."""
        if self._into is None and not self.has_pack_sheet:
            self.report.fault(Place(), "needs_pack")
            return False
        try:
            self._choose_contents(file_name, contents)
            self._apply()
        except TooManyFaults:
            return False
        return True

    def _apply(self) -> None:
        grids, document, options = self._grids, self.document, self._options
        if self.has_pack_sheet:
            self._read_pack_sheet(grids["pack"], self._into or {})
        for kind in (kind for kind in self._kinds if kind in grids):
            if self.report.remembered and is_download(grids[kind], self._layout, kind):
                self.report.remembered = {}  # they were about somebody else's headers
            self.sheets.append(Sheet(grids[kind], kind, header_rows(grids[kind], self._layout, kind), self.report))
            table = self._tables[kind] = EntryTable(self.sheets[-1], self._layout)
            # The 30 default traits apply only until a pack lists its own.
            has_default_traits = kind == "traits" and document.get(kind) is None
            table.apply(document, has_default_traits or (options.drops_the_rest and not self.has_pack_sheet))
            if has_default_traits and document.get(kind) in ([], entries_of({"game": document["game"]}, kind)):
                del document[kind]
        finder = NameFinder(document, self._layout, self.report, takes_old_names=self.has_pack_sheet)
        tables = dict(self._tables)
        if types := tables.pop("types", None):  # first, since a chart overrules its weaknesses
            types.find_references(finder, options.makes_types)
        if "chart" in grids:
            self.sheets.append(Sheet(grids["chart"], "chart", chart_headers(grids["chart"]), self.report))
            if types and types.matchups:
                message = _("Where this chart and the table of types differ, the chart is followed.")
                self.report.note(Place(grids["chart"].name), message)
            # Beside a full list of types, another name in the chart is one that was renamed or deleted there.
            apply_chart(self.sheets[-1], finder, makes_types=not (self.has_pack_sheet and types))
        for table in tables.values():
            table.find_references(finder, options.makes_types)
        if document.pop(ALL_TRAITS.key, False) and not document.get("traits"):
            document.pop("traits", None)
        self.base = self.base or options.find_pack(str(document["slug"]), document["game"])
        before = self._into or (pack_as_dict(self.base.pack) if self.base else {})
        for kind, table in self._tables.items() if self.has_pack_sheet else ():
            table.keep_icons(document.get(kind, []), before.get(kind) or [])
        if self._layout is HERO_LAYOUT:
            self._apply_sets(before)

    def _apply_sets(self, before: JsonDict) -> None:
        document, options = self.document, self._options
        if "sets" in self._grids:
            self.sheets.append(sets_sheet(self._grids["sets"], self.report))
            self._sets = SetTable(self.sheets[-1], document, before)
            self._sets.apply(document, options.drops_the_rest or self.has_pack_sheet)
        elif self.has_pack_sheet and "heroes" in self._grids:
            keep_sets(document, before)

    def placed_faults(self, faults: list[Fault]) -> list[tuple[Place, Fault]]:
        """Locate the pack check's faults, and merge them with the reader's in file order. An unread cell gets one."""
        found, unread = list(self.report.faults), {place for place, _fault in self.report.faults}
        faulty_rows = {place[:2] for place in unread if place.row}
        asked = {menu.topic for menu in self.report.menus.values() if menu.question}
        lacking: defaultdict[str, dict[str, None]] = defaultdict(dict)  # by sheet: the columns that new entries need
        names = cache(lambda kind: {each["slug"]: display_name(each) for each in reversed(self.document[kind])})
        for fault in faults:
            section, table = next(iter(fault.path), None), self._tables.get(next(iter(fault.path), None))
            if self._sets and section == "heroes" and fault.path[2:3] == ("sets",):
                table = self._sets
            place = table.place(fault.path[1:]) if table else self._setting_places.get(section)
            place = place or self._outside(fault)
            if fault.code == "name_clash" and (other := names(section).get(fault.details["other"])):
                found.append((place, replace(fault, details={**fault.details, "other": other})))  # and not its slug
            elif fault.code == "missing" and (place[:2] in faulty_rows or asked - {"value"}):
                continue  # what it lacks may be in the cell or the column that is not read yet
            elif fault.code == "missing" and place.row and not place.column:
                lacking[place.sheet][place.header] = None
            elif (place not in unread or not place.row) and not (fault.code == "missing" and asked):
                found.append((place, fault))
        for name, labels in lacking.items():
            found.append((Place(name), Fault("column_missing", details={"labels": some_of(labels)})))
        order = {grid.name: index for index, grid in enumerate(self._all_grids)}
        return sorted(found, key=lambda pair: (order.get(pair[0].sheet, -1), pair[0].row, pair[0].column))

    def _outside(self, fault: Fault) -> Place:
        """Name an entry that is not in the file. It can be at fault if the file removes something that it needs."""
        match fault.path:
            case (str(kind), int(index), *_):
                return Place(display_name(self.document[kind][index]))
        return Place(fault.dotted_path)

    def _choose_contents(self, file_name: str, contents: Iterable[str]) -> None:
        options = {content: _(sheet_label(content)) for content in contents} | {LEAVE_OUT: _("Leave out")}
        for grid in self._all_grids:
            content = named = content_named(grid.name, self._layout)
            if named not in ("pack", "help"):
                menu = self.report.ask("sheet", "", grid.name, options, self._guess_content(grid, named, file_name))
                answer = (len(self._all_grids) == 1 and self._options.content) or menu.value
                content = menu.value = answer if answer in (*table_contents(self._layout), LEAVE_OUT) else ""
                menu.require(Place(grid.name), _("What does this table hold?"))
            if content == LEAVE_OUT:
                self.report.note(Place(grid.name), _("This sheet is not read."), "sheet")
            elif content and content != "help" and self._grids.setdefault(content, grid) is not grid:
                self.report.fault(Place(grid.name), "table_twice", other=self._grids[content].name)
        if not self._grids and not any(menu.question for menu in self.report.menus.values()):
            self.report.fault(Place(), "no_table")

    def _guess_content(self, grid: Grid, named: str | None, file_name: str) -> str:
        """Return what the sheet's name or its headers tell, or nothing if they fit several kinds of table."""
        if named == "sets" or (named is None and not self.has_pack_sheet and self._layout is HERO_LAYOUT):
            if holds_sets(grid, is_named_so=(named or content_named(file_name, self._layout)) == "sets"):
                return "sets"
            named = None  # a sheet called “Sets” may be somebody's own notes
        if named not in (None, "types") or self.has_pack_sheet:
            return named or LEAVE_OUT
        if self._layout is HERO_LAYOUT and is_chart(grid):
            return "chart"
        scores = header_scores(grid, self._layout, self.report.remembered)
        if named or (len(self._all_grids) > 1 and max(scores.values()) < 3):
            return named or LEAVE_OUT
        kinds = [kind for kind, score in scores.items() if score == max(scores.values())]
        hints = {content_named(word, self._layout) for word in (file_name, *fold(file_name).split())}  # “items-v2”
        # A faction has no column that a leader card lacks, so their downloads tie.
        complete = [kind for kind in kinds if is_download(grid, self._layout, kind)]
        return next((str(*likely) for likely in (kinds, hints & {*kinds, "chart"}, complete) if len(likely) == 1), "")

    def _read_pack_sheet(self, grid: Grid, before: JsonDict) -> None:
        """Start a whole pack from the “Pack” sheet's labels and values. A kind that has no sheet stays as it was."""
        document = self.document
        labels = {word: m for column in pack_rows(self._layout) for word, m in spellings_of(column).items()}
        document |= {kind: before[kind] for kind in self._kinds if kind in before and kind not in self._grids}
        document |= {"slug": before.get("slug"), "name": before.get("name"), ALL_TRAITS.key: "traits" in self._grids}
        # Even an empty pack has traits or dice.
        document |= {kind: [] for kind in ("traits", "dice") if kind in self._grids}
        words: dict[Column, dict[str, str]] = {}
        for row in grid.rows:
            first = min(row.cells)
            label = row.texts().get(first, "")
            if (match := labels.get(cells.squeezed(label[:100]))) is None:
                if first + 1 in row.cells and row is not grid.rows[0]:
                    self.report.note(Place(grid.name, row.number), _("This row is not read."))
                continue
            column, place = match.column, Place(grid.name, row.number, first + 1, label)
            self._setting_places[column.key] = place
            try:
                cell = row.text(first + 1)
                if isinstance(column.cell, cells.Words):
                    words.setdefault(column, {})[match.part] = column.cell.read(cell)
                elif not column.cell.is_blank(cell):
                    document[column.key] = column.cell.read(cell)
            except InvalidInput as error:
                self.report.add(place, error.faults[0])
        self.source = words.pop(SOURCE, {}).get("", "")
        document |= {column.key: merge_translations(column, given, None) for column, given in words.items()}
        if "types" in self._grids and "chart" not in self._grids:  # the chart is a field of the types
            document["types"] = [
                {key: entry[key] for key in ("slug", "name", "takes") if key in entry}
                for entry in before.get("types", ())
            ]
