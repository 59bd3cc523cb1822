"""From pasted text to a team. All that can be read is kept, and whatever is not is reported with its line."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from rules.api.builds import NameReader, PointsRequest, TraitPair
from rules.faults import Fault, Path, faults_of
from rules.heroes.terms import TEAM_SIZE
from rules.packs.catalogue import Catalogue, Kind
from rules.packs.lookup import Suggester
from rules.packs.names import fold, spellings
from teambuilder.heroes.team import MAX_LISTED, Label, Member, MemberRequest, check_members
from teambuilder.heroes.text.values import has_gender, read_header, read_points, read_stat_pair

MAX_TEXT, MAX_LINE = 50_000, 300

_LABELS = {
    "trait": "trait nature",
    "points": "points evs ev",
    "item": "item objet",
    "nickname": "nickname surnom",
    "passive": "ability passive aptitude talent",
}
_LABEL_OF = {word: label for label, words in _LABELS.items() for word in words.split()}
_TITLE = re.compile(r"=== (.*) ===|={2,}([^=].*?)={2,}")
_BULLET = re.compile(r"(?:[-–—−‐‑•·*●◦▪~]|[1-9][.)]\s)\s*(.*)")
_NATURE = re.compile(r"(.+)\snature", re.IGNORECASE)
_RULE = re.compile(r"[-=_*–— ]+")
_A_LABEL: TypeAdapter[str | None] = TypeAdapter(Label)


class LineFault(NamedTuple):
    line: int
    fault: Fault


class ReadTeam(NamedTuple):
    name: str | None
    members: list[Member]
    errors: list[LineFault]
    warnings: list[LineFault]


@dataclass
class _Draft:
    fields: dict[str, Any]
    skills: list[str] = field(default_factory=list)
    lines: dict[Path, int] = field(default_factory=dict)  # where each part was read


def read_team(text: str, catalogue: Catalogue, suggester: Suggester) -> ReadTeam:
    reader = _Reader(catalogue, suggester)
    for number, line, follows_blank in _lines(text):
        if not reader.read(number, line, follows_blank):
            break
    drafts = reader.drafts
    checked = check_members([MemberRequest(**d.fields, skills=tuple(d.skills)) for d in drafts], catalogue, suggester)

    def placed(faults: list[Fault], found: list[LineFault]) -> list[LineFault]:
        return sorted([*found, *(LineFault(_line_of(f, drafts), f) for f in faults)], key=lambda fault: fault.line)

    if not drafts and not reader.errors:
        reader.warnings.append(LineFault(1, Fault("no_hero")))
    members = list(filter(None, checked.members))
    return ReadTeam(
        reader.name, members, placed(checked.errors, reader.errors), placed(checked.warnings, reader.warnings)
    )


def _lines(text: str) -> Iterator[tuple[int, str, bool]]:
    """Each line that says something, without a chat's code fence or quotation marks."""
    lines = [line.strip() for line in re.split("\r\n|[\r\n\u2028\u2029\x0b\x85]", text.lstrip("\ufeff"))]
    if all(line.startswith(">") for line in lines if line):
        lines = [line.lstrip("> ") for line in lines]
    follows_blank, is_fenced = True, False
    for number, line in enumerate(lines, 1):
        if line.startswith("```"):
            is_fenced, line = not is_fenced, re.sub(r"^`+(?:(?:text|txt|yaml|md|markdown|diff|ini)$)?", "", line)
        if is_fenced and line.endswith("```"):
            is_fenced, line = False, line.rstrip("`")
        if (line := line.strip()) and not _RULE.fullmatch(line):
            yield number, unicodedata.normalize("NFC", line), follows_blank
        follows_blank = not line


def _line_of(fault: Fault, drafts: list[_Draft]) -> int:
    index, path = (int(fault.path[1]), fault.path[2:]) if len(fault.path) > 1 else (TEAM_SIZE, ())
    lines = drafts[index].lines
    if fault.code == "skill_count":
        path = ("skills", fault.details["cap"])
    return lines.get(path) or lines.get(path[:1]) or lines[()]


