"""A downloaded workbook, edited and uploaded again."""

from io import BytesIO

import pytest
from django.utils import translation
from openpyxl import load_workbook

from packs.changes import entries_of
from packs.publish import candidate_of
from roster.download import pack_file
from tests.packs.samples import small
from tests.roster.tables.sheets import before, loaded, refused, saved


def downloaded(changes=None, language="en"):
    with translation.override(language):
        return load_workbook(BytesIO(pack_file(candidate_of(small(changes)).catalogue, ".xlsx")))


def test_a_deleted_row_removes_its_entry():
    book = downloaded()
    book["Hazards"].delete_rows(2)
    assert loaded(saved(book)) == {key: value for key, value in before().items() if key != "hazards"}


@pytest.mark.parametrize("sheet", ["Heroes", "Traits", "Type chart", "Instructions"])
def test_what_a_deleted_sheet_held_stays_as_it_was(sheet):
    book = downloaded()
    del book[sheet]
    assert loaded(saved(book)) == before()


def test_a_type_renamed_in_one_place_only_is_not_made_a_second_time():
    book = downloaded(language="fr")
    book["Types"]["B2"] = "Flamme"
    assert "Table des types, row 2, column A" in refused(saved(book))


def test_a_trait_takes_nothing_from_the_stand_in_with_its_slug():
    stand_in = entries_of({"game": "heroes"}, "traits")[0]
    trait = stand_in | {"name": stand_in["name"]["en"]}
    assert loaded(saved(downloaded({"traits": [trait]})))["traits"] == [trait]
