"""Workbooks that players have downloaded hold bonuses in words, so no wording may stop being read.

Only ever add to `golden/bonuses.json`.
"""

import json
from pathlib import Path

import pytest
from django.utils import translation

from skirmish.packs.phrases import BonusesCell

KEPT = json.loads((Path(__file__).parent / "golden" / "bonuses.json").read_text("utf-8"))


def test_every_line_that_was_ever_written_reads_the_same():
    cell = BonusesCell()
    assert [line for bonus, lines in KEPT for line in lines if cell.read_line(line) != bonus] == []


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_phrase_of_today_is_kept(language):
    cell = BonusesCell()
    with translation.override(language):
        assert [line for bonus, lines in KEPT if (line := cell.write_line(bonus)) not in lines] == []
    assert [fields for _, fields in cell._phrases() if not any(fields.items() <= b.items() for b, _ in KEPT)] == []
