"""`/duel`. A Recruit has 200 HP and 100 in every other stat. Strike deals it 42, and Jab, which goes first, 16."""

import json
from pathlib import Path

import pytest

from battles.record import BattleRecord, PlayedBattle
from tests import hard_requests as hard
from tests.api.problems import codes
from tests.calculator.page.conftest import Page, parameters

WRONG_VERDICTS = json.loads(Path(__file__).with_name("wrong-verdicts.json").read_text("utf-8"))


def request(first=(), second=(), **more):
    sides = [{"hero": "recrue", "skills": ["strike"]} | dict(side) for side in (first, second)]
    return {"pack": "proving-ground", "sides": sides, **more}


def replayed(answer):
    """The battle of the line's link, once each turn is checked against the answer."""
    record = BattleRecord.read(parameters(answer["line"]["url"])["b"])
    played = PlayedBattle(record, ())
    for pair, turn in zip(record.choices, answer["line"]["turns"], strict=True):
        played.play(pair)
        assert list(played.battle.state.hp) == turn["hp"]
    assert (played.battle.state.over, played.battle.state.winner) == (answer["line"]["over"], answer["line"]["winner"])
    return played.battle


# Each of these heroes was once shown as the sure winner, `with` a skill that always loses if it is repeated. These are
# their chances with best play: some do win, by using other skills.
TRUE_CHANCES = (1, 1, 0, 1, 0, 1, 0, 1, 1, 0.8, 0, 0)


@pytest.mark.parametrize(("case", "chance"), list(zip(WRONG_VERDICTS, TRUE_CHANCES, strict=True)))
def test_a_verdict_that_was_once_wrong(post, client, case, chance):
    hero, foe = (case[name] | {"entering": True} for name in ("shown_as_sure_winner", "foe"))
    repeating = [hero | {"skills": [case["with"]]}, foe | {"skills": [case["always_wins_with"]]}]
    assert post("/duel", {"sides": repeating}).json()["high"] == 0
    answer = post("/duel", {"sides": [hero, foe]}).json()
    assert answer["low"] == answer["high"] == pytest.approx(chance, abs=1e-13)
    assert replayed(answer).state.winner == (0 if chance else 1)
    assert client.get(f"{answer['line']['url']}&turn=999").status_code == 200
    if chance:
        assert {turn["choices"][0]["skill"] for turn in answer["line"]["turns"]} != {case["with"]}
    else:
        column = [choice["skill"] for choice in answer["table"]["columns"]].index(case["always_wins_with"])
        assert {row[column]["high"] for row in answer["table"]["cells"]} == {0}


def test_a_sure_win_names_the_skill_to_start_with(post):
    answer = post("/duel", request({"skills": ["strike", "jab"], "hp": 10}, {"hp": 16, "points": {"speed": 1}})).json()
    assert (answer["low"], answer["high"], answer["warnings"]) == (1, 1, [])
    assert [side["first_choices"] for side in answer["sides"]] == [
        [{"index": 1, "skill": "jab", "name": "Jab", "share": 1}],
        [],
    ]
    assert [[cell["low"] for cell in row] for row in answer["table"]["cells"]] == [[0], [1]]
    assert answer["text"] == (
        "Recruit (10/200 HP) vs 1 Spe Recruit (16/200 HP), with best play and no switching: "
        "Recruit (attacker) wins, starting with Jab"
    )


def test_a_coin_makes_an_even_duel(post):
    answer = post("/duel", request()).json()
    assert (answer["low"], answer["high"], answer["outcome"]) == (0.5, 0.5, "odds")
    assert "Even: 50% each" in answer["text"]


def test_uses_left_decide_a_duel(post):
    faster = {"points": {"speed": 1}, "hp": 84}
    assert post("/duel", request(faster | {"uses": {"Frappe": 2}}, {"hp": 84})).json()["low"] == 1
    assert post("/duel", request(faster | {"uses": {"strike": 0}}, {"hp": 84})).json()["high"] == 0


