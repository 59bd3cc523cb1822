"""Telling what a table holds and what each column means, from headers in either language."""

import re
from functools import cache
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from rapidfuzz import fuzz, process

from rules.packs.catalogue import KINDS, Kind
from rules.packs.cells import Words, in_every_language, squeezed
from rules.packs.columns import COLUMNS, KIND_LABELS, MATCHUPS, NAME, NOUNS, SLUG, Column
from rules.packs.tables.grid import Grid, Row

Content = Kind | Literal["chart", "pack", "help"]

SHEET_LABELS: dict[Content, str] = {
    "help": gettext_noop("Instructions"),
    "pack": gettext_noop("Pack"),
    "chart": gettext_noop("Type chart"),
    **KIND_LABELS,  # type: ignore[dict-item]
}
TABLE_CONTENTS: tuple[Content, ...] = (*KIND_LABELS, "chart")
_ALSO: dict[Content, str] = {
    "help": "readme lisezmoi aide",
    "chart": "tabledestypes matchups efficacite",
    "heroes": "roster personnages personnage character characters",
    "skills": "moves move attaques attaque attacks attack capacites capacite techniques technique",
    "traits": "natures nature",
    "hazards": "entryhazards entryhazard",
}
_LANGUAGES = {"en": ("en", "english", "anglais"), "fr": ("fr", "french", "francais")}
_NAME_OF = ("%sname", "nom%s", "nomdu%s", "nomdel%s", "nomdela%s")
_HEADER_WITHIN = 30  # rows
# A unit or a reminder after a header, as in “Power (%)”.
_ASIDE = re.compile(r"\s*[(\[][^()\[\]]*[)\]]\s*$")
_SPECIAL_ASIDE = re.compile(r"(?:(at)|d[eé]f)\w*\.?\s*[(\[]sp", re.IGNORECASE)  # “Atk (Sp.)” is not Atk
_NUMBERED = re.compile(r"(.+?)(?:n[°o])?([0-9]+)")
_TOTAL = re.compile("totals?|totaux|sum|somme|average|avg|mean|moyennes?|mediane?|min|max")


class Meaning(NamedTuple):
    column: Column
    part: str = ""  # a language, or the number of one of a list's columns


class Header(NamedTuple):
    row: Row
    meanings: dict[int, Meaning]

    @property
    def score(self) -> int:
        """“Name” and “Skills” both name a skill, and so say less of a table of skills than of one of heroes."""
        return len(set(self.meanings.values()))


def content_named(name: str) -> Content | None:
    return _contents().get(squeezed(name))


def find_header(grid: Grid, kind: Kind) -> Header | None:
    """The row with the most known headers, among them a name or a slug. Whatever is above it is a title."""
    found = [Header(row, _meanings_of(row, kind)) for row in grid.rows[:_HEADER_WITHIN]]
    for above, below in pairwise(list(found)):  # a header on two rows, as with “Stats” above HP and Atk
        if len(below.meanings) > 1 and _has_name(above) and not _has_name(below):
            row = Row(below.row.number, dict(sorted((above.row.cells | below.row.cells).items())))
            found.append(Header(row, _meanings_of(row, kind)))
    best = max(filter(_has_name, found), key=lambda each: (len(each.meanings), len(each.row.cells) > 1), default=None)
    if best is None:
        return None
    row = best.row.spread(_under_lists(best))
    return Header(row, _meanings_of(row, kind))


def is_a_header(row: Row) -> bool:
    """Of any kind, and in every cell."""
    headers = (Header(row, _meanings_of(row, kind)) for kind in KINDS)
    return 1 < len(row.cells) < 30 and any(len(h.meanings) == len(row.cells) and _has_name(h) for h in headers)


