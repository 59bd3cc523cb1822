"""A hero's best and worst matchups, which are worked out after its page is shown."""

from roster.browse import matchups
from tests.calculator.page.conftest import parameters
from tests.roster.edit.author import crowd
from tests.teambuilder.duels import duel_of_link


def test_the_page_does_not_wait_and_its_link_gives_the_duels(author):
    """All deal 21 × 130 × 100 // (100 × 50) = 54, so they last 2, 4, 6, 8 and 10 hits."""
    document = crowd(5)
    document["skills"][0]["power"], document["traits"] = 100, []
    for number, hero in enumerate(document["heroes"], 1):
        hero["stats"]["hp"] = 100 * number
    page = author.start(document).see("/heroes/hero-2")
    assert "so far: 0 of 4 duels" in page.text("worst")
    found = author.see(page.attributes["matchups"]["data-later"])["matchups"]
    assert [{(cell["name"], cell["outcome"]) for cell in found[end]} for end in ("best", "worst")] == [
        {("Hero 0", "win"), ("Hero 1", "win")},
        {("Hero 4", "loss"), ("Hero 3", "loss")},
    ]
    assert (found["wins"], found["losses"], found["later"]) == (2, 2, "")
    assert author.see(found["best"][0]["address"]).text("damage") == "54"


def test_each_tick_and_cross_is_the_apis_for_the_duel_that_it_links_to(author, post):
    found = author.see("/packs/starter/heroes/noroit/matchups")["matchups"]
    cells = [cell for cell in found["best"] + found["worst"] if cell.get("outcome") in ("win", "loss")]
    assert {cell["outcome"] for cell in cells} == {"win", "loss"}
    for cell in cells:
        assert parameters(cell["address"])["a.hero"] == "noroit"
        assert duel_of_link(post, cell["address"])["outcome"] == cell["outcome"]


def test_a_large_pack_counts_only_both_ends(author, monkeypatch):
    monkeypatch.setattr(matchups, "MAX_COUNTED", 2)
    page = author.start(crowd(9)).see("/heroes/hero-2/matchups")
    assert (page["matchups"]["total"], "only the likeliest" in page.text("matchups")) == (4, True)


def test_an_unknown_hero_has_none(author):
    assert author.get("/packs/starter/heroes/nobody/matchups").status_code == 404
