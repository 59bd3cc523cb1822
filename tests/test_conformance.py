import json
import subprocess
import sys

import pytest

from tests.conftest import CONFORMANCE


@pytest.mark.parametrize("name", ["calc.json", "calc-random.json", "pastes.json"])
def test_every_case_passes_on_a_running_server(site, name):
    cases = json.loads((CONFORMANCE / name).read_text("utf-8"))
    run = subprocess.run([sys.executable, CONFORMANCE / "check", site.url, name], capture_output=True, text=True)
    assert run.stdout == f"{len(cases)} passed, 0 failed\n"


def test_every_case_of_teams_passes_but_the_two_on_shares(site, tmp_path):
    """`/shares` is not built, so its two cases are left out."""
    cases = json.loads((CONFORMANCE / "teams.json").read_text("utf-8"))
    kept = tmp_path / "teams.json"
    kept.write_text(json.dumps([case for case in cases if case["route"] != "/shares"]))
    run = subprocess.run([sys.executable, CONFORMANCE / "check", site.url, kept], capture_output=True, text=True)
    assert run.stdout == f"{len(cases) - 2} passed, 0 failed\n"
