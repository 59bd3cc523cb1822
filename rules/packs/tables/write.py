"""A pack as tables, in the active language. They read back as the same revision."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from rules.packs.base import AnyCatalogue
from rules.packs.canonical import plain_of
from rules.packs.cells import NOBODY, Lines, Words, escaped
from rules.packs.changes import Plain
from rules.packs.columns import SLUG, Column
from rules.packs.heroes.catalogue import Catalogue
from rules.packs.heroes.cells import Strikes
from rules.packs.layouts import layout_of
from rules.packs.skirmish.phrases import Bonuses, Faces, Specials
from rules.packs.tables.headers import SHEET_LABELS, header_text
from rules.packs.tables.read import ALL_TRAITS, SOURCE, pack_rows
from rules.packs.tables.xlsx import Sheet
from rules.wording.names import name_of

Line = list[str | int | float]

_LONGEST_CELL = 32_000  # Excel takes 32,767 characters
_EXAMPLES: tuple[tuple[Lines, Plain], ...] = (
    (Bonuses(), {"do": "attribute", "attribute": "strength", "by": 1}),
    (Bonuses(), {"do": "die", "die": "green", "by": 1, "weapons": ["rifle"], "reach": "aura"}),
    (Bonuses(), {"do": "immune", "to": "poisoned"}),
    (Specials(), {"do": "condition", "condition": "on_fire", "bottles": 2}),
    (Specials(), {"do": "damage", "by": 1, "stars": 1}),
    (Faces(), {"minus": 1, "bottles": 1, "count": 2}),
)


def pack_sheets(catalogue: AnyCatalogue) -> Iterator[Sheet]:
    plain, layout = plain_of(catalogue.pack), layout_of(catalogue.game)
    yield Sheet(_(SHEET_LABELS["help"]), [[line] for line in _instructions(catalogue)])
    own = plain | {SOURCE.key: catalogue.pinned}
    if isinstance(catalogue, Catalogue):
        own |= {"rounding": catalogue.rounding, ALL_TRAITS.key: plain.get("traits") != []}
    rows = [line for column in pack_rows(layout) for line in _lines(column, [own], catalogue)]
    yield Sheet(_(SHEET_LABELS["pack"]), [[_("Setting"), _("Value")], *rows])
    for kind, label in layout.kind_labels.items():
        texts = tuple(header_text(each) for each in layout.columns[kind] if isinstance(each.cell, Lines | Strikes))
        yield Sheet(_(label), entry_rows(catalogue, kind, plain.get(kind, [])), texts)
        if kind == "types" and isinstance(catalogue, Catalogue):
            yield Sheet(_(SHEET_LABELS["chart"]), chart_rows(catalogue))


def entry_rows(catalogue: AnyCatalogue, kind: str, entries: list[Plain]) -> list[Line]:
    columns = (*layout_of(catalogue.game).columns[kind], SLUG)
    lines = [line for column in columns for line in _lines(column, entries, catalogue)]
    return [list(row) for row in zip(*lines, strict=True)]


def chart_rows(catalogue: Catalogue) -> list[Line]:
    types = catalogue.types
    rows: list[Line] = [[name_of(entry), *(entry.takes.get(slug, 1) for slug in types)] for entry in types.values()]
    return [[_("Defender ↓ / Attacker →"), *map(name_of, types.values())], *rows]


def _lines(column: Column, entries: list[Plain], catalogue: AnyCatalogue) -> Iterator[Line]:
    """A header and each entry's cell. A column takes several for two languages, or for a list too long for a cell."""
    # An empty cell is plainly 0 or No, but not plainly a yellow ruler.
    values = [(column.default or None) if (value := column.get(entry)) is None else value for entry in entries]
    if isinstance(column.cell, Words) and any(isinstance(value, dict) for value in values):
        for language in ("en", "fr"):
            texts = (v[language] if isinstance(v, dict) else v or "" for v in values)
            yield [header_text(column, language), *map(escaped, texts)]
        return
    parts = [_parts(column, value, catalogue) for value in values]
    if column.key == "only_for.types":
        parts = [[NOBODY] if entry.get("only_for") == {} else part for entry, part in zip(entries, parts, strict=True)]
    for number in range(max(map(len, parts), default=1)):
        header = f"{header_text(column)} {number + 1}" if number else header_text(column)
        yield [header, *(part[number] if number < len(part) else "" for part in parts)]


def _parts(column: Column, value: Any, catalogue: AnyCatalogue) -> Line:
    cell = "" if value is None else column.cell.write(value, catalogue)
    if isinstance(column.cell, Words):
        return [escaped(str(cell))]
    if len(str(cell)) <= _LONGEST_CELL or not column.cell.is_list or len(value) == 1:
        return [cell]
    half = len(value) // 2
    return _parts(column, value[:half], catalogue) + _parts(column, value[half:], catalogue)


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
        *(_of_heroes() if isinstance(catalogue, Catalogue) else _of_skirmish()),
        _("If a description is only there to be read, write “Not a rule” under Not modelled."),
    ]


def _of_skirmish() -> list[str]:
    return [
        _("Write a unit’s faction and own weapons by name, with commas between several. No faction means neutral."),
        _("Under each skill, write the attribute that it is tested on. Leave it empty if the unit lacks that skill."),
        _("A ruler is a colour or its inches. Armor may be written as on a card: 3+1 also fills in the strong armor."),
        _("Bonuses, special effects and a die’s faces each take one line of their cell, as in these examples:"),
        *(cell.write_line(item) for cell, item in _EXAMPLES),
        _(
            "For a rule that these cannot say, write it under Description and put Yes under Not modelled. Results then "
            "warn that they are not exact."
        ),
    ]


def _of_heroes() -> list[str]:
    return [
        _(
            "Where an entry mentions another, such as a hero’s type or skills, write its name. Put commas between "
            "several."
        ),
        _("In the type chart a row is the defender and a column the attacker. Write 2, 1, ½ or 0; an empty cell is 1."),
        _(
            "A skill’s category is Physical, Special or Effect. An effect skill has no power. Strikes are equally "
            "likely counts, such as 2 2 3."
        ),
        _("Effects are easiest to build on the site. Here each takes one line of its cell, as in these examples:"),
        "when: turn_end, do: heal, percent: 6",
        "when: use, do: status, target: foe, status: burn, chance: 30",
        "do: scale_dealt, percent: 150, only_if: {hp_at_most: 33}",
        _(
            "For anything that effects cannot say, write it under Description and put Yes under Not modelled. Results"
            " then warn that they are not exact."
        ),
    ]
