"""Workbooks that players have downloaded hold bonuses in words, so no wording may stop being read.

Only ever add to `golden/bonuses.json`. A phrase that is reworded goes into `Bonuses.former`.
"""

import json
from pathlib import Path

import pytest
from django.utils import translation

from skirmish.packs.phrases import BonusesCell
from skirmish.wording import effects as wording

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


def test_a_reworded_phrase_is_read_as_a_former_one(monkeypatch):
    bonus, today = {"do": "immune", "to": "stunned"}, wording.bonus_text
    monkeypatch.setattr(wording, "bonus_text", lambda each: today(each).replace("be stunned", "be dazed"))
    monkeypatch.setattr(BonusesCell, "former", {"cannot be stunned": bonus})
    cell = BonusesCell()
    assert cell.write_line(bonus) == "cannot be dazed"
    assert cell.read_line("cannot be stunned") == cell.read_line("cannot be dazed") == bonus
