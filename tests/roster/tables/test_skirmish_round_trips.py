"""A skirmish pack's workbook and tables load back as the same revision."""

import os
from io import BytesIO
from pathlib import Path
from typing import get_args

import pytest
from django.utils import translation
from openpyxl import load_workbook
from pydantic import BaseModel

from packs.canonical import pack_as_dict
from packs.games import GAMES, LAYOUTS
from packs.publish import candidate_of
from roster.tables.delimited import write_csv
from roster.tables.headers import header_text, match_header
from roster.tables.write import entry_rows
from roster.upload import read_upload
from skirmish.packs.catalogue import SkirmishCatalogue
from tests.packs.samples import read, revision, small
from tests.packs.skirmish_samples import outpost
from tests.roster.tables.awkward_skirmish import awkward_skirmish_pack
from tests.roster.tables.sheets import refused, revision_in, saved
from tests.roster.tables.test_round_trips import GOLDEN, download

STORED = Path(__file__).parents[2] / "packs" / "stored" / "skirmish-1.json"
FILES = {"frontier": GAMES["skirmish"].default_pack_file, "stored": STORED}
SOURCES = [*FILES, *range(int(os.environ.get("ROUND_TRIPS", 3)))]
LAYOUT = LAYOUTS["skirmish"]


def pack(source):
    if source in FILES:
        return candidate_of(read(FILES[source].read_bytes(), FILES[source].name)).catalogue
    return awkward_skirmish_pack(source)


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_workbook_comes_back(source, language):
    catalogue = pack(source)
    assert revision_in(download(catalogue, ".xlsx", language), "pack.xlsx") == catalogue.revision


@pytest.mark.parametrize("source", SOURCES[1:])
@pytest.mark.parametrize(("language", "delimiter"), [("en", ","), ("fr", ";")])
def test_a_table_uploaded_again_changes_nothing(source, language, delimiter):
    catalogue = pack(source)
    for kind in LAYOUT.columns:
        plain = pack_as_dict(catalogue.pack)
        with translation.override(language):
            content = write_csv(entry_rows(catalogue, kind, plain[kind]), delimiter)
        assert revision_in(content, "table.csv", plain) == catalogue.revision, kind


@pytest.mark.parametrize("name", ["skirmish-en.xlsx", "skirmish-fr.xlsx"])
def test_the_first_skirmish_workbooks_still_load(name):
    """Never write these again: when a label or a phrase changes, keep the old one as another spelling."""
    assert revision_in((GOLDEN / name).read_bytes(), name) == pack("stored").revision


def fields_of(shape, prefix=""):
    for name, field in shape.model_fields.items():
        inner = [each for each in (field.annotation, *get_args(field.annotation)) if isinstance(each, type)]
        nested = [each for each in inner if issubclass(each, BaseModel)]
        if nested and name not in ("name", "description", "effects", "specials", "faces"):
            yield from fields_of(nested[0], f"{prefix}{name}.")
        else:
            yield prefix + name


@pytest.mark.parametrize("kind", SkirmishCatalogue.kinds)
def test_every_field_has_a_column_with_a_header_of_its_own(kind):
    columns = LAYOUT.columns[kind]
    fields = set(fields_of(SkirmishCatalogue.kinds[kind])) - {"armor.immune", "degraded.armor.immune"}  # written as X
    assert {"slug", *(column.key for column in columns)} == fields
    for language in ("en", "fr"):
        with translation.override(language):
            assert [match_header(header_text(column), LAYOUT, kind).column for column in columns] == list(columns)


def test_an_armor_of_x_is_immunity_and_a_figure_takes_it_away():
    immune = outpost()
    immune["units"][1]["armor"] = {"physical": 2, "radiation": "X"}
    catalogue = candidate_of(immune).catalogue
    assert catalogue.units["hound"].armor.immune == ("radiation",)
    assert revision_in(download(catalogue, ".xlsx"), "pack.xlsx", None) == catalogue.revision
    for rating, armor in (("x", {"physical": 2, "immune": ["radiation"]}), ("1", {"physical": 2, "radiation": 1})):
        immune["units"][1]["armor"] = armor
        table = f"Name,Health,Radiation\nHound,3,{rating}\n".encode()
        assert revision_in(table, "units.csv", pack_as_dict(catalogue.pack)) == revision(immune)


def test_a_deleted_row_removes_its_entry_and_a_deleted_sheet_nothing():
    catalogue = candidate_of(outpost()).catalogue
    book = load_workbook(BytesIO(download(catalogue, ".xlsx")))
    book["Mods"].delete_rows(2)
    del book["Dice"]
    assert revision_in(saved(book), "pack.xlsx", pack_as_dict(catalogue.pack)) == revision(outpost({"mods": []}))


def test_a_bonus_is_exported_as_text():
    sheet = load_workbook(BytesIO(download(candidate_of(outpost()).catalogue, ".xlsx")))["Factions"]
    assert [(cell.data_type, cell.quotePrefix) for cell in sheet[2] if cell.value == "+1 luck token"] == [("s", True)]


def test_a_workbook_of_the_other_game_has_one_fault():
    cards, heroes = (candidate_of(document).catalogue for document in (outpost(), small()))
    [(where, message)] = refused(download(cards, ".xlsx"), "pack.xlsx").items()
    assert (where.endswith("(Game)"), "is for the skirmish game" in message) == (True, True)
    [fault] = read_upload("pack.xlsx", download(heroes, ".xlsx"), pack_as_dict(cards.pack)).faults
    assert "is for the hero game" in fault.message
