"""Whatever loses a conflict, or is deleted, can be found under “Recently deleted” and brought back."""

import re

import pytest

from teambuilder.common import archive
from tests.teambuilder.player import Screen


@pytest.fixture
def conflicted(owner, team):
    """A tab that has typed two letters of a name since another renamed the team."""
    tab = owner.edit(team)
    owner.edit(team).change(name="Theirs")
    tab.change(name="Min", number=1)
    tab.change(name="Mine", number=2)
    return tab


def binned(game, player):
    return [(row["team"].name, row["team"].bin_reason) for row in player.see(game.list_path)["binned"]]


def test_a_conflict_shows_only_what_differs(game, conflicted):
    page = conflicted.change(notes="Secret plan\nand more")
    assert re.findall("<mark>(.*?)</mark>", page.html) == ["=== Mine ===", "=== Theirs ===", "and more"]
    assert game.member_names.split(",")[0] not in page.text("both-versions")


def test_an_edit_that_met_a_conflict_is_kept_once_even_if_the_page_is_left(game, owner, conflicted):
    conflicted.send(name="M", number=1)  # an earlier request that arrives late
    assert (owner.names, binned(game, owner)) == (["Theirs"], [("Mine", "unsaved")])


@pytest.mark.parametrize(("button", "left"), [("keep-mine", [("Theirs", "overruled")]), ("keep-both", [])])
def test_only_the_loser_stays_in_the_bin(game, owner, conflicted, button, left):
    conflicted.press(button)
    assert binned(game, owner) == left


def test_deleting_from_a_stale_page_keeps_both_versions(game, owner, team):
    tab = owner.edit(team)
    owner.edit(team).change(name="Theirs")
    tab.change(name="Mine", do="delete")
    assert binned(game, owner) == [("Theirs", "deleted"), ("Mine", "unsaved")]


def test_an_entry_shows_its_members_its_reason_and_its_time(game, owner, team):
    owner.post(f"{game.list_path}/{team.key}/delete")
    team.refresh_from_db()
    shown = owner.see(game.list_path).text(f"binned-{team.key}")
    assert shown == f"Night watch {game.member_names} You deleted it · {team.deleted_at:%m/%d/%Y, %H:%M} UTC"


def test_a_version_that_was_kept_twice_is_listed_once(game, owner, team):
    first, second = owner.edit(team), owner.edit(team)
    owner.edit(team).change(name="Theirs")
    for tab in (first, second):
        tab.change(name="Mine", number=1)
    assert binned(game, owner) == [("Mine", "unsaved")]
    second.change(name="Mine!", number=2)
    assert binned(game, owner) == [("Mine!", "unsaved"), ("Mine", "unsaved")]


def last_download(game, owner):
    address = re.search(rf'href="({game.list_path}/download[^"]*)"', owner.see("/delete-my-data").html)[1]
    return owner.get(address).getvalue()


def test_the_last_download_holds_the_bin_and_loads_back(game, owner, conflicted):
    owner.post(f"{game.list_path}/{owner.make(name='Old').key}/delete")
    content = last_download(game, owner)
    owner.post("/delete-my-data", {"sure": "on"})
    assert "1 added See the list 2 went to “Recently deleted”" in Screen(owner.upload(content)).text("loaded")
    assert "3 were already here." in Screen(owner.upload(content)).text("loaded")
    assert (owner.names, binned(game, owner)) == (["Theirs"], [("Old", "deleted"), ("Mine", "unsaved")])


def test_a_loaded_entry_that_finds_the_bin_full_joins_the_list(game, owner, outsider, team, monkeypatch):
    monkeypatch.setattr(archive, "BIN_SIZE", 1)
    for player in (owner, outsider):
        player.post(f"{game.list_path}/{player.teams.get().key}/delete")
    for _load in range(2):
        outsider.upload(last_download(game, owner))
    assert (outsider.names, binned(game, outsider)) == (["Night watch"], [("Elsewhere", "deleted")])
