import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from roster.management.commands import dumppack, loadpack
from tests.conftest import ROOT
from tests.packs.samples import YAML, revision, small
from tests.server import escouade


@pytest.fixture
def run(db, tmp_path, monkeypatch):
    """In this process, whose database is ready."""
    monkeypatch.chdir(tmp_path)
    for module in (loadpack, dumppack):
        monkeypatch.setattr(module, "prepare_database", lambda: None)

    def command(*arguments):
        call_command(*arguments, stdout=(output := StringIO()))
        return output.getvalue()

    return command


@pytest.mark.parametrize("name", ["dump.yaml", "dump.yml", "DUMP.JSON", "dump.xlsx"])
@pytest.mark.parametrize("slug", ["starter", "proving-ground", "oddities"])
def test_a_dump_loads_back_unchanged(run, slug, name):
    pinned = run("dumppack", slug, name).split()[1]
    assert run("loadpack", name) == f"Unchanged: {pinned}\n"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["loadpack", "absent.yaml"], "Cannot read absent.yaml"),
        (["loadpack", "."], "Cannot read ."),
        (["dumppack", "startr", "a.yaml"], "Did you mean starter"),
        (["dumppack", "starter@0", "a.yaml"], "no revision"),
        (["dumppack", "starter", "a.txt"], "end its name in"),
        (["dumppack", "starter", "absent/a.yaml"], "Cannot write"),
    ],
)
def test_a_command_says_what_stops_it(run, arguments, words):
    with pytest.raises(CommandError, match=words):
        run(*arguments)


def test_a_table_goes_into_a_pack_and_a_refused_one_changes_nothing(run, tmp_path):
    (tmp_path / "small.yaml").write_text(YAML, "utf-8")
    run("loadpack", "small.yaml")
    (tmp_path / "patch.csv").write_text("Nom;Puissance;UT\nFlame Jet;95;1\nSplash;;souvent", "utf-8")
    with pytest.raises(CommandError, match=re.escape("patch.csv: row 3, column C (UT): “souvent” is not")):
        run("loadpack", "patch.csv", "--into", "small")
    (tmp_path / "patch.csv").write_text("Nom;Puissance\nFlame Jet;95", "utf-8")
    assert (
        run("loadpack", "patch.csv", "--into", "small") == f"Loaded small@{revision(small({'skills.0.power': 95}))}\n"
    )


def test_the_manual_shows_a_pack_that_loads_and_what_a_refusal_looks_like(run, tmp_path):
    manual = (ROOT / "docs" / "packs.md").read_text("utf-8")
    example = re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1]
    (tmp_path / "league.yaml").write_text(example, "utf-8")
    assert run("loadpack", "league.yaml") in manual
    spoiled = example.replace("category: special", "catgory: special")
    (tmp_path / "league.yaml").write_text(spoiled, "utf-8")
    with pytest.raises(CommandError) as refusal:
        run("loadpack", "league.yaml")
    assert str(refusal.value) in manual


def test_several_loads_at_once_on_a_new_home_all_succeed_and_agree(tmp_path):
    powers = {revision(small({"skills.0.power": power})): power for power in (11, 22, 33)}
    files = [tmp_path / f"{power}.yaml" for power in powers.values()]
    for file in files:
        file.write_text(YAML.replace("power: 90", f"power: {file.stem}"), "utf-8")
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda file: escouade(tmp_path / "home", "loadpack", file), files))
    assert [(run.stdout, run.stderr) for run in runs] == [(f"Loaded small@{digest}\n", "") for digest in powers]
    with closing(sqlite3.connect(tmp_path / "home" / "escouade.sqlite3")) as database:
        [(digest, power)] = database.execute(
            """SELECT digest, power FROM rules_pack p JOIN rules_revision r ON r.id = p.current_id
            JOIN rules_skill s ON s.pack_id = p.id WHERE p.slug = 'small' AND s.slug = 'flame-jet'"""
        )
    assert powers[digest] == power
