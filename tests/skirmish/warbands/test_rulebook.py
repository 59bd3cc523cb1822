"""The table of rules in rulebook.md, and the manual's rules of recruiting, stay true to the code and the tests."""

import re
from pathlib import Path

import pytest

from skirmish.wording.faults import UNIT_MESSAGES
from tests.conftest import ROOT
from tests.skirmish.calculator.asking import plain, send

PAGE = (ROOT / "docs" / "skirmish.md").read_text("utf-8")
TABLE = Path(__file__).with_name("rulebook.md").read_text("utf-8")
ROWS = [
    [cell.strip() for cell in line.split("|")[1:-1]]
    for line in TABLE.partition("## Every rule")[2].splitlines()
    if line.startswith("| ") and not line.startswith("| rule |")
]


def test_each_rule_has_a_test_that_exists_or_else_a_reason():
    sources = [path.read_text("utf-8") for path in (ROOT / "tests" / "skirmish").rglob("*.py")]
    tests = set(re.findall(r"def test_(\w+)", "\n".join(sources)))
    assert len(ROWS) > 50
    for rule, kinds, reason, named in ROWS:
        if kinds == "left":
            assert reason, rule
        else:
            assert set(kinds.split(", ")) <= {"enforced", "calculated", "tracked"}, rule
            assert set() < set(re.findall(r"`(\w+)`", named)) <= tests, rule


def test_each_fault_of_recruiting_is_listed():
    assert [code for code in (*UNIT_MESSAGES, "over_budget", "no_leader") if f"`{code}`" not in PAGE] == []


@pytest.mark.django_db
def test_a_frozen_model_cannot_react():
    refused = send(plain({"conditions": ["frozen"], "reaction": True})).json()
    assert [error["code"] for error in refused["errors"]] == ["frozen_reaction"]
