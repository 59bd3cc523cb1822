"""The type chart, whose rows defend."""

import datetime

import pytest

from tests.tables.sheets import loaded, refused, upload, workbook

BODY = "Feu;0;0,5\nWater;2;1\n"
CHARTS = {
    "clean": f"Défenseur ↓ / Attaquant →;Feu;Water\n{BODY}",
    "signs": ";Fire;Water\nFire;×0;½\nWater;x2;-",
    "percents and blanks": ";Fire;Water\nFire;0%;1/2\nWater;200 %;",
    "title": f"Lignes : défenseur, colonnes : attaquant\n\n;Feu;Water\n{BODY}",
    "labels outside": ";;Attaquant\n;;Feu;Water\nDéfenseur;Feu;0;0,5\n;Water;2;1",
    "names last": "Water;Feu;Défenseur\n0,5;0;Feu\n1;2;Water",
    "legend": f";Feu;Water\n{BODY}\n2 = super efficace",
    "totals and remarks": ";Feu;Water;Total;Avis\nFeu;0;0,5;0,5;fort\nWater;2;1;3;\nTotal;2;1,5;;",
}


def takes(content):
    return {entry["slug"]: entry.get("takes") for entry in loaded(content)["types"]}


@pytest.mark.parametrize("way", CHARTS)
def test_a_chart_reads_the_same_however_it_is_laid_out(way):
    assert takes(CHARTS[way]) == {"fire": {"fire": 0, "water": 0.5}, "water": {"fire": 2}}


def test_a_merged_cell_holds_for_each_attacker():
    content = workbook(S=[[None, "Fire", "Water"], ["Fire", 2], ["Water", 1, 0]], merged=["B2:C2"])
    assert takes(content) == {"fire": {"fire": 2, "water": 2}, "water": {"water": 0}}


def test_a_new_type_is_made_and_what_the_chart_leaves_out_stays():
    assert takes(",Fire,Ice\nFire,1,0.5\nIce,2,1") == {
        "fire": {"water": 2, "ice": 0.5},
        "water": None,
        "ice": {"fire": 2},
    }


@pytest.mark.parametrize(("corner", "notes"), [("", 1), ("Type", 1), ("Defender", 0)])
def test_the_way_round_is_told_unless_the_corner_says_it(corner, notes):
    assert len(upload(f"{corner};Feu;Water\n{BODY}").notes) == notes


@pytest.mark.parametrize(
    ("content", "where"),
    [
        (f"Attaquant \\ Défenseur;Feu;Water\n{BODY}", "row 1, column A"),
        (f"Def → / Atk ↓;Feu;Water\n{BODY}", "row 1, column A"),
        (f";Defender\n;Feu;Water\n{BODY}", "row 1, column B"),
        (f"Attaquant en ligne, défenseur en colonne\n;Feu;Water\n{BODY}", "row 1, column A"),
        (";;Feu;Water\nAttaquant;Feu;0;0,5\n;Water;2;1", "row 2, column A"),
    ],
)
def test_a_chart_that_says_its_rows_attack_is_refused(content, where):
    assert {place: "the opposite" in message for place, message in refused(content).items()} == {where: True}


def test_each_bad_cell_is_placed():
    rows = [[None, "Fire", "Water"], ["Fire", datetime.date(2026, 1, 2), 4], ["Water", "n/a", 1], ["Fyre", 1, 1]]
    assert list(refused(workbook(Chart=rows))) == [
        "Chart, row 2, column B (Fire)",
        "Chart, row 2, column C (Water)",
        "Chart, row 3, column B (Fire)",
        "Chart, row 4, column A",
    ]


def test_figures_never_become_types_when_the_names_are_missing():
    assert upload(",Fire,Water,Grass\n,0.5,2,0.5\n,0.5,1,2\n,2,0.5,0").candidate is None
