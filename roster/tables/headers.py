"""Telling what a table holds and what each column means, from headers in either language."""

import re
from collections import ChainMap
from functools import cache
from itertools import groupby, pairwise
from operator import add
from typing import NamedTuple

from django.utils.translation import gettext_noop
from rapidfuzz import fuzz, process

from packs.cells import Words, in_every_language, squeezed
from packs.columns import NAME, SLUG, Column, Layout
from packs.games import LAYOUTS
from roster.tables.grid import MAX_COLUMNS, Grid, Row
from rules.columns import HERO_LAYOUT, MATCHUPS

TableContent = str  # a kind of entry, "chart", "pack" or "help"

_OTHER_SHEETS: dict[TableContent, str] = {
    "help": gettext_noop("Instructions"),
    "pack": gettext_noop("Pack"),
    "chart": gettext_noop("Type chart"),
}
_SHEET_ALIASES: dict[TableContent, str] = {
    "help": "readme lisezmoi aide",
    "chart": "tabledestypes matchups efficacite",
    "heroes": "roster personnages personnage character characters",
    "skills": "moves move attaques attaque attacks attack capacites capacite techniques technique",
    "traits": "natures nature",
    "hazards": "entryhazards entryhazard",
    "buffs": "debuffs debuff",
    "units": "profiles profils",
    "armors": "armour armours",
    "power_armors": "powerarmour powerarmours",
    "mods": "modifications modification",
    "leaders": "leader chef chefs",
}
_LANGUAGES = {"en": ("en", "english", "anglais"), "fr": ("fr", "french", "francais")}
_NAME_OF = ("%sname", "nom%s", "nomdu%s", "nomdel%s", "nomdela%s")
HEADER_SEARCH_ROWS = 30
# A unit or a reminder after a header, as in “Power (%)”.
_PARENTHESIS = re.compile(r"\s*[(\[][^()\[\]]*[)\]]\s*$")
_SPECIAL_STAT = re.compile(r"(?:(at)|d[eé]f)\w*\.?\s*[(\[]sp", re.IGNORECASE)  # “Atk (Sp.)” is not Atk
_NUMBERED = re.compile(r"(.+?)(?:n[°o])?([0-9]+)")
_TOTAL = re.compile("totals?|totaux|sum|somme|average|avg|mean|moyennes?|mediane?|min|max")


class HeaderMatch(NamedTuple):
    """The field that a header names."""

    column: Column
    part: str = ""  # a language, or the number of one of a list's columns


class Header(NamedTuple):
    row: Row
    matches: dict[int, HeaderMatch]

    @property
    def score(self) -> int:
        """How many distinct fields the headers name. “Name” and “Skills” are one field in a table of skills."""
        return len(set(self.matches.values()))


def table_contents(*layouts: Layout) -> tuple[TableContent, ...]:
    """Return what a lone table of these games may hold: each kind of entry, and the type chart."""
    found = (content for each in layouts for content in (*each.kind_labels, *["chart"] * (each is HERO_LAYOUT)))
    return tuple(dict.fromkeys(found))


def content_named(name: str, layout: Layout) -> TableContent | None:
    return _sheet_names(layout).get(squeezed(name))


def find_header(grid: Grid, layout: Layout, kind: str) -> Header | None:
    """Find the row with the most known headers, among them a name or a slug. Whatever is above it is a title."""
    found = [Header(row, _match_row(row, layout, kind)) for row in grid.rows[:HEADER_SEARCH_ROWS]]
    for index, (above, below) in enumerate(pairwise(list(found)), 1):
        if (row := _with_groups(above.row, below.row, layout, kind)) != below.row:
            found[index] = below = Header(row, _match_row(row, layout, kind))
        # A header on two rows, as with “Stats” above HP and Atk.
        if len(below.matches) > 1 and _has_name(above) and not _has_name(below):
            row = Row(below.row.number, dict(sorted((above.row.cells | below.row.cells).items())))
            found.append(Header(row, _match_row(row, layout, kind)))
    best = max(filter(_has_name, found), key=lambda each: (len(each.matches), len(each.row.cells) > 1), default=None)
    if best is None:
        return None
    row = best.row.fill_merged(_merged_list_columns(best))
    return Header(row, _match_row(row, layout, kind))


def is_header_row(row: Row, layout: Layout) -> bool:
    """Whether every cell of the row is a known header of one kind of table."""
    headers = (Header(row, _match_row(row, layout, kind)) for kind in layout.columns)
    return 1 < len(row.cells) < 30 and any(len(h.matches) == len(row.cells) and _has_name(h) for h in headers)


def table_beside(header: Header, layout: Layout) -> int | None:
    """Return the first column of a second table beside this one, if a separate run of headers fits another kind."""
    for _gaps, run in groupby(enumerate(sorted(header.row.cells)), lambda pair: pair[1] - pair[0]):
        row = Row(header.row.number, {column: header.row.cells[column] for _index, column in run})
        own = len(row.cells.keys() & header.matches.keys())
        if len(row.cells) < len(header.row.cells) and likely_kinds(Grid("", [row]), layout)[0] > max(own, 1):
            return min(row.cells)
    return None


