"""The table of sets."""

from io import BytesIO

import pytest
from django.core.management import call_command
from django.utils import translation
from openpyxl import load_workbook

from packs.canonical import pack_as_dict
from packs.publish import candidate_of, publish
from packs.repository import PackRepository
from roster.download import pack_file
from roster.tables.delimited import write_csv
from roster.tables.read import Options
from roster.tables.write import set_rows
from roster.upload import read_upload
from tests.packs.samples import with_sets
from tests.roster.tables.sheets import loaded, refused, revision_in, said


@pytest.fixture
def league():
    return candidate_of(with_sets()).catalogue


def sets_in(document):
    return {f"{hero['slug']}/{each['slug']}": each for hero in document["heroes"] for each in hero.get("sets", ())}


@pytest.mark.parametrize("language", ["en", "fr"])
def test_sets_come_back_from_every_format(league, language):
    bare = pack_as_dict(league.pack)
    del bare["heroes"][0]["sets"]
    with translation.override(language):
        files = {suffix: pack_file(league, suffix) for suffix in (".xlsx", ".yaml", ".json")}
        table = write_csv(set_rows(league, pack_as_dict(league.pack)), ";")
    assert {revision_in(content, f"league{suffix}") for suffix, content in files.items()} == {league.revision}
    assert loaded(table, into=bare) == pack_as_dict(league.pack)


def test_a_table_updates_its_columns_and_adds_its_new_rows(league):
    table, before = "Hero,Set,Item,Spe\nAda,vif,Apron,12\nBo,Quick,Crown,\n", sets_in(pack_as_dict(league.pack))
    after = sets_in(loaded(table, into=pack_as_dict(league.pack)))
    assert after == before | {
        "ada/quick": before["ada/quick"] | {"item": "apron", "points": {"speed": 12}},
        "bo/quick": {"slug": "quick", "name": "Quick", "item": "crown", "skills": []},
    }
    assert list(sets_in(loaded(table, into=pack_as_dict(league.pack), drops_the_rest=True))) == [
        "ada/quick",
        "bo/quick",
    ]


def test_each_fault_is_at_its_cell(league):
    table = "Hero,Name,Item,HP,Skills\nAda,A,Crown,,Ram\nAda,B,,31,\nBo,C,,,Jab\nAdda,D,,1,\nAda,a,,2,\n"
    assert refused(table, into=pack_as_dict(league.pack)) == {
        "row 2, column C (Item)": "Ada may not hold Crown.",
        "row 3, column D (HP)": "HP takes 0 to 30 points, not 31.",
        "row 4, column E (Skills)": "Bo does not learn Jab.",
        "row 5, column A (Hero)": "No hero is called “Adda”. Did you mean ada?",
        "row 6, column B (Name)": "Row 2 already gives this one.",
    }


def test_too_many_sets_are_refused(league):
    table = "Hero,Name,Item\n" + "".join(f"Bo,Set {number},Apron\n" for number in range(99))
    assert ["32" in message for message in refused(table, into=pack_as_dict(league.pack)).values()] == [True]


def edited(league, edit):
    book = load_workbook(BytesIO(pack_file(league, ".xlsx")))
    edit(book)
    book.save(content := BytesIO())
    read = read_upload("league.xlsx", content.getvalue(), pack_as_dict(league.pack), Options(base=league))
    assert said(read) == {}
    return sets_in(pack_as_dict(read.candidate.catalogue.pack))


def test_a_workbook_may_rename_or_delete_what_its_sets_name(league):
    before = sets_in(pack_as_dict(league.pack))
    assert edited(league, lambda book: book["Heroes"].cell(2, 1, "Adeline")) == before
    assert edited(league, lambda book: book["Heroes"].delete_rows(2)) == {}
    assert list(edited(league, lambda book: book["Sets"].delete_rows(2))) == ["ada/slow"]
    del before["ada/quick"]["item"]
    assert edited(league, lambda book: book["Items"].delete_rows(2)) == before


@pytest.mark.parametrize(
    ("name", "table", "hp", "points"),
    [
        ("table.csv", "Hero,Set,HP\nAda,Slow,7", 100, 7),
        ("Sets.csv", "Hero,Name,HP\nAda,Slow,7", 100, 7),
        ("table.csv", "Hero,Set,Type,HP\nAda,Slow,Fire,7", 7, 20),
    ],
)
def test_points_are_told_from_base_stats(league, name, table, hp, points):
    ada = loaded(table, name, into=pack_as_dict(league.pack))["heroes"][0]
    assert (ada["stats"]["hp"], ada["sets"][1]["points"]["hp"]) == (hp, points)


def test_loadpack_keeps_and_repairs_sets_under_an_earlier_releases_workbook(league, db, tmp_path, capsys):
    publish(with_sets())
    book = load_workbook(BytesIO(pack_file(league, ".xlsx")))
    del book["Sets"]
    book.create_sheet("Sets").append(["My own", "notes"])
    book["Items"].delete_rows(2)
    book.save(tmp_path / "league.xlsx")
    call_command("loadpack", tmp_path / "league.xlsx")
    assert "Ada · Quick: It loses Torch, which is no longer in the pack." in capsys.readouterr().err
    sets = PackRepository().find_any("league").heroes["ada"].sets
    assert [(each.slug, each.item, each.skills) for each in sets] == [
        ("quick", None, ("jab", "ram")),
        ("slow", None, ("ram",)),
    ]
