import json
import subprocess
import sys

import pytest

from tests.conftest import CONFORMANCE


@pytest.mark.parametrize(
    "name",
    sorted(path.name for path in CONFORMANCE.glob("*.json")),
)
def test_every_case_passes_on_a_running_server(site, name):
    cases = json.loads((CONFORMANCE / name).read_text("utf-8"))
    run = subprocess.run([sys.executable, CONFORMANCE / "check", site.url, name], capture_output=True, text=True)
    assert run.stdout == f"{len(cases)} passed, 0 failed\n"
