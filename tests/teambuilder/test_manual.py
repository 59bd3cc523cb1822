"""docs/teams.md says what the server does."""

import json
import re

import pytest

from tests.api.test_guide import holds
from tests.conftest import ROOT

MANUAL = (ROOT / "docs" / "teams.md").read_text("utf-8")
EXAMPLES = re.findall(r"curl \S+/api/v1(\S+) [^\n]* -d '([^']*)'\n```\s+```json\n([^`]*)```", MANUAL)


def test_no_example_is_missed():
    assert len(EXAMPLES) == MANUAL.count("curl ") == 4


@pytest.mark.parametrize(("route", "body", "shown"), EXAMPLES, ids=[route for route, *_ in EXAMPLES])
def test_an_example_gets_the_answer_shown(post, route, body, shown):
    answer = post(route, json.loads(body)).json()
    assert holds(answer, json.loads(shown)), answer


def test_the_text_shown_is_what_export_writes(post):
    (text,) = re.findall(r"```text\n([^`]*)```", MANUAL)
    assert post("/teams/export", post("/teams/import", {"text": text}).json()["team"]).json()["text"] == text
