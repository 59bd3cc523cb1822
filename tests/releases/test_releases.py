"""What each release's users have, this version must open. A folder here is never edited, and never made again."""

import pytest

from tests.releases.openapi import breaks
from tests.releases.release import BACKUP, DATABASE, OPENAPI, SURFACE, content, failures, lacking, read, releases, shows
from tests.releases.surface import surface
from tests.server import escouade, running_site

each_release = pytest.mark.parametrize("release", releases(), ids=lambda folder: folder.name)


def assert_none(faults):
    assert not faults, "\n".join(faults)  # pytest would cut the list short


def deleted_today(database):
    """A deleted team or pack is kept for 30 days, and the fixtures only get older."""
    with database.connect() as connection:
        connection.execute("UPDATE teambuilder_team SET deleted_at = CURRENT_TIMESTAMP WHERE deleted_at IS NOT NULL")
        if "erase_after" in (column[0] for column in connection.execute("SELECT * FROM rules_access").description):
            connection.execute("UPDATE rules_access SET erase_after = '2999-01-01 00:00' WHERE erase_after IS NOT NULL")


def test_each_release_is_kept():
    assert {"0.1.0", "f7ec7f2", "c2f16be"} <= {folder.name for folder in releases()}


@each_release
def test_its_database_opens_whole(release, new_database):
    database = new_database("sqlite")
    (database.home / "escouade.sqlite3").write_bytes(content(release / DATABASE))
    deleted_today(database)
    with running_site(database.home, workers=1) as site:
        assert_none(failures(release, site))


@each_release
def test_its_backup_opens_whole(release, database):
    restored = escouade(database.home, "restore", release / BACKUP, **database.variables)
    assert restored.returncode == 0, restored.stderr
    deleted_today(database)
    with running_site(database.home, workers=1, **database.variables) as site:
        assert_none(failures(release, site))


@each_release
def test_its_api_has_lost_nothing(release, client):
    found = breaks(read(release / OPENAPI), client.get("/api/v1/openapi.json").json())
    # A pack may give a percent two decimals, as the changelog says. A whole one is still written without any.
    assert_none([change for change in found if not change.endswith("percent > may now be number")])


@each_release
def test_its_pages_commands_and_settings_are_still_there(release):
    now = surface()
    assert_none([name for kind, names in read(release / SURFACE).items() for name in names if name not in now[kind]])


def test_a_figure_is_shown_only_whole():
    texts = ["84", "36.5%", "4/5", "8", "36", "5%", "4/50"]
    assert [text for text in texts if shows("84 (36.5%), health 4/5.", text)] == ["84", "36.5%", "4/5"]


def test_an_answer_may_hold_more_fields_but_no_other_value():
    kept = {"team": [{"hero": "a", "item": None}]}
    assert lacking(kept, {"team": [{"hero": "a", "item": None, "new": 1}]}, "") == []
    assert lacking(kept, {"team": [{"hero": "b"}]}, "") == [
        ".team.0.hero is 'b', not 'a'",
        ".team.0.item is 'absent', not None",
    ]
    assert lacking(kept, {"team": kept["team"] * 2}, "")
