"""A terrain chosen on team against team holds in its battles. Flore's 83 Speed is doubled in Bloom."""

import pytest

from battles.record import BattleRecord
from core.pages.links import pack_token
from tests.battles.table import record
from tests.teambuilder.player import PACK, Player, entry, patch

pytestmark = pytest.mark.django_db
STRIKER = {"hero": "recrue", "skills": ["strike"]}


def against_itself(terrain):
    player = Player("a" * 40)
    key = player.make(STRIKER).key
    return player, player.see("/versus", {"ours": key, "theirs": key, "terrain": terrain})


def test_a_simulation_and_its_replays_start_under_the_chosen_terrain():
    """It doubles all damage, so Strike takes 3 turns in place of 5."""
    doubling = {"turns": 5, "effects": [{"do": "scale_dealt", "percent": 200}]}
    patch(lambda pack: entry(pack, "terrains", "bloom").update(doubling))
    player, versus = against_itself("bloom")
    page = player.see(versus.attributes["to-simulation"]["href"])
    assert page.text("tally").endswith("Mean turns 3")
    assert page.text("starting-terrain") == "Each battle starts under Bloom, which lasts 5 turns."
    assert player.see(page.attributes["sample-0"]["href"]).text("weather").startswith("Bloom 5 turns left")


def test_a_battle_starts_under_the_chosen_terrain():
    player, versus = against_itself("bloom")
    setup = player.see(versus.attributes["to-battle"]["href"])
    assert player.see(player.post("/new-battle", setup.fields).url).text("weather").startswith("Bloom")


def test_a_terrain_that_the_pack_lacks_is_refused():
    player = Player()
    response = player.post("/new-battle", {"pack": PACK, "terrain": "nowhere"})
    assert (response.status_code, "This pack has no such terrain." in response.text) == (422, True)
    assert player.get("/battle", {"b": record()._replace(terrain="nowhere").token}).status_code == 400


def test_a_link_with_no_terrain_keeps_its_four_parts():
    plain = record()
    members = [["recrue", "Slow", None, None, [0] * 6, ["strike", "jab", "sharpen"]]]
    others = [["recrue", "Fast", None, None, [0, 0, 0, 0, 0, 1], ["strike"]]]
    assert plain.token == pack_token([plain.catalogue.pinned, 1, [["Ours", members], ["Theirs", others]], ""])
    assert BattleRecord.read(plain.token).terrain is None


def test_an_unmodelled_terrain_makes_each_figure_inexact():
    patch(lambda pack: entry(pack, "terrains", "bloom").update(unmodelled=True))
    player, versus = against_itself("bloom")
    assert not player.fill_in(versus, "duels")["rows"][0]["cells"][0]["is_exact"]
    simulation = player.see(versus.attributes["to-simulation"]["href"])
    assert "Not exact" in simulation.text("odds")
    battle = player.see("/battle", {"b": simulation.fields["b"]})
    assert "Not exact" in battle.text("choice-0-0")
