"""The compiled engine is used when it matches the source, and never otherwise."""

import os
import shutil
import subprocess
import sys

import pytest

from rules import compiled


@pytest.fixture
def checkout(tmp_path):
    if not compiled.is_fresh():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("The engine is not compiled: run `make compile`.")
    shutil.copytree(compiled.PACKAGE, tmp_path / "rules", ignore=shutil.ignore_patterns("__pycache__"))
    return tmp_path


def runs_source(folder, setting=""):
    probe = "import inspect, rules.heroes.turn as turn; print(inspect.isfunction(turn.use_skill))"
    environment = os.environ | {"ESCOUADE_COMPILED": setting}
    return subprocess.check_output([sys.executable, "-c", probe], cwd=folder, env=environment, text=True) == "True\n"


def test_it_is_used_unless_turned_off(checkout):
    assert (runs_source(checkout), runs_source(checkout, "off")) == (False, True)


def test_a_build_that_lacks_a_file_is_not_used(checkout):
    (checkout / "rules" / compiled.file_of("rules.heroes.count").relative_to(compiled.PACKAGE)).unlink()
    assert runs_source(checkout)


@pytest.mark.parametrize("name", ["heroes/terms.py", "faults.py", "compiled.py"])
def test_an_edit_of_the_source_is_not_hidden(checkout, name):
    with (checkout / "rules" / name).open("a") as source:
        source.write("# edited\n")
    assert runs_source(checkout)
