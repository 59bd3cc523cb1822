import pytest

from battles.views import simulation
from tests.battles.table import FAST, SLOW, opened, pressed, record
from tests.teambuilder.player import Player

pytestmark = pytest.mark.django_db
STRIKER = SLOW | {"skills": ["strike"]}


def finished(page):
    while page.fields["run"]:
        page = Player().see("/simulate", page.fields)
    return page


def test_from_team_against_team_the_faster_of_two_equals_always_wins():
    player = Player("a" * 40)
    versus = player.see("/versus", {"ours": player.make(FAST).key, "theirs": player.make(STRIKER).key})
    page = finished(player.see(versus.attributes["to-simulation"]["href"]))
    # Wilson's lower bound for 100 of 100 is 100 / (100 + 1.96²) = 96.3%.
    assert (page.text("rate"), page.text("interval")) == ("100%", "95% confidence: 96–100%")
    assert page.text("tally") == "Won 100 Lost 0 Drawn 0 Mean turns 5"
    assert (page.text("scorers-0").endswith("Fast1.00%"), page.text("scorers-1").endswith("Slow0.0100%")) == (
        True,
        True,
    )
    assert player.see(page.attributes["sample-0"]["href"] + "&turn=5").text("ending") == "Team 1 wins"
    assert finished(pressed(page, "run")).text("done") == "400 of 400 battles"


def test_it_works_in_slices_and_can_stop(monkeypatch):
    battle = {"ours": [STRIKER], "theirs": [STRIKER], "path": "/simulate", "query": {"run": "1"}}
    whole = opened(**battle)
    monkeypatch.setattr(simulation, "SLICE_STEPS", 30_000)
    first = opened(**battle)
    stopped = pressed(first, "run")
    assert 0 < first["done"] == stopped["done"] < 100 == whole["done"]
    assert finished(pressed(stopped, "run")).text("odds") == whole.text("odds")
    assert {"sample-0", "sample-1"} <= whole.attributes.keys()  # the coin of a speed tie decides


def test_a_damaged_score_says_so():
    response = Player().get("/simulate", {"b": record().token, "score": "eNqLjgUAARUAuQ1"})
    assert (response.status_code, "This link is damaged" in response.text) == (400, True)
