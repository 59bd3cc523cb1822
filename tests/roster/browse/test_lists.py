"""Searching and sorting, on `proving-ground`."""

import pytest

from rules.columns import HERO_LAYOUT
from tests.roster.edit.author import crowd


def names(page):
    return [row["name"] for row in page["rows"]]


@pytest.mark.parametrize(
    ("kind", "query", "found"),
    [
        ("heroes", {"q": "COEUR"}, ["Lionheart"]),
        ("heroes", {"q": "wellspring"}, ["Ondée"]),
        ("heroes", {"type": "leaf", "sort": "name"}, ["Flore", "Ronce"]),
        ("heroes", {"skill": "torrent"}, ["Ondée", "Flore"]),
        ("heroes", {"skill": "TORR", "type": "leaf"}, ["Flore"]),
        ("heroes", {"skill": "zzz"}, []),
        ("skills", {"q": "fire burn"}, ["Flame Jet"]),
        ("skills", {"type": "stone", "sort": "-power"}, ["Boulder", "Body Blow", "Lay Mines"]),
        ("items", {"q": "elixir"}, ["Tonic"]),
        ("items", {"q": "zzz"}, []),
        ("terrains", {"sort": "turns"}, ["Toxic Gas", "Bloom"]),
    ],
)
def test_search_filter_and_order(ground, kind, query, found):
    assert names(ground.see(f"/{kind}", query)) == found


def test_the_sort_menu_offers_a_stat_highest_first_and_then_the_other_way(ground):
    page, fastest = ground.see(), ["Veil", "Braise", "Recruit", "Lionheart", "Flore", "Ondée", "Ronce", "Galet"]
    for sort, expected in (("-speed", fastest), ("speed", fastest[::-1])):
        assert f'<option value="{sort}"' in page.html
        page = ground.see("", page.fields | {"sort": sort})
        assert names(page) == expected


def test_a_column_sorts_highest_first_and_then_the_other_way(ground):
    page = ground.see("/terrains")
    for expected in (["Bloom", "Toxic Gas"], ["Toxic Gas", "Bloom"]):
        page = ground.see("/terrains", page.fields | {"set": page.attributes["sort-turns"]["value"]})
        assert names(page) == expected


def test_a_pack_opens_on_its_heroes_cards(ground):
    assert ground.see().text("card-braise") == "Braise Fire Last Ember Sum 627 HP153Atk84Def78SpA119SpD85Spe108"


def test_a_role_comes_from_a_skill_or_a_passive_and_the_card_says_which(author):
    document, heal = crowd(3, skills=2), {"do": "heal", "percent": 10}
    document["skills"][0]["effects"] = [heal | {"when": "use"}]
    document["heroes"][0]["skills"] = ["skill-0", "skill-1"]
    document["heroes"][2]["passive"]["effects"] = [heal | {"when": "turn_end"}]
    pack = author.start(document)
    rows = pack.see("", {"role": "healing"})["rows"]
    assert [(row["name"], row["reasons"]) for row in rows] == [("Hero 0", ["Skill 0"]), ("Hero 2", ["Calm"])]
    assert (names(pack.see("", {"role": "hazards"})), len(names(pack.see("", {"role": "junk"})))) == ([], 3)
    assert [role for role, _name in pack.see("/heroes/hero-2")["roles"]] == ["healing"]


def test_a_skill_added_by_name_shows_no_type_and_its_form_asks_for_one(author):
    document = crowd(1)
    document["skills"].append({"slug": "rumour", "name": "Rumour", "type": "odd", **HERO_LAYOUT.stand_ins["skills"]})
    pack = author.start(document)
    assert names(pack.see("/skills", {"type": "odd"})) == ["Skill 0"]
    assert "Odd" not in pack.see("/skills/rumour").text("main") + pack.see("/skills", {"q": "rumour"}).text("entries")
    assert pack.form("skills/rumour/edit").save().text("type-remark")


def test_an_author_is_led_to_an_empty_chart(author, ground):
    pack = author.start(crowd(1))
    assert f'{pack.path}/chart">The type chart is still empty' in pack.see().html
    assert ground.see().text("next-step") is None


def test_french_names_sort_without_their_accents(author, ground):
    author.defaults["HTTP_ACCEPT_LANGUAGE"] = "fr"
    assert names(ground.see("/skills", {"type": "volt", "sort": "-name"})) == ["Éclair", "Choc"]
    assert names(ground.see("/items", {"sort": "name"}))[4:7] == ["Charbon", "Élixir", "Gemme vitale"]


def test_pages_keep_the_order(author):
    pack = author.start(crowd(102))
    assert "sort=-hp&amp;page=2" in pack.see("/heroes", {"sort": "-hp"}).html
    assert names(pack.see("/heroes", {"sort": "-hp", "page": "2"})) == ["Hero 1", "Hero 0"]


def test_only_the_owner_is_offered_changes(outsider, ground):
    for path, button in (("/heroes", "add"), ("/heroes/recrue", "edit"), ("/types", "edit"), ("", "to-upload")):
        assert button in ground.see(path).attributes
        assert button not in outsider.see(ground.path + path).attributes
