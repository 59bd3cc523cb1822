"""The upload page, for skirmish packs. How their files are read is tested with the tables."""

import pytest

from packs.repository import PackRepository
from skirmish.packs.catalogue import SkirmishCatalogue
from tests.packs.skirmish_samples import outpost
from tests.roster.edit.author import code_of, file
from tests.teambuilder.player import Screen


def test_a_table_of_units_starts_a_skirmish_pack_with_dice_and_factions(author):
    table = b"Name,Faction,Cost,Health,Strength\nAce,Tinkers,70,5,4"
    preview = Screen(author.post("/new-pack/upload", file("My cards.csv", table)))
    assert "New Unit Ace" in preview.text("preview")
    made = PackRepository().require(
        SkirmishCatalogue, author.opened(author.post("/new-pack/upload", code_of(preview)).url).slug
    )
    assert (made.pack.name, made.units["ace"].faction, len(made.dice)) == ("My cards", "tinkers", 6)


def test_an_older_workbook_does_not_undo_a_pasted_change(author):
    pack = author.start(outpost())
    workbook = author.get(f"{pack.path}/download.xlsx").content
    preview = pack.preview("Unit\tCost\nScout\t75")
    assert "60 → 75" in preview.text("preview")
    pack.post("upload", code_of(preview))
    assert PackRepository().require(SkirmishCatalogue, pack.slug).units["scout"].cost == 75
    older = pack.preview(**file("mine.xlsx", workbook))
    assert (older.text("changed"), "Unit Scout · Cost Pack: 75 File: 60" in older.text("kept")) == (None, True)


def test_starting_from_a_file_stays_in_the_skirmish_section(author):
    assert 'href="/skirmish/new-pack/upload"' in author.get("/skirmish/new-pack").text
    assert 'href="/skirmish/units" aria-current="true"' in author.get("/skirmish/new-pack/upload").text


@pytest.mark.parametrize(
    ("section", "table", "made"),
    [
        ("/skirmish", {"text": "Name\nTonic", "table": "items"}, ("skirmish", "My cards")),
        ("/skirmish", {"text": "Name,Cost\nTonic,5", "table": "items"}, ("skirmish", "My cards")),
        ("/skirmish", {"text": "Name,Type,Category,Power,Uses\nJab,Fire,physical,50,5"}, ("heroes", "My game")),
        ("", {"text": "Name\nTonic", "table": "items"}, ("heroes", "My game")),
    ],
)
def test_the_section_decides_the_game_of_a_table_that_does_not_tell(author, section, table, made):
    path = f"{section}/new-pack/upload"
    pack = author.opened(author.post(path, code_of(Screen(author.post(path, table)))).url).catalogue
    assert (pack.game, pack.pack.name) == made


def test_units_may_come_before_their_faction_and_their_weapons(author):
    pack = author.start(outpost())
    page = pack.preview("Name,Faction,Health,Weapons\nAce,Newcomers,5,Sling")
    pack.apply(pack.choose(page, {"Newcomers": "Add by name", "Sling": "Add by name"}))
    assert (pack.entry("units", "ace")["faction"], pack.catalogue.weapons["sling"].is_unmodelled) == ("newcomers", True)
    page = pack.preview("Arme;Classe;Dégâts;Type de dégâts\nSling;Fronde;2;Physique")
    pack.apply(pack.choose(page, {"Fronde": "Thrown"}))
    filled = {"skill": "thrown", "damage": 2, "damage_type": "physical"}
    assert pack.entry("weapons", "sling") == {"slug": "sling", "name": "Sling", **filled}
