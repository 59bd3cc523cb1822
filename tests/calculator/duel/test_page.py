import pytest

from calculator.duel import panel
from tests.calculator.page.conftest import RECRUITS, Page

# With one Strike each, the faster Recruit wins.
ALONE = {f"{side}.skill{slot}": "" for side in "ad" for slot in (2, 3, 4)} | {"d.skill1": "strike", "a.points.speed": 1}


@pytest.fixture
def searches(monkeypatch):
    made, solve = [], panel.solve
    panel._cached_solution.cache_clear()
    monkeypatch.setattr(panel, "solve", lambda setup: made.append(setup) or solve(setup))
    return made


@pytest.fixture
def duel(client, visit):
    """The panel that the calculator asks for."""

    def get(changes=()):
        source = visit(ALONE | dict(changes)).attributes["duel"]["data-source"]
        return Page(client.get(source, headers={"Panel-Only": "1"}))

    return get


def test_the_calculator_itself_never_searches(visit, client, searches):
    page = visit(ALONE)
    assert searches == []
    assert "Recruit (attacker) wins" in Page(client.get(page.attributes["to-duel"]["href"])).text("duel-line")


def test_only_a_change_to_the_duel_searches_again(duel, searches):
    for changes in ({}, {"show": "d1", "heat": 1}, {"s1.skill": "jab"}, {"a.skill1.multipliers": "2"}):
        duel(changes)
    assert len(searches) == 1
    duel({"a.hp": 199})
    assert len(searches) == 2


@pytest.mark.parametrize(
    "changes",
    [
        {"a.hp": 100},
        {"a.stages.attack": -2},
        {"a.status": "poison"},
        {"a.skill1.uses_left": 2},
        {"a.exhausted": 1},
        {"a.hazards.mines": 3},
    ],
)
def test_the_duel_starts_from_the_pages_state(duel, changes):
    assert duel(changes).text("duel-line") == "Recruit (defender) wins starting with Strike"


def test_multipliers_set_by_hand_are_left_out_and_it_says_so(duel):
    page = duel({"d.skill1.multipliers": "10"})
    assert page.text("duel-line") == "Recruit (attacker) wins not adjusted starting with Strike"
    assert "not part of a duel" in page.text("duel-body")
    assert "not part of a duel" not in duel().text("duel-body")


def test_an_unmodelled_entry_marks_the_line(duel):
    assert "not exact" in duel({"a.item": "mirror"}).text("duel-line")


def test_a_skill_in_two_slots_counts_once(duel, client):
    page = duel({"a.skill2": "strike"})
    assert page.text("duel-table").count("Strike") == 2
    assert client.get(page.attributes["duel-replay"]["href"]).status_code == 200


def test_a_fault_in_any_skill_withholds_the_duel(duel, client):
    assert duel({"d.skill2": "nothing"}).text("duel-body") == ""
    assert client.get("/duel", RECRUITS | {"a.hp": "x"}).url.startswith("/?pack=")
