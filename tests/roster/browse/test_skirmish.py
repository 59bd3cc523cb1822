"""The pages of a skirmish pack."""

import pytest

from packs.canonical import pack_as_dict
from packs.repository import PackRepository
from skirmish.engine.entries import KINDS
from skirmish.packs.catalogue import SkirmishCatalogue

PACK = "/packs/frontier"


@pytest.fixture
def frontier(author):
    return PackRepository().require(SkirmishCatalogue, "frontier")


def names(rows):
    return [row["name"] for row in rows]


def test_each_game_lists_its_own_packs(author):
    heroes, skirmish = author.get("/packs").text, author.get("/skirmish/packs").text
    assert (PACK in heroes, PACK in skirmish, "/packs/starter" in skirmish) == (False, True, False)
    assert 'href="/skirmish/units" aria-current="true"' in author.get(f"{PACK}/units").text


@pytest.mark.parametrize("kind", KINDS)
def test_a_list_leads_to_cards_that_open_the_calculator(author, frontier, kind):
    rows = author.see(f"/packs/{frontier.pinned}/{kind}")["rows"]
    assert len(rows) == len(frontier.entries(kind))
    for row in (rows[0], rows[-1]):
        calculator = author.see(author.see(row["address"]).attributes["to-calculator"]["href"])
        assert (calculator["errors"], bool(calculator["verdict"])) == ([], True), row["name"]


def test_a_list_is_searched_filtered_and_sorted(author, frontier):
    found = author.see(f"{PACK}/weapons", {"class": "pistol", "sort": "-cost"})["rows"]
    costs = sorted((weapon.cost for weapon in frontier.weapons.values() if weapon.skill == "pistol"), reverse=True)
    assert [int(row["figures"][0][1]) for row in found] == costs
    neutral = author.see(f"{PACK}/units", {"faction": "_none"})["rows"]
    assert len(neutral) == sum(unit.faction is None for unit in frontier.units.values()) > 0
    assert names(author.see(f"{PACK}/factions", {"q": "FROZEN"})["rows"]) == ["The Icehouse"]


def test_a_die_gives_the_chance_of_each_face(author):
    faces = [(face["text"], face["share"], face["chance"]) for face in author.see(f"{PACK}/dice/green")["faces"]]
    assert faces[:3] == [("−1", "4/12", "33.3%"), ("−2", "2/12", "16.7%"), ("−3", "1/12", "8.3%")]


def test_a_card_shows_its_figures_and_what_goes_with_it(author, frontier):
    scout = {"slug": "scout", "name": "<i>Scout</i>", "faction": "rovers", "health": 5, "weapons": ["carbine"]}
    scout |= {"attributes": {"perception": 6}, "skills": {"rifle": "perception"}}
    scout |= {"armor": {"physical": 3}, "strong_armor": {"physical": 1}}
    carbine = {"slug": "carbine", "name": "Carbine", "skill": "rifle", "damage": 2, "damage_type": "energy"}
    cards = {
        "factions": [{"slug": "rovers", "name": "Rovers"}],
        "units": [scout],
        "weapons": [carbine | {"short": {"range": "blue", "dice": {"green": 2}}}],
        "mods": [{"slug": "scope", "name": "Scope", "fits": "rifle"}, {"slug": "pad", "name": "Pad", "fits": "armor"}],
        "leaders": [{"slug": "boss", "name": "Boss", "faction": "rovers"}, {"slug": "any", "name": "Any"}],
    }
    pack = author.start(pack_as_dict(frontier.pack) | cards)
    unit, weapon = pack.see("/units/scout"), pack.see("/weapons/carbine")
    assert all(text in unit.text("facts") for text in ("Rifle", "6 Perception", "3+1"))
    assert "<i>Scout" not in unit.response.text
    assert all(text in weapon.text("facts") for text in ("2 green", "blue 10″"))
    tables = [
        [names(table["rows"]) for table in page["related"]] for page in (unit, weapon, pack.see("/factions/rovers"))
    ]
    assert tables == [[["Carbine"]], [["Scope"], ["<i>Scout</i>"]], [["<i>Scout</i>"], ["Boss"]]]


@pytest.mark.parametrize(
    "path",
    [
        "frontier/heroes",
        "frontier/types",
        "frontier/chart.csv",
        "starter/units",
        "starter/dice/green",
    ],
)
def test_a_page_of_the_other_game_is_not_found(author, path):
    assert author.get(f"/packs/{path}").status_code == 404


def test_each_game_has_its_own_rules(author):
    skirmish, heroes = author.get(f"{PACK}/rules").text, author.get("/packs/starter/rules").text
    assert f'href="{PACK}/rules" aria-current="page"' in skirmish
    assert 'href="/skirmish?pack=frontier"' in skirmish
    assert [("armor die" in text, "six heroes" in text) for text in (skirmish, heroes)] == [
        (True, False),
        (False, True),
    ]


def test_a_die_with_an_unusual_number_of_faces_says_so(author, frontier):
    assert not any(author.see(f"{PACK}/dice/{die}")["odd_faces"] for die in frontier.dice)
    pack = author.start(pack_as_dict(frontier.pack))
    pack.save("dice/black/edit", {"faces.0.count": "4"})
    assert "add up to 11, and the standard die has 12" in pack.see("/dice/black").text("odd-faces")


def test_a_new_pack_speaks_of_warbands_and_leads_to_its_first_unit(author):
    pack = author.opened(author.post("/skirmish/new-pack", {"name": "Mine", "once": "x"}).url)
    assert "cost of a heroic model" in pack.see().text("first-steps")
    assert "team" not in pack.see().text("link")
    editor = author.post("/warbands/new", {"pack": pack.catalogue.slug, "once": "y"}, follow=True)
    assert "no unit card yet" in editor.text
    assert author.post(f"{pack.path}/delete").url == "/skirmish/packs"
