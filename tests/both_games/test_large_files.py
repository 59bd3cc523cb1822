"""A long download is loaded a few teams at a time."""

import re

import pytest
from django.db import DatabaseError

from teambuilder import archive, archive_file
from teambuilder.store import Store
from tests.teams.player import Screen

NAMES = ["E", "D", "C", "B", "A"]


@pytest.fixture
def content(game, owner, monkeypatch):
    """Read line by line, as a large file is, and written two teams at a time."""
    for name in reversed(NAMES):
        owner.make(*game.members, name=name, notes="二行目\n🎲")
    monkeypatch.setattr(archive, "BATCH", 2)
    monkeypatch.setattr(archive_file, "MAX_WHOLE_BYTES", 100)
    return owner.get(f"{game.list_path}/download").getvalue()


@pytest.fixture
def newcomer(game):
    return game.player("c" * 40)


def test_it_loads_whole_and_in_order_with_windows_line_ends(game, owner, newcomer, content):
    newcomer.upload(b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n"))
    assert [game.saved(team) for team in newcomer.teams] == [game.saved(team) for team in owner.teams]


def before_second_batch(monkeypatch, action):
    add_missing, calls = Store.add_missing, []

    def add(*arguments):
        calls.append(arguments)
        if len(calls) == 2:
            action()
        return add_missing(*arguments)

    monkeypatch.setattr(Store, "add_missing", add)


def test_an_interrupted_load_keeps_what_it_wrote_and_is_completed_by_the_next(newcomer, content, monkeypatch):
    def fail():
        raise DatabaseError

    before_second_batch(monkeypatch, fail)
    newcomer.raise_request_exception = False
    assert (newcomer.upload(content).status_code >= 500, newcomer.names) == (True, ["E", "D"])
    assert "2 were already here." in Screen(newcomer.upload(content)).text("loaded")
    assert sorted(newcomer.names) == sorted(NAMES)


def test_two_loads_at_the_same_time_add_each_team_once(game, newcomer, content, monkeypatch):
    before_second_batch(monkeypatch, lambda: game.player(newcomer.token).upload(content))
    newcomer.upload(content)
    assert sorted(newcomer.names) == sorted(NAMES)


def test_a_damaged_line_is_named_and_the_others_load(newcomer, content):
    told = Screen(newcomer.upload(content.replace(b'"name": "C"', b'"name" "C"'))).text("loaded")
    assert ("line 4" in told, newcomer.names) == (True, ["E", "D", "B", "A"])


def test_a_file_that_is_cut_short_adds_nothing(newcomer, content):
    response = newcomer.upload(content[:-20])
    assert (response.status_code, newcomer.names) == (422, [])
    assert "line 6" in response.context["faults"][0]


def test_a_load_that_meets_the_storage_ceiling_says_how_many_were_added(owner, newcomer, content, settings):
    settings.ADDRESS_CEILING = owner.teams.first().size * 5 // 2
    told = Screen(newcomer.upload(content)).text("loaded")
    assert re.search(r"2 \w+ were added. 3 \w+ could not be loaded .*One internet connection may store", told)
    assert newcomer.names == ["E", "D"]
