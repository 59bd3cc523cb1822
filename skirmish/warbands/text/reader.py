"""Read each line of a warband's text into its units and its header."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from rapidfuzz import fuzz

from core.faults import Fault, Path
from packs.names import Lookup, Suggester, fold, spellings
from skirmish.engine.entries import MAX_MODELS, Kind
from skirmish.engine.warband import MAX_BUDGET, MAX_ITEMS, MAX_UNITS, MAX_WEAPONS
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.warbands.schemas import UnitRequest
from skirmish.warbands.text.labels import YES_OR_NO, LineKind, kind_of_label, labelled, nearest_label, split_label
from skirmish.warbands.text.values import CardMention, UnitHeader, most_commas, read_amount, read_header, read_mentions
from teambuilder.common.text import DASHES, FREE_TEXT, Line, LineReader, cut_label, means_nothing

_FIELDS = {"leaders": "leader", "armors": "armor", "power_armors": "power_armor"}
_MOD_FIELDS: dict[str, Path] = {"armors": ("armor_mod",), "power_armors": ("suit_mod",)}

_KINDS: dict[LineKind, Kind] = {
    "leader": "leaders",
    "armor": "armors",
    "power_armor": "power_armors",
    "weapon": "weapons",
    "item": "items",
    "mod": "mods",
}
_ANY_CARD = tuple(_KINDS.values())
_MIN_SIMILARITY = 75  # a line with a count or a cost is taken for a unit, unless it is this near a card’s name
_BEFORE_CARDS = re.compile(rf"[:,]|\s[{DASHES}]\s")
_ALL_BOLD = re.compile(r"(?:__)?\*{2,3}[^*]+\*{2,3}(?:__)?")
_PLAIN_LABEL = re.compile(r"(?:[^\w\s]\s*)?[^\W_]+")


@dataclass
class ParsedUnit:
    """A unit as read so far. `put` and `add` take a line number, and return the fault if they refuse a value."""

    unit: str
    marker: str  # the list marker of the unit's own line
    lines: dict[Path, int]  # the line on which each field was read
    values: dict[Path, Any] = field(default_factory=dict)
    mod_goes_to: Path | None = None  # the mod field of the card just above

    @property
    def cost(self) -> int | None:
        return self.values.get(("cost",))

    @property
    def models(self) -> int:
        return int(self.values.get(("models",), 1))

    @property
    def request(self) -> UnitRequest:
        fields = {path[0]: value for path, value in self.values.items() if len(path) == 1 and path != ("cost",)}
        weapons = [
            {"card": slug, "mod": self.values.get(("weapons", place, "mod"))}
            for place, slug in enumerate(self._listed("weapons"))
        ]
        return UnitRequest.model_validate(
            fields | {"unit": self.unit, "weapons": weapons, "items": self._listed("items")}
        )

    def put(self, path: Path, value: Any, line: int) -> Fault | None:
        if path in self.values:
            return Fault("line_repeated", details={"line": self.lines[path]})
        self.values[path], self.lines[path] = value, line
        return None

    def add(self, kind: Kind, slug: str, line: int) -> Fault | None:
        if kind == "mods":
            return self.put(self.mod_goes_to, slug, line) if self.mod_goes_to else Fault("mod_alone")
        self.mod_goes_to = None
        if kind in _FIELDS:
            fault = self.put((_FIELDS[kind],), slug, line)
            self.mod_goes_to = None if fault else _MOD_FIELDS.get(kind)
            return fault
        place, limit = len(self._listed(kind)), MAX_WEAPONS if kind == "weapons" else MAX_ITEMS
        if place == limit:
            return Fault("too_many", details={"max_length": limit})
        self.mod_goes_to = (kind, place, "mod") if kind == "weapons" else None
        return self.put((kind, place), slug, line)

    def _listed(self, kind: str) -> list[str]:
        return [slug for path, slug in self.values.items() if len(path) == 2 and path[0] == kind]


class WarbandReader(LineReader[ParsedUnit]):
    second_title = "second_warband"

    def __init__(self, catalogue: SkirmishCatalogue, suggester: Suggester) -> None:
        super().__init__()
        self.budget: int | None = None
        self.total: int | None = None
        self.faction: str | None = None
        self.lines: dict[LineKind, int] = {}  # the line of each header field
        self._catalogue, self._suggester = catalogue, suggester
        self._lookup = Lookup(catalogue.indexes, suggester)
        self._unknown_unit_marker: str | None = None  # set while reading the lines under an unknown unit

    def _read_line(self, line: Line) -> None:
        part, value = split_label(line.body)
        if part == "unit":
            return self._start_unit(read_header(value, self._lookup), line)
        if part in ("nickname", "name", "warband"):
            is_of_a_unit = part == "nickname" or (part == "name" and bool(self.raw_members))
            part = "nickname" if is_of_a_unit else "name"
            label, typed = cut_label(line.typed)
            value = typed if _PLAIN_LABEL.fullmatch(label or "") else value
        if part in ("name", "pack", "faction", "budget", "total") or (part == "cost" and not self.raw_members):
            return self._read_warband_field("total" if part == "cost" else part, value) if value else None
        if part or kind_of_label(line.body) == "heroic":
            return self._read_unit_field(part or "heroic", value)
        return self._read_unlabelled(line)

    def _read_unlabelled(self, line: Line) -> None:
        header = read_header(line.body, self._lookup)
        # What looked like a bullet is the first character of the nickname.
        if header.nickname and line.is_glued and line.marker != "1":
            header = read_header(line.text, self._lookup)
        mentions = self._mentions(line.body, _ANY_CARD)
        has_cards = any(mention.found for mention in mentions)
        # A list of units goes on with the marker that it began with.
        is_beneath = bool(self.raw_members and line.marker) and line.marker != self.raw_members[-1].marker
        if header.is_known:
            if not (has_cards and self._current) or header.nickname or (line.follows_blank and not is_beneath):
                return self._start_unit(header, line)
            if not is_beneath:
                self._current = None
                return self._report_ambiguous(line.body, ("units", *mentions[0].found))
        elif self._read_unit_with_cards(line):
            return None
        if has_cards and (is_beneath or mentions[0].found):
            return self._add_cards(mentions, _ANY_CARD)
        return self._read_unknown(line, header, mentions, is_beneath)

    def _read_unit_with_cards(self, line: Line) -> bool:
        """Read a line such as “3× Rope Hand: Gull Gun, Oilskins”, and return whether it was one."""
        for sign in list(_BEFORE_CARDS.finditer(line.body))[:3]:
            if (header := read_header(line.body[: sign.start()].strip(), self._lookup)).is_known:
                self._start_unit(header, line)
                self._add_cards(self._mentions(line.body[sign.end() :].strip(), _ANY_CARD), _ANY_CARD)
                return True
        return False

    def _read_unknown(self, line: Line, header: UnitHeader, mentions: list[CardMention], is_beneath: bool) -> None:
        """Report a line with no known name. If it may be a mistyped unit, it ends the unit above."""
        label, _value = cut_label(line.body)
        near = nearest_label(label or line.body)
        if self._current:
            self._current.mod_goes_to = None
        if near and (label or kind_of_label(near) == "heroic"):
            if kind_of_label(near) == "unit":
                self._current = None
            return self._error(Fault("unknown_label", (), {"given": label or line.body}, (near,)))
        unit = self._unknown(("units",), header.unit)
        card = self._unknown(_ANY_CARD, mentions[0].typed.text if mentions else line.body)
        if is_beneath and label and not unit.suggestions:
            return self._error(Fault("unknown_label", (), {"given": label}))
        has_count_or_cost = header.models is not None or header.cost is not None
        if line.marker and self._unknown_unit_marker not in (None, line.marker) and not unit.suggestions:
            return self._error(Fault("line_without_unit"))
        if (
            self._is_title(line)
            and not has_count_or_cost
            and max(map(self._similarity, (unit, card))) < _MIN_SIMILARITY
        ):
            return self._read_warband_field("name", line.text)
        if (
            is_beneath
            and mentions
            and self._similarity(card) >= max(self._similarity(unit), _MIN_SIMILARITY * has_count_or_cost)
        ):
            return self._add_cards(mentions, _ANY_CARD)
        self._current = None
        fault = (
            max(unit, card, key=self._similarity) if self.raw_members or self._unknown_unit_marker is not None else unit
        )
        if (
            not fault.suggestions
            and not has_count_or_cost
            and (FREE_TEXT.fullmatch(line.body) or line.marker.startswith("#"))
        ):
            return self._warn(Fault("line_ignored", details={"given": line.text}))
        if fault is unit:
            self._unknown_unit_marker = line.marker
        elif self._unknown_unit_marker is not None:
            fault = Fault("line_without_unit")
        return self._error(fault)

    def _is_title(self, line: Line) -> bool:
        """Whether a line is all in bold and above any unit, as a title from a chat is."""
        return not (self.name or self.raw_members or self.errors) and bool(_ALL_BOLD.fullmatch(line.typed))

    def _start_unit(self, header: UnitHeader, line: Line) -> None:
        self._current, self._unknown_unit_marker = None, None if header.is_known else line.marker
        if not header.is_known:
            return self._error(self._unknown(("units",), header.unit))
        if len(self.raw_members) == MAX_UNITS:
            return self._error(Fault("too_many", details={"max_length": MAX_UNITS}))
        self._current = ParsedUnit(header.unit, line.marker, {(): line.number})
        self.raw_members.append(self._current)
        given: dict[LineKind, object] = {"nickname": header.nickname, "models": header.models, "cost": header.cost}
        for part, value in given.items():
            if value is not None:
                self._read_unit_field(part, str(value))
        return None

    def _read_warband_field(self, part: LineKind, text: str) -> None:
        if part in self.lines or (part == "name" and self.name):
            return self._error(Fault("line_repeated", details={"line": self.lines.get(part, 1)}))
        self.lines[part] = self._number
        if part == "name":
            self.name = self._label(text)
        elif part == "faction":
            self.faction = self._lookup.find("factions", text) or text
        elif part != "pack":  # the pack is found before any other line is read
            spent, slash, budget = text.partition("/")
            if slash:  # “488 / 500” gives both
                self.lines.pop(part)
                self._read_warband_field("total", spent.strip())
                if self.budget is None or read_amount(budget.strip()) != self.budget:
                    self._read_warband_field("budget", budget.strip().replace("/", "∕"))
            elif part == "total":
                self.total = self._amount(text, is_needed=False)
            else:
                self.budget = self._within(self._amount(text, is_needed=True), 0, MAX_BUDGET)
        return None

    def _read_unit_field(self, part: LineKind, text: str) -> None:
        value: object = None
        if (raw := self._current) is None:
            return self._error(Fault("line_without_unit"))
        if part in _KINDS:
            return self._add_cards(self._mentions(text, [_KINDS[part]]), [_KINDS[part]])
        if part == "heroic":
            if (value := YES_OR_NO.get(fold(text))) is None:
                self._error(Fault("not_a_choice", details={"given": text, "expected": "yes, no, oui, non"}))
        elif not text:
            return None
        elif part == "nickname":
            value = self._label(text)
        elif part == "cost":
            value = self._amount(text, is_needed=False)
        elif part != "models":
            value = self._mod(text)
        elif re.fullmatch("[0-9]{1,9}", text):
            value = self._within(int(text), 1, MAX_MODELS)
        else:
            self._error(Fault("not_integer"))
        return None if value is None else self._report(raw.put((part,), value, self._number))

    @cached_property
    def _commas(self) -> int:
        cards = (card for kind in _ANY_CARD for card in self._catalogue.entries(kind).values())
        return most_commas(name for card in cards for name in spellings(card.name))

    def _mentions(self, text: str, kinds: Sequence[Kind]) -> list[CardMention]:
        return list(read_mentions(text, kinds, self._lookup, self._commas if "," in text or ";" in text else 0))

    def _add_cards(self, mentions: Sequence[CardMention], kinds: Sequence[Kind]) -> None:
        if (raw := self._current) is None:
            return self._error(Fault("line_without_unit"))
        for mention in mentions:
            if len(mention.found) == 1:
                self._add_card(raw, mention)
                continue
            raw.mod_goes_to = None
            if mention.found:
                self._report_ambiguous(mention.typed.text, tuple(mention.found))
            elif kind_of_label(mention.typed.text) == "heroic":
                self._read_unit_field("heroic", "")
            elif not means_nothing(mention.typed.text):
                self._error(self._unknown(kinds, mention.typed.text))
                if read_header(mention.typed.text, self._lookup).is_known:  # “Leader: Bosun” may start a unit
                    self._current = None
        return None

    def _add_card(self, raw: ParsedUnit, mention: CardMention) -> None:
        ((kind, slug),), (_text, copies, given) = mention.found.items(), mention.typed
        card, mods = self._catalogue.entries(kind)[slug], list(filter(None, map(self._mod, mention.mods)))
        if not (copies := self._within(1 if copies is None else copies, 1, MAX_ITEMS)):
            raw.mod_goes_to = None
            return None
        if copies > 1 and raw.models > 1:
            self._warn(Fault("copies_each", details={"count": copies, "entry": card}))
        cost = copies * (getattr(card, "cost", 0) + sum(self._catalogue.mods[mod].cost for mod in mods))
        if given not in (None, cost, cost * raw.models):
            self._warn(Fault("cost_differs", details={"given": given, "cost": cost}))
        for _ in range(copies):
            if fault := raw.add(kind, slug, self._number):
                return self._error(fault)
            for mod in mods:
                self._report(raw.add("mods", mod, self._number))
        return None

    def _mod(self, text: str) -> str | None:
        if not (slug := self._lookup.find("mods", text)) and not means_nothing(text):
            self._error(self._unknown(("mods",), text))
        return slug

    def _amount(self, text: str, is_needed: bool) -> int | None:
        if (amount := read_amount(text)) is None:
            (self._error if is_needed else self._warn)(Fault("not_caps", details={"given": text}))
        return amount

    def _within(self, figure: int | None, low: int, high: int) -> int | None:
        if figure is None or low <= figure <= high:
            return figure
        self._error(Fault("out_of_range", details={"low": low, "high": high}))
        return None

    def _unknown(self, kinds: Sequence[Kind], text: str) -> Fault:
        """Return the fault for an unknown name, with suggestions from the kind that has the nearest one."""
        faults = [self._suggester.unknown(self._catalogue.indexes[kind], kind, text) for kind in kinds]
        best = max(faults, key=self._similarity)
        return best if best.suggestions or len(kinds) == 1 else Fault("unknown", (), {"kind": "cards", "given": text})

    def _similarity(self, unknown: Fault) -> float:
        if not unknown.suggestions:
            return 0
        nearest = self._catalogue.entries(unknown.details["kind"])[unknown.suggestions[0]]
        return max(fuzz.ratio(fold(unknown.details["given"]), fold(name)) for name in spellings(nearest.name))

    def _report_ambiguous(self, text: str, kinds: Sequence[Kind]) -> None:
        parts: dict[Kind, LineKind] = {kind: part for part, kind in _KINDS.items()} | {"units": "unit"}
        expected = ", ".join(labelled(parts[kind], "…") for kind in kinds)
        self._error(Fault("card_unclear", details={"given": text, "expected": expected}))

    def _report(self, fault: Fault | None) -> None:
        if fault:
            self._error(fault)
