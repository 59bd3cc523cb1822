"""Reading the table of every hero's sets into a pack document."""

from collections import defaultdict
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from core.faults import Fault, Path
from core.schemas import JsonDict
from packs.cells import Reference
from packs.changes import entries_of
from packs.columns import NAME, SLUG, Column
from packs.edits import folded_names
from packs.names import Suggester
from roster.tables.entries import EntryTable
from roster.tables.grid import Grid, Row
from roster.tables.headers import header_rows, match_row, sheet_label
from roster.tables.names import assign_slugs, index_of
from roster.tables.report import Place, Report
from roster.tables.sheet import Sheet
from rules.columns import HERO_LAYOUT, SET_COLUMNS
from rules.engine.entries import MAX_SETS

HERO = Column("hero", gettext_noop("Hero"), Reference("heroes"), "personnage character", is_required=True)
# A set belongs to a hero, and is no kind of entry. This layout lets its headers be read as an entry's are.
SET_LAYOUT = replace(
    HERO_LAYOUT,
    kind_labels={"sets": sheet_label("sets")},
    nouns={"sets": gettext_noop("Set")},
    columns={"sets": (HERO, *SET_COLUMNS)},
    sheet_aliases={},
)
_NAMED_KINDS = ("heroes", "items", "traits", "skills")


def holds_sets(grid: Grid, is_named_so: bool) -> bool:
    """Whether its headers are those of sets. A table of heroes shares most of them, and may have a “Set” of its own."""
    header = _headers(grid)[0]
    keys = {match.column.key for match in match_row(header, SET_LAYOUT, "sets").values()}
    if "hero" not in keys or keys.isdisjoint(("name", "slug")):
        return False
    has_types = any(match.column.key == "type" for match in match_row(header, HERO_LAYOUT, "heroes").values())
    has_sets = "set" in (text.lower() for text in header.texts().values()) or not keys.isdisjoint(("item", "trait"))
    return is_named_so or (has_sets and not has_types)


def sets_sheet(grid: Grid, report: Report) -> Sheet:
    return Sheet(grid, "sets", _headers(grid), report)


def keep_sets(document: JsonDict, before: JsonDict) -> None:
    """Give the heroes of a workbook with no table of sets those that they have in the pack."""
    sets = {hero["slug"]: hero["sets"] for hero in before.get("heroes", ()) if "sets" in hero}
    for hero in document["heroes"]:
        if hero["slug"] in sets:
            hero["sets"] = sets[hero["slug"]]


class SetTable(EntryTable):
    """Each row updates its hero's set of that slug or name, or adds one.

    Names are looked up in `document`, then in `before`: a workbook may rename or delete what its sets still name.
    """

    def __init__(self, sheet: Sheet, document: JsonDict, before: JsonDict) -> None:
        super().__init__(sheet, SET_LAYOUT)
        packs = (document, before) if before and before is not document else (document,)
        self._indexes = {kind: [index_of(entries_of(each, kind)) for each in packs] for kind in _NAMED_KINDS}
        self._suggester = Suggester()
        self._set_rows: dict[Path, Row] = {}  # by the index of the hero, and of the set

    def apply(self, document: JsonDict, drops_the_rest: bool) -> None:
        if HERO not in self._columns or self._columns.keys().isdisjoint((NAME, SLUG)):
            lacking = HERO if HERO not in self._columns else NAME
            self._report.fault(Place(self._sheet.grid.name), "column_missing", labels=lacking.heading())
            return
        rows = self._rows_by_hero({hero["slug"] for hero in document["heroes"]})
        for place, hero in enumerate(document["heroes"]):
            sets = hero.get("sets", [])
            listed = self._update(sets, rows.pop(hero["slug"], []))
            hero["sets"] = [sets[index] for index in listed] if drops_the_rest else sets
            in_order = enumerate(listed.values()) if drops_the_rest else listed.items()
            self._set_rows |= {(place, index): row for index, row in in_order}
        for column, entry, _place in self._mentions:
            if isinstance(cell := column.cell, Reference) and (given := column.get(entry)):
                slugs = [self._slug(cell.kind, name) or name for name in (given if cell.is_list else [given])]
                column.set(entry, slugs if cell.is_list else slugs[0])

    def place(self, path: Path) -> Place | None:
        """Locate a path that starts at a hero's index. Return `None` unless it leads to a set of this table."""
        if path[1:2] != ("sets",):
            return None
        if len(path) == 2:  # too many: the fault is the last one's
            own = [row for key, row in self._set_rows.items() if key[0] == path[0]]
            return self._place(own[-1], HERO) if own else None
        row = self._set_rows.get((path[0], path[2]))
        return row and self._place(row, SET_LAYOUT.column_at("sets", path[3:]))

    def _rows_by_hero(self, heroes: set[str]) -> dict[str, list[Row]]:
        found, number = defaultdict(list), self._columns[HERO][""]
        numbers = {number for parts in self._columns.values() for number in parts.values()}
        for row in self._sheet.choose_rows((), False, self._columns.get(SLUG, {}).get("", 0)):
            name, place = row.texts().get(number, "")[:200], self._place(row, HERO)
            if (slug := self._slug("heroes", name)) in heroes:
                found[slug].append(row)
            elif slug:
                message = _("The workbook no longer has %(hero)s, so its sets are left out.") % {"hero": name}
                self._report.note(Place(self._sheet.grid.name), message)
            elif name:
                self._report.add(place, self._suggester.unknown(self._indexes["heroes"][0], "heroes", name))
            elif numbers & row.cells.keys():
                self._report.add(place, Fault("missing"))
        return found

    def _update(self, sets: list[JsonDict], rows: list[Row]) -> dict[int, Row]:
        """Apply one hero's rows to its sets, and return the rows by the index of their set."""
        listed: dict[int, Row] = {}
        for row in rows:
            if len(sets) > 2 * MAX_SETS:  # the pack's check refuses them, and matching more would take quadratic time
                break
            given = self._slug_and_name(row)
            index = next((index for index, each in enumerate(sets) if _is_same(given, each)), len(sets))
            if index in listed:
                self._report.fault(self._place(row, NAME), "row_twice", other=listed[index].number)
                continue
            # A name that only serves to find the set does not respell it, nor drop its other language.
            keeps_name = index < len(sets) and "slug" not in given and self._columns[NAME].keys() == {""}
            sets += [{}] * (index == len(sets))
            unread = (HERO,) if "slug" in given else (HERO, SLUG, NAME) if keeps_name else (HERO, SLUG)
            self._fill(sets[index], row, (column for column in self._columns if column not in unread))
            sets[index].setdefault("skills", [])
            listed[index] = row
        assign_slugs(sets, "set")
        return listed

    def _slug(self, kind: str, name: str) -> str:
        indexes = self._indexes[kind]
        return indexes[0].find_name(name) or indexes[0].find(name) or indexes[-1].find(name) or ""


def _headers(grid: Grid) -> list[Row]:
    return header_rows(grid, SET_LAYOUT, "sets")


def _is_same(given: JsonDict, stored: JsonDict) -> bool:
    if "slug" in given:
        return bool(given["slug"] == stored.get("slug"))
    return not set(folded_names(given)).isdisjoint(folded_names(stored))
