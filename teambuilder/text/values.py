"""The names that people and other tools give to stats."""

import re
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from packs.names import fold, spellings
from rules.catalogue import Catalogue
from rules.engine.terms import Stat
from rules.wording.terms import STAT_SPELLINGS
from teambuilder.common.text import DASHES, cut_label, last_positions, nearest_word

# Folded, and without spaces.
_SHORT_FORMS: dict[Stat, str] = {
    "hp": "health hitpoints pdv vie",
    "attack": "atck attk attq physatk atqphys attaquephysique",
    "defense": "physdef defphys defensephysique",
    "sp_attack": "satk satt spat spatt spatq specatk specialatk atksp atqsp attsp attqspe atqspec atqspeciale",
    "sp_defense": "sdef spdf spdefence specdef specialdef specialdefence defsp defspec defspeciale",
    "speed": "vts",
}
_STATS = {word: stat for stat, words in STAT_SPELLINGS.items() for word in f"{words} {_SHORT_FORMS[stat]}".split()}


class StatName(NamedTuple):
    typed: str
    readings: tuple[Stat, ...]  # the likeliest first; none if it names no stat

    def without(self, taken: Collection[Stat]) -> "StatName":
        """Its readings other than these, unless that would leave none."""
        return self._replace(readings=tuple(stat for stat in self.readings if stat not in taken) or self.readings)


def read_stat(text: str) -> StatName:
    typed = re.sub(r"^[\W_]+|[\W_]+$", "", text)
    word = fold(text).replace(" ", "").replace("=", "")
    if word == "spd" and typed == "Spd":  # Showdown's old name for speed
        return StatName(typed, ("speed", "sp_defense"))
    if word == "spd" and typed in ("spd", "SPD"):
        return StatName(typed, ("sp_defense", "speed"))
    if word == "spe" and typed.lower() == "spé":  # in French, short for “spécial”
        return StatName(typed, ("speed", "sp_attack", "sp_defense"))
    return StatName(typed, (_STATS[word],) if word in _STATS else ())


def narrow_down(names: list[StatName]) -> list[StatName]:
    """A line names each stat once, so the “Spd” of “30 Spd / 30 Spe” is not speed."""
    certain = {name.readings[0] for name in names if len(name.readings) == 1}
    return [name.without(certain) for name in names]


Part = Literal["trait", "points", "item", "nickname", "passive", "skill", "foreign"]

_LABELS: dict[Part, str] = {
    "trait": "Trait Nature",
    "points": "Points EVs EV",
    "item": "Item Objet",
    "nickname": "Nickname Surnom",
    "passive": "Ability Passive Aptitude Talent Passif",
}
_READ = {fold(label): (part, label) for part, labels in _LABELS.items() for label in labels.split()}
_FOREIGN = re.compile(
    "level|niveau|ivs?|tera type|type tera|shiny|chromatique|happiness|bonheur|gender|sexe"
    "|dynamax level|gigantamax|pokeball|hidden power"
)


def split_label(text: str) -> tuple[Part | None, str]:
    """The part that “Label: value” gives, and the value. `foreign` is a label of Showdown's that has no use here."""
    label, value = cut_label(text)
    if label is None:
        return None, ""
    return "foreign" if _FOREIGN.fullmatch(fold(label)) else part_called(label), value


def part_called(label: str) -> Part | None:
    found = _READ.get(fold(label))
    return found[0] if found else None


def nearest_label(text: str) -> str | None:
    """The label that a line's first word probably stands for, if any."""
    near = nearest_word(fold(text).partition(" ")[0], _READ)
    return _READ[near][1] if near else None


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
    splits = [(line[:at].strip(), line[at + 1 :].strip()) for at in last_positions(line, "@")]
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
    for start in last_positions(text, "(") if text.endswith(")") else ():
        if slug := _named_whole(text[start + 1 : -1], catalogue):
            yield slug, text[:start].strip() or None


def _named_whole(text: str, catalogue: Catalogue) -> str | None:
    """Folding drops punctuation, which would read “!!! (Braise)” as the hero alone, and lose the nickname."""
    slug = catalogue.indexes["heroes"].find(text)
    names = "".join(spellings(catalogue.heroes[slug].name)) if slug else ""
    return slug if all(sign in names for sign in "(@" if sign in text) else None