def lists_matchups(header: Header | None) -> bool:
    return header is not None and any(match.column in MATCHUPS.values() for match in header.matches.values())


def is_total(text: str) -> bool:
    return _TOTAL.fullmatch(squeezed(text[:100])) is not None


def likely_kinds(grid: Grid, layout: Layout) -> tuple[int, list[str]]:
    """Return the best header score of any kind, and the kinds that reach it."""
    scores = {kind: header.score if (header := find_header(grid, layout, kind)) else 0 for kind in layout.columns}
    best = max(scores.values())
    return best, [kind for kind, score in scores.items() if score == best and best]


def has_every_column(grid: Grid, layout: Layout, kind: str) -> bool:
    header = find_header(grid, layout, kind)
    return header is not None and {SLUG, *layout.columns[kind]} <= {each.column for each in header.matches.values()}


def match_header(text: str, layout: Layout, kind: str) -> HeaderMatch | None:
    known = _known_headers(layout, kind)
    if special := _SPECIAL_STAT.match(text[:100]):
        text = "sp_attack" if special[1] else "sp_defense"
    for header in (text[:100], _PARENTHESIS.sub("", text[:100])):
        word = squeezed(header)
        if word in known:
            return known[word]
        if numbered := _NUMBERED.fullmatch(word):
            # “Attack” is a stat, and “Attack 1” the first of the attacks.
            for stem in (numbered[1], f"{numbered[1]}s"):
                if stem in known and known[stem].column.cell.is_list:
                    return HeaderMatch(known[stem].column, numbered[2])
    return None


def nearest_column(text: str, layout: Layout, kind: str) -> Column | None:
    known = _known_headers(layout, kind)
    best = process.extractOne(squeezed(text[:100]), tuple(known), scorer=fuzz.ratio, score_cutoff=82)
    return known[best[0]].column if best else None


def header_text(column: Column, language: str = "") -> str:
    return f"{column.heading()} ({language.upper()})" if language else column.heading()


def spellings_of(column: Column, *more: str) -> dict[str, HeaderMatch]:
    """Return every header that names a column, by its folded spelling."""
    words = [column.key, column.key.replace("_", " "), *in_every_language(column.heading), *column.also.split(), *more]
    if column.needs_group:  # as in “Damage (critical attack)”
        words += map(add, in_every_language(column.label), in_every_language(column.group))
    found = {squeezed(word): HeaderMatch(column) for word in words}
    for word in list(found) if isinstance(column.cell, Words) else ():
        for language, names in _LANGUAGES.items():
            found |= {form: HeaderMatch(column, language) for name in names for form in (word + name, name + word)}
    return found


def _has_name(header: Header) -> bool:
    return any(match.column in (NAME, SLUG) for match in header.matches.values())


def _with_groups(above: Row, row: Row, layout: Layout, kind: str) -> Row:
    """Prefix each header with the group above it, such as “Long range”. In CSV, a group runs on over empty cells."""
    if not any(column.needs_group for column in layout.columns[kind]):
        return row
    groups, cells, group = above.fill_merged(range(MAX_COLUMNS + 1)).texts(), dict(row.cells), ""
    texts = row.texts()
    for number in sorted(groups.keys() | texts.keys()):
        group = groups.get(number, "" if above.merges else group)
        joined = f"{group} {texts.get(number, '')}"
        match = match_header(joined, layout, kind) if group and number in texts else None
        if match and match.column.needs_group and not match.part and squeezed(joined) != squeezed(group):
            cells[number] = joined
    return row._replace(cells=cells)


def _merged_list_columns(header: Header) -> set[int]:
    """Return the columns under a merged header that names a list, such as “Skills”."""
    lists = {number for number, match in header.matches.items() if match.column.cell.is_list}
    return {number for first, last in header.row.merges if first in lists for number in range(first, last + 1)}


def _match_row(row: Row, layout: Layout, kind: str) -> dict[int, HeaderMatch]:
    return {column: match for column, text in row.texts().items() if (match := match_header(text, layout, kind))}


@cache
def _known_headers(layout: Layout, kind: str) -> dict[str, HeaderMatch]:
    nouns = [word for word, content in _sheet_names(layout).items() if content == kind]
    found = spellings_of(NAME, *nouns, *(form % noun for noun in nouns for form in _NAME_OF))
    for column in (SLUG, *layout.columns[kind], *(MATCHUPS.values() if kind == "types" else ())):
        found |= spellings_of(column)
    return found


@cache
def _sheet_names(layout: Layout) -> dict[str, TableContent]:
    found: dict[str, TableContent] = {}
    for content in ("help", "pack", *table_contents(layout)):
        found |= dict.fromkeys(
            map(
                squeezed, (content, *in_every_language(sheet_label(content)), *_SHEET_ALIASES.get(content, "").split())
            ),
            content,
        )
    for kind, noun in layout.nouns.items():
        found |= dict.fromkeys(map(squeezed, in_every_language(noun)), kind)
    return found


def sheet_label(content: TableContent) -> str:
    """Return the untranslated name of the sheet that holds this content."""
    labels = ChainMap(_OTHER_SHEETS, *(dict(layout.kind_labels) for layout in LAYOUTS.values()))
    return labels[content]
