"""A renamed entry keeps its slug, and its old name is free for a new entry."""

import pytest

from tests.packs.skirmish_samples import outpost
from tests.roster.edit.author import HERO_STATS, code_of, file
from tests.roster.tables.sheets import answers

NEW_TORRENT = "Name,Type,Category,Power,Uses\n{},Water,Special,40,5"


@pytest.fixture
def renamed(empty):
    empty.save("new/skills", {"name": "Torrent", "type.new": "Water", "power": "90"})
    empty.save("new/heroes", HERO_STATS | {"name": "Ondine", "type": "water", "skills": "torrent"})
    empty.save("skills/torrent/edit", {"name": "Déluge"})
    return empty


def paste(pack, text, **options):
    pack.post("upload", code_of(pack.preview(text, **options)))


def skills(pack):
    return [(skill["slug"], skill["name"], skill["power"]) for skill in pack.document["skills"]]


@pytest.mark.parametrize("name", ["Torrent", "torrent"])
@pytest.mark.parametrize("way", ["form", "paste"])
def test_the_old_name_makes_a_new_entry(author, renamed, way, name):
    if way == "form":
        renamed.save("new/skills", {"name": name, "type": "water", "power": "40"})
    else:
        paste(renamed, NEW_TORRENT.format(name))
    assert skills(renamed) == [("torrent", "Déluge", 90), ("torrent-2", name, 40)]
    assert renamed.entry("heroes", "ondine")["skills"] == ["torrent"]
    paste(renamed, f'Name,Skills\nOndine,"{name}, Déluge"')
    assert renamed.entry("heroes", "ondine")["skills"] == ["torrent-2", "torrent"]
    workbook = author.get(f"{renamed.path}/download.xlsx").content
    assert "same revision" in renamed.preview(**file("mine.xlsx", workbook)).text("same")


def test_a_request_finds_the_new_entry_by_name_and_the_old_one_by_slug(author, renamed):
    paste(renamed, NEW_TORRENT.format("Torrent"))
    route = f"/api/v1/packs/{renamed.slug}@{renamed.revision}/skills"
    assert [author.get(f"{route}/{text}").json()["power"] for text in ("Torrent", "torrent")] == [40, 90]


@pytest.mark.parametrize("table", ["Name,Power\nTorrent,10", "Name,Skills\nOndine,Torrent"])
def test_the_old_name_in_a_patch_does_not_reach_the_renamed_entry(renamed, table):
    response = renamed.post("upload", {"text": table})
    assert ('id="apply"' in response.text, "No skill is called “Torrent”" in response.text) == (False, True)


def test_one_table_may_rename_an_entry_and_reuse_its_name(renamed):
    paste(renamed, "Slug,Name,Type,Category,Power,Uses\n,Déluge,Water,Special,40,5\ntorrent,Crue,Water,Special,90,5")
    assert skills(renamed) == [("torrent", "Crue", 90), ("deluge", "Déluge", 40)]


@pytest.mark.parametrize("way", ["form", "table", "chart"])
def test_a_renamed_type_leaves_its_name_to_a_new_one(renamed, way):
    renamed.save("types/water/edit", {"name": "Sea"})
    if way == "form":
        renamed.save("new/skills", {"name": "Drip", "type": "_new", "type.new": "Water", "power": "5"})
    else:
        table = NEW_TORRENT.format("Drip") if way == "table" else "Attacker,Water,Sea\nWater,1,2\nSea,1,1"
        paste(renamed, table, **answers(unknown={"types": "+"}))
    assert [(each["slug"], each["name"]) for each in renamed.document["types"]] == [
        ("water", "Sea"),
        ("water-2", "Water"),
    ]
    assert [skill["type"] for skill in renamed.document["skills"]] == ["water", *["water-2"] * (way != "chart")]


def test_a_renamed_card_leaves_its_name_to_a_new_one(author):
    pack = author.start(outpost())
    pack.save("units/scout/edit", {"name": "Ranger", "name.other": ""})
    paste(pack, "Unit,Health,Cost\nScout,3,10")
    assert [pack.entry("units", slug)["cost"] for slug in ("scout", "scout-2")] == [60, 10]
