"""The team text in docs/formats.md is what the server writes."""

import re

from tests.conftest import ROOT


def test_the_text_shown_is_what_export_writes(post):
    text, _ = re.findall(r"```text\n([^`]*)```", (ROOT / "docs" / "formats.md").read_text("utf-8"))
    assert post("/teams/export", post("/teams/import", {"text": text}).json()["team"]).json()["text"] == text
