"""Reading and writing the plain subset of YAML that a pack needs: no aliases, no tags, none of YAML 1.1's guesses.

Values are built from libyaml's events. On a 9 MB pack, `yaml.compose` takes five times as long and three times the
memory, and ruamel.yaml is slower still.
"""

import re
from collections.abc import Container, Iterator
from functools import cached_property
from itertools import takewhile
from typing import Any

import yaml

from core.faults import Fault, InvalidInput, Path
from core.json_text import MAX_DEPTH, MAX_DIGITS, MAX_FAULTS, TOO_DEEP, parse_number

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)")
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_FLAGS = {"yes": True, "on": True, "no": False, "off": False}
_FLAG_KEYS = {"once", "unmodelled", "slow", "mine", "unique", "handler", "x", "critical", "action_point"}
_FLAG_KEYS |= {"has_item", "foe_has_item"}
# Under these keys `2` or `true` can only be text: names, and references to them.
_TEXT_KEYS = frozenset(("slug", "name", "description", "en", "fr", "tag", "tags", "terrain", "hazard"))
_TEXT_KEYS |= {"type", "not_type", "foe_type", "skill_type", "types", "skills", "heroes", "faction", "weapons"}
_TEXT_KEYS |= {"buff", "not_buff", "foe_buff", "foe_not_buff"}
# An unquoted colour is a comment to YAML, and would be lost in silence.
_BARE_COLOR = re.compile(r"[ -]*color: +(#(?:[0-9a-fA-F]{3}){1,2})(?:\s|$)")


def parse_yaml(text: str) -> Any:
    """Raises `InvalidInput`."""
    reader = _Reader(text)
    document = reader.read()
    if reader.repeated_keys:
        raise InvalidInput(reader.repeated_keys)
    return document


def find_lines(text: str, paths: Container[Path]) -> dict[Path, int]:
    """Return the line of each of these paths that the text has. Raises `InvalidInput`."""
    reader = _Reader(text, paths)
    reader.read()
    return reader.lines


def write_yaml(document: Any) -> str:
    return yaml.dump(document, Dumper=_Dumper, allow_unicode=True, sort_keys=False, default_flow_style=None, width=120)


class _Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):  # type: ignore[misc]
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        """Quote text that `_scalar` would read as a number, a boolean or null."""
        ambiguous = text.lower() in _WORDS or _NUMBER.fullmatch(text)
        return yaml.ScalarNode("tag:yaml.org,2002:str", text, style="'" if ambiguous else None)


_Dumper.add_representer(str, _Dumper.represent_text)


class _Reader:
    def __init__(self, text: str, wanted_paths: Container[Path] = ()) -> None:
        self.lines: dict[Path, int] = {}  # of the wanted paths
        self.repeated_keys: list[Fault] = []
        self._text, self._wanted_paths = text, wanted_paths
        self._events = yaml.parse(text, Loader=_LOADER)

    def read(self) -> Any:
        try:
            roots = (event for event in self._events if isinstance(event, yaml.NodeEvent))
            document = self._value(root, (), _line(root)) if (root := next(roots, None)) else None
            for other in roots:
                if getattr(other, "value", None) != "":  # a closing `---` starts an empty document
                    raise InvalidInput([Fault("yaml_documents", details={"line": _line(other)})])
        except yaml.MarkedYAMLError as error:
            if "nesting depth" in str(error.problem):  # libyaml reads ahead, and may reach its own limit first
                raise InvalidInput([TOO_DEEP]) from None
            # An unclosed quotation mark is noticed only at the end of the file, so name the place where it opens.
            mark: Any = error.context_mark if "quoted" in str(error.context) else error.problem_mark
            details = {"line": mark.line + 1, "column": mark.column + 1, "problem": error.problem}
            raise InvalidInput([Fault("yaml", details=details)]) from None
        except yaml.reader.ReaderError as error:
            line = self._text.partition(chr(error.character))[0].count("\n") + 1
            raise InvalidInput([Fault("control_character", details={"line": line})]) from None
        return document

    def _value(self, event: Any, path: Path, line: int) -> Any:
        """Build the value that starts with `event`. In a mapping, `line` is its key's."""
        if isinstance(event, yaml.AliasEvent) or event.tag not in (None, "!"):
            raise InvalidInput([Fault("yaml_feature", details={"line": line})])
        if path in self._wanted_paths:
            self.lines[path] = line
        if isinstance(event, yaml.ScalarEvent):
            value = _scalar(event, path)
            colour = value is None and path[-1:] == ("color",) and _BARE_COLOR.match(self._source_lines[line - 1])
            return colour[1] if colour else value
        if len(path) >= MAX_DEPTH:
            raise InvalidInput([Fault("too_deep", details={"limit": MAX_DEPTH, "line": line})])
        if isinstance(event, yaml.SequenceStartEvent):
            return [self._value(item, (*path, index), _line(item)) for index, item in enumerate(self._children())]
        fields = {}
        for key in self._children():
            if not isinstance(key, yaml.ScalarEvent) or key.tag not in (None, "!"):
                raise InvalidInput([Fault("yaml_feature", details={"line": _line(key)})])
            if key.value in fields and len(self.repeated_keys) < MAX_FAULTS:
                self.repeated_keys.append(Fault("repeated_key", (*path, key.value), {"line": _line(key)}))
            fields[key.value] = self._value(next(self._events), (*path, key.value), _line(key))
        return fields

    def _children(self) -> Iterator[yaml.Event]:
        return takewhile(lambda event: not isinstance(event, yaml.CollectionEndEvent), self._events)

    @cached_property
    def _source_lines(self) -> list[str]:
        return re.split("[\n\x85\u2028\u2029]", self._text)  # YAML's line breaks


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _scalar(event: yaml.ScalarEvent, path: Path) -> Any:
    """Return an unquoted number, boolean or null as such, unless its key only takes text. `010` is ten."""
    text, key = event.value, next((part for part in reversed(path) if isinstance(part, str)), None)
    if event.style or (text and key in _TEXT_KEYS and path[-2:-1] != ("takes",) and text not in ("~", "null")):
        return text
    word = text.lower()
    if key in _FLAG_KEYS and word in _FLAGS:
        return _FLAGS[word]
    if word in _WORDS:
        return _WORDS[word]
    return parse_number(text) if len(text) <= MAX_DIGITS and _NUMBER.fullmatch(text) else text
