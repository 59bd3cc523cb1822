"""At the table, an opposing model completes the links to the calculator."""

from urllib.parse import urlsplit

import pytest

from skirmish.warbands.store import shares, store
from tests.skirmish.calculator.form import open_page
from tests.skirmish.calculator.test_page_links import odds_in, odds_on
from tests.skirmish.warbands.bands import CHIEF, CREW, DOG, lineup, publish_a_friends_pack
from tests.skirmish.warbands.recruiter import patch
from tests.skirmish.warbands.table_page import Seat, sit
from tests.teambuilder.player import Player, entry

SNIPER = {"unit": "old-postscript", "weapons": ["customs-carbine", "whaling-cannon"]}  # with no heavy skill


@pytest.fixture
def player(db):
    return Player("a" * 40)


def follow(seat, link):
    return seat.show(seat.player.get(seat.attribute(link, "href")))


def odds(seat, link):
    return odds_on(open_page(urlsplit(seat.attribute(link, "href")).query))


def test_a_shared_warbands_model_is_the_target_and_the_attacker(player, post):
    code = shares.make(lineup(CREW, SNIPER))
    seat = Seat(player, sit(player, SNIPER).team, model=1, link=f" http://testserver/w/{code} ")
    assert seat.text("foes-1", "fieldset") == "Facing, for the odds Rope Hand 1 Old Postscript"
    follow(seat, "foe-1-1").tap("damage-0-0-2", "condition-0-injured_arm")
    assert seat.response.redirect_chain[0][0].startswith(f"{seat.path}?model=1&against={code}&foe=1#")
    assert seat.attribute("foe-1-1", "aria-current") == "true"

    def typed(attacker, weapon, target):
        body = {"attacker": attacker, "weapon": {"card": weapon}, "target": target}
        return odds_in(post("/skirmish/attack", body).json())

    hand, hurt = {"health": 5, "armor": {"physical": 1}}, {"health": 3, "armor": {"physical": 1}}
    assert odds(seat, "weapon-0-0-odds") == typed({"skill": 6, "criticals": True}, "customs-carbine", hand) != {}
    assert odds(seat, "threat-1-0") == typed({"skill": 4}, "gull-gun", hurt)
    assert follow(seat, "foe-1-4").html.count('id="threat-') == 1
    assert "target." not in follow(seat, "foe-1-4").attribute("weapon-0-0-odds", "href")


def test_ones_own_opponent_is_met_as_it_stands_in_its_game(player):
    theirs = sit(player, CREW).tap("damage-0-0-4", "damage-0-0-1").open(2).tap("damage-1-0-3")
    seat = Seat(player, sit(player, CHIEF).team, model=1, against=theirs.team.key, foe=1)
    assert seat.text("foes-1", "fieldset") == "Facing, for the odds Rope Hand 2 Rope Hand 3"
    assert seat.fields["foe"] == "0"
    assert "target.wounds=3" in follow(seat, "foe-1-2").attribute("weapon-0-0-odds", "href")


def test_an_opponent_that_cannot_be_met_says_why_and_the_game_goes_on(player):
    team, private = sit(player, DOG).team, sit(Player("b" * 40), CREW).team.key
    for query, words in [
        ({"against": private}, "neither one of your warbands"),
        ({"link": "hello"}, "not a link to a warband"),
    ]:
        seat = Seat(player, team, model=1, foe=1, **query)
        assert words in seat.text("opponent", "form")
        assert "Rope Hand" not in seat.html
        assert seat.tap("turn-0").news.startswith("Ship’s Dog")
        seat.tap("undo")


def test_an_opponent_of_an_earlier_revision_is_counted_on_this_one_if_its_cards_remain(player):
    kept, lost = shares.make(lineup(CREW)), shares.make(lineup(DOG))
    current = patch(lambda pack: pack["units"].remove(entry(pack, "units", "ships-dog")))
    team = sit(player, CHIEF).team
    seat = Seat(player, team, model=1, against=kept, foe=1)
    assert "counted on this game’s revision" in seat.text("opponent", "form")
    assert current.pinned in seat.attribute("threat-1-0", "href")
    seat = Seat(player, team, model=1, against=lost, foe=1)
    assert "keeps the cards of its own pack" in seat.text("opponent", "form")
    assert odds(seat, "threat-1-0")


def test_an_opponent_of_another_pack_is_met_as_it_stands(player, post):
    publish_a_friends_pack()
    theirs = sit(player, {"unit": "scout"}, pack="outpost").tap("damage-0-0-1")
    seat = Seat(player, sit(player, CREW).team, model=1, against=theirs.team.key, foe=1).tap("damage-0-0-2")
    assert "target.wounds=1" in seat.attribute("weapon-0-0-odds", "href")
    assert odds(seat, "weapon-0-0-odds")
    hand = {"health": 3, "armor": {"physical": 1}}
    threat = {"pack": "outpost", "attacker": {"unit": "scout"}, "weapon": "revolver", "target": hand}
    assert odds(seat, "threat-1-0") == odds_in(post("/skirmish/attack", threat).json())


def test_ones_own_opponent_is_opened_once(player, monkeypatch):
    ours, theirs, opened = sit(player, SNIPER).team, sit(player, CREW).team, []
    open_team = store.open_team
    monkeypatch.setattr(store, "open_team", lambda team: opened.append(team.key) or open_team(team))
    Seat(player, ours, against=theirs.key)
    assert opened == [ours.key, theirs.key]
