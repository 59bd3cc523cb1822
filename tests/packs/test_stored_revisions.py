"""Links pin revisions, so a text that was once stored must read back with the same meaning for ever.

`stored/format-1.json` is a canonical text with every kind of entry and effect, and figures at their limits.
`stored/format-1.meaning.json` is that pack with every default spelled out. Neither is ever written again.
The `skirmish-1` pair is the same for the skirmish game, and its text leans on every default.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rules.engine.entries import HeroPack
from skirmish.engine.entries import SkirmishPack
from tests.packs.samples import revision
from tests.releases.release import DATABASE, FOLDER, content

STORED = Path(__file__).parent / "stored"


def as_far_as(expected, found):
    """`found`, less the fields that later releases may add."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: as_far_as(expected[key], found[key]) for key in expected if key in found}
    if isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        return [as_far_as(*pair) for pair in zip(expected, found, strict=True)]
    return found


@pytest.mark.parametrize(("shape", "name"), [(HeroPack, "format-1"), (SkirmishPack, "skirmish-1")])
def test_a_stored_revision_keeps_its_meaning(shape, name):
    pack = shape.model_validate_json((STORED / f"{name}.json").read_text("utf-8"))
    meaning = json.loads((STORED / f"{name}.meaning.json").read_text("utf-8"))
    assert as_far_as(meaning, pack.model_dump(mode="json")) == meaning


def test_the_first_releases_revisions_keep_their_names(tmp_path):
    (file := tmp_path / "release.sqlite3").write_bytes(content(FOLDER / "0.1.0" / DATABASE))
    with closing(sqlite3.connect(file)) as database:
        texts = dict(database.execute("SELECT digest, text FROM rules_revision"))
    assert any('"heroes"' in text for text in texts.values())
    assert [revision(json.loads(text)) for text in texts.values()] == list(texts)
