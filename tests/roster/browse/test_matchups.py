"""A hero's best and worst matchups, which are worked out after its page is shown."""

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
        {("Hero 0 · Our set", "win"), ("Hero 1 · Our set", "win")},
        {("Hero 4 · Our set", "loss"), ("Hero 3 · Our set", "loss")},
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


def test_each_of_a_heros_sets_has_its_own_matchups(author):
    document = crowd(2)
    skills = document["heroes"][0]["skills"][:1]
    document["heroes"][0]["sets"] = [
        {"slug": "bare", "name": "Bare", "skills": skills},
        {"slug": "strong", "name": "Strong", "points": {"hp": 30, "speed": 30}, "skills": skills},
    ]
    first = author.start(document).see("/heroes/hero-0/matchups")["matchups"]
    second = author.see(first["sets"][1]["address"])["matchups"]
    duels = [parameters((found["best"] + found["worst"])[0]["address"]) for found in (first, second)]
    assert [duel.get("a.points.hp") for duel in duels] == [None, "30"]
    assert [each["is_shown"] for each in second["sets"]] == [False, True]


def test_a_large_pack_says_what_it_narrowed(author):
    page = author.start(crowd(120)).see("/heroes/hero-119")
    assert (page["matchups"]["total"] <= 96, "only 96 sets" in page.text("matchups")) == (True, True)


def test_an_unknown_hero_has_none(author):
    assert author.get("/packs/starter/heroes/nobody/matchups").status_code == 404
