"""`escouade backup` and `escouade restore`."""

import json
import random
import shutil
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from threading import Event
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command

from escouade.backup import extract_archive, write_archive
from tests.conftest import ROOT
from tests.hosting.guest import HEROES, Guest
from tests.hosting.test_command import only_line
from tests.server import escouade, running_site


def run(database, *arguments):
    return escouade(database.home, *arguments, **database.variables)


def unpacked(backup):
    extract_archive(backup, file := backup.with_suffix(".sqlite3"))
    return closing(sqlite3.connect(file))


def rows_of(backup):
    """With JSON as values, since PostgreSQL sorts its keys."""

    def value(cell):
        return json.loads(cell) if str(cell)[:1] in ("{", "[") else cell

    with unpacked(backup) as connection:
        assert connection.execute("PRAGMA foreign_key_check").fetchall() == []
        tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            table: [list(map(value, row)) for row in connection.execute(f"SELECT * FROM {table} ORDER BY 1")]
            for (table,) in tables
            if table not in ("django_migrations", "sqlite_sequence")
        }


def back_up_while_writing(database, guest, file):
    """Gives the teams that were saved before it began."""
    before, done = guest.teams, Event()

    def write():
        for turn in count():
            assert guest.save_team(f"{database.kind} {turn}").status == 302
            if done.wait(0.02):
                return

    with ThreadPoolExecutor() as pool:
        writer, made = pool.submit(write), run(database, "backup", file)
        done.set()
        writer.result()
    assert (made.returncode, made.stderr) == (0, "")
    return before


def test_a_site_moves_to_postgresql_and_back_while_it_serves(new_database, tmp_path):
    first, second, third = map(new_database, ("sqlite", "postgresql", "sqlite"))
    files = [tmp_path / f"{number}.zip" for number in range(3)]
    with running_site(first.home, workers=1) as site:
        guest = Guest(site)
        team, code = guest.save_team("Équipe à 100%").headers["Location"], guest.share("Shared").json["code"]
        pack = guest.post("/skirmish/new-pack", source="frontier").headers["Location"]
        back_up_while_writing(first, guest, files[0])
    assert stat.S_IMODE(files[0].stat().st_mode) == 0o600
    assert rows_of(files[0])["owners_usage"] == []

    assert "(players: 1, teams and warbands: " in run(second, "restore", files[0]).stdout
    run(second, "backup", files[1]).check_returncode()
    assert rows_of(files[1]) == rows_of(files[0])
    shutil.copy(files[0], files[2])  # the weekly backup goes on over the files that were made on SQLite
    with running_site(second.home, workers=1, **second.variables) as site:
        guest = guest.on(site)
        assert [guest.ask(path).status for path in (team, f"/t/{code}", f"{pack}/settings")] == [200] * 3
        assert Guest(site).ask(team).status == 404
        assert Guest(site).share("A new row").status == 201
        before = back_up_while_writing(second, guest, files[2])
        kept = guest.teams
        assert "This site holds users’ data (players: 1, " in only_line(run(second, "restore", files[0]))
        assert guest.teams == kept

    run(third, "restore", files[2]).check_returncode()
    with running_site(third.home, workers=1) as site:
        found = guest.on(site).teams
    assert "Équipe à 100%" in before
    assert before.keys() < found.keys()
    assert all(heroes == HEROES for heroes in found.values())


def test_a_backup_of_another_site_is_replaced_only_by_force(tmp_path):
    shutil.copy(original := ROOT / "tests/releases/f7ec7f2/site.backup", file := tmp_path / "backup.zip")
    with running_site(home := tmp_path / "new", workers=1):
        assert "is a backup of another site, and was not changed" in only_line(escouade(home, "backup", file))
    assert file.read_bytes() == original.read_bytes()
    assert escouade(home, "backup", file, "--force").stdout == f"Wrote {file} (no users’ data).\n"

    file.write_bytes(damaged := file.read_bytes().replace(b"escouade.sqlite3", b"escouade.sqlite4"))
    assert "add --force to replace it" in only_line(escouade(home, "backup", file))
    assert file.read_bytes() == damaged


@pytest.mark.parametrize("release", ["0.1.0", "f7ec7f2"])
def test_a_restored_site_replaces_the_backups_that_an_earlier_release_made_of_it(tmp_path, release):
    shutil.copy(original := ROOT / "tests/releases" / release / "site.backup", file := tmp_path / "backup.zip")
    escouade(tmp_path / "new", "restore", file).check_returncode()
    assert escouade(tmp_path / "new", "backup", file).stdout.startswith(f"Wrote {file} (players: ")
    assert file.read_bytes() != original.read_bytes()


@pytest.fixture
def backup(tmp_path):
    with closing(sqlite3.connect(file := tmp_path / "site")) as connection:
        connection.executescript(
            "CREATE TABLE django_migrations (id, app, name, applied);"
            "INSERT INTO django_migrations VALUES (1, 'rules', '9999_to_come', '2040-01-01')"
        )
    write_archive(file, path := tmp_path / "backup.zip")
    return path


def test_any_damage_is_refused_or_harmless(backup, tmp_path):
    whole, original, rng = backup.read_bytes(), (tmp_path / "site").read_bytes(), random.Random(0)
    flipped = [whole[:at] + bytes([whole[at] ^ rng.randrange(1, 256)]) + whole[at + 1 :] for at in range(len(whole))]
    refused = 0
    for content in (*flipped, *(whole[:length] for length in range(0, len(whole), 7))):
        backup.write_bytes(content)
        try:
            extract_archive(backup, tmp_path / "out")
        except CommandError:
            refused += 1
        else:  # a date in the zip's headers, say
            assert (tmp_path / "out").read_bytes() == original
    assert refused > len(whole) * 0.8


def test_a_refused_restore_changes_nothing(backup, new_database):
    site = new_database("sqlite")
    assert "comes from a later version of Escouade" in only_line(run(site, "restore", backup))
    backup.write_bytes(backup.read_bytes()[:-30])
    assert f"{backup} is damaged" in only_line(run(site, "restore", backup))
    assert {path.name for path in site.home.iterdir()} == {"secret-key"}
    assert "holds no site: check ESCOUADE_HOME" in only_line(run(site, "backup", backup.with_name("new.zip")))


def test_a_later_format_is_told_from_damage(tmp_path):
    with ZipFile(path := tmp_path / "backup.zip", "w") as file:
        file.writestr("escouade-backup.json", '{"format": 2}')
    with pytest.raises(CommandError, match="from a later version"):
        extract_archive(path, tmp_path / "out")


def test_a_backup_replaces_no_other_file(tmp_path):
    (path := tmp_path / "notes.txt").write_text("Mine")
    for target, words in ((path, "is not a backup"), (tmp_path, "is not a backup"), (path / "a", "There is no folder")):
        with pytest.raises(CommandError, match=words):
            call_command("backup", str(target))
    assert path.read_text() == "Mine"