def test_a_side_with_no_skill_passes(post):
    answer = post("/duel", request({"skills": []})).json()
    assert (answer["high"], answer["table"]["rows"]) == (0, [{"index": None, "skill": None, "name": "Pass"}])
    assert [(each["path"], each["code"]) for each in answer["warnings"]] == [("sides.0.skills", "no_skill")]
    assert replayed(answer).state.winner == 1


def test_a_duel_that_ends_on_entry_has_no_first_turn(post):
    answer = post("/duel", request({"hp": 1, "hazards": {"mines": 1}})).json()
    assert (answer["high"], answer["table"], answer["line"]["turns"]) == (0, None, [])
    assert replayed(answer).state.winner == 1


MID_BATTLE = request(
    {"hp": 150, "status": "burn", "stages": {"attack": 2}, "skills": ["ram", "strike", "jab"], "uses": {"ram": 0}},
    {
        "hero": "ronce",
        "item": "tonic",
        "spent": ["item"],
        "hazards": {"mines": 2},
        "skills": ["sap"],
        "uses": {"sap": 3},
    },
    field={"terrain": "bloom", "terrain_turns": 2},
)


def test_the_line_opens_as_a_battle_from_the_duels_own_state(post, client):
    answer = post("/duel", MID_BATTLE).json()
    assert replayed(answer).state.over
    record = BattleRecord.read(parameters(answer["line"]["url"])["b"])
    assert (record.opening, record.loadouts[1][0].side.spent) == (("bloom", 2, (1,)), {"item"})
    assert client.get(answer["line"]["url"]).status_code == 200


def test_the_link_opens_the_same_duel(post, client):
    answer = post("/duel", MID_BATTLE).json()
    assert Page(client.get(answer["url"])).text("duel-sentence") == answer["text"]


@pytest.mark.parametrize("side", [{"hero": hard.hero(hp=90)}, {"skills": [hard.skill(power=200)]}, {"item": {}}])
def test_a_duel_with_an_inline_entry_has_its_line_but_no_replay(post, client, side):
    answer = post("/duel", request(side)).json()
    assert (answer["line"]["url"], answer["line"]["over"]) == (None, True)
    page = Page(client.get(answer["url"]))
    assert (page.text("duel-sentence"), page.text("duel-replay")) == (answer["text"], None)
    assert "Strike" in page.text("duel-turns")


def test_an_unmodelled_entry_marks_the_result(post):
    answer = post("/duel", request(second={"item": "mirror"})).json()
    assert [(each["path"], each["code"]) for each in answer["warnings"]] == [("sides.1.item", "unmodelled")]
    assert answer["text"].endswith("(not exact: Mirror is not modelled)")


@pytest.mark.parametrize(
    ("side", "path", "code"),
    [
        ({"skills": ["strike", "jab", "ram", "arc", "sap"]}, "skills", "skill_count"),
        ({"skills": ["strike", "Frappe"]}, "skills.1", "skill_repeated"),
        ({"skills": [hard.skill(), hard.skill()]}, "skills.1", "skill_repeated"),
        ({"skills": ["strik"], "uses": {"strike": 1}}, "skills.0", "unknown"),
        ({"uses": {"strike": 16}}, "uses.strike", "out_of_range"),
        ({"uses": {"strike": -1}}, "uses.strike", "out_of_range"),
        ({"uses": {"strike": True}}, "uses.strike", "not_integer"),
        ({"uses": {"strike": 1, "Frappe": 2}}, "uses.Frappe", "repeated"),
        ({"uses": {"jab": 1}}, "uses.jab", "skill_not_listed"),
        ({"uses": {"nothing": 1}}, "uses.nothing", "unknown"),
        ({"uses_left": 1}, "uses_left", "not_in_duel"),
        ({"exhausted": True}, "exhausted", "not_in_duel"),
        ({"points": {"hp": 31}}, "points.hp", "points_stat"),
    ],
)
def test_a_bad_side_is_refused_with_its_path(post, side, path, code):
    assert codes(post("/duel", request(second=side))) == [(f"sides.1.{path}", code)]


@pytest.mark.parametrize("count", [0, 1, 3])
def test_a_duel_has_two_sides(post, count):
    assert codes(post("/duel", {"sides": [{"hero": "tisonne"}] * count})) == [("sides", "two_sides")]
