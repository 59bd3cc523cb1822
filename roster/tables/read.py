"""From a file's grids to a pack document, with every fault at its sheet, row and column."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from core.faults import Fault, InvalidInput
from core.schemas import JsonDict
from packs import cells
from packs.changes import entries_of
from packs.columns import SLUG, Column, Layout
from packs.edits import empty_pack, folded_names, names_in, plain_name, put_entry
from packs.games import GAMES, LAYOUTS
from packs.names import fold
from roster.tables.chart import apply_chart, find_chart_header
from roster.tables.entries import EntryTable, merge_translations
from roster.tables.grid import Grid
from roster.tables.headers import (
    TableContent,
    content_named,
    find_header,
    has_every_column,
    likely_kinds,
    spellings_of,
    table_contents,
)
from roster.tables.names import with_entry_names
from roster.tables.report import ChartRows, Place, Report, TooManyFaults
from rules.columns import HERO_LAYOUT
from rules.engine.entries import MAX_TYPES

ALL_TRAITS = Column("all_traits", gettext_noop("With no trait listed, offer all 30 pairs"), cells.FLAG)
FORMAT = Column("format", gettext_noop("Format"), cells.Integer())
_MAX_FACTIONS_MADE = 2000  # past the format's own limit, which then refuses the pack
GAME = Column("game", gettext_noop("Game"), cells.Slug())
SOURCE = Column("source", gettext_noop("Downloaded from"), cells.Words())

_NO_FACTION = ("neutral", "neutre", "none", "aucune", "any")


class Options(NamedTuple):
    content: TableContent | None = None  # of a lone table whose headers do not tell
    drops_the_rest: bool = False  # removes the entries that a table does not list
    makes_types: bool = False  # adds the types or factions that entries name and the pack lacks
    chart_rows: ChartRows | None = None  # for a type chart whose corner does not tell


def pack_rows(layout: Layout) -> tuple[Column, ...]:
    """Return the settings on the “Pack” sheet, one to a row."""
    return (SLUG, *layout.own_columns, *[ALL_TRAITS] * (layout is HERO_LAYOUT), GAME, FORMAT, SOURCE)


def count_headers(grid: Grid, games: Iterable[str]) -> int:
    """Return how many headers are recognised, reading the grid as whichever table of these games fits it best."""
    return max(find_chart_header(grid)[0], *(likely_kinds(grid, LAYOUTS[game])[0] for game in games))


def stated_game(grids: list[Grid]) -> tuple[str, Place] | None:
    """Return the game that the “Pack” sheet names, and its cell."""
    for grid in (grid for grid in grids if content_named(grid.name, HERO_LAYOUT) == "pack"):
        labels = spellings_of(GAME)
        for row in grid.rows:
            first, texts = min(row.cells), row.texts()
            label, game = texts.get(first, ""), texts.get(first + 1, "").lower()
            if cells.squeezed(label[:100]) in labels and game in LAYOUTS:
                return game, Place(grid.name, row.number, first + 1, label)
    return None


def likely_game(grids: list[Grid], content: TableContent | None, usual: str) -> str:
    """Guess the game from sheet names and headers. A stray column or two must not outweigh the `usual` game."""
    contents = {game: set(table_contents(layout)) for game, layout in LAYOUTS.items()}
    if len(grids) == 1 and len(games := [game for game in LAYOUTS if content in contents[game]]) == 1:
        return games[0]

    def score(game: str) -> int:
        layout = LAYOUTS[game]
        named = sum(content_named(grid.name, layout) in contents[game] for grid in grids)
        return 2 * named + sum(count_headers(grid, [game]) - (game != usual) for grid in grids)

    return max(LAYOUTS, key=lambda game: (score(game), game == usual))


class TableImport:
    """Builds a pack document: a whole one from a workbook with a “Pack” sheet, or else by altering `into`."""

    def __init__(self, grids: list[Grid], file_name: str, game: str, into: JsonDict | None, options: Options) -> None:
        self.report = Report()
        self._layout, self._kinds = LAYOUTS[game], GAMES[game].kinds
        self.source = ""  # the pack and revision that a workbook was downloaded from
        self._tables: dict[Any, EntryTable] = {}
        self._setting_places: dict[Any, Place] = {}
        self._sheets = self._classify_sheets([grid for grid in grids if grid.rows], file_name, options)
        self.document: JsonDict = empty_pack(None, game) if into is None or "pack" in self._sheets else into
        try:
            self._apply(into, options)
        except TooManyFaults:
            self.is_whole = False
        else:
            self.is_whole = into is not None or "pack" in self._sheets  # so that the document is worth checking

    def _apply(self, into: JsonDict | None, options: Options) -> None:
        sheets = self._sheets
        if "pack" in sheets:
            self._read_pack_sheet(sheets["pack"], into or {})
        elif into is None:
            self.report.fault(Place(), "needs_pack")
            return  # against no pack, each row would be a new entry that lacks columns
        for kind in (kind for kind in self._kinds if kind in sheets):
            if (header := find_header(sheets[kind], self._layout, kind)) is None:
                self.report.fault(Place(sheets[kind].name), "no_table")
                continue
            self._tables[kind] = EntryTable(sheets[kind], self._layout, kind, header, self.report)
            # The 30 default traits apply only until a pack lists its own.
            has_default_traits = kind == "traits" and self.document.get(kind) is None
            self._tables[kind].apply(
                self.document, has_default_traits or (options.drops_the_rest and "pack" not in sheets)
            )
            if has_default_traits and self.document[kind] in ([], entries_of({"game": self.document["game"]}, kind)):
                del self.document[kind]
        if "factions" in self._kinds:
            self._find_factions(options.makes_types)
        elif options.makes_types:
            self._make_types()
        if "chart" in sheets:
            if "types" in self._tables and self._tables["types"].lists_matchups:
                message = _("Where this chart and the table of types differ, the chart is followed.")
                self.report.note(Place(sheets["chart"].name), message)
            # Beside a full list of types, another name in the chart is one that was renamed or deleted there.
            makes_types = not {"pack", "types"} <= sheets.keys()
            apply_chart(sheets["chart"], self.document, self.report, makes_types, options.chart_rows)
        for table in self._tables.values():
            table.find_references(self.document, takes_old_names="pack" in sheets)
        if self.document.pop(ALL_TRAITS.key, False) and not self.document.get("traits"):
            self.document.pop("traits", None)

    def placed_faults(self, faults: list[Fault]) -> list[tuple[Place, Fault]]:
        """Locate the pack check's faults, and merge them with the reader's in file order. An unread cell gets one."""
        found, unread = list(self.report.faults), {place for place, _fault in self.report.faults}
        for fault in with_entry_names(faults, self.document):
            section, table = next(iter(fault.path), None), self._tables.get(next(iter(fault.path), None))
            if fault.code == "missing" and table and table.is_missing_column(fault.path[1:]):
                continue
            place = (
                table.place(fault.path[1:]) if table else self._setting_places.get(section)
            ) or self._place_outside_file(fault)
            if (
                fault.code == "missing"
                and fault.path[2:] == ("power",)
                and table
                and table.place((fault.path[1], "damage")) in unread
            ):
                continue  # it has a damage, which could not be read
            if place not in unread or not place.row:
                found.append((place, fault))
        order = {grid.name: index for index, grid in enumerate(self._sheets.values())}
        return sorted(found, key=lambda pair: (order.get(pair[0].sheet, -1), pair[0].row, pair[0].column))

    def _place_outside_file(self, fault: Fault) -> Place:
        """Name an entry that is not in the file. It can be at fault if the file removes something that it needs."""
        match fault.path:
            case (str(kind), int(index), *_):
                return Place(plain_name(self.document[kind][index].get("name") or ""))
        return Place(fault.dotted_path)

    def _classify_sheets(self, grids: list[Grid], file_name: str, options: Options) -> dict[TableContent, Grid]:
        sheets: dict[TableContent, Grid] = {}
        chosen = options.content if options.content in table_contents(self._layout) else None
        named = {content_named(grid.name, self._layout) for grid in grids}
        for grid in grids:
            is_alone = len(grids) == 1
            content = (chosen if is_alone else None) or content_named(grid.name, self._layout)
            if content is None and "pack" not in named:
                content = self._guess_content(grid, file_name if is_alone else "", is_alone)
            if content == "types" and find_chart_header(grid)[0] > max(1, likely_kinds(grid, self._layout)[0]):
                content = "chart"
            if content is None:
                if not is_alone:  # a lone table gets a fault, and may be no sheet
                    self.report.note(Place(grid.name), _("This sheet is not read."))
            elif content in sheets:
                self.report.fault(Place(grid.name), "table_twice", other=sheets[content].name)
            elif content != "help":
                sheets[content] = grid
        if not sheets and not self.report.faults:
            self.report.fault(Place(), "no_table")
        return sheets

    def _guess_content(self, grid: Grid, file_name: str, is_alone: bool) -> TableContent | None:
        score, kinds = likely_kinds(grid, self._layout)
        hint = content_named(file_name, self._layout) if file_name else None
        in_name = {content_named(word, self._layout) for word in fold(file_name).split()} & set(kinds)
        hint = hint or (in_name.pop() if len(in_name) == 1 else None)  # “items-v2.csv”
        shared, header = find_chart_header(grid) if self._layout is HERO_LAYOUT else (0, None)
        is_square = header is not None and shared >= max(2, len(header.cells) - 1)
        if is_square or shared > max(1, score) or hint == "chart":
            return "chart"
        if hint in kinds or len(kinds) == 1:
            return hint if hint in kinds else kinds[0]
        if kinds == ["terrains", "buffs"]:  # only “Applies to”, or the table's name, tells buffs from terrains
            return "terrains"
        if whole := [kind for kind in kinds if has_every_column(grid, self._layout, kind)]:
            return whole[0]  # as downloaded: a faction has no column that a leader card lacks
        if kinds and (is_alone or score > 1):
            self.report.fault(Place(grid.name), "which_table")
            self.report.possible_kinds = kinds if is_alone else []
        return None

    def _read_pack_sheet(self, grid: Grid, before: JsonDict) -> None:
        """Start a whole pack from the “Pack” sheet's labels and values. A kind that has no sheet stays as it was."""
        document = self.document
        labels = {word: m for column in pack_rows(self._layout) for word, m in spellings_of(column).items()}
        document |= {kind: before[kind] for kind in self._kinds if kind in before and kind not in self._sheets}
        document |= {"slug": before.get("slug"), "name": before.get("name"), ALL_TRAITS.key: "traits" in self._sheets}
        # Even an empty pack has traits or dice.
        document |= {kind: [] for kind in ("traits", "dice") if kind in self._sheets}
        words: dict[Column, dict[str, str]] = {}
        for row in grid.rows:
            first = min(row.cells)
            label = row.texts().get(first, "")
            if (match := labels.get(cells.squeezed(label[:100]))) is None:
                if first + 1 in row.cells and row is not grid.rows[0]:
                    self.report.skip_row(Place(grid.name, row.number))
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
        if "types" in self._sheets and "chart" not in self._sheets:  # the chart is a field of the types
            document["types"] = [
                {key: entry[key] for key in ("slug", "name", "takes") if key in entry}
                for entry in before.get("types", ())
            ]

    def _known_names(self, kind: str) -> set[str]:
        """Return the folded names of a kind. In a whole workbook slugs count too, as old names of renamed entries."""
        names = names_in if "pack" in self._sheets else folded_names
        return {name for entry in self.document.get(kind, ()) for name in names(entry)}

    def _slugs(self, kind: str) -> set[str]:
        return {entry["slug"] for entry in self.document.get(kind, ())}

    def _find_factions(self, makes_them: bool) -> None:
        """Drop “Neutral” as a faction unless the pack has one of that name, and add unknown factions on request."""
        known, slugs = self._known_names("factions"), self._slugs("factions")
        for entry in (*self.document.get("units", ()), *self.document.get("leaders", ())):
            if not (name := entry.get("faction")) or name in slugs or fold(name) in known:
                continue
            if fold(name) in _NO_FACTION:
                del entry["faction"]
            elif makes_them and len(self.document.get("factions", ())) <= _MAX_FACTIONS_MADE:
                put_entry(self.document, "factions", {"name": name})
                known.add(fold(name))

    def _make_types(self) -> None:
        known, slugs = self._known_names("types"), self._slugs("types")
        for entry in (*self.document["heroes"], *self.document["skills"]):
            if len(self.document["types"]) > MAX_TYPES:
                return
            # “Fire/Water” is two types, which this game does not allow, and not a new one.
            name = entry.get("type")
            if name and name not in slugs and fold(name) not in known and not set(name) & set("/,;+"):
                put_entry(self.document, "types", {"name": name})
                known.add(fold(name))
