"""Pack files, in YAML or JSON: reading and screening one, placing its faults, and writing one."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic import ValidationError

from core.faults import Fault, InvalidInput, Path, faults_of
from core.json_text import MAX_DEPTH, json_lines, parse_json
from core.schemas import MAX_LINE
from packs.edits import names_in
from packs.games import game_of
from packs.names import Lookup, NameIndex
from packs.yaml_text import MAX_FAULTS, MAX_VALUES, parse_yaml, write_yaml, yaml_lines

MAX_BYTES = 10 * 1024 * 1024
SUFFIXES = (".yaml", ".yml", ".json")
MAX_ENTRIES = 20_000
SOURCE_COMMENT = "# Downloaded from "
SOURCE_KEY = "$source"  # says the same in JSON, which has no comments

_LIGHT, _LONGEST = 20_000, 32_767  # values in a document, and characters in a text

_DOCUMENT_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252")
_ENCODINGS = (*_DOCUMENT_ENCODINGS, "mac-roman")  # as Excel for Mac saves CSV
_MAC_ROMAN_ACCENT = re.compile(rb"[\x80-\x9f\xcf\xd5]")  # its small accented letters, œ and ’
GUESSED_ENCODINGS = {"cp1252": "Windows-1252", "mac-roman": "Mac Roman"}  # their bytes may fit both


class Decoded(NamedTuple):
    text: str
    encoding: str


class PlacedFault(NamedTuple):
    line: int
    entry: str | None  # the slug, or failing that the name, of the entry at fault
    fault: Fault


class PackFile:
    def __init__(self, name: str, content: bytes | str) -> None:
        self.name = name
        self.encoding = ""
        self._content = content
        self._text = ""
        self._document: Any = None

    def read(self) -> Any:
        """The document, not yet checked. Raises `InvalidInput`."""
        if len(self._content) > MAX_BYTES:
            raise InvalidInput([Fault("pack_size", details={"megabytes": MAX_BYTES >> 20})])
        text, self.encoding = decode(self._content, _DOCUMENT_ENCODINGS)
        self._text = text.replace("\r\n", "\n").replace("\r", "\n")
        if not self._text.strip():
            raise InvalidInput([Fault("empty_file")])
        if self._text.lstrip().startswith("```"):
            raise InvalidInput([Fault("code_fence", details={"line": self._text.partition("```")[0].count("\n") + 1})])
        if _has_too_many_values(self._text):
            raise InvalidInput([Fault("pack_values")])
        self._document = parse_json(self._text) if self.is_json else parse_yaml(self._text)
        return self._document

    def place(self, faults: Sequence[Fault]) -> list[PlacedFault]:
        """In the order of the file. A missing field is placed where its parent starts."""
        wanted = {fault.path[:length] for fault in faults for length in range(len(fault.path) + 1)}
        lines: dict[Path, int] = {}
        if self._document is not None:
            found = json_lines(self._text) if self.is_json else yaml_lines(self._text)
            lines = {path: line for path, line in found if path in wanted}
        placed = [PlacedFault(_line(fault, lines), self._entry(fault.path), fault) for fault in faults]
        return sorted(placed, key=lambda fault: fault.line)

    @property
    def source(self) -> str:
        """The pack and revision that it was downloaded from, if it says."""
        if isinstance(self._document, dict) and isinstance(source := self._document.get(SOURCE_KEY), str):
            return source[:200]
        first = self._text[:200].partition("\n")[0]
        return first.removeprefix(SOURCE_COMMENT).strip() if first.startswith(SOURCE_COMMENT) else ""

    @property
    def is_json(self) -> bool:
        if self.name.lower().endswith(SUFFIXES):
            return self.name.lower().endswith(".json")
        return self._text.lstrip().startswith("{")

    def _entry(self, path: Path) -> str | None:
        try:
            entry = self._document[path[0]][path[1]]
            label = entry.get("slug") or entry.get("name")
        except (LookupError, TypeError, AttributeError):
            return None
        return label if isinstance(label, str) else None


def file_text(document: dict[str, Any], name: str) -> str:
    """JSON if the name says so, else YAML."""
    as_json = name.lower().endswith(".json")
    text = json.dumps(document, ensure_ascii=False, indent=2) + "\n" if as_json else write_yaml(document)
    if len(text.encode()) <= MAX_BYTES:
        return text
    # Indented, it would be too large to load back. This is YAML as well.
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))


def _has_too_many_values(text: str) -> bool:
    """By the signs that start one, without building any. Those within a text count too: no real pack comes near."""
    return sum(map(text.count, (",", "[", "{", "- "))) > MAX_VALUES or text.count("\n") > MAX_VALUES


def screen(document: Any) -> None:
    """Refuses what the full check would take gigabytes to refuse, since that keeps every fault and folds every name."""
    if _weight(document, ()) < _LIGHT or not isinstance(document, dict):
        return
    shapes = game_of(document).kinds
    sections = {kind: entries if isinstance(entries := document.get(kind), list) else [] for kind in shapes}
    names = {kind: [names_in(each) for each in sections[kind] if isinstance(each, dict)] for kind in shapes}
    lookup = Lookup({kind: NameIndex((each[0], each) for each in names[kind] if each) for kind in shapes})
    faults: list[Fault] = []
    for kind, entries in sections.items():
        for index, entry in enumerate(entries):
            try:
                shapes[kind].model_validate(entry, context=lookup)
            except ValidationError as error:
                faults += (fault.under(kind, index) for fault in faults_of(error))
            if len(faults) >= MAX_FAULTS:
                raise InvalidInput(faults[:MAX_FAULTS])


def _weight(value: Any, path: Path) -> int:
    """How many values it holds. Raises `InvalidInput` for a part that is out of all proportion."""
    if isinstance(value, str) and len(value) > _LONGEST:
        raise InvalidInput([Fault("too_long", path, {"max_length": 5000 if "description" in path else MAX_LINE})])
    if not isinstance(value, dict | list):
        return 1
    if len(path) >= MAX_DEPTH:
        raise InvalidInput([Fault("too_deep", details={"limit": MAX_DEPTH})])
    if len(value) > MAX_ENTRIES or (isinstance(value, dict) and max(map(len, value), default=0) > _LONGEST):
        raise InvalidInput([Fault("pack_values", path)])
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return 1 + sum(_weight(part, (*path, key)) for key, part in parts)


def _line(fault: Fault, lines: dict[Path, int]) -> int:
    parents = (fault.path[:length] for length in range(len(fault.path), -1, -1))
    return fault.details.get("line") or next((lines[path] for path in parents if path in lines), 1)


def decode(content: bytes | str, encodings: Sequence[str] = _ENCODINGS) -> Decoded:
    """How any user's file becomes text. A paste is text already. Raises `InvalidInput`."""
    if isinstance(content, str):
        return Decoded(content.lstrip("\ufeff"), "")
    import chardet  # here, since it takes 35 MB that a worker which reads no file can do without

    if not _MAC_ROMAN_ACCENT.search(content):  # or a lone “É” from Windows may be read as a Mac's “…”
        encodings = _DOCUMENT_ENCODINGS
    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=encodings, compat_names=False)
    encoding = found["encoding"] or "utf-8"
    if encoding in GUESSED_ENCODINGS and _is_damaged_utf_8(content):
        encoding = "utf-8"  # which fails, and names the line
    try:
        return Decoded(content.decode(encoding).lstrip("\ufeff"), encoding)
    except UnicodeDecodeError as error:
        raise InvalidInput([Fault("encoding", details={"line": content.count(b"\n", 0, error.start) + 1})]) from None


def _is_damaged_utf_8(content: bytes) -> bool:
    """Whether most of its accents are in UTF-8, and some are not. Any one encoding would garble a part of it."""
    text = content.decode("utf-8", "replace")
    stray = text.count("\ufffd")
    return 0 < stray < len(text) - len(text.encode("ascii", "ignore")) - stray


def decode_text(content: bytes) -> str:
    """For a file that is not a table, and so does not come from Excel for Mac."""
    return decode(content, _DOCUMENT_ENCODINGS).text