def table_beside(header: Header) -> int | None:
    """The first column of a run of headers that stands apart, and reads better as another kind of table."""
    for _gaps, run in groupby(enumerate(sorted(header.row.cells)), lambda pair: pair[1] - pair[0]):
        row = Row(header.row.number, {column: header.row.cells[column] for _index, column in run})
        own = len(row.cells.keys() & header.meanings.keys())
        if len(row.cells) < len(header.row.cells) and likely_kinds(Grid("", [row]))[0] > max(own, 1):
            return min(row.cells)
    return None


def lists_matchups(header: Header | None) -> bool:
    return header is not None and any(meaning.column in MATCHUPS.values() for meaning in header.meanings.values())


def is_a_total(text: str) -> bool:
    return _TOTAL.fullmatch(squeezed(text[:100])) is not None


def likely_kinds(grid: Grid) -> tuple[int, list[Kind]]:
    """How many headers are known at best, and the kinds that know as many."""
    scores = {kind: header.score if (header := find_header(grid, kind)) else 0 for kind in KINDS}
    best = max(scores.values())
    return best, [kind for kind, score in scores.items() if score == best and best]


def meaning_of(text: str, kind: Kind) -> Meaning | None:
    known = _meanings(kind)
    if special := _SPECIAL_ASIDE.match(text[:100]):
        text = "sp_attack" if special[1] else "sp_defense"
    for header in (text[:100], _ASIDE.sub("", text[:100])):
        word = squeezed(header)
        if word in known:
            return known[word]
        if numbered := _NUMBERED.fullmatch(word):
            # “Attack” is a stat, and “Attack 1” the first of the attacks.
            for stem in (numbered[1], f"{numbered[1]}s"):
                if stem in known and known[stem].column.cell.is_list:
                    return Meaning(known[stem].column, numbered[2])
    return None


def nearest_column(text: str, kind: Kind) -> Column | None:
    known = _meanings(kind)
    best = process.extractOne(squeezed(text[:100]), tuple(known), scorer=fuzz.ratio, score_cutoff=82)
    return known[best[0]].column if best else None


def header_text(column: Column, language: str = "") -> str:
    return f"{_(column.label)} ({language.upper()})" if language else _(column.label)


def spellings_of(column: Column, *more: str) -> dict[str, Meaning]:
    words = (column.key, column.key.replace("_", " "), *in_every_language(column.label), *column.also.split(), *more)
    found = {squeezed(word): Meaning(column) for word in words}
    for word in list(found) if isinstance(column.cell, Words) else ():
        for language, names in _LANGUAGES.items():
            found |= {form: Meaning(column, language) for name in names for form in (word + name, name + word)}
    return found


def _has_name(header: Header) -> bool:
    return any(meaning.column in (NAME, SLUG) for meaning in header.meanings.values())


def _under_lists(header: Header) -> set[int]:
    """The columns under a merged header such as “Skills”."""
    lists = {number for number, meaning in header.meanings.items() if meaning.column.cell.is_list}
    return {number for first, last in header.row.merges if first in lists for number in range(first, last + 1)}


def _meanings_of(row: Row, kind: Kind) -> dict[int, Meaning]:
    return {column: meaning for column, text in row.texts().items() if (meaning := meaning_of(text, kind))}


@cache
def _meanings(kind: Kind) -> dict[str, Meaning]:
    nouns = [word for word, content in _contents().items() if content == kind]
    found = spellings_of(NAME, *nouns, *(form % noun for noun in nouns for form in _NAME_OF))
    for column in (SLUG, *COLUMNS[kind], *(MATCHUPS.values() if kind == "types" else ())):
        found |= spellings_of(column)
    return found


@cache
def _contents() -> dict[str, Content]:
    found: dict[str, Content] = {}
    for content, label in SHEET_LABELS.items():
        found |= dict.fromkeys(
            map(squeezed, (content, *in_every_language(label), *_ALSO.get(content, "").split())), content
        )
    for kind, noun in NOUNS.items():
        found |= dict.fromkeys(map(squeezed, in_every_language(noun)), kind)
    return found
