"""A result that leaves a rule out says so wherever it is shown."""

import pytest

from tests.calculator.page.conftest import Page, parameters

STATS = {"hp": 200, "attack": 100, "defense": 100, "sp_attack": 100, "sp_defense": 100, "speed": 100}


def against(defender):
    return {"pack": "proving-ground", "attacker": {"hero": "recrue"}, "defender": defender, "skill": "strike"}


def test_the_sentence_names_what_is_not_modelled(post):
    asked = against({"hero": "recrue", "item": "mirror"})
    text = "Recruit, Strike vs Recruit: 42 (21%), KO in 5 hits (not exact: Mirror is not modelled)"
    assert post("/calc", asked).json()["text"] == text
    assert post("/calc/batch", {"requests": [asked]}).json()["results"][0]["text"] == text


def test_every_figure_of_the_page_is_marked(visit):
    page = visit({"d.item": "mirror", "d.skill1": "strike"})
    for place in ("row-a1", "row-d1", "dock-result", "dock-reply", "sentence", "announcement"):
        assert "not exact" in page.text(place), place
    assert 'og:description" content="Recruit, Strike vs Recruit: 42 (21%), KO in 5 hits (not exact: Mirror' in page.html
    assert "not exact" not in visit().html


@pytest.mark.parametrize(
    "defender",
    [
        {"hero": "recrue", "item": {"name": "Charm", "description": "Halves damage."}},
        {"hero": {"type": "_none", "stats": STATS, "passive": {"name": "Charm", "description": "Halves damage."}}},
    ],
)
def test_a_link_stays_inexact_without_the_description(client, post, defender):
    answer = post("/calc", against(defender)).json()
    assert answer["text"].endswith("(not exact: Charm is not modelled)")
    assert Page(client.get("/", parameters(answer["url"]))).text("sentence") == answer["text"]
