"""The compiled engine is used when it matches the source, and never otherwise."""

import os
import shutil
import subprocess
import sys

import pytest

from core import compiled


@pytest.fixture
def checkout(tmp_path):
    if not compiled.is_fresh():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("The engine is not compiled: run `make compile`.")
    for package in ("core", "rules"):
        shutil.copytree(compiled.ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("__pycache__"))
    return tmp_path


def runs_source(folder, setting=""):
    probe = "import inspect, rules.engine.turn as turn; print(inspect.isfunction(turn.use_skill))"
    environment = os.environ | {"ESCOUADE_COMPILED": setting}
    return subprocess.check_output([sys.executable, "-c", probe], cwd=folder, env=environment, text=True) == "True\n"


def test_it_is_used_unless_turned_off(checkout):
    assert (runs_source(checkout), runs_source(checkout, "off")) == (False, True)


def test_a_build_that_lacks_a_file_is_not_used(checkout):
    (checkout / compiled.file_of("rules.engine.count").relative_to(compiled.ROOT)).unlink()
    assert runs_source(checkout)


@pytest.mark.parametrize("name", ["rules/engine/terms.py", "core/faults.py", "core/compiled.py"])
def test_an_edit_of_the_source_is_not_hidden(checkout, name):
    with (checkout / name).open("a") as source:
        source.write("# edited\n")
    assert runs_source(checkout)
