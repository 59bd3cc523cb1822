import json
import unicodedata

import pytest

from core.decoding import decode
from core.faults import InvalidInput
from core.wording.faults import fault_message
from packs.files import MAX_BYTES, PackFile
from tests.packs.samples import YAML, as_json, placed, read, revision, small

JSON = as_json(small())
FORMS = [("pack.yaml", YAML), ("pack.json", JSON)]
SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "whole floats": lambda text: text.replace(": 90", ": 90.0").encode(),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
@pytest.mark.parametrize(("name", "text"), FORMS, ids=["yaml", "json"])
def test_however_a_file_is_saved_it_is_the_same_revision(name, text, save):
    assert revision(read(save(text), name)) == revision(read(save(text), "no-suffix")) == revision(small())


@pytest.mark.parametrize(
    ("written", "instead"),
    [
        ('"#d9480f"', "#d9480f"),
        ('"#d9480f"', "#D9480F  # orange"),
        ("once: true", "once: yes"),
        ("uses: 10", "uses: 010"),
        ("format: 1", "---\nformat: 1  # a comment"),
    ],
)
def test_yaml_is_read_as_it_was_meant(written, instead):
    assert revision(read(YAML.replace(written, instead))) == revision(small())


@pytest.mark.parametrize("word", ["no", "true", "151", "2026-01-01"])
def test_a_slug_needs_no_quotes_wherever_it_is_mentioned(word):
    assert revision(read(YAML.replace("water", word))) == revision(read(YAML.replace("water", f'"{word}"')))


@pytest.mark.parametrize(
    ("name", "content", "line", "words"),
    [
        ("a.yaml", " \n", 1, "empty"),
        ("a.yaml", "- a list", 1, "must be an object"),
        ("a.yaml", "a: 1\nb: [1\nc: 2", 3, "not valid YAML"),
        ("a.yaml", "a:\n\tb: 1", 2, "tab"),
        ("a.yaml", "a: 1\nb:\u00a02\nc: 3", 3, "no-break space"),
        ("a.yaml", "a:\u00a01\nb: 2", 2, "no-break space"),
        ("a.yaml", "a: 1\na: 2", 2, "twice"),
        ("a.yaml", "a: 1\n---\nb: 2", 3, "second document"),
        ("a.yaml", "a: 1\nb: !!python/name:len ''", 2, "tags"),
        ("a.yaml", "a: &a [x, x]\nb: &b [*a, *a]\nc: [*b, *b]", 2, "aliases"),
        ("a.yaml", "a: 1\nb: \0", 2, "control character"),
        ("a.yaml", "a: Épée gelée".encode() + b"\xe9", 1, "UTF-8"),
        ("a.yaml", "[" * 100_000, 1, "nested"),
        ("a.yaml", "\n```yaml\na: 1\n```", 2, "not valid YAML"),
        ("a.yaml", "#" * (MAX_BYTES + 1), 1, "10 MB"),
        ("a.yaml", YAML.replace("uses: 10", 'uses: "10"'), 19, "quotation marks"),
        ("a.json", '{"a": 1\n"b": 2}', 2, "not valid JSON"),
        ("a.json", '{"a": [1,\n2,]}', 2, "not valid JSON"),
        ("a.json", '{\n// why\n"a": 1}', 2, "not valid JSON"),
        ("a.json", '{"a": 1,\n"a": 2}', 2, "twice"),
        ("a.json", '{"a": "NaN",\n"b": NaN}', 2, "NaN is not"),
        ("a.json", '{\n"a": ' + "9" * 5000 + "}", 2, "digits"),
        ("a.json", '{"a": "\\ud83d\\ude00 \\\\ud800",\n"b": "\\ud800"}', 2, "Unicode"),
        ("a.json", "[" * 100_000, 1, "nested"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_line_and_its_cause(name, content, line, words):
    [found] = placed(content, name)
    assert found.line == line
    assert words in fault_message(found.fault)


def test_a_fault_in_json_has_its_line_despite_tabs_and_escapes():
    text = json.dumps(small({"name": "Dé 🎲", "skills.0.uses": "ten"}), indent="\t")
    [found] = placed(text, "pack.json")
    assert "ten" in text.splitlines()[found.line - 1]


def test_a_decimal_comma_is_not_read_as_zero():
    assert placed(YAML.replace("fire: 0.5", "fire: 0,5"))


@pytest.mark.parametrize("name", ["pack.yaml", "pack.json"])
def test_every_fault_is_placed_by_line_and_entry(name):
    text = YAML
    for right, wrong in [("0.5", "0.7"), ("special", "speshal"), (", splash]", ", splosh]"), ("turns: 5, ", "")]:
        text = text.replace(right, wrong)
    text = as_json(read(text)) if name.endswith("json") else text
    found = placed(text, name)
    assert [(entry, fault.dotted_path) for _, entry, fault in found] == [
        ("fire", "types.0.takes.fire"),
        ("flame-jet", "skills.0.category"),
        ("braise", "heroes.0.skills.1"),
        ("bloom", "terrains.0.turns"),
    ]
    rows = [text.splitlines()[line - 1] for line, _, _ in found]
    assert all(word in row for word, row in zip(["0.7", "speshal", "splosh", "{"], rows, strict=True))
    assert "bloom" in "".join(text.splitlines()[found[-1].line - 1 :][:2])


def test_plain_ascii_is_not_a_guessed_encoding():
    assert decode(b"name: League").encoding == "utf-8"


def test_an_unclosed_quotation_mark_is_placed_where_it_opens():
    with pytest.raises(InvalidInput) as caught:
        PackFile("pack.yaml", 'format: 1\nname: "League\ngame: heroes\nslug: league\n').read()
    assert [(fault.code, fault.details["line"]) for fault in caught.value.faults] == [("yaml", 2)]
