"""One against all, and a team's analysis: each must agree with its page and with the single routes."""

import pytest

from calculator.roster import search
from calculator.roster.schemas import RosterAnswer
from core.odds import Budget
from rules import rival_duels
from teambuilder import analysis_api
from teambuilder.analysis_schemas import AnalysisAnswer
from tests.api.problems import codes
from tests.teambuilder.player import BRAISE, PACK, RECRUIT, Player

pytestmark = pytest.mark.django_db


def roster(post, **body):
    answer = post("/calc/roster", {"pack": PACK, "hero": RECRUIT} | body).json()
    assert RosterAnswer.model_validate(answer).model_dump(mode="json") == answer
    return answer


@pytest.mark.parametrize("foes", ["defenders", "attackers"])
@pytest.mark.parametrize("spread", ["bulky_attacker", "sets"])
def test_each_row_is_what_calc_gives_for_its_foe(post, foes, spread):
    hero, field = RECRUIT | {"hp_percent": 70}, {"terrain": "bloom"}
    rows = roster(post, hero=hero, all=foes, spread=spread, field=field)["items"]
    assert len(rows) > 3
    for row in rows:
        sides = dict(
            zip(("attacker", "defender")[:: 1 if foes == "defenders" else -1], (hero, row["foe"]), strict=True)
        )
        single = post("/calc", {"pack": PACK, "skill": row["attack"]["skill"], "field": field, **sides}).json()
        assert [row["attack"][key] for key in ("damage", "ko", "faster")] == [
            single[key] for key in ("damage", "ko", "faster")
        ]
        assert row["attack"]["skill"] in sides["attacker"]["skills"]
    team = {"pack": PACK, "members": [row["foe"] for row in rows[:6]]}
    assert post("/teams/validate", team).json()["valid"]


@pytest.mark.parametrize("sort", ["hits", "-damage", "hero"])
def test_pages_follow_the_one_order_of_the_table(post, sort):
    asked = {"hero": {"hero": "recrue"}, "all": "attackers", "sort": sort, "spread": "fast_attacker"}
    count = roster(post, **asked, offset=1000)["count"]
    names = [row["name"] for n in range(0, count, 3) for row in roster(post, **asked, limit=3, offset=n)["items"]]
    page = Player().see(
        "/roster", {"pack": PACK, "a.hero": "braise", "d.hero": "recrue", "all": "attackers", "sort": sort}
    )
    assert names == [row["name"] for row in page["rows"]]


def test_a_hero_with_no_skills_gets_suggested_ones(post):
    assert all(row["attack"] for row in roster(post, hero={"hero": "braise"})["items"])


def test_rows_past_the_work_limit_come_last_and_say_so(post, monkeypatch):
    monkeypatch.setattr(search, "Budget", lambda: Budget(2200))
    answer = roster(post)
    assert (answer["items"][-1]["attack"], bool(answer["items"][0]["attack"])) == (None, True)
    assert [each["warnings"][-1]["code"] for each in (answer, answer["items"][-1])] == ["too_complex"] * 2


@pytest.mark.parametrize(
    ("route", "body", "path", "code"),
    [
        ("/calc/roster", {"hero": {"hero": "brase"}}, "hero.hero", "unknown"),
        ("/calc/roster", {"hero": RECRUIT | {"exhausted": True}}, "hero.exhausted", "defender_only"),
        ("/calc/roster", {"hero": RECRUIT | {"uses_left": 0}}, "hero.uses_left", "out_of_range"),
        ("/calc/roster", {"hero": RECRUIT, "limit": 101}, "limit", "too_large"),
        ("/teams/analysis", {"members": [RECRUIT] * 7}, "members", "team_size"),
        ("/teams/analysis", {"members": []}, "members", "empty"),
        ("/teams/analysis", {"members": [{"hero": "brase"}]}, "members.0.hero", "unknown"),
        ("/teams/analysis", {"members": [{"hero": 3}]}, "members.0.hero", "not_text"),
    ],
)
def test_bad_input_names_its_field(post, route, body, path, code):
    assert codes(post(route, {"pack": PACK} | body)) == [(path, code)]


def test_the_analysis_goes_on_where_it_stopped_and_agrees_with_the_page(post, monkeypatch):
    body = {"pack": PACK, "members": [RECRUIT, BRAISE]}
    rival_duels.forget_duels()
    monkeypatch.setattr(analysis_api, "seconds_to_work", lambda request: 1e-9)
    first, second = (post("/teams/analysis", body).json() for _ in range(2))
    assert (first["pending"], second["pending"]) == (2 * len(first["threats"]) - 1, first["pending"] - 1)
    assert first["warnings"][-1]["code"] == "too_complex"
    monkeypatch.setattr(analysis_api, "seconds_to_work", lambda request: 600)
    answer = post("/teams/analysis", body).json()
    assert AnalysisAnswer.model_validate(answer).model_dump(mode="json") == answer
    assert (answer["pending"], answer["warnings"]) == (0, [])

    page = Player().see(post("/shares", body).json()["url"])
    shown = [(row["name"], row["beats"]) for row in page["threats"]["rows"]]
    assert [(threat["name"], threat["beats"]) for threat in answer["threats"][:5]] == shown
    for table in ("defence", "coverage"):
        assert [row["is_gap"] for row in answer[table]] == [row["is_gap"] for row in page["analysis"][table]]
    assert [rung["speed"] for rung in answer["speeds"]] == [rung["speed"] for rung in page["analysis"]["rungs"]]
    assert answer["slower"]["count"] == answer["speeds"][-1]["outspeeds"]

    duels = [duel for threat in answer["threats"] for duel in threat["duels"]]
    assert all(duel["high"] - duel["low"] <= 0.02 for duel in duels if duel["proven"])
    duel = next(threat["duels"][0] for threat in answer["threats"] if threat["duels"][0]["outcome"] in ("win", "loss"))
    sides = [member | {"entering": True} for member in (RECRUIT, duel["foe"])]
    assert post("/duel", {"pack": PACK, "sides": sides}).json()["outcome"] == duel["outcome"]


def test_an_unfinished_duel_is_an_estimate_and_an_unmodelled_one_is_not_exact(post, monkeypatch):
    monkeypatch.setattr(rival_duels, "_DUEL_STEPS", 50)
    answer = post("/teams/analysis", {"pack": PACK, "members": [RECRUIT | {"item": "mirror"}]}).json()
    duel = answer["threats"][0]["duels"][0]
    assert any((each["outcome"], each["proven"]) == ("open", False) for t in answer["threats"] for each in t["duels"])
    assert (duel["exact"], answer["warnings"][0]["path"]) == (False, "members.0.item")