class _Reader:
    def __init__(self, catalogue: Catalogue, suggester: Suggester) -> None:
        self.catalogue = catalogue
        self.name: str | None = None
        self.drafts: list[_Draft] = []
        self.errors: list[LineFault] = []
        self.warnings: list[LineFault] = []
        self._names = NameReader(catalogue, suggester)
        self._draft: _Draft | None = None  # None before the first hero, and under one that is unknown
        self._number = 0

    def read(self, number: int, line: str, follows_blank: bool) -> bool:
        """Tells whether to go on."""
        self._number = number
        if len(line) > MAX_LINE:
            self._error(Fault("too_long", details={"max_length": MAX_LINE}))
        elif title := _TITLE.fullmatch(line):
            if self.name or self.drafts:
                self._error(Fault("second_team"))
                return False
            self.name = self._label(title[1] or title[2] or "")
        else:
            self._read_line(line, follows_blank)
        self.errors += [LineFault(number, fault) for fault in self._names.faults]
        self._names.faults.clear()
        return True

    def _read_line(self, line: str, follows_blank: bool) -> None:
        label, colon, _ = line.replace("：", ":").partition(":")
        bullet, skills = _BULLET.fullmatch(line), self.catalogue.indexes["skills"]
        if colon and (kind := _LABEL_OF.get(fold(label))):
            return self._part(kind, line[len(label) + 1 :].strip())
        if bullet and skills.find(bullet[1]):
            return self._part("skill", bullet[1])
        header = read_header(line, self.catalogue)
        if header.is_known:
            return self._start(header.hero, header.nickname, header.item, line)
        if bullet or skills.find(line):
            return self._part("skill", bullet[1] if bullet else line)
        if nature := _NATURE.fullmatch(line):
            return self._part("trait", nature[1])
        if colon:
            return self._warn(Fault("line_ignored", details={"given": line}))
        self._names.slug("heroes", header.hero, ())
        # A mistyped hero's lines must not go to the hero above it; a stray line must not cut that hero short.
        if follows_blank or header.item or header.nickname or any(f.suggestions for f in self._names.faults):
            self._draft = None
        elif self._draft:
            self._names.faults.clear()
            self._part("skill", line)
        return None

    def _start(self, hero: str, nickname: str | None, item: str | None, line: str) -> None:
        if len(self.drafts) == MAX_LISTED:
            self._draft = None
            return self._error(Fault("too_many", details={"max_length": MAX_LISTED}))
        self._draft = _Draft({"hero": hero}, lines={(): self._number})
        self.drafts.append(self._draft)
        if has_gender(line) and not has_gender(f"{nickname} "):
            self._warn(Fault("gender_ignored"))
        for kind, value in (("nickname", nickname), ("item", item)):
            if value:
                self._part(kind, value)
        return None

    def _part(self, kind: str, text: str) -> None:
        draft = self._draft
        if draft is None:
            self._error(Fault("line_without_hero"))
        elif kind == "passive":
            passive = self.catalogue.heroes[draft.fields["hero"]].passive
            if fold(text) not in map(fold, spellings(passive.name)):
                self._warn(Fault("other_passive", details={"given": text, "entry": passive}))
        elif kind == "skill":
            if len(draft.skills) == MAX_LISTED:
                self._error(Fault("too_many", details={"max_length": MAX_LISTED}))
            elif slug := self._slug("skills", text):
                draft.lines["skills", len(draft.skills)] = self._number
                draft.skills.append(slug)
        elif kind in draft.fields:
            self._error(Fault("given_twice", details={"line": draft.lines[(kind,)]}))
        elif text and (value := self._value(kind, text)) is not None:
            draft.fields[kind], draft.lines[(kind,)] = value, self._number

    def _value(self, kind: str, text: str) -> Any:
        if kind == "item":
            return self._slug("items", text)
        if kind == "nickname":
            return self._label(text)
        return self._trait(text) if kind == "trait" else self._points(text)

    def _points(self, text: str) -> PointsRequest:
        points: dict[str, int] = {}
        for part, stat, figure in read_points(text):
            if stat is None or stat in points:
                self._error(Fault("points_twice" if stat else "points_unreadable", details={"given": part}))
            else:
                points[stat] = figure
        return PointsRequest(**points)

    def _trait(self, text: str) -> str | None:
        """“Swift”, “+Spe -Atk”, or both; the name decides if the two disagree."""
        traits = self.catalogue.indexes["traits"]
        name, _, stats = text.rpartition("(") if text.endswith(")") else ("", "", text)
        pair = read_stat_pair(stats.removesuffix(")").strip())
        if pair is None:
            return self._slug("traits", text)
        if slug := traits.find(name.strip()) if name.strip() else None:
            if pair != ((trait := self.catalogue.traits[slug]).up, trait.down):
                self._warn(Fault("trait_differs", details={"entry": trait, "up": trait.up, "down": trait.down}))
            return slug
        by_stats = self._names.trait(TraitPair(up=pair[0], down=pair[1]), ())
        if by_stats and name.strip():
            self._warn(Fault("trait_by_stats", details={"given": name.strip(), "entry": by_stats}))
        return by_stats.slug if by_stats else None

    def _slug(self, kind: Kind, text: str) -> str | None:
        return self._names.slug(kind, text, ())

    def _label(self, text: str) -> str | None:
        try:
            return _A_LABEL.validate_python(text)
        except ValidationError as error:
            self._error(faults_of(error)[0])
            return None

    def _error(self, fault: Fault) -> None:
        self.errors.append(LineFault(self._number, fault))

    def _warn(self, fault: Fault) -> None:
        self.warnings.append(LineFault(self._number, fault))
