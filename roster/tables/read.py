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
from roster.tables.chart_direction import ChartRows
from roster.tables.entries import EntryTable
from roster.tables.grid import Grid, Log, Place, TooManyFaults
from roster.tables.headers import (
    Content,
    content_named,
    find_header,
    has_every_column,
    likely_kinds,
    spellings_of,
    table_contents,
)
from roster.tables.near import with_names
from roster.tables.rows import joined_words
from rules.columns import HERO_LAYOUT
from rules.engine.entries import MAX_TYPES

ALL_TRAITS = Column("all_traits", gettext_noop("With no trait listed, offer all 30 pairs"), cells.FLAG)
FORMAT = Column("format", gettext_noop("Format"), cells.Integer())
_MAX_FACTIONS_MADE = 2000  # past the format's own limit, which then refuses the pack
GAME = Column("game", gettext_noop("Game"), cells.Slug())
SOURCE = Column("source", gettext_noop("Downloaded from"), cells.Words())

_NO_FACTION = ("neutral", "neutre", "none", "aucune", "any")


class Options(NamedTuple):
    content: Content | None = None  # of a lone table whose headers do not tell
    drops_the_rest: bool = False  # removes the entries that a table does not list
    makes_types: bool = False  # or factions: those that other entries name, and the pack lacks
    chart_rows: ChartRows | None = None  # for a type chart whose corner does not tell


def pack_rows(layout: Layout) -> tuple[Column, ...]:
    return (SLUG, *layout.own_columns, *[ALL_TRAITS] * (layout is HERO_LAYOUT), GAME, FORMAT, SOURCE)


def table_score(grid: Grid, layouts: Iterable[Layout]) -> int:
    """How much of a grid reads as headers."""
    return max(find_chart_header(grid)[0], *(likely_kinds(grid, layout)[0] for layout in layouts))


def stated_game(grids: list[Grid]) -> tuple[str, Place] | None:
    """On the “Pack” sheet."""
    for grid in (grid for grid in grids if content_named(grid.name, HERO_LAYOUT) == "pack"):
        labels = spellings_of(GAME)
        for row in grid.rows:
            first, texts = min(row.cells), row.texts()
            label, game = texts.get(first, ""), texts.get(first + 1, "").lower()
            if cells.squeezed(label[:100]) in labels and game in LAYOUTS:
                return game, Place(grid.name, row.number, first + 1, label)
    return None


def likely_game(grids: list[Grid], content: Content | None, usual: str) -> str:
    """Of tables that do not say. A column or two of a person's own must not turn them from the `usual` game."""
    contents = {game: set(table_contents(layout)) for game, layout in LAYOUTS.items()}
    if len(grids) == 1 and len(games := [game for game in LAYOUTS if content in contents[game]]) == 1:
        return games[0]

    def score(game: str) -> int:
        layout = LAYOUTS[game]
        named = sum(content_named(grid.name, layout) in contents[game] for grid in grids)
        return 2 * named + sum(table_score(grid, [layout]) - (game != usual) for grid in grids)

    return max(LAYOUTS, key=lambda game: (score(game), game == usual))


