"""The sample teams of `starter`."""

import pytest
import yaml

from battles.record import BattleRecord
from packs.publish import publish
from rules.catalogue import Catalogue
from teambuilder.against import Against
from teambuilder.samples import sample_teams
from tests.teambuilder.player import Player, Screen, entry, heroes

pytestmark = pytest.mark.django_db


def test_there_are_six_whole_teams_with_no_repeated_item():
    teams = sample_teams().values()
    assert [len({member.item.slug for member in team.members}) for team in teams] == [6] * 6


def test_a_newcomer_opens_copies_or_battles_one():
    player = Player()
    assert "open" in player.see("/teams").attributes["samples"]
    page = player.see("/t/sample_walls", {"lang": "fr"})
    assert (page["lineup"].name, page.text("notes")[:4]) == ("Le Long Siège", "Murs")
    player.post("/t/sample_walls/copy")
    assert (heroes(player.teams.get())[0], "open" in player.see("/teams").attributes["samples"]) == ("falot", False)
    page = Screen(player.post("/new-battle", {"ours": "sample_walls"}, follow=True))
    assert BattleRecord.read(page.fields["b"]).teams[0] == sample_teams()["sample_walls"].members


def test_one_can_be_chosen_wherever_a_team_is(rf):
    assert all(
        '<option value="sample_speed"' in Player().see(path).html
        for path in ("/new-battle", "/versus", "/t/sample_walls")
    )
    assert Player().see("/versus", {"ours": "sample_speed", "theirs": "sample_walls"}).text("grid")
    against = Against.read(rf.get("/"), sample_teams()["sample_speed"].catalogue, {"against": "sample_speed"})
    assert (len(against.foes), against.label) == (6, "First Strike (sample)")


def test_one_that_an_edit_breaks_is_not_offered():
    pack = yaml.safe_load(Catalogue.default_pack_file.read_bytes())
    del entry(pack, "heroes", "sonnaille")["sets"]
    publish(pack)
    assert (len(sample_teams()), "sample_walls" in Player().see("/new-battle").html) == (5, False)
    assert Player().get("/t/sample_walls").status_code == 404
