"""Reading a pasted team line by line, without the markup that chats, editors and word processors add."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator
from typing import ClassVar, Generic, NamedTuple, TypeVar

from django.utils.translation import gettext as _
from pydantic import TypeAdapter, ValidationError
from rapidfuzz import fuzz, process

from core.api import fault_rows
from core.faults import Fault, faults_of
from core.wording.faults import fault_with_suggestions
from packs.catalogue import AnyCatalogue
from packs.names import fold
from teambuilder.common.schemas import LineFaultRow, OptionalName

MAX_LINE = 300
DASHES = "-‐‑‒–—―−"

_BREAK = re.compile("\r\n|[\r\n\u2028\u2029\x0b\x0c\x85]")
# Zero-width joiners are left out: emoji and some scripts need them inside a nickname.
_INVISIBLE_CHARS = "\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
_INVISIBLE = re.compile(f"[{_INVISIBLE_CHARS}]|^[\u200c\u200d]+|[\u200c\u200d]+$")
_MARGIN = re.compile(rf"(?:[\s{_INVISIBLE_CHARS}\u200c\u200d]|>{{1,3}}(?![_<.:]))*")
_FENCE = re.compile(r"^`+(?:(?:text|txt|plaintext|yaml|yml|md|markdown|diff|ini|css|js|fix|ansi)$)?")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")  # from a terminal, or from a chat's “ansi” block
_BOLD = re.compile(r"(?<!\w)(\*\*\*|\*\*|__)(?=\S)(.+?)(?<=\S)\1(?!\w)")
_WRAPPED = re.compile(r"([*_`]|\|\|)(\S(?:.*\S)?)\1")
_TITLE = re.compile(r"=== (.*) ===|={2,}([^=](?:.*[^=])?)={2,}")
_HORIZONTAL_RULE = re.compile(rf"[{DASHES}=_*\s]*")
_MARKER = re.compile(rf"(?:([{DASHES}*~+#]|[0-9]{{1,2}}[.)])#*\s|([•·●◦▪‣\uf0b7]))\s*(?=\S)")
_GLUED_MARKER = re.compile(rf"([{DASHES}*~]|[0-9]{{1,2}}[.)](?![0-9]))(?=\S)")
# How many brackets or @ signs of a line are tried as separators. A name with more must be given by its slug.
_MAX_SPLITS = 4


class Line(NamedTuple):
    number: int
    follows_blank: bool
    typed: str  # with its markup, since a nickname or a title may look like markup
    text: str  # without markup
    title: str | None = None  # the team's name, on a line such as “=== Name ===”
    marker: str = ""  # its bullet, or “1” for any number
    body: str = ""  # the text after the marker
    is_glued: bool = False  # no space follows the marker, so it may be the start of a nickname


def raw_lines(text: str) -> list[str]:
    return _BREAK.split(text)


def last_positions(text: str, sign: str) -> list[int]:
    """Return where the last few `sign`s are in `text`, from right to left."""
    return [found.start() for found in re.finditer(re.escape(sign), text)][::-1][:_MAX_SPLITS]


def split_lines(text: str) -> Iterator[Line]:
    """Yield each line that is not blank or a horizontal rule. A line longer than `MAX_LINE` keeps its markup."""
    follows_blank, is_fenced = True, False
    for number, typed in enumerate(raw_lines(_COLOUR.sub("", text)), 1):
        typed = _MARGIN.sub("", typed, count=1).rstrip()
        if typed.startswith("```"):
            is_fenced, typed = not is_fenced, _FENCE.sub("", typed)
        if is_fenced and typed.endswith("```"):
            is_fenced, typed = False, typed.rstrip("`")
        line = _line(number, follows_blank, unicodedata.normalize("NFC", typed.strip()))
        follows_blank = (
            line.title is None and len(line.text) <= MAX_LINE and bool(_HORIZONTAL_RULE.fullmatch(line.text))
        )
        if not follows_blank:
            yield line


def _line(number: int, follows_blank: bool, typed: str) -> Line:
    if len(typed) > MAX_LINE:
        return Line(number, follows_blank, typed, typed)
    text = _INVISIBLE.sub("", typed).strip()
    text = _BOLD.sub(r"\2", _BOLD.sub(r"\2", text))  # twice, for bold that is underlined
    if wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[2]
    spaced = _MARKER.match(text)
    found = spaced or _GLUED_MARKER.match(text)
    marker, body = (re.sub(r"[0-9].*", "1", found[0].strip()), text[found.end() :]) if found else ("", text)
    title = _TITLE.fullmatch(typed) or _TITLE.fullmatch(body)
    name = (title[1] or title[2] or "").strip() or None if title else None
    return Line(number, follows_blank, typed, text, name, marker, body, bool(found and not spaced))


# A line that cannot be a name: a sentence, “Something: something”, or a // comment.
FREE_TEXT = re.compile(r"(\S+\s+){4}.*|(\S+\s+){2}.*[.!?:…]|[^:]+:\s*\S.*|//.*")

_NOTHING = re.compile(
    "none|nothing|n a|aucune?|rien|neant"
    "|(no|aucune?|sans|pas d|pas de) (item|objet|trait|nature|move|skill|competence|attaque"
    "|armou?r|power armou?r|armure|armure assistee|weapon|arme|mod|leader|chef)s?"
)
_LABEL_SEPARATOR = re.compile("[:：\t=]")


def cut_label(text: str) -> tuple[str | None, str]:
    """Split “Label: value” in two. The label is `None` if the line has no separator."""
    label, *value = _LABEL_SEPARATOR.split(text, maxsplit=1)
    return (label.strip(), value[0].strip()) if value else (None, "")


def means_nothing(value: str) -> bool:
    """Return whether `value` is a placeholder for an empty slot, such as “(No Item)”, “aucun” or a dash."""
    return bool(_NOTHING.fullmatch(fold(value))) or not value.strip(f"{DASHES} ")


def nearest_word(typed: str, words: Collection[str]) -> str | None:
    best = process.extractOne(fold(typed), tuple(words), scorer=fuzz.ratio, score_cutoff=75)
    return best[0] if best else None


M = TypeVar("M")  # a member as its lines give it, before any check

MAX_TEXT, MAX_LINES = 50_000, 2000

_OPTIONAL_NAME: TypeAdapter[str | None] = TypeAdapter(OptionalName)


class LineFault(NamedTuple):
    line: int
    fault: Fault


def sorted_by_line(*lists: Iterable[LineFault]) -> list[LineFault]:
    return sorted((fault for faults in lists for fault in faults), key=lambda fault: fault.line)


class LineReader(ABC, Generic[M]):
    """The base of each game's text reader. It enforces the limits, reads the title, and gives each fault its line."""

    second_title: ClassVar[str]  # the code of the fault for a paste that holds a second team

    def __init__(self) -> None:
        self.name: str | None = None
        self.errors: list[LineFault] = []
        self.warnings: list[LineFault] = []
        self.raw_members: list[M] = []
        self._current: M | None = None  # the member being read; None before the first, and after an unknown one
        self._number = 0  # of the line being read

    @abstractmethod
    def _read_line(self, line: Line) -> None: ...

    def read(self, text: str) -> None:
        for line in split_lines(text):
            self._number = line.number
            if line.number > MAX_LINES:
                return self._error(Fault("too_many", details={"max_length": MAX_LINES}))
            if len(line.typed) > MAX_LINE:
                self._current = None  # the line may have started another member
                self._error(Fault("too_long", details={"max_length": MAX_LINE}))
            elif line.title is None:
                self._read_line(line)
            elif self.name or self.raw_members:
                return self._error(Fault(self.second_title))
            else:
                self.name = self._label(line.title)
        return None

    def _label(self, text: str) -> str | None:
        try:
            return _OPTIONAL_NAME.validate_python(text)
        except ValidationError as error:
            self._error(faults_of(error)[0])
            return None

    def _error(self, fault: Fault) -> None:
        self.errors.append(LineFault(self._number, fault))

    def _warn(self, fault: Fault) -> None:
        self.warnings.append(LineFault(self._number, fault))


def faults_text(faults: list[LineFault], catalogue: AnyCatalogue, most: int) -> str:
    """Return the first few faults as one message, for a field that has no room to list them."""
    return " ".join(
        _("Line %(line)s: %(fault)s") % {"line": line, "fault": fault_with_suggestions(fault, catalogue)}
        for line, fault in faults[:most]
    )


def line_rows(faults: list[LineFault]) -> list[LineFaultRow]:
    """Return the faults as API rows. If the list is cut, its last row has the line of the first fault left out."""
    rows = fault_rows([placed.fault for placed in faults])
    return [LineFaultRow(**dict(row), line=placed.line) for row, placed in zip(rows, faults, strict=False)]
