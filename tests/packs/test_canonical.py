import json
import random
import unicodedata

import pytest
import yaml
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from core.faults import InvalidInput
from packs import files
from packs.canonical import canonical_text, document_of
from packs.check import check_pack
from packs.files import file_text
from rules.engine.entries import HeroPack
from tests.conftest import read_pack
from tests.oracle.random_games import random_pack
from tests.packs.samples import YAML, read, revision, small


def assert_round_trips(document):
    pack = check_pack(document)
    text = canonical_text(pack)
    assert canonical_text(HeroPack.model_validate_json(text)) == text
    for name in ("dump.yaml", "dump.json"):
        assert canonical_text(check_pack(read(file_text(document_of(pack), name), name))) == text


@pytest.mark.parametrize(("name", "pinned"), [("pack.yaml", "49ff6245c078"), ("oddities.yaml", "79f24bb1e8d0")])
def test_a_revision_keeps_its_name_from_one_release_to_the_next(name, pinned):
    assert revision(read_pack(name)) == pinned
    assert_round_trips(read_pack(name))


@pytest.mark.parametrize("seed", range(40))
def test_a_random_pack_round_trips(seed):
    assert_round_trips(random_pack(random.Random(seed)))


@pytest.mark.parametrize("word", ["no", "null", "true", "010", "1e3", "0x10", "2026-01-01"])
def test_a_slug_that_looks_like_something_else_round_trips(word):
    document = read(YAML.replace("water", f'"{word}"'))
    document["skills"][0]["tags"] = [word]
    assert_round_trips(document)
    assert yaml.safe_load(file_text(document_of(check_pack(document)), "a.yaml"))["types"][1]["slug"] == word


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.text(st.sampled_from("a é:#-'\"\\\n\t~{,\u00a0\ufeff\uffff😀") | st.characters(), max_size=200))
def test_any_description_that_is_accepted_round_trips(text):
    try:
        check_pack(document := small({"description": text}))
    except InvalidInput:
        assume(False)
    assert_round_trips(document)


def test_a_dump_too_large_to_load_back_is_not_indented(monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", len(canonical_text(check_pack(small()))) + 40)
    assert_round_trips(small())


@pytest.mark.parametrize(
    "same",
    [
        {"rounding": "each_step", "description": "", "items.0.unmodelled": False, "heroes.0.image": None},
        {"skills.0.priority": 0, "skills.0.strikes": [1], "skills.0.tags": [], "skills.0.effects": []},
        {"terrains.0.effects.0.chance": 100, "terrains.0.effects.0.target": "self", "terrains.0.effects.0.only_if": {}},
        {"types.1.takes": {"fire": 1}, "types.0.takes": {"Feu": 0.5, "water": 2.0}, "types.0.color": "#D9480F"},
        {"types.1.name": {"en": "Water", "fr": " Water "}},
        {"skills.0.name.fr": unicodedata.normalize("NFD", "Épée de feu")},
        {"heroes.0.skills": ["EPEE DE FEU", "Splash"], "heroes.0.type": "feu"},
    ],
)
def test_defaults_and_spellings_make_no_new_revision(same):
    assert revision(small(same)) == revision(small())


def test_one_value_is_a_list_of_one():
    one, listed = (small({"items.0.effects.0.only_if": {"type": value}}) for value in ("fire", ["fire"]))
    assert revision(one) == revision(listed) != revision(small())


def test_the_order_of_keys_does_not_count_but_that_of_lists_does():
    backwards = json.loads(json.dumps(small()), object_pairs_hook=lambda pairs: dict(reversed(pairs)))
    assert revision(backwards) == revision(small())
    assert revision(small({"heroes.0.skills": ["splash", "flame-jet"]})) != revision(small())


def test_no_traits_is_not_the_same_as_leaving_them_out():
    assert revision(small({"traits": []})) != revision(small({"traits": None}))
