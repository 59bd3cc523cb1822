"""Searching and sorting, on `proving-ground`."""

import pytest

from tests.roster.edit.author import crowd


def names(page):
    return [row["name"] for row in page["rows"]]


@pytest.mark.parametrize(
    ("kind", "query", "found"),
    [
        ("heroes", {"q": "COEUR"}, ["Lionheart"]),
        ("heroes", {"q": "wellspring"}, ["Ondée"]),
        ("heroes", {"type": "leaf", "sort": "name"}, ["Flore", "Ronce"]),
        ("skills", {"q": "fire burn"}, ["Flame Jet"]),
        ("skills", {"type": "stone", "sort": "-power"}, ["Boulder", "Body Blow", "Lay Mines"]),
        ("items", {"q": "elixir"}, ["Tonic"]),
        ("items", {"q": "zzz"}, []),
        ("terrains", {"sort": "turns"}, ["Toxic Gas", "Bloom"]),
    ],
)
def test_search_filter_and_order(ground, kind, query, found):
    assert names(ground.see(f"/{kind}", query)) == found


def test_a_figure_sorts_highest_first_and_then_the_other_way(ground):
    page, fastest = (
        ground.see("/heroes"),
        ["Veil", "Braise", "Recruit", "Lionheart", "Flore", "Ondée", "Ronce", "Galet"],
    )
    for expected in (fastest, fastest[::-1]):
        page = ground.see("/heroes", page.fields | {"set": page.attributes["sort-speed"]["value"]})
        assert names(page) == expected


def test_a_row_shows_its_figures(ground):
    assert "Braise Fire 153847811985108627 Last Ember" in ground.see("/heroes", {"q": "braise"}).text("entries")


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
