"""Reading and writing pack files in YAML or JSON, within limits on their size."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic import ValidationError

from core.decoding import DOCUMENT_ENCODINGS, decode
from core.faults import Fault, InvalidInput, Path, faults_of
from core.json_text import MAX_DEPTH, MAX_FAULTS, TOO_DEEP, parse_json
from core.schemas import MAX_LINE
from packs.edits import names_in
from packs.games import catalogue_class_of
from packs.names import Lookup, NameIndex
from packs.yaml_text import find_lines, parse_yaml, write_yaml

MAX_BYTES = 10 * 1024 * 1024
SUFFIXES = (".yaml", ".yml", ".json")
MAX_VALUES = 1_500_000  # bounds the time and memory that a file in any format can cost
MAX_ENTRIES = 20_000
PACK_TOO_LARGE = Fault("pack_size", details={"megabytes": MAX_BYTES >> 20})
SOURCE_COMMENT = "# Downloaded from "
SOURCE_KEY = "$source"  # takes the place of that comment in JSON

_MIN_VALUES_PRECHECKED = 20_000
_MAX_TEXT_LENGTH = 32_767


class PlacedFault(NamedTuple):
    line: int  # 0 if unknown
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
        """Return the document, not yet validated. Raises `InvalidInput`."""
        if len(self._content) > MAX_BYTES:
            raise InvalidInput([PACK_TOO_LARGE])
        text, self.encoding = decode(self._content, DOCUMENT_ENCODINGS)
        self._text = text.replace("\r\n", "\n").replace("\r", "\n")
        if not self._text.strip():
            raise InvalidInput([Fault("empty_file")])
        if _has_too_many_values(self._text):
            raise InvalidInput([Fault("pack_values")])
        self._document = parse_json(self._text) if self.is_json else parse_yaml(self._text)
        return self._document

    def place(self, faults: Sequence[Fault]) -> list[PlacedFault]:
        """Give each fault its line and entry, in file order. A missing field is placed where its parent starts."""
        wanted = {fault.path[:length] for fault in faults for length in range(len(fault.path) + 1)}
        lines: dict[Path, int] = {}
        if any(fault.path and "line" not in fault.details for fault in faults):
            # JSON is YAML, so one parser finds lines in both, once the surrogate escapes that it refuses are hidden.
            with suppress(InvalidInput):
                lines = find_lines(re.sub(r"\\u[dD]", r"\\u0", self._text), wanted)
        placed = [PlacedFault(_line(fault, lines), self._entry_label(fault.path), fault) for fault in faults]
        return sorted(placed, key=lambda fault: fault.line)

    @property
    def source(self) -> str:
        """The `slug@revision` that the file was downloaded from, or an empty string."""
        if isinstance(self._document, dict) and isinstance(source := self._document.get(SOURCE_KEY), str):
            return source[:200]
        first = self._text[:200].partition("\n")[0]
        return first.removeprefix(SOURCE_COMMENT).strip() if first.startswith(SOURCE_COMMENT) else ""

    @property
    def is_json(self) -> bool:
        if self.name.lower().endswith(SUFFIXES):
            return self.name.lower().endswith(".json")
        return self._text.lstrip().startswith("{")

    def _entry_label(self, path: Path) -> str | None:
        try:
            entry = self._document[path[0]][path[1]]
            label = entry.get("slug") or entry.get("name")
        except (LookupError, TypeError, AttributeError):
            return None
        return label if isinstance(label, str) else None


def file_text(document: dict[str, Any], name: str) -> str:
    """Return a pack as JSON if the file name ends in `.json`, and otherwise as YAML."""
    as_json = name.lower().endswith(".json")
    text = json.dumps(document, ensure_ascii=False, indent=2) + "\n" if as_json else write_yaml(document)
    if len(text.encode()) <= MAX_BYTES:
        return text
    # Indented, the file would be too large to load back. Compact JSON is also valid YAML.
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))


def _has_too_many_values(text: str) -> bool:
    """Estimate the values from punctuation, without parsing. It overcounts, but no real pack comes near the limit."""
    return sum(map(text.count, (",", "[", "{", "- "))) > MAX_VALUES or text.count("\n") > MAX_VALUES


def precheck_large(document: Any) -> None:
    """Validate a large document entry by entry, up to `MAX_FAULTS`. The full check could take gigabytes to fail."""
    if _count_values(document, ()) < _MIN_VALUES_PRECHECKED or not isinstance(document, dict):
        return
    schemas = catalogue_class_of(document).kinds
    sections = {kind: entries if isinstance(entries := document.get(kind), list) else [] for kind in schemas}
    names = {kind: [names_in(each) for each in sections[kind] if isinstance(each, dict)] for kind in schemas}
    lookup = Lookup({kind: NameIndex((each[0], each) for each in names[kind] if each) for kind in schemas})
    faults: list[Fault] = []
    for kind, entries in sections.items():
        for index, entry in enumerate(entries):
            try:
                schemas[kind].model_validate(entry, context=lookup)
            except ValidationError as error:
                faults += (fault.under(kind, index) for fault in faults_of(error))
            if len(faults) >= MAX_FAULTS:
                raise InvalidInput(faults[:MAX_FAULTS])


def _count_values(value: Any, path: Path) -> int:
    """Count the values in a document. Raises `InvalidInput` for a part that is far too long or too deep."""
    if isinstance(value, str) and len(value) > _MAX_TEXT_LENGTH:
        raise InvalidInput([Fault("too_long", path, {"max_length": 5000 if "description" in path else MAX_LINE})])
    if not isinstance(value, dict | list):
        return 1
    if len(path) >= MAX_DEPTH:
        raise InvalidInput([TOO_DEEP])
    if len(value) > MAX_ENTRIES or (isinstance(value, dict) and max(map(len, value), default=0) > _MAX_TEXT_LENGTH):
        raise InvalidInput([Fault("pack_values", path)])
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return 1 + sum(_count_values(part, (*path, key)) for key, part in parts)


def _line(fault: Fault, lines: dict[Path, int]) -> int:
    parents = (fault.path[:length] for length in range(len(fault.path), -1, -1))
    return fault.details.get("line") or next((lines[path] for path in parents if path in lines), 0 if fault.path else 1)
