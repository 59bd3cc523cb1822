"""Tables of heroes, skills and the rest, as people keep and save them."""

import datetime

import pytest

from roster.upload import read_upload
from tests.roster.tables.sheets import before, loaded, refused, upload, workbook

HEAD = "Nom;Type;PV;ATQ;DÉF;ATQ SPÉ;DÉF SPÉ;VIT"
ROW = "Ondée;Water;1200;2;3;4;5;6"
TABLE = f"{HEAD}\n{ROW}\n"
STATS = {"hp": 1200, "attack": 2, "defense": 3, "sp_attack": 4, "sp_defense": 5, "speed": 6}
SAVED = {
    "clean": TABLE,
    "commas": TABLE.replace(";", ","),
    "tabs": TABLE.replace(";", "\t"),
    "windows-1252": TABLE.replace("\n", "\r\n").encode("cp1252"),
    "bom": TABLE.encode("utf-8-sig"),
    "utf-16": TABLE.encode("utf-16"),
    "stated separator": f"sep=;\n{TABLE}",
    "case": f"{HEAD.lower()}\n{ROW.replace('Water', 'WATER')}",
    "title and blank rows": f"Mes héros;;\n\n{HEAD}\n;;;\n{ROW}\n;;;",
    "reordered": "\n".join(";".join(reversed(line.split(";"))) for line in (HEAD, ROW)),
    "numbers": f'{HEAD}\nOndée;Water;1\u202f200;2,0;"3";04;５;6e0',
    "totals": f"{HEAD};Total\n{ROW};1220\nTotal;;1200;2;3;4;5;6;1220\nMoyenne;;1,5;2;3;4;5;6;3",
    "heading and footnote": f"{HEAD}\nLes mouillés\n{ROW}\n\nMis à jour le 3 mai",
    "note in the margin": f"{HEAD}\n{ROW};;à vérifier",
    "header on two rows": f"Nom;Type;Stats\n;;{HEAD[9:]}\n{ROW}",
    "asides": f"Name;Type;HP (base);Atk;Def;Atk (Sp.);Def (Sp.);Speed\n{ROW}",
    "dashes under the header": f"{HEAD}\n;;-;-;-;-;-;-\n{ROW}",
    "fenced": f"```csv\n{TABLE}```\n",
    "markdown": f"|{HEAD}|\n|{'---|' * 8}\n|{ROW}|".replace(";", " | "),
    "workbook": workbook(
        Feuil1=[HEAD.split(";"), ["Ondée", "Water", 1200, "2", 3.0, 4, 5, 6]], Notes=[["Nom"], ["Bob"]]
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(way):
    passive = {"name": {"en": "No passive", "fr": "Aucune aptitude"}}
    hero = {"slug": "ondee", "name": "Ondée", "type": "water", "stats": STATS, "passive": passive, "skills": []}
    assert loaded(SAVED[way]) == before() | {"heroes": [*before()["heroes"], hero]}


def test_whatever_is_passed_over_is_told():
    notes = upload(f"{HEAD};Tier\n{ROW};S;;à revoir\nTotal;;1200\nPas fini").notes
    assert [note.message for note in notes] == ["Columns left out: Tier, K.", "Rows left out: 3, 4."]


@pytest.mark.parametrize("name", ["Flame Jet", "epee de feu", "flame-jet"])
def test_a_row_changes_only_its_columns_and_keeps_the_name_that_found_it(name):
    expected = before()
    expected["skills"][0]["power"] = 95
    assert loaded(f"Name,Power\n{name},95") == expected


def test_a_slug_lets_a_row_rename_its_entry():
    assert loaded("Slug,Name,Uses\nsplash,Plouf,5")["skills"][1] == before()["skills"][1] | {"name": "Plouf"}


def test_dropping_the_rest_also_drops_their_mentions():
    pack = loaded("Name,Uses\nSplash,5", drops_the_rest=True)
    assert ([skill["slug"] for skill in pack["skills"]], pack["heroes"][0]["skills"]) == (["splash"], ["splash"])


@pytest.mark.parametrize(
    ("header", "cell", "field", "value"),
    [
        ("Puissance", "85 %", "power", 85),
        ("UT", "7", "uses", 7),
        ("Priorité", "−1", "priority", -1),
        ("Coups", "2-4", "strikes", [2, 3, 4]),
        ("Coups", "2, 2, 3", "strikes", [2, 2, 3]),
        ("Coups", "×2", "strikes", [2]),
        ("Catégorie", "PHYSIQUE", "category", "physical"),
        ("Non modélisé", "oui", "unmodelled", True),
        ("Effet", "Aucun", "unmodelled", None),
        ("Effets", "When:use, do:heal, percent: 6 %", "effects", [{"when": "use", "do": "heal", "percent": 6}]),
    ],
)
def test_a_cell_as_people_write_it(header, cell, field, value):
    assert loaded(f"Nom\t{header}\nFlame Jet\t{cell}", content_of="skills")["skills"][0].get(field) == value


@pytest.mark.parametrize(
    ("head", "cells", "is_marked"),
    [
        ("Talent", "Brasier", True),
        ("Talent", "Aucun", False),
        ("Talent", "-", False),
        ("Talent;Effets", "Brasier;", False),
    ],
)
def test_a_passive_that_a_table_only_names_is_marked_as_not_modelled(head, cells, is_marked):
    hero = loaded(f"{HEAD};{head}\n{ROW};{cells}")["heroes"][-1]
    assert hero["passive"].get("unmodelled", False) is is_marked


def test_prose_under_effect_is_kept_and_marked_as_not_modelled():
    skill = loaded("Compétence;Type;Catégorie;Puissance;UT;Effet\nRepos;Feu;Effet;—;10;Soigne 50 %.")["skills"][2]
    assert skill == {
        **{"slug": "repos", "name": "Repos", "type": "fire", "category": "effect", "uses": 10},
        **{"description": "Soigne 50 %.", "unmodelled": True},
    }


@pytest.mark.parametrize(
    "content",
    [
        "Nom;PV;Compétence 1;Compétence 2;Compétence 3\nbraise;3;Splash;-;Épée de feu",
        workbook(S=[["Nom", "PV", "Compétences"], ["braise", 3, "Splash", "Flame Jet"]], merged=["C1:E1"]),
    ],
    ids=["numbered", "merged"],
)
def test_skills_in_several_columns(content):
    assert loaded(content)["heroes"][0]["skills"] == ["splash", "flame-jet"]


def test_commas_in_a_title_and_in_lists_do_not_hide_the_delimiter():
    content = "Saison 2, mise à jour\n\nNom\tCompétences\nbraise\tSplash, Flame Jet\n\nÀ revoir, vite"
    assert loaded(content)["heroes"][0]["skills"] == ["splash", "flame-jet"]


def test_merged_cells_and_percent_formats():
    rows = [["Skills"], ["Name", "Type", "Power", "Uses"], ["Flame Jet", "Water", 0.55, 3], ["Splash", None, None, 4]]
    skills = loaded(workbook(S=rows, merged=["A1:D1", "B3:B4"], formats={"C3": "0%"}))["skills"]
    assert [(s["type"], s.get("power"), s["uses"]) for s in skills] == [("water", 55, 3), ("water", None, 4)]


def test_traits_with_signs_for_headers():
    assert loaded("Trait,+,-\nHardi,+ATQ,-VIT")["traits"][1] == {
        **{"slug": "hardi", "name": "Hardi", "up": "attack", "down": "speed"}
    }


@pytest.mark.parametrize(
    ("name", "slug"),
    [("火", "item-d4cfe8"), ("水", "item-327b54"), ("Меч 2", "2-261e9f"), ("?", "item-8a8de8"), ("Œuf +1", "oeuf-1")],
)
def test_what_a_slug_cannot_spell_is_hashed(name, slug):
    """The figures start the SHA-256 of the name in lower case."""
    assert loaded(f"Item,Description\n{name},a")["items"][1]["slug"] == slug


def test_a_missing_type_is_made_on_request():
    assert loaded(TABLE.replace("Water", "Fée"), makes_types=True)["types"][2] == {"slug": "fee", "name": "Fée"}
    assert list(refused(TABLE.replace("Water", "Fée"))) == ["row 2, column B (Type)"]


@pytest.mark.parametrize(
    ("content", "where", "words"),
    [
        (TABLE.replace("1200", "1,200"), "row 2, column C (PV)", "decimals or thousands"),
        (TABLE.replace("1200", "10²"), "row 2, column C (PV)", "not a whole number"),
        ("Nom;PV;ATQ;SPÉ\nbraise;1;2;3", "row 1, column D (SPÉ)", "Choose what"),
        ("Name,HP,Atk,Spd\nbraise,1,2,3", "row 1, column D (Spd)", "Choose what"),
        ("Trait,Bonus,Malus\nHardi,SPÉ,ATQ", "row 2, column B (Bonus)", "speed or a special stat"),
        ("Name,HP,PV\nbraise,1,2", "row 1, column C (PV)", "Choose what"),
        ("Name,Uses\nSplash,1\nSPLASH,2", "row 3, column A (Name)", "Row 2 already"),
        ("Name,Power\nFlame Jet,90,5", "row 1, column C", "no header"),
        ('Name,Power\n"Flame Jet,90\nSplash,', "row 2", "quotation mark"),
        ("Name;Strikes\nFlame Jet;2,5", "row 2, column B (Strikes)", "not a number of strikes"),
        ("Name;Strikes\nFlame Jet;02-05", "row 2, column B (Strikes)", "not a number of strikes"),
        ("Name,Uses,Description\nSplash,1,#REF!", "row 2, column C (Description)", "no result"),
        ("Item,Description,Effects\nRope,Long\n\nSkill,Description\nJab,Quick", "row 4", "Another table"),
        ("Name,Description\nA,b", "", "What does this table hold?"),
    ],
)
def test_what_is_ambiguous_is_refused_at_its_place(content, where, words):
    [(place, message)] = refused(content).items()
    assert (place, words in message) == (where, True), message


def test_every_fault_of_a_workbook_is_listed_at_once_in_its_order():
    content = workbook(
        Skills=[["Name", "Power", "Strikes"], ["Flame Jet", "=4*5", datetime.date(2026, 2, 5)]],
        Heroes=[["Name", "Type", "HP"], [], ["braise", "Fyre", 0]],
    )
    assert {where: message[:22] for where, message in refused(content).items()} == {
        "Skills, row 2, column B (Power)": "This formula has no re",
        "Skills, row 2, column C (Strikes)": "The spreadsheet made a",
        "Heroes, row 3, column B (Type)": "No type is called “Fyr",
        "Heroes, row 3, column C (HP)": "This must be at least ",
    }


def test_a_lone_table_needs_a_pack():
    assert ["say which pack" in fault.message for fault in read_upload("a.csv", TABLE.encode()).faults] == [True]