class Tables:
    """A workbook with a “Pack” sheet is a whole pack. Any other tables are changes to `into`, which is altered."""

    def __init__(self, grids: list[Grid], file_name: str, game: str, into: JsonDict | None, options: Options) -> None:
        self.log = Log()
        self._layout, self._kinds = LAYOUTS[game], GAMES[game].kinds
        self.source = ""  # the pack and revision that a workbook was downloaded from
        self._tables: dict[Any, EntryTable] = {}
        self._own_places: dict[Any, Place] = {}
        self._sheets = self._sort([grid for grid in grids if grid.rows], file_name, options)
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
            self._start_afresh(sheets["pack"], into or {})
        elif into is None:
            self.log.fault(Place(), "needs_pack")
            return  # against no pack, each row would be a new entry that lacks columns
        for kind in (kind for kind in self._kinds if kind in sheets):
            if (header := find_header(sheets[kind], self._layout, kind)) is None:
                self.log.fault(Place(sheets[kind].name), "no_table")
                continue
            self._tables[kind] = EntryTable(sheets[kind], self._layout, kind, header, self.log)
            # The 30 pairs only stand in until a pack lists traits of its own.
            has_stand_ins = kind == "traits" and self.document.get(kind) is None
            self._tables[kind].apply(self.document, has_stand_ins or (options.drops_the_rest and "pack" not in sheets))
            if has_stand_ins and self.document[kind] in ([], entries_of({"game": self.document["game"]}, kind)):
                del self.document[kind]
        if "factions" in self._kinds:
            self._find_factions(options.makes_types)
        elif options.makes_types:
            self._make_types()
        if "chart" in sheets:
            if "types" in self._tables and self._tables["types"].lists_matchups:
                message = _("Where this chart and the table of types differ, the chart is followed.")
                self.log.note(Place(sheets["chart"].name), message)
            # Beside a full list of types, another name in the chart is one that was renamed or deleted there.
            makes_types = not {"pack", "types"} <= sheets.keys()
            apply_chart(sheets["chart"], self.document, self.log, makes_types, options.chart_rows)
        for table in self._tables.values():
            table.find_references(self.document, takes_old_names="pack" in sheets)
        if self.document.pop(ALL_TRAITS.key, False) and not self.document.get("traits"):
            self.document.pop("traits", None)

    def placed(self, faults: list[Fault]) -> list[tuple[Place, Fault]]:
        """With those that reading found, in the order of the file. A cell that could not be read has no second one."""
        found, unread = list(self.log.faults), {place for place, _fault in self.log.faults}
        for fault in with_names(faults, self.document):
            section, table = next(iter(fault.path), None), self._tables.get(next(iter(fault.path), None))
            if fault.code == "missing" and table and table.lacks(fault.path[1:]):
                continue
            place = (table.place(fault.path[1:]) if table else self._own_places.get(section)) or self._elsewhere(fault)
            if place not in unread or not place.row:
                found.append((place, fault))
        order = {grid.name: index for index, grid in enumerate(self._sheets.values())}
        return sorted(found, key=lambda pair: (order.get(pair[0].sheet, -1), pair[0].row, pair[0].column))

    def _elsewhere(self, fault: Fault) -> Place:
        """An entry that the file does not hold can be at fault too, if the file removes what it needs."""
        match fault.path:
            case (str(kind), int(index), *_):
                return Place(plain_name(self.document[kind][index].get("name") or ""))
        return Place(fault.dotted_path)

    def _sort(self, grids: list[Grid], file_name: str, options: Options) -> dict[Content, Grid]:
        sheets: dict[Content, Grid] = {}
        chosen = options.content if options.content in table_contents(self._layout) else None
        named = {content_named(grid.name, self._layout) for grid in grids}
        for grid in grids:
            is_alone = len(grids) == 1
            content = (chosen if is_alone else None) or content_named(grid.name, self._layout)
            if content is None and "pack" not in named:
                content = self._guess(grid, file_name if is_alone else "", is_alone)
            if content == "types" and find_chart_header(grid)[0] > max(1, likely_kinds(grid, self._layout)[0]):
                content = "chart"
            if content is None:
                if not is_alone:  # a lone table gets a fault, and may be no sheet
                    self.log.note(Place(grid.name), _("This sheet is not read."))
            elif content in sheets:
                self.log.fault(Place(grid.name), "table_twice", other=sheets[content].name)
            elif content != "help":
                sheets[content] = grid
        if not sheets and not self.log.faults:
            self.log.fault(Place(), "no_table")
        return sheets

    def _guess(self, grid: Grid, file_name: str, is_alone: bool) -> Content | None:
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
        if whole := [kind for kind in kinds if has_every_column(grid, self._layout, kind)]:
            return whole[0]  # as downloaded: a faction has no column that a leader card lacks
        if kinds and (is_alone or score > 1):
            self.log.fault(Place(grid.name), "which_table")
            self.log.possible_kinds = kinds if is_alone else []
        return None

    def _start_afresh(self, grid: Grid, before: JsonDict) -> None:
        """From the “Pack” sheet, where each row is a label and a value. A kind that has no sheet stays as it was."""
        document = self.document
        labels = {word: m for column in pack_rows(self._layout) for word, m in spellings_of(column).items()}
        document |= {kind: before[kind] for kind in self._kinds if kind in before and kind not in self._sheets}
        document |= {"slug": before.get("slug"), "name": before.get("name"), ALL_TRAITS.key: "traits" in self._sheets}
        # Even an empty pack has traits or dice.
        document |= {kind: [] for kind in ("traits", "dice") if kind in self._sheets}
        words: dict[Column, dict[str, str]] = {}
        for row in grid.rows:
            first, cell = min(row.cells), row.cells.get(min(row.cells) + 1, "")
            label = row.texts().get(first, "")
            if (meaning := labels.get(cells.squeezed(label[:100]))) is None:
                if cell and row is not grid.rows[0]:
                    self.log.note(Place(grid.name, row.number), _("This row is not read."))
                continue
            column, place = meaning.column, Place(grid.name, row.number, first + 1, label)
            self._own_places[column.key] = place
            try:
                if isinstance(cell, Fault):
                    raise InvalidInput([cell])
                if isinstance(column.cell, cells.Words):
                    words.setdefault(column, {})[meaning.part] = column.cell.read(cell)
                elif not column.cell.is_blank(cell):
                    document[column.key] = column.cell.read(cell)
            except InvalidInput as error:
                self.log.add(place, error.faults[0])
        self.source = words.pop(SOURCE, {}).get("", "")
        document |= {column.key: joined_words(column, given, None) for column, given in words.items()}
        if "types" in self._sheets and "chart" not in self._sheets:  # the chart is a field of the types
            document["types"] = [
                {key: entry[key] for key in ("slug", "name", "takes") if key in entry}
                for entry in before.get("types", ())
            ]

    def _known(self, kind: str) -> set[str]:
        """The folded names. A whole workbook may still use the old name, now the slug, of an entry that it renames."""
        names = names_in if "pack" in self._sheets else folded_names
        return {name for entry in self.document.get(kind, ()) for name in names(entry)}

    def _slugs(self, kind: str) -> set[str]:
        return {entry["slug"] for entry in self.document.get(kind, ())}

    def _find_factions(self, makes_them: bool) -> None:
        """“Neutral” is no faction, unless the pack has one of that name."""
        known, slugs = self._known("factions"), self._slugs("factions")
        for entry in (*self.document.get("units", ()), *self.document.get("leaders", ())):
            if not (name := entry.get("faction")) or name in slugs or fold(name) in known:
                continue
            if fold(name) in _NO_FACTION:
                del entry["faction"]
            elif makes_them and len(self.document.get("factions", ())) <= _MAX_FACTIONS_MADE:
                put_entry(self.document, "factions", {"name": name})
                known.add(fold(name))

    def _make_types(self) -> None:
        known, slugs = self._known("types"), self._slugs("types")
        for entry in (*self.document["heroes"], *self.document["skills"]):
            if len(self.document["types"]) > MAX_TYPES:
                return
            # “Fire/Water” is two types, which this game does not allow, and not a new one.
            name = entry.get("type")
            if name and name not in slugs and fold(name) not in known and not set(name) & set("/,;+"):
                put_entry(self.document, "types", {"name": name})
                known.add(fold(name))
