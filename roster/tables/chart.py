"""Reading a type chart, once it is known which way round it is."""

import re
from collections.abc import Iterable, Mapping

from django.utils.translation import gettext as _

from core.faults import InvalidInput
from core.wording.numbers import times
from packs.cells import squeezed
from packs.edits import folded_names
from packs.names import fold
from roster.menus import ADD
from roster.tables.grid import Grid, Row
from roster.tables.headers import HEADER_SEARCH_ROWS
from roster.tables.names import NameFinder, display_name
from roster.tables.report import Place
from roster.tables.sheet import TOTAL, Sheet
from rules.cells import MULTIPLIER
from rules.engine.entries import MAX_TYPES

CHART_ROWS = ("attackers", "defenders")
# “Attack” or “Defense” alone may be the chart's title, and “Attacker → Defender” is written for both directions.
_ROLE = re.compile("(?:types?)?(?:(attackers?|attacking|attaquants?)|defenders?|defending|defenseurs?)(?:types?)?")
_POINTS_DOWN = re.compile("(?:[^↓→]+→)?([^↓→]+)↓(?:[^↓→]+→)?")


def chart_headers(grid: Grid) -> list[Row]:
    """Return the first rows, the likeliest headers first: the other rows hold figures."""
    return sorted(grid.rows[:HEADER_SEARCH_ROWS], key=lambda row: len(_words(row.texts().values())), reverse=True)


def is_chart(grid: Grid) -> bool:
    """Whether most headers also name a row, or the corner has the arrows of a download."""
    header = chart_headers(grid)[0]
    rows = [row for row in grid.rows[:100] if row.number > header.number]
    across, down = _words(header.texts().values()), _names_column(rows)[1]
    has_arrows = _POINTS_DOWN.fullmatch(header.texts().get(1, "")[:100]) is not None
    return has_arrows or len(across & down) >= max(2, len(across) / 2)


def apply_chart(sheet: Sheet, finder: NameFinder, makes_types: bool) -> None:
    """Write a chart into the document's types. With `makes_types`, add any that heads both a row and a column."""
    document, report = finder.document, sheet.report
    names_column, down = _names_column(sheet.rows[:100])
    shared = {name for name in _words(sheet.headers.values()) & down if not TOTAL.fullmatch(name)}
    names = shared | {name for entry in document["types"] for name in folded_names(entry)}
    guesses = {
        number: "type"
        for number, text in sheet.headers.items()
        if fold(text[:100]) in names or (number > names_column and not TOTAL.fullmatch(text))
    }
    options = {"names": _("The rows’ types"), "type": _("A type’s multipliers")}
    chosen = sheet.choose_columns(options, guesses | {names_column: "names"})
    rows = sheet.choose_rows(names, is_a_name_enough=False)
    if len(labels := [number for number, role in chosen.items() if role == "names"]) != 1:
        report.fault(Place(sheet.grid.name), "column_of_names")
        return
    heads = {number: sheet.headers.get(number, "") for number, role in chosen.items() if role == "type"}
    written = {Place(sheet.grid.name, sheet.header.number, number): text for number, text in heads.items()}
    written |= {Place(sheet.grid.name, row.number, labels[0]): row.texts().get(labels[0], "") for row in rows}
    places = {text: place for place, text in written.items() if text}
    slugs = finder.slugs("types", places, dict.fromkeys(shared if makes_types else (), ADD), adds=False)
    of_columns: dict[str, int] = {}
    of_rows: dict[str, int] = {}
    for place, text in written.items():
        found, number = (of_columns, place.column) if place.row == sheet.header.number else (of_rows, place.row)
        if not text or (text in slugs and found.setdefault(slugs[text], number) != number):
            report.fault(place, "repeated" if text else "missing")
    if len(document["types"]) > MAX_TYPES:  # the pack's check refuses it anyway
        return
    by_number = {row.number: row for row in rows}
    cells = {
        (down_slug, across_slug): _multiplier(sheet, by_number[row], column)
        for down_slug, row in of_rows.items()
        for across_slug, column in of_columns.items()
    }
    types = {entry["slug"]: entry for entry in document["types"]}
    rows_are = _direction(sheet, labels[0], cells, {slug: display_name(entry) for slug, entry in types.items()})
    for pair, multiplier in cells.items():
        attacker, defender = pair if rows_are == "attackers" else pair[::-1]
        if multiplier is not None:
            types[defender].setdefault("takes", {})[attacker] = multiplier


def _words(texts: Iterable[str]) -> set[str]:
    return {fold(text[:100]) for text in texts if any(map(str.isalpha, text.strip("xX")))}  # “x2” is a figure


def _names_column(rows: list[Row]) -> tuple[int, set[str]]:
    """Return the first column that has the most different words, and those words."""
    texts = [row.texts() for row in rows]
    words = {number: _words(each.get(number, "") for each in texts) for number in sorted({1}.union(*texts))}
    return max(words.items(), key=lambda pair: len(pair[1]))


def _multiplier(sheet: Sheet, row: Row, column: int) -> float | None:
    try:
        text = row.text(column)
        return 1 if MULTIPLIER.is_blank(text) else sheet.read(MULTIPLIER, text, sheet.at(row, column))
    except InvalidInput as error:
        sheet.report.add(sheet.at(row, column), error.faults[0])
        return None


def _direction(sheet: Sheet, left: int, cells: Mapping[tuple[str, str], float | None], names: dict[str, str]) -> str:
    """Ask what the rows are, with the sentences of one cell that reads differently each way."""
    telling = {pair: value for pair, value in cells.items() if value is not None and cells.get(pair[::-1]) != value}
    pair = max(telling, key=lambda pair: (telling[pair] != 1, telling[pair]), default=None)
    if pair is None:
        return sheet.report.answer("chart-rows", "chart")
    sentence, figure = _("%(attacker)s deals %(times)s to %(defender)s"), times(int(telling[pair] * 100))
    options = {
        rows: sentence % {"attacker": names[attacker], "times": figure, "defender": names[defender]}
        for rows, (attacker, defender) in zip(CHART_ROWS, (pair, pair[::-1]), strict=True)
    }
    # With a label beside the rows, the corner may be about the columns.
    corner = sheet.headers.get(1, "")[:100] if left == 1 else ""
    role = _ROLE.fullmatch(squeezed(down[1] if (down := _POINTS_DOWN.fullmatch(corner)) else corner))
    stated = "" if role is None else "attackers" if role[1] else "defenders"
    menu = sheet.report.ask("chart-rows", "chart", "", options, stated)
    menu.require(Place(sheet.grid.name), _("Which way round is this type chart?"))
    if stated and menu.value != stated:
        message = _("“%(given)s” says the opposite of your choice.") % {"given": corner}
        sheet.report.note(Place(sheet.grid.name), message)
    return menu.value
