"""Reading a team from pasted text. Whatever can be read is kept, and the rest is reported with its line number."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from core.faults import Fault, Path
from packs.names import Suggester, fold, spellings
from rules.catalogue import Catalogue, Kind
from rules.engine.entries import TraitPair
from rules.engine.terms import TEAM_SIZE, Stat
from rules.schemas import NameResolver, PointsRequest
from teambuilder.common.text import MAX_TEXT, Line, LineFault, LineReader, means_nothing, sorted_by_line
from teambuilder.lineup import Lineup, Member, check_members
from teambuilder.schemas import MAX_LISTED, MemberRequest
from teambuilder.store import TEAM_LINKS, shares
from teambuilder.text.guess import guess_line
from teambuilder.text.values import (
    Header,
    Part,
    StatName,
    is_points,
    part_called,
    read_header,
    read_points,
    read_stat_pair,
    split_label,
)

_NATURE = re.compile(r"(.+)\snature(\s*\(.*\))?", re.IGNORECASE)
_KINDS: dict[Part, Kind] = {"item": "items", "trait": "traits", "skill": "skills"}


class ParsedTeam(NamedTuple):
    name: str | None
    members: list[Member]
    errors: list[LineFault]
    warnings: list[LineFault]


@dataclass
class _RawMember:
    """A member whose lines are still being read."""

    fields: dict[str, Any]
    marker: str  # the bullet on the hero's line
    skills: list[str] = field(default_factory=list)
    lines: dict[Path, int] = field(default_factory=dict)  # the line number of each part


def read_team(text: str, catalogue: Catalogue, suggester: Suggester) -> ParsedTeam:
    reader = _Reader(catalogue, suggester)
    reader.read(text)
    raw_members = reader.raw_members
    checked = check_members(
        [MemberRequest(**raw.fields, skills=tuple(raw.skills)) for raw in raw_members], catalogue, suggester
    )

    def with_lines(faults: list[Fault], found: list[LineFault]) -> list[LineFault]:
        return sorted_by_line(found, (LineFault(_line_of(f, raw_members), f) for f in faults))

    if not raw_members and not reader.errors:
        reader.warnings.append(LineFault(1, Fault("no_hero")))
    members = list(filter(None, checked.members))
    return ParsedTeam(
        reader.name, members, with_lines(checked.errors, reader.errors), with_lines(checked.warnings, reader.warnings)
    )


def _line_of(fault: Fault, raw_members: list[_RawMember]) -> int:
    """Return the number of the line that a broken rule comes from."""
    index, path = (int(fault.path[1]), fault.path[2:]) if len(fault.path) > 1 else (TEAM_SIZE, ())
    lines = raw_members[index].lines
    if fault.code == "skill_count":
        path = ("skills", fault.details["cap"])
    return lines.get(path) or lines.get(path[:1]) or lines[()]


class _Reader(LineReader[_RawMember]):
    second_title = "second_team"

    def __init__(self, catalogue: Catalogue, suggester: Suggester) -> None:
        super().__init__()
        self.catalogue = catalogue
        self._names = NameResolver(catalogue, suggester)
        self._hero_marker: str | None = None  # the bullet on the last hero's line, even an unknown hero's

    def _read_line(self, line: Line) -> None:
        self._interpret(line)
        self.errors += [LineFault(line.number, fault) for fault in self._names.faults]
        self._names.faults.clear()

    def _interpret(self, line: Line) -> None:
        skill = self.catalogue.indexes["skills"].find(line.body)
        part, value = split_label(line.body)
        # A hero may share its name with a skill; a list of heroes goes on with the marker that it began with.
        if skill and line.marker and not (self.raw_members and self.raw_members[-1].marker == line.marker):
            return self._read_part("skill", line.body)
        if part == "nickname":
            return self._read_part(part, split_label(line.typed)[1] if line.typed[0].isalpha() else value)
        header = read_header(line.text if line.is_glued and line.marker != "1" else line.body, self.catalogue)
        if header.is_known and (not part or line.follows_blank or header.item or not header.nickname):
            return self._start_member(header, line)
        if part == "foreign":
            return self._warn(Fault("line_ignored", details={"given": line.text}))
        if part:
            return self._read_part(part, value)
        if skill:
            return self._read_part("skill", line.body)
        if found := self._without_colon(line):
            return self._read_part(*found)
        return self._read_unknown(line, header)

    def _without_colon(self, line: Line) -> tuple[Part, str] | None:
        """Read a line such as “Swift Nature”, “Nature Féroce”, “Points 30 HP”, “30 HP / 30 Spe”, or an empty skill."""
        if nature := _NATURE.fullmatch(line.body):
            return "trait", nature[1] + (nature[2] or "")
        if is_points(line.body):
            return "points", line.body
        if line.marker and self._current and means_nothing(line.body):
            return "skill", line.body
        label, *rest = line.body.split(maxsplit=1)
        part, value, indexes = part_called(label), "".join(rest), self.catalogue.indexes
        # “Trait de fue” and “- Nature Power” are unknown skills.
        is_trait = (
            (fold(label) == "nature" and not line.marker)
            or indexes["traits"].find(value.partition("(")[0].strip())
            or read_stat_pair(value)
        )
        is_read = {"trait": is_trait, "points": is_points(value), "item": indexes["items"].find(value)}
        return (part, value) if part and value and is_read.get(part) else None

    def _read_unknown(self, line: Line, header: Header) -> None:
        guess = guess_line(line, header, self._hero_marker, self._current is not None, self._names)
        if guess.ends_hero:
            self._current = None
        if guess.fault.details.get("kind") == "heroes" and not (self.raw_members and line.marker):
            self._hero_marker = line.marker
        (self._warn if guess.fault.code == "line_ignored" else self._error)(guess.fault)

    def _start_member(self, header: Header, line: Line) -> None:
        if len(self.raw_members) == MAX_LISTED:
            self._current = None
            return self._error(Fault("too_many", details={"max_length": MAX_LISTED}))
        self._current = _RawMember(
            {"hero": header.hero}, "" if line.is_glued else line.marker, lines={(): self._number}
        )
        self.raw_members.append(self._current)
        self._hero_marker = self._current.marker
        if header.has_gender:
            self._warn(Fault("gender_ignored"))
        if header.nickname:
            self._read_part("nickname", header.nickname)
        if header.item:
            self._read_part("item", header.item)
        return None

    def _read_part(self, kind: Part, text: str) -> None:
        raw = self._current
        if raw is None:
            self._error(Fault("line_without_hero"))
        elif kind in _KINDS and means_nothing(text) and not self.catalogue.indexes[_KINDS[kind]].find(text):
            return
        elif kind == "passive":
            passive = self.catalogue.heroes[raw.fields["hero"]].passive
            if fold(text) not in map(fold, spellings(passive.name)):
                self._warn(Fault("other_passive", details={"given": text, "entry": passive}))
        elif kind == "skill":
            if len(raw.skills) == MAX_LISTED:
                self._error(Fault("too_many", details={"max_length": MAX_LISTED}))
            elif slug := self._slug("skills", text):
                raw.lines["skills", len(raw.skills)] = self._number
                raw.skills.append(slug)
        elif kind in raw.fields:
            self._error(Fault("given_twice", details={"line": raw.lines[(kind,)]}))
        elif text and (value := self._read_value(kind, text)) is not None:
            raw.fields[kind], raw.lines[(kind,)] = value, self._number

    def _read_value(self, kind: Part, text: str) -> Any:
        if kind == "item":
            return self._slug("items", text)
        if kind == "nickname":
            return self._label(text)
        return self._read_trait(text) if kind == "trait" else self._read_points(text)

    def _read_points(self, text: str) -> PointsRequest:
        points: dict[Stat, int] = {}
        for part, name, figure in [] if means_nothing(text) else read_points(text):
            free = name.without(points)
            if not free.candidates or free.candidates[0] in points:
                self._error(Fault("points_twice" if name.candidates else "points_unreadable", details={"given": part}))
            else:
                self._warn_if_ambiguous(name, free.candidates[0])
                points[free.candidates[0]] = figure
        return PointsRequest(**points)

    def _read_trait(self, text: str) -> str | None:
        """Read “Swift”, “+Spe -Atk”, or both. The name decides if the two disagree."""
        traits = self.catalogue.indexes["traits"]
        name, _, stats = text.rpartition("(") if text.endswith(")") else ("", "", text)
        pair = read_stat_pair(stats.removesuffix(")").strip())
        if pair is None:
            return self._slug("traits", text)
        up, down = pair
        if slug := traits.find(name.strip()) if name.strip() else None:
            trait = self.catalogue.traits[slug]
            if trait.up not in up.candidates or trait.down not in down.candidates:
                self._warn(Fault("trait_differs", details={"entry": trait, "up": trait.up, "down": trait.down}))
            return slug
        for stat in pair:
            self._warn_if_ambiguous(stat, stat.candidates[0])
        by_stats = self._names.trait(TraitPair(up=up.candidates[0], down=down.candidates[0]), ())
        if by_stats and name.strip():
            self._warn(Fault("trait_by_stats", details={"given": name.strip(), "entry": by_stats}))
        return by_stats.slug if by_stats else None

    def _warn_if_ambiguous(self, name: StatName, taken: Stat) -> None:
        if len(name.candidates) > 1:
            self._warn(Fault("stat_ambiguous", (), {"given": name.typed, "stat": taken}, name.candidates))

    def _slug(self, kind: Kind, text: str) -> str | None:
        return self._names.slug(kind, text, ())


class PastedTeam(NamedTuple):
    lineup: Lineup  # it may break the rules that `errors` names
    errors: list[LineFault]
    warnings: list[LineFault]


def read_pasted(text: str, catalogue: Catalogue, own_hosts: Collection[str]) -> PastedTeam:
    """Read a team's text. If it names no hero, look for a share link instead, which brings its own pack and notes."""
    empty = Lineup(catalogue, None, None, ())
    if len(text) > MAX_TEXT:
        return PastedTeam(empty, [LineFault(1, Fault("too_long", details={"max_length": MAX_TEXT}))], [])
    name, members, errors, warnings = read_team(text, catalogue, Suggester())
    if members or not (link := TEAM_LINKS.follow(text, own_hosts, shares)):
        return PastedTeam(Lineup(catalogue, name, None, tuple(members)), errors, warnings)
    line, shared = link
    return PastedTeam(empty, [LineFault(line, shared)], []) if isinstance(shared, Fault) else PastedTeam(shared, [], [])
