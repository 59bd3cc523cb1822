"""The Icon column, beside the columns of that name that communities already have."""

from io import BytesIO

import pytest
from openpyxl import load_workbook

from packs.check import check_pack
from packs.publish import candidate_of
from roster.download import pack_file
from tests.roster.tables.sheets import before, loaded, saved, upload, workbook


def with_icon():
    pack = before()
    pack["heroes"][0]["icon"] = "wolf-head"
    return pack


def first_hero():
    return check_pack(before()).heroes[0].slug


def icon_after(content, **options):
    return loaded(content, into=with_icon(), **options)["heroes"][0].get("icon")


@pytest.mark.parametrize(("cell", "icon"), [("flame", "flame"), ("Fox Head", "fox-head"), ("", None)])
def test_a_cell_sets_or_clears_the_icon(cell, icon):
    assert icon_after(f"Slug,HP,Icône\n{first_hero()},150,{cell}") == icon


@pytest.mark.parametrize("cell", ["🔥", "https://example.org/a.png", "a.png", None, '=IMAGE("https://example.org/a")'])
@pytest.mark.parametrize("headers", [["Icon"], ["Icône"], ["Icon", "Icône"]])
def test_a_column_of_pictures_is_left_out_with_a_note(cell, headers):
    book = workbook(Heroes=[["Name", *headers, "HP"], [first_hero(), *[cell] * len(headers), 7]])
    assert icon_after(book) == "wolf-head"
    assert any("none of the site’s icons" in note.message for note in upload(book).notes)


def test_addresses_under_icon_can_be_read_as_images():
    table = f"Slug,HP,Icon\n{first_hero()},7,https://example.org/a.png"
    assert loaded(table, column={"Icon": "Image address"})["heroes"][0]["image"] == "https://example.org/a.png"


def test_an_unknown_name_among_known_ones_changes_nothing():
    table, pack = "Name,Icon\nFire,🔥\nWater,waves", before()
    pack["types"][0]["icon"] = "flame"
    assert [each["icon"] for each in loaded(table, "types.csv", into=pack)["types"][:2]] == ["flame", "waves"]
    assert [note.where for note in upload(table, "types.csv").notes] == ["row 2, column B (Icon)"]


def test_a_column_of_pictures_does_not_change_what_a_table_is_taken_for():
    assert loaded("Name,Icon,Turns\nFog,🌫,3", "terrains.csv")["terrains"][-1]["name"] == "Fog"


@pytest.mark.parametrize(("edit", "icon"), [("no column", "wolf-head"), ("typo", "wolf-head"), ("cleared", None)])
def test_a_whole_workbook_loses_an_icon_only_if_its_cell_is_cleared(edit, icon):
    book = load_workbook(BytesIO(pack_file(candidate_of(with_icon()).catalogue, ".xlsx")))
    sheet = book["Heroes"]
    number = [cell.value for cell in sheet[1]].index("Icon") + 1
    if edit == "no column":
        sheet.delete_cols(number)
    else:
        sheet.cell(2, number).value = "wlof" if edit == "typo" else None
    assert icon_after(saved(book)) == icon
