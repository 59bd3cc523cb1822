"""Reading the parts of a line: a hero with its nickname and item, points, and a trait's two stats."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from packs.names import spellings
from rules.catalogue import Catalogue
from teambuilder.common.text.lines import DASHES, last_places
from teambuilder.text.stats import StatName, narrow_down, read_stat

_FIGURE = r"[-+−]?[0-9]{1,9}"
_POINTS = (
    re.compile(rf"(?P<figure>{_FIGURE})(?P<stat>[^0-9%]+)"),
    re.compile(rf"(?P<stat>[^0-9%]+?)(?<![.,])(?P<figure>{_FIGURE})"),
)
_SIGNED_STAT = re.compile(rf"([{DASHES}+])([^{DASHES}+]+)")
_GENDER = re.compile(r"(?<=\S)\s*\([MF]\)(?=\s*(@|$))", re.IGNORECASE)


class Header(NamedTuple):
    hero: str  # a slug if `is_known`, else as typed
    nickname: str | None
    item: str | None
    is_known: bool = True
    has_gender: bool = False


class PointsPart(NamedTuple):
    typed: str
    stat: StatName
    points: int


def read_header(line: str, catalogue: Catalogue) -> Header:
    """“Nickname (Hero) @ Item”. Any part may hold brackets or an @, so the pack's names decide where each ends."""
    header = _header(line, catalogue)
    if not header.is_known and (genders := list(_GENDER.finditer(line))):
        return _header(line[: genders[-1].start()] + line[genders[-1].end() :], catalogue)._replace(has_gender=True)
    return header


def _header(line: str, catalogue: Catalogue) -> Header:
    splits = [(line[:at].strip(), line[at + 1 :].strip()) for at in last_places(line, "@")]
    with_known_item = [(left, item) for left, item in splits if catalogue.indexes["items"].find(item)]
    for left, item in (*with_known_item, (line, ""), *splits):
        if found := next(_heroes_in(left, catalogue), None):
            return Header(*found, item or None)
    has_item = splits and (not line.endswith(")") or splits[0][1].startswith("("))  # “@ (No Item)”
    left, item = splits[0] if has_item else (line, "")
    nickname, bracket, hero = left.rpartition("(") if left.endswith(")") else ("", "", left)
    return Header(hero.removesuffix(")").strip() if bracket else hero, nickname.strip() or None, item or None, False)


def read_points(text: str) -> list[PointsPart]:
    """Each part of “1 HP / 30 SpA”. One that cannot be read has a stat with no reading."""
    parts = [part.strip() for part in re.split(r"[/;|]|,(?![0-9])|(?<![0-9]),", text)]
    if len(parts) == 1:
        before_figure, after_figure = rf"(?<=[^0-9\s])\s+(?={_FIGURE})", r"(?<=[0-9])\s+(?=[^\W0-9])"
        parts = re.split(before_figure if re.match(_FIGURE, parts[0]) else after_figure, parts[0])
    read = [_points_part(part) for part in parts if part]
    stats = narrow_down([part.stat for part in read])
    return [part._replace(stat=stat) for part, stat in zip(read, stats, strict=True)]


def is_points(text: str) -> bool:
    parts = read_points(text)
    return bool(parts) and all(part.stat.readings for part in parts)


def _points_part(text: str) -> PointsPart:
    for pattern in _POINTS:
        if match := pattern.fullmatch(text):
            return PointsPart(text, read_stat(match["stat"]), int(match["figure"].replace("−", "-")))
    return PointsPart(text, StatName(text, ()), 0)


def read_stat_pair(text: str) -> tuple[StatName, StatName] | None:
    """The raised and the lowered stat of “+Spe, -Atk”, in either order."""
    parts = _SIGNED_STAT.findall(text) if text[:1] in f"{DASHES}+" else []
    stats = {sign == "+": read_stat(name) for sign, name in parts}
    if len(parts) != 2 or len(stats) != 2 or not all(stat.readings for stat in stats.values()):
        return None
    up, down = narrow_down([stats[True], stats[False]])
    return up, down


def _heroes_in(text: str, catalogue: Catalogue) -> Iterator[tuple[str, str | None]]:
    if slug := _named_whole(text, catalogue):
        yield slug, None
    for start in last_places(text, "(") if text.endswith(")") else ():
        if slug := _named_whole(text[start + 1 : -1], catalogue):
            yield slug, text[:start].strip() or None


def _named_whole(text: str, catalogue: Catalogue) -> str | None:
    """Folding drops punctuation, which would read “!!! (Braise)” as the hero alone, and lose the nickname."""
    slug = catalogue.indexes["heroes"].find(text)
    names = "".join(spellings(catalogue.heroes[slug].name)) if slug else ""
    return slug if all(sign in names for sign in "(@" if sign in text) else None
