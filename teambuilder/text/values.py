"""Reading the parts of one line of a team's text: its label, a hero's header, points, and stat names."""

import re
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from packs.names import fold, spellings
from rules.catalogue import Catalogue
from rules.engine.terms import Stat
from rules.wording.terms import STAT_SPELLINGS
from teambuilder.common.text import DASHES, cut_label, last_positions, nearest_word

# Other tools' names for the stats, without case, accents or spaces.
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
    candidates: tuple[Stat, ...]  # the stats that the name may mean, likeliest first

    def without(self, taken: Collection[Stat]) -> "StatName":
        """Drop the candidates that are `taken`, unless that would leave none."""
        return self._replace(candidates=tuple(stat for stat in self.candidates if stat not in taken) or self.candidates)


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
    """Settle ambiguous names by the others on the line: the “Spd” of “30 Spd / 30 Spe” is not speed."""
    certain = {name.candidates[0] for name in names if len(name.candidates) == 1}
    return [name.without(certain) for name in names]


Part = Literal["trait", "points", "item", "nickname", "passive", "skill", "foreign"]

# Labels are read in both languages, whatever the visitor's.
_LABELS: dict[Part, str] = {
    "trait": "Trait Nature",
    "points": "Points EVs EV",
    "item": "Item Objet",
    "nickname": "Nickname Surnom",
    "passive": "Ability Passive Aptitude Talent Passif",
}
_LABELS_BY_FOLDED = {fold(label): (part, label) for part, labels in _LABELS.items() for label in labels.split()}
_SHOWDOWN_ONLY = re.compile(
    "level|niveau|ivs?|tera type|type tera|shiny|chromatique|happiness|bonheur|gender|sexe"
    "|dynamax level|gigantamax|pokeball|hidden power"
)


def split_label(text: str) -> tuple[Part | None, str]:
    """Return the part that “Label: value” sets, and the value. `foreign` is a Showdown label with no use here."""
    label, value = cut_label(text)
    if label is None:
        return None, ""
    return "foreign" if _SHOWDOWN_ONLY.fullmatch(fold(label)) else part_called(label), value


def part_called(label: str) -> Part | None:
    found = _LABELS_BY_FOLDED.get(fold(label))
    return found[0] if found else None


def nearest_label(text: str) -> str | None:
    """Return the label that the first word of `text` probably stands for, if any."""
    near = nearest_word(fold(text).partition(" ")[0], _LABELS_BY_FOLDED)
    return _LABELS_BY_FOLDED[near][1] if near else None


_FIGURE = r"[-+−]?[0-9]{1,9}"
_POINTS = (
    re.compile(rf"(?P<figure>{_FIGURE})(?P<stat>[^0-9%]+)"),
    re.compile(rf"(?P<stat>[^0-9%]+?)(?<![.,])(?P<figure>{_FIGURE})"),
)
_SIGNED_STAT = re.compile(rf"([{DASHES}+])([^{DASHES}+]+)")
_GENDER = re.compile(r"(?<=\S)\s*\([MF]\)(?=\s*(@|$))", re.IGNORECASE)


class Header(NamedTuple):
    """The line that starts a member: “Nickname (Hero) @ Item”."""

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
    """Split a member's first line. Any part may hold brackets or an @, so the pack's names decide where each ends."""
    header = _split_header(line, catalogue)
    if not header.is_known and (genders := list(_GENDER.finditer(line))):
        return _split_header(line[: genders[-1].start()] + line[genders[-1].end() :], catalogue)._replace(
            has_gender=True
        )
    return header


def _split_header(line: str, catalogue: Catalogue) -> Header:
    splits = [(line[:at].strip(), line[at + 1 :].strip()) for at in last_positions(line, "@")]
    with_known_item = [(left, item) for left, item in splits if catalogue.indexes["items"].find(item)]
    for left, item in (*with_known_item, (line, ""), *splits):
        if found := next(_heroes_in(left, catalogue), None):
            return Header(*found, item or None)
    # Brackets at the end hold the hero, unless they are the item, as in “@ (No Item)”.
    has_item = splits and (not line.endswith(")") or splits[0][1].startswith("("))
    left, item = splits[0] if has_item else (line, "")
    nickname, bracket, hero = left.rpartition("(") if left.endswith(")") else ("", "", left)
    return Header(hero.removesuffix(")").strip() if bracket else hero, nickname.strip() or None, item or None, False)


def read_points(text: str) -> list[PointsPart]:
    """Read each part of “1 HP / 30 SpA”. An unreadable part gets a stat with no candidates."""
    parts = [part.strip() for part in re.split(r"[/;|]|,(?![0-9])|(?<![0-9]),", text)]
    if len(parts) == 1:
        before_figure, after_figure = rf"(?<=[^0-9\s])\s+(?={_FIGURE})", r"(?<=[0-9])\s+(?=[^\W0-9])"
        parts = re.split(before_figure if re.match(_FIGURE, parts[0]) else after_figure, parts[0])
    read = [_points_part(part) for part in parts if part]
    stats = narrow_down([part.stat for part in read])
    return [part._replace(stat=stat) for part, stat in zip(read, stats, strict=True)]


def is_points(text: str) -> bool:
    parts = read_points(text)
    return bool(parts) and all(part.stat.candidates for part in parts)


def _points_part(text: str) -> PointsPart:
    for pattern in _POINTS:
        if match := pattern.fullmatch(text):
            return PointsPart(text, read_stat(match["stat"]), int(match["figure"].replace("−", "-")))
    return PointsPart(text, StatName(text, ()), 0)


def read_stat_pair(text: str) -> tuple[StatName, StatName] | None:
    """Return the raised and the lowered stat of “+Spe, -Atk”, which may come in either order."""
    parts = _SIGNED_STAT.findall(text) if text[:1] in f"{DASHES}+" else []
    stats = {sign == "+": read_stat(name) for sign, name in parts}
    if len(parts) != 2 or len(stats) != 2 or not all(stat.candidates for stat in stats.values()):
        return None
    up, down = narrow_down([stats[True], stats[False]])
    return up, down


def _heroes_in(text: str, catalogue: Catalogue) -> Iterator[tuple[str, str | None]]:
    """Yield each (hero's slug, nickname) that “Hero” or “Nickname (Hero)” can be read as."""
    if slug := _find_hero(text, catalogue):
        yield slug, None
    for start in last_positions(text, "(") if text.endswith(")") else ():
        if slug := _find_hero(text[start + 1 : -1], catalogue):
            yield slug, text[:start].strip() or None


def _find_hero(text: str, catalogue: Catalogue) -> str | None:
    """Find the hero that all of `text` names. Look-ups ignore punctuation, so “!!! (Braise)” needs this check."""
    slug = catalogue.indexes["heroes"].find(text)
    names = "".join(spellings(catalogue.heroes[slug].name)) if slug else ""
    return slug if all(sign in names for sign in "(@" if sign in text) else None
