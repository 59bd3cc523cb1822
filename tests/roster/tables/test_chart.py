"""The type chart, which is read only once it is known which way round it is."""

import datetime

import pytest

from tests.roster.tables.sheets import loaded, refused, upload, workbook

BODY = "Feu;0;0,5\nWater;2;1\n"
CHARTS = {
    "clean": f"Défenseur ↓ / Attaquant →;Feu;Water\n{BODY}",
    "signs": ";Fire;Water\nFire;×0;½\nWater;x2;-",
    "percents and blanks": ";Fire;Water\nFire;0%;1/2\nWater;200 %;",
    "title": f"Lignes : défenseur, colonnes : attaquant\n\n;Feu;Water\n{BODY}",
    "labels outside": ";;Attaquant\n;;Feu;Water\nDéfenseur;Feu;0;0,5\n;Water;2;1",
    "names last": "Water;Feu;Défenseur\n0,5;0;Feu\n1;2;Water",
    "legend": f";Feu;Water\n{BODY}\n2 = super efficace",
    "totals": ";Feu;Water;Total\nFeu;0;0,5;0,5\nWater;2;1;3\nTotal;2;1,5;",
}


def takes(content):
    return {entry["slug"]: entry.get("takes") for entry in loaded(content, chart_rows="defenders")["types"]}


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


def sun_and_moss(corner, **options):
    types = loaded(f'"{corner}",Sun,Moss\nSun,1,2\nMoss,0.5,1', **options)["types"]
    return {entry["slug"]: entry["takes"] for entry in types[2:]}


def readings(read):
    [menu] = read.questions
    return [menu.options[rows] for rows in ("attackers", "defenders")]


SUN_BEATS_MOSS = {"sun": {"moss": 0.5}, "moss": {"sun": 2}}
MOSS_BEATS_SUN = {"sun": {"moss": 2}, "moss": {"sun": 0.5}}


@pytest.mark.parametrize(
    ("corner", "chart"),
    [
        *((corner, SUN_BEATS_MOSS) for corner in ("Attacker", "Type attaquant", "Defender → / Attacker ↓")),
        *((corner, MOSS_BEATS_SUN) for corner in ("Defender", "Defender ↓ / Attacker →", "Attaquant →\nDéfenseur ↓")),
    ],
)
def test_a_corner_that_leaves_no_doubt_is_believed(corner, chart):
    assert sun_and_moss(corner) == chart


@pytest.mark.parametrize(
    "corner",
    ["", "Type", "Attacker → Defender", "Defender / Attacker", "Attacker →", "Defense", "Default", "Atk ↓ Def ↓"],
)
def test_any_other_corner_leaves_the_direction_to_the_sender(corner):
    read = upload(f"{corner},Sun,Moss\nSun,1,2\nMoss,0.5,1")
    assert (read.candidate, readings(read)) == (None, ["Sun deals ×2 to Moss", "Moss deals ×2 to Sun"])
    assert sun_and_moss(corner, chart_rows="attackers") == SUN_BEATS_MOSS
    assert sun_and_moss(corner, chart_rows="defenders") == MOSS_BEATS_SUN


def test_a_label_beside_the_rows_puts_the_corner_in_doubt():
    assert readings(upload(";Attaquant;Feu;Water\nDéfenseur;Feu;0;0,5\n;Water;2;1"))[0] == "Water deals ×2 to Fire"


def test_a_chart_that_reads_the_same_both_ways_needs_no_answer():
    assert loaded(",Sun,Moss\nSun,0.5,1\nMoss,1,0")["types"][2]["takes"] == {"sun": 0.5}


def test_a_direction_that_contradicts_the_corner_wins_under_a_note():
    assert sun_and_moss("Defender", chart_rows="attackers") == SUN_BEATS_MOSS
    [note] = upload(f"Defender;Feu;Water\n{BODY}", chart_rows="attackers").notes
    assert "says the opposite" in note.message


def test_short_names_and_signs_get_a_menu_each():
    chart = "Attacking,FIR,WAT,Remarks\nFire,res,res,weak\nWater,SE,res,"
    choices = {"value": {"FIR": "Fire", "WAT": "Water", "SE": "2", "res": "0.5"}, "column": {"Remarks": "-"}}
    types = loaded(chart, content_of="chart", **choices)["types"]
    assert [entry["takes"] for entry in types] == [{"fire": 0.5, "water": 2}, {"fire": 0.5, "water": 0.5}]


def test_each_bad_cell_is_placed():
    rows = [[None, "Fire", "Water"], ["Fire", datetime.date(2026, 1, 2), 4], ["Water", "n/a", 1], ["Fyre", 1, 1]]
    assert sorted(refused(workbook(Chart=rows), chart_rows="attackers")) == [
        "Chart, row 2, column B (Fire)",
        "Chart, row 2, column C (Water)",
        "Chart, row 3, column B (Fire)",
        "Chart, row 4, column A",
    ]


def test_figures_never_become_types_when_the_names_are_missing():
    assert upload(",Fire,Water,Grass\n,0.5,2,0.5\n,0.5,1,2\n,2,0.5,0").candidate is None
