"""The headers and sheet names that need no menu, in either language, and our best guess at a table's columns."""

import re
from functools import cache
from itertools import pairwise
from operator import add
from typing import NamedTuple

from django.utils.translation import gettext_noop

from packs.cells import Words, in_every_language, squeezed
from packs.columns import NAME, SLUG, Column, Layout
from packs.games import LAYOUTS
from roster.tables.grid import Grid, Row
from rules.columns import HERO_LAYOUT, MATCHUPS

HEADER_SEARCH_ROWS = 30
_OTHER_SHEETS = {
    "help": gettext_noop("Instructions"),
    "pack": gettext_noop("Pack"),
    "chart": gettext_noop("Type chart"),
    "sets": gettext_noop("Sets"),
}
_HERO_TABLES = ("chart", "sets")
_OTHER_ALIASES = {"help": "readme lisezmoi aide", "chart": "tabledestypes matchups efficacite"}
_LANGUAGES = {"en": ("en", "english", "anglais"), "fr": ("fr", "french", "francais")}
_NAME_OF = ("%sname", "nom%s", "nomdu%s", "nomdel%s", "nomdela%s")
_PARENTHESIS = re.compile(r"\s*[(\[](?![Ss][Pp])[^()\[\]]*[)\]]\s*$")  # as in “Power (%)”, but “Atk (Sp.)” is not Atk
_NUMBERED = re.compile(r"(.+?)(?:n[°o])?([0-9]+)")
# Spelled another way, and without this other column beside them, “SPD” may be speed and “SPÉ” a special stat.
_SHORT_STATS = {"spd": ("SpD", "stats.speed"), "spe": ("Spe", "stats.sp_attack")}


class HeaderMatch(NamedTuple):
    """The field that a header names."""

    column: Column
    part: str = ""  # a language, or the number of one of a list's columns
    is_sure: bool = True

    @property
    def key(self) -> str:
        return f"{self.column.key}:{self.part}" if self.part in _LANGUAGES else self.column.key


def table_contents(*layouts: Layout) -> tuple[str, ...]:
    """Return what a lone table of these games may hold: each kind of entry, the type chart and the sets."""
    found = (content for each in layouts for content in (*each.kind_labels, *_HERO_TABLES * (each is HERO_LAYOUT)))
    return tuple(dict.fromkeys(found))


def content_named(name: str, layout: Layout) -> str | None:
    """Return what a sheet of this name holds: a kind of entry, "chart", "pack" or "help"."""
    return _sheet_names(layout).get(squeezed(name))


def sheet_label(content: str) -> str:
    """Return the untranslated name of the sheet that holds this content."""
    labels = (_OTHER_SHEETS, *(layout.kind_labels for layout in LAYOUTS.values()))
    return next(each[content] for each in labels if content in each)


def header_text(column: Column, language: str = "") -> str:
    return f"{column.heading()} ({language.upper()})" if language else column.heading()


def fields_of(layout: Layout, kind: str) -> dict[str, HeaderMatch]:
    """Return all that a column may be, by the value that it has in a menu."""
    columns = (*layout.columns[kind], *(MATCHUPS.values() if kind == "types" else ()), SLUG)
    translated = (HeaderMatch(each, part) for each in columns if isinstance(each.cell, Words) for part in _LANGUAGES)
    return {match.key: match for match in (*map(HeaderMatch, columns), *translated)}


def header_rows(grid: Grid, layout: Layout, kind: str) -> list[Row]:
    """Return the first rows, the likeliest headers first: those that we know, or else the first that is no title."""
    pairs = pairwise([Row(0, {}), *grid.rows[:HEADER_SEARCH_ROWS]])
    rows = [_with_row_above(above, row, layout, kind) for above, row in pairs]
    widest = max(len(set(row.texts().values())) for row in rows)

    def likelihood(row: Row) -> tuple[int, bool, bool]:
        known = set(match_row(row, layout, kind).values())
        return len(known) * (len(known) > 1), 2 * len(set(row.texts().values())) > widest, HeaderMatch(NAME) in known

    return sorted(rows, key=likelihood, reverse=True)


