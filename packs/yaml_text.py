"""Reading and writing YAML, in the plain subset that a pack needs.

Values are built straight from the parser's events. That keeps out aliases (a small file could unfold without end),
tags, and YAML 1.1's guesses: here `no` is text, `010` is ten and `2026-01-01` is not a date.
"""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from core.faults import Fault, InvalidInput, Path
from core.json_text import MAX_DEPTH, MAX_DIGITS, number

# Within a pack's 10 MB, these bound the time and the memory that a file in any format can cost.
MAX_VALUES, MAX_FAULTS = 1_500_000, 5000

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)")
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_FLAGS = {"yes": True, "on": True, "no": False, "off": False}
_FLAG_KEYS = ("once", "unmodelled", "slow", "mine", "unique", "handler", "x", "critical", "action_point")
# Where `2` or `true` can only be text: names, and references to them.
_TEXT_KEYS = frozenset(("slug", "name", "description", "en", "fr", "tag", "tags", "terrain", "hazard"))
_TEXT_KEYS |= {"type", "not_type", "foe_type", "skill_type", "types", "skills", "heroes", "faction", "weapons"}
# An unquoted colour is a comment to YAML, and would be lost in silence.
_BARE_COLOR = re.compile(r"[ -]*color: +(#(?:[0-9a-fA-F]{3}){1,2})(?:\s|$)")
_NO_BREAK_SPACE = re.compile("^ *-?[\u00a0\u202f]|:[\u00a0\u202f]")


def parse_yaml(text: str) -> Any:
    """Raises `InvalidInput`."""
    root: list[Any] = []
    containers: list[Any] = []
    faults: list[Fault] = []
    rows = text.split("\n")
    for count, (path, line, event) in enumerate(_values(text)):
        if count > MAX_VALUES:
            raise InvalidInput([Fault("pack_values")])
        if len(faults) >= MAX_FAULTS:
            break
        del containers[len(path) :]
        parent = containers[-1] if containers else root
        if isinstance(event, yaml.ScalarEvent):
            value = _scalar(event, path)
            if (
                value is None
                and path[-1:] == ("color",)
                and (bare := _BARE_COLOR.match("".join(rows[line - 1 : line])))
            ):
                value = bare[1]
        else:
            value = {} if isinstance(event, yaml.MappingStartEvent) else []
            containers.append(value)
        if isinstance(parent, list):
            if parent is root and root and value is not None:
                faults.append(Fault("yaml_documents", details={"line": line}))
            parent.append(value)
        elif path[-1] in parent:
            faults.append(Fault("repeated_key", path, {"line": line}))
        else:
            parent[path[-1]] = value
    if faults:
        raise InvalidInput(faults)
    return root[0] if root else None


def yaml_lines(text: str) -> Iterator[tuple[Path, int]]:
    return ((path, line) for path, line, _ in _values(text))


def write_yaml(document: Any) -> str:
    return yaml.dump(document, Dumper=_Dumper, allow_unicode=True, sort_keys=False, default_flow_style=None, width=120)


class _Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):  # type: ignore[misc]
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        """Quotes what `_scalar` would take for something else; PyYAML quotes for its own guesses."""
        ambiguous = text.lower() in _WORDS or _NUMBER.fullmatch(text)
        return yaml.ScalarNode("tag:yaml.org,2002:str", text, style="'" if ambiguous else None)


_Dumper.add_representer(str, _Dumper.represent_text)


def _values(text: str) -> Iterator[tuple[Path, int, yaml.Event]]:
    """Each value's path, its line (its key's, if it has one), and the event that starts it."""
    path: list[str | int | None] = []  # None in a mapping that awaits a key
    key_line = 0
    for event in _events(text):
        line = event.start_mark.line + 1 if event.start_mark else 1
        if isinstance(event, yaml.AliasEvent) or getattr(event, "tag", None) not in (None, "!"):
            raise InvalidInput([Fault("yaml_feature", details={"line": line})])
        if isinstance(event, yaml.CollectionEndEvent):
            path.pop()
        elif not isinstance(event, yaml.NodeEvent):
            continue
        elif path and path[-1] is None:
            if not isinstance(event, yaml.ScalarEvent):
                raise InvalidInput([Fault("yaml_feature", details={"line": line})])
            path[-1], key_line = event.value, line
            continue
        else:
            yield tuple(path), key_line if path and isinstance(path[-1], str) else line, event  # type: ignore[arg-type]
            if isinstance(event, yaml.CollectionStartEvent):
                if len(path) >= MAX_DEPTH:
                    raise InvalidInput([Fault("too_deep", details={"limit": MAX_DEPTH, "line": line})])
                path.append(None if isinstance(event, yaml.MappingStartEvent) else 0)
                continue
        if path:
            path[-1] = path[-1] + 1 if isinstance(path[-1], int) else None


def _events(text: str) -> Iterator[yaml.Event]:
    try:
        yield from yaml.parse(text, Loader=_LOADER)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        line, column = (mark.line + 1, mark.column + 1) if mark else (1, 1)
        raise InvalidInput([_syntax_fault(text, line, column, error.problem)]) from None
    except yaml.YAMLError:
        found = yaml.reader.Reader.NON_PRINTABLE.search(text)
        line = text.count("\n", 0, found.start() if found else 0) + 1
        raise InvalidInput([Fault("control_character", details={"line": line})]) from None


def _syntax_fault(text: str, line: int, column: int, problem: str | None) -> Fault:
    if "nesting depth" in (problem or ""):  # the parser reads ahead, and may meet its own limit before ours
        return Fault("too_deep", details={"limit": MAX_DEPTH, "line": line})
    rows = text.split("\n")[:line]
    if "\t" in rows[-1][: len(rows[-1]) - len(rows[-1].lstrip())]:
        return Fault("yaml_tab", details={"line": line})
    # YAML takes a no-break space for a letter, and so may only stumble on the next line.
    for nearby in range(max(1, len(rows) - 1), len(rows) + 1):
        if _NO_BREAK_SPACE.search(rows[nearby - 1]):
            return Fault("yaml_space", details={"line": nearby})
    return Fault("yaml", details={"line": line, "column": column, "problem": problem})


def _scalar(event: yaml.ScalarEvent, path: Path) -> Any:
    text, key = event.value, next((part for part in reversed(path) if isinstance(part, str)), None)
    if event.style or (text and key in _TEXT_KEYS and path[-2:-1] != ("takes",) and text not in ("~", "null")):
        return text
    word = text.lower()
    if key in _FLAG_KEYS and word in _FLAGS:
        return _FLAGS[word]
    if word in _WORDS:
        return _WORDS[word]
    return number(text) if len(text) <= MAX_DIGITS and _NUMBER.fullmatch(text) else text
