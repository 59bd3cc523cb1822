"""A side with a hazard enters, unless it is told not to."""

import pytest

from tests.calculator.page.conftest import Page, parameters

MINED = {"d.hazards.mines": "3"}


@pytest.mark.parametrize(("entering", "hits"), [(False, 5), (True, 4), (None, 4)])
def test_the_api_and_its_link_follow_entering(client, post, entering, hits):
    defender = {"hero": "recrue", "hazards": {"mines": 3}, "entering": entering}
    asked = {"pack": "proving-ground", "attacker": {"hero": "recrue"}, "defender": defender, "skill": "strike"}
    answer = post("/calc", asked).json()
    assert answer["ko"]["guaranteed"] == hits
    assert post("/calc/batch", {"requests": [asked]}).json()["results"][0]["ko"]["guaranteed"] == hits
    assert Page(client.get("/", parameters(answer["url"]))).text("ko") == f"KO in {hits} hits"


@pytest.mark.parametrize(("entering", "points"), [(False, 0), (None, 1)])
def test_a_solver_follows_it_too(post, entering, points):
    hero = {"hero": "recrue", "hazards": {"mines": 3}, "entering": entering, "trait": None}
    goal = {"goal": "survive", "foe": {"hero": "recrue"}, "skill": "strike", "hits": 4}
    answer = post("/solve/spread", {"pack": "proving-ground", "hero": hero, "goals": [goal]}).json()
    assert min(answer["builds"][0]["spent"], 1) == points


def test_the_box_can_be_unticked_and_ticked_again(visit, submit):
    page = submit(visit(), MINED)
    box = page.attributes["d-entering"]
    assert (page.text("ko"), "checked" in box, "disabled" in box) == ("KO in 4 hits", True, False)
    page = submit(page, {"d.entering": page.attributes["d-entering-off"]["value"]})
    assert (page.text("ko"), "checked" in page.attributes["d-entering"]) == ("KO in 5 hits", False)
    assert submit(page).text("ko") == "KO in 5 hits"
    assert submit(page, {"d.entering": page.attributes["d-entering"]["value"]}).text("ko") == "KO in 4 hits"


@pytest.mark.parametrize("box", [{}, {"d.entering": "0"}])
def test_the_box_goes_back_to_rest_with_the_last_hazard(visit, submit, box):
    assert submit(visit(MINED | box), {"d.hazards.mines": "0"}).state == visit().state
