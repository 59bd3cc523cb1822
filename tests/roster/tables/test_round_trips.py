"""Whatever is downloaded loads back as the same revision."""

import os
import shutil
import subprocess
from io import BytesIO
from pathlib import Path

import pytest
from django.utils import translation
from openpyxl import load_workbook

from packs.canonical import pack_as_dict
from packs.changes import entries_of
from packs.games import GAMES
from packs.publish import candidate_of
from roster.download import pack_file
from roster.tables.delimited import write_csv
from roster.tables.write import chart_rows, entry_rows
from rules.catalogue import KINDS
from tests.conftest import CONFORMANCE
from tests.packs.samples import read, revision, small
from tests.roster.tables.awkward_packs import awkward_pack
from tests.roster.tables.sheets import revision_in

FILES = {
    "starter": GAMES["heroes"].default_pack_file,
    "pack": CONFORMANCE / "pack.yaml",
    "odd": CONFORMANCE / "oddities.yaml",
    "arsenal": CONFORMANCE / "arsenal.yaml",
    "rarities": CONFORMANCE / "rarities.yaml",
}
SOURCES = [*FILES, *range(int(os.environ.get("ROUND_TRIPS", 8)))]
GOLDEN = Path(__file__).parent / "golden"


def pack(source):
    return candidate_of(read(FILES[source].read_bytes())).catalogue if source in FILES else awkward_pack(source)


def download(catalogue, suffix, language="en"):
    with translation.override(language):
        return pack_file(catalogue, suffix)


@pytest.mark.parametrize("source", SOURCES)
def test_a_pack_comes_back_from_every_format(source):
    catalogue = pack(source)
    for suffix, language in ((".yaml", "en"), (".json", "en"), (".xlsx", "en"), (".xlsx", "fr")):
        assert revision_in(download(catalogue, suffix, language), f"pack{suffix}") == catalogue.revision, suffix


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize(("language", "delimiter"), [("en", ","), ("fr", ";")])
def test_a_table_uploaded_again_changes_nothing(source, language, delimiter):
    catalogue = pack(source)
    with translation.override(language):
        tables = {kind: entry_rows(catalogue, kind, entries_of(pack_as_dict(catalogue.pack), kind)) for kind in KINDS}
        tables["chart"] = chart_rows(catalogue)
    for kind, rows in tables.items():
        content = write_csv(rows, delimiter)
        assert revision_in(content, "table.csv", pack_as_dict(catalogue.pack)) == catalogue.revision, kind


@pytest.mark.parametrize("suffix", [".json", ".yaml", ".xlsx"])
def test_a_large_pack_comes_back(suffix):
    """Large enough to be screened before it is checked. PACK_HEROES=5000 makes it as large as a pack may be."""
    size, document = int(os.environ.get("PACK_HEROES", 300)), small({"items": []})
    skill = document["skills"][0] | {"description": "Heals.", "effects": [{"when": "use", "do": "heal", "percent": 5}]}
    document["skills"] = [skill | {"slug": f"s{n}", "name": f"Skill {n}"} for n in range(2 * size)]
    document["heroes"] = [
        document["heroes"][0] | {"slug": f"h{n}", "name": f"Hero {n}", "skills": [f"s{n + k}" for k in range(30)]}
        for n in range(size)
    ]
    catalogue = candidate_of(document).catalogue
    assert revision_in(download(catalogue, suffix), f"pack{suffix}") == catalogue.revision


def test_a_list_too_long_for_a_cell_takes_several_columns():
    skills = [
        {"slug": f"s{n}", "name": f"{n:x>60}", "type": "fire", "category": "effect", "uses": 1} for n in range(600)
    ]
    catalogue = candidate_of(small({"skills": skills, "heroes.0.skills": [s["slug"] for s in skills]})).catalogue
    content = download(catalogue, ".xlsx")
    header, row = load_workbook(BytesIO(content), read_only=True)["Heroes"].values
    assert "Skills 2" in header
    assert max(len(str(cell)) for cell in row) <= 32_767
    assert revision_in(content, "pack.xlsx") == catalogue.revision


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)"])
def test_what_looks_like_a_formula_is_exported_as_text(name):
    content = download(candidate_of(small({"heroes.0.name": name})).catalogue, ".xlsx")
    cell = load_workbook(BytesIO(content))["Heroes"]["A2"]
    assert (cell.value, cell.data_type, cell.quotePrefix) == (name, "s", True)
    assert write_csv([[name, -1]], ",").decode("utf-8-sig") == f"'{name},-1\r\n"


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    ("pack", "sheet", "header"),
    [("frontier", "Items", "Bonuses"), ("frontier", "Dice", "Faces"), ("starter", "Skills", "Strikes")],
)
def test_columns_that_a_spreadsheet_would_misread_are_formatted_as_text(pack, sheet, header, language):
    """Or a typed `+1 Strength` would be a formula, and `2-5` a date."""
    with translation.override(language):
        content = pack_file(
            candidate_of(
                read(next(game.default_pack_file for game in GAMES.values() if game.default_pack == pack).read_bytes())
            ).catalogue,
            ".xlsx",
        )
        table, header = load_workbook(BytesIO(content))[translation.gettext(sheet)], translation.gettext(header)
    (column,) = (cells for cells in table.columns if cells[0].value == header)
    assert {cell.number_format for cell in column if cell.value} == {"@"}
    assert table.column_dimensions[column[0].column_letter].number_format == "@"
    assert table.column_dimensions["A"].number_format == "General"


def test_a_workbook_saved_again_by_libreoffice_loads_the_same(tmp_path):
    if not shutil.which("soffice") and not os.environ.get("CI"):
        pytest.skip("needs LibreOffice: apt-get install libreoffice-calc-nogui")
    revisions = {}
    for number, source in enumerate(SOURCES):
        catalogue = pack(source)
        (tmp_path / f"{source}.xlsx").write_bytes(download(catalogue, ".xlsx", ("en", "fr")[number % 2]))
        revisions[f"{source}.xlsx"] = catalogue.revision
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "saved", *revisions]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=300)
    assert {name: revision_in((tmp_path / "saved" / name).read_bytes(), name) for name in revisions} == revisions


@pytest.mark.parametrize("name", ["en.xlsx", "fr.xlsx"])
def test_a_workbook_of_the_first_release_still_loads(name):
    """Never write these again: when a label or its translation changes, keep the old one as another spelling."""
    assert revision_in((GOLDEN / name).read_bytes(), name) == revision(read((GOLDEN / "pack.yaml").read_bytes()))
