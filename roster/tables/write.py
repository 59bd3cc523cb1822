"""Writing a pack as tables, in the active language. They read back as the same revision."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from core.schemas import JsonDict
from core.wording.names import name_of
from packs.canonical import pack_as_dict
from packs.catalogue import AnyCatalogue
from packs.cells import NOBODY, Lines, Words, escaped
from packs.columns import SLUG, Column
from packs.games import LAYOUTS
from roster.games import ROSTERS
from roster.tables.headers import header_text, sheet_label
from roster.tables.read import ALL_TRAITS, SOURCE, pack_rows
from roster.tables.sets import SET_LAYOUT
from roster.tables.xlsx import Worksheet
from rules.catalogue import Catalogue
from rules.cells import Strikes

Cells = list[str | int | float]

_LONGEST_CELL = 32_000  # Excel takes 32,767 characters


def pack_sheets(catalogue: AnyCatalogue) -> Iterator[Worksheet]:
    document, layout = pack_as_dict(catalogue.pack), LAYOUTS[catalogue.game]
    yield Worksheet(_(sheet_label("help")), [[line] for line in _instructions(catalogue)])
    settings = document | {SOURCE.key: catalogue.pinned}
    if isinstance(catalogue, Catalogue):
        settings |= {"rounding": catalogue.rounding, ALL_TRAITS.key: document.get("traits") != []}
    rows = [line for column in pack_rows(layout) for line in _output_columns(column, [settings], catalogue)]
    yield Worksheet(_(sheet_label("pack")), [[_("Setting"), _("Value")], *rows])
    for kind, label in layout.kind_labels.items():
        texts = tuple(header_text(each) for each in layout.columns[kind] if isinstance(each.cell, Lines | Strikes))
        yield Worksheet(_(label), entry_rows(catalogue, kind, document.get(kind, [])), texts)
        if kind == "types" and isinstance(catalogue, Catalogue):
            yield Worksheet(_(sheet_label("chart")), chart_rows(catalogue))
        if kind == "heroes":
            yield Worksheet(_(sheet_label("sets")), set_rows(catalogue, document))


def entry_rows(catalogue: AnyCatalogue, kind: str, entries: list[JsonDict]) -> list[Cells]:
    return _rows(catalogue, LAYOUTS[catalogue.game].columns[kind], entries)


def set_rows(catalogue: AnyCatalogue, document: JsonDict) -> list[Cells]:
    sets = [each | {"hero": hero["slug"]} for hero in document["heroes"] for each in hero.get("sets", ())]
    return _rows(catalogue, SET_LAYOUT.columns["sets"], sets)


def _rows(catalogue: AnyCatalogue, columns: tuple[Column, ...], entries: list[JsonDict]) -> list[Cells]:
    lines = [line for column in (*columns, SLUG) for line in _output_columns(column, entries, catalogue)]
    return [list(row) for row in zip(*lines, strict=True)]


def chart_rows(catalogue: Catalogue) -> list[Cells]:
    types = catalogue.types
    rows: list[Cells] = [[name_of(entry), *(entry.takes.get(slug, 1) for slug in types)] for entry in types.values()]
    return [[_("Defender ↓ / Attacker →"), *map(name_of, types.values())], *rows]


def _output_columns(column: Column, entries: list[JsonDict], catalogue: AnyCatalogue) -> Iterator[Cells]:
    """Yield a header and each entry's cell. Two languages, or a list too long for a cell, take several columns."""
    # A default of 0 or No is left blank. Any other default, such as a yellow ruler, is written out.
    values = [(column.default or None) if (value := column.get(entry)) is None else value for entry in entries]
    if isinstance(column.cell, Words) and any(isinstance(value, dict) for value in values):
        for language in ("en", "fr"):
            texts = (v[language] if isinstance(v, dict) else v or "" for v in values)
            yield [header_text(column, language), *map(escaped, texts)]
        return
    parts = [_split_cell(column, value, catalogue) for value in values]
    if column.key == "only_for.types":
        parts = [[NOBODY] if entry.get("only_for") == {} else part for entry, part in zip(entries, parts, strict=True)]
    for number in range(max(map(len, parts), default=1)):
        header = f"{header_text(column)} {number + 1}" if number else header_text(column)
        yield [header, *(part[number] if number < len(part) else "" for part in parts)]


def _split_cell(column: Column, value: Any, catalogue: AnyCatalogue) -> Cells:
    cell = "" if value is None else column.cell.write(value, catalogue)
    if isinstance(column.cell, Words):
        return [escaped(str(cell))]
    if len(str(cell)) <= _LONGEST_CELL or not column.cell.is_list or len(value) == 1:
        return [cell]
    half = len(value) // 2
    return _split_cell(column, value[:half], catalogue) + _split_cell(column, value[half:], catalogue)


def _instructions(catalogue: AnyCatalogue) -> list[str]:
    return [
        _("How to edit this workbook"),
        _(
            "Each sheet is one kind of entry, and each row is one entry. Add, change or delete rows, then upload the "
            "file on the pack’s page. You see what will change before it is applied."
        ),
        _("Keep the headers. Their order, case and language do not matter, and a column of your own is passed over."),
        _(
            "The slug is what links and saved teams hold. Keep it when you rename an entry. Leave it empty on a new "
            "row, and one is made from the name."
        ),
        _("For a name or a description in two languages, use two columns, such as Name (EN) and Name (FR)."),
        _("An icon is given by its name, such as wolf-head. It is easier to pick on the site."),
        *ROSTERS[catalogue.game].workbook_help(),
        _("If a description is only there to be read, write “Not a rule” under Not modelled."),
    ]