def match_row(row: Row, layout: Layout, kind: str) -> dict[int, HeaderMatch]:
    return {number: match for number, text in row.texts().items() if (match := match_header(text, layout, kind))}


def is_header_row(row: Row, layout: Layout) -> bool:
    texts = row.texts().values()
    return len(texts) > 1 and any(all(match_header(text, layout, kind) for text in texts) for kind in layout.columns)


def match_header(text: str, layout: Layout, kind: str) -> HeaderMatch | None:
    known = _known_headers(layout, kind)
    for word in map(squeezed, (text[:100], _PARENTHESIS.sub("", text[:100]))):
        if word in known:
            return known[word]
        if numbered := _NUMBERED.fullmatch(word):
            # “Attack” is a stat, and “Attack 1” the first of the attacks.
            for stem in (numbered[1], f"{numbered[1]}s"):
                if stem in known and known[stem].column.cell.is_list:
                    return HeaderMatch(known[stem].column, numbered[2])
    return None


def guess_columns(header: Row, layout: Layout, kind: str) -> dict[int, str]:
    """Return the field of each header that we know, and an empty one for a header that could be misread."""
    matches, texts = match_row(header, layout, kind), header.texts()
    sure = {match.key for match in matches.values() if match.is_sure}
    guesses: dict[int, str] = {}
    for number, text in texts.items():
        word = squeezed(text[:100])
        if (match := matches.get(number)) is None:
            if guesses and number - 1 not in texts and content_named(word, layout):  # another table, beside this one
                break
        elif match.is_sure or match.key not in sure:
            usual, rival = _SHORT_STATS.get(word, (text, ""))
            is_second = match.key in guesses.values() and not match.column.cell.is_list
            guesses[number] = "" if is_second or (text != usual and rival not in sure) else match.key
    return guesses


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


def _with_row_above(above: Row, row: Row, layout: Layout, kind: str) -> Row:
    """Complete headers that take two rows: “Name” beside “Stats” above HP, or “Critical attack” above “Damage”."""
    cells = (above.cells if len(above.cells) > 1 and min(above.cells) < min(row.cells) else {}) | row.cells
    group, groups = "", above.texts()
    for number, text in row.texts().items() if any(each.needs_group for each in layout.columns[kind]) else ():
        group = groups.get(number, group)  # in CSV, a group runs on over empty cells
        match = match_header(joined := f"{group[:50]} {text}", layout, kind) if group else None
        if match and match.column.needs_group and not match.part and squeezed(joined) != squeezed(group):
            cells[number] = joined
    return Row(row.number, dict(sorted(cells.items())))


@cache
def _known_headers(layout: Layout, kind: str) -> dict[str, HeaderMatch]:
    nouns = [word for word, content in _sheet_names(layout).items() if content == kind]
    found = spellings_of(NAME, *nouns, *(form % noun for noun in nouns for form in _NAME_OF))
    columns = [match.column for match in fields_of(layout, kind).values() if not match.part]
    for column in columns:
        found |= spellings_of(column)
    return found | {word: HeaderMatch(column, is_sure=False) for column in columns for word in column.maybe.split()}


@cache
def _sheet_names(layout: Layout) -> dict[str, str]:
    found: dict[str, str] = {}
    aliases = {**_OTHER_ALIASES, **layout.sheet_aliases}
    for content in ("help", "pack", *table_contents(layout)):
        words = (content, *in_every_language(sheet_label(content)), *aliases.get(content, "").split())
        found |= dict.fromkeys(map(squeezed, words), content)
    for kind, noun in layout.nouns.items():
        found |= dict.fromkeys(map(squeezed, in_every_language(noun)), kind)
    return found
