"""A long download is loaded a few teams at a time."""

import json
import re

import pytest
from django.db import DatabaseError

from teambuilder.common import archive, archive_file
from teambuilder.common.store import Store
from tests.teambuilder.player import Screen

NAMES = ["E", "D", "C", "B", "A"]


@pytest.fixture
def content(game, owner, monkeypatch):
    """Read one team at a time, as a large file is, and written two teams at a time."""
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


@pytest.mark.parametrize("indent", [None, 2])
def test_its_layout_does_not_matter(newcomer, content, indent):
    newcomer.upload(json.dumps(json.loads(content), indent=indent, sort_keys=True).encode())
    assert newcomer.names == NAMES


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda content: content.replace(b'"name": "C"', b'"name" "C"'), "near its entry 3"),
        (lambda content: content[:-20], "near its entry 5"),
        (lambda content: content.replace(b'"name": "C"', b'"name": "\xe9"'), "not in UTF-8"),
        (lambda content: content.replace(b'"name": "C"', b'"name": ' + b"[" * 100_000), "Download all"),
        (lambda content: content.replace(b'"name": "C"', b'"name": [' + b"0," * 300_000), "Download all"),
        (lambda content: content.replace(b"escouade-teams", b"other"), "Download all"),
    ],
)
def test_a_damaged_file_adds_nothing(newcomer, content, spoil, told):
    response = newcomer.upload(spoil(content))
    assert (response.status_code, newcomer.names) == (422, [])
    assert told in response.context["faults"][0]


def test_a_load_that_meets_the_storage_ceiling_says_how_many_were_added(owner, newcomer, content, settings):
    settings.ADDRESS_CEILING = owner.teams.first().size * 5 // 2
    told = Screen(newcomer.upload(content)).text("loaded")
    assert re.search(r"2 added See the list 3 could not be loaded .*One internet connection may store", told)
    assert newcomer.names == ["E", "D"]
