"""Tables in the shapes that people keep, which load as they are or through the menus."""

from copy import deepcopy
from pathlib import Path

import pytest

from packs.edits import empty_pack
from tests.roster.tables.sheets import loaded, refused, said, upload, workbook

SAMPLES = Path(__file__).parent / "samples"
STATS = {"hp": 1, "attack": 2, "defense": 3, "sp_attack": 4, "sp_defense": 5, "speed": 6}
HEROES = "Nom;Type;PV;ATQ;DEF;ATQ SPÉ;DÉF SPÉ;VIT;Comp. 1;Comp. 2\n" + "".join(
    f"Héros {n};Feu;1;2;3;4;5;6;Coup {n};Splash\n" for n in range(20)
)


def sample(name):
    """The new pack that a file starts, and the notes."""
    content = (SAMPLES / name).read_bytes()
    notes = upload(content, name, into=empty_pack("New"), makes_types=True).notes
    return loaded(content, name, into=empty_pack("New"), makes_types=True), [note.message for note in notes]


def test_a_roster_with_two_types_keeps_the_first_and_says_so():
    pack, notes = sample("roster-two-types.csv")
    assert ([hero["type"] for hero in pack["heroes"]], notes) == (["sun", "moss"], ["Columns left out: Type 2."])


def test_a_numbered_roster_is_no_chart():
    pack, notes = sample("roster-numbered.csv")
    stats = {"hp": 35, "attack": 40, "defense": 45, "sp_attack": 35, "sp_defense": 50, "speed": 35}
    assert (pack["heroes"][0]["name"], pack["heroes"][0]["stats"]) == ("Hba", stats)
    assert notes[0].startswith("Columns left out: No")


def test_skills_with_no_uses_get_ten_and_old_ones_keep_theirs():
    pack, notes = sample("skills-without-uses.csv")
    assert (pack["skills"][0]["uses"], notes) == (10, ["With no such column, new entries get 10."])
    skills = loaded("Name,Type,Category\nSplash,Fire,Effect\nNap,Fire,Effect", default={"Uses": "7"})["skills"]
    assert [skill["uses"] for skill in skills[1:]] == [5, 7]


@pytest.mark.parametrize(
    "headers",
    [
        "Nom;Type;PV max;Attaque physique;Défense physique;Attaque spéciale;Défense spéciale;Vitesse",
        "Héros;Type;Points de Vie;ATQ;DEF;ATQ SPÉ;DÉF SPÉ;VIT",
        "Name;Type 1;HP;Attack;Defense;Sp. Atk;Sp. Def;Speed",
        "name;type1;hp;attack;defense;sp_attack;sp_defense;speed",
        "name;types;hp;atk;def;spa;spd;spe",
    ],
)
def test_usual_headers_need_no_menu(headers):
    table = f"{headers}\nOndée;Water;1;2;3;4;5;6"
    assert (loaded(table)["heroes"][-1]["stats"], upload(table).notes) == (STATS, [])


@pytest.mark.parametrize("cell", ["Water/Fire", "Water, Fire", "\"['Water', 'Fire']\""])
def test_two_types_in_a_cell_give_the_first_under_one_note(cell):
    table = f"Name;Type;HP\nbraise;{cell};1"
    assert loaded(table)["heroes"][0]["type"] == "water"
    assert [note.message for note in upload(table).notes] == ["Of two names, only the first is read."]


def test_headers_that_are_all_unknown_are_one_question_and_then_one_fault():
    table = "Mon bestiaire\nBestiole;Famille;Vigueur;Punch;Cuir;Magie;Mental;Fougue\nOndée;Water;1;2;3;4;5;6"
    assert refused(table) == {"": "What does this table hold?"}
    assert refused(table, content_of="heroes") == {"": "Choose the one column that holds the names."}
    fields = ("name", "type", *(f"stats.{stat}" for stat in STATS))
    columns = dict(zip(table.split("\n")[1].split(";"), fields, strict=True))
    assert loaded(table, content_of="heroes", column=columns)["heroes"][-1]["stats"] == STATS


@pytest.mark.parametrize(
    ("table", "label"),
    [
        (HEROES.replace("VIT", "Fougue").replace("Comp.", "Note"), "Spe"),
        ("Name,Type,Category,Oomph\n" + "".join(f"Jab {n},Fire,Physical,5\n" for n in range(20)), "Power"),
    ],
)
def test_one_unknown_header_is_one_message(table, label):
    assert [fault.message.split(".")[0] for fault in upload(table).faults] == [f"New entries also need: {label}"]


def test_a_table_with_no_headers():
    choices = {"header_row": "0", "column": {"column A": "Name", "column B": "Power"}}
    assert loaded("Flame Jet,33", content_of="skills", **choices)["skills"][0]["power"] == 33


def test_two_columns_cannot_be_the_same_field():
    faults = refused("Name,Power,Oomph\nFlame Jet,1,2", column={"Oomph": "Power"})
    assert faults == {"row 1, column C (Oomph)": "Column B means the same; leave one out."}


def test_a_table_beside_the_first_is_left_out_under_a_note():
    table = "Nom;PV;ATQ;;Objet;Effet\nbraise;1;2;;Restes;Soigne"
    assert "description" not in loaded(table)["heroes"][0]["passive"]
    assert [note.message for note in upload(table).notes] == ["Columns left out: Objet, Effet."]


def test_each_unknown_value_is_one_menu():
    table = "id,name,type_id,power,damage_class\n1,Jab,10,40,2\n2,Ram,10,50,2\n3,Nap,11,,1"
    assert [menu.subject for menu in upload(table).menus if menu.topic == "value"] == ["2", "1"]
    choices = {"column": {"type_id": "Type"}, "value": {"2": "Physical", "1": "effect", "10": "Feu", "11": "+"}}
    skills = loaded(table, **choices)["skills"][2:]
    assert [(each["type"], each["category"]) for each in skills] == [*[("fire", "physical")] * 2, ("11", "effect")]


def test_two_spellings_of_a_new_type_can_be_one():
    pack = loaded("Name,Type,Uses\nFlame Jet,Ice,1\nSplash,Icy,1", makes_types=True, value={"Icy": "Ice"})
    assert ([skill["type"] for skill in pack["skills"]], len(pack["types"])) == (["ice", "ice"], 3)


def test_heroes_before_their_skills_are_one_message_and_a_later_table_fills_them_in():
    [message] = refused(HEROES).values()
    assert message.startswith("20 names are not in the pack yet (Coup 0, Coup 1")
    assert loaded(HEROES, unknown={"skills": "-"})["heroes"][-1]["skills"] == ["splash"]
    assert upload(HEROES, unknown={"skills": "+"}).candidate.catalogue.skills["coup-3"].is_unmodelled

    named = loaded(HEROES, unknown={"skills": "+"})
    assert "Type, Category" in said(upload("Name,Power\nCoup 3,60", into=named))[""]
    pack = loaded("Name,Type,Category,Power\ncoup 3,Water,Special,60", into=named)
    filled = {"slug": "coup-3", "name": "Coup 3", "type": "water", "category": "special", "power": 60, "uses": 10}
    assert (pack["skills"][5], pack["skills"][6]["unmodelled"], pack["heroes"]) == (filled, True, named["heroes"])


def test_a_skill_that_was_added_by_name_and_then_edited_is_not_emptied():
    named = loaded(HEROES, unknown={"skills": "+"})
    named["skills"][2]["priority"] = 1
    assert loaded("Name,Uses\nCoup 0,3", into=named)["skills"][2]["priority"] == 1


@pytest.mark.parametrize("note", ["* à revoir", "Prices may change", "Source: wiki", "\nBrouillon"])
def test_a_footnote_is_no_item(note):
    table = f"Item;Description\nRope;Long\nOld lamp\n{note}"
    assert [item["slug"] for item in loaded(table)["items"][1:]] == ["rope", "old-lamp"]
    assert [each.message[:13] for each in upload(table).notes] == ["Rows left out"]


def test_rows_are_left_out_or_kept_by_their_numbers():
    table = "Item;Description\nA;a\nB;b\nC;c\nD;d\nLamp of three wishes"
    items = loaded(table, skip_rows="2, 4-5 900-999999999", keep_rows="6")["items"][1:]
    assert [item["name"] for item in items] == ["B", "Lamp of three wishes"]
    assert "“5-2” is not a row’s number" in refused(table, skip_rows="5-2")[""]


def test_each_sheet_of_a_workbook_has_its_menu():
    content = workbook(Bric=[["Truc", "Blabla"], ["Rope", "Long"]], Brac=[["Mémo"], ["Rien"]])
    assert list(refused(content).values()) == ["No table is read. Choose what a sheet holds."]
    items = loaded(content, sheet={"Bric": "Items"}, column={"Truc": "Name", "Blabla": "Description (FR)"})["items"]
    assert items[1]["description"] == "Long"


MOVES = """Nom;Type;Cat.;Puiss.;Prio
Balayage;Feu;Physique;—;0
Riposte;Feu;Physique;Variable;-5
Atlas;Feu;Spéciale;60*;0
Abri;Feu;Statut;—;+4
Vive;Feu;Physique;40;+1
Flame Jet;Feu;Spéciale;0;0"""


def test_skills_beyond_the_rules_are_refused_or_kept_as_not_modelled():
    assert upload(MOVES).faulty_rows == {("", number) for number in (2, 3, 4, 5, 7)}
    pack = loaded(MOVES, inexact_skills="keep")
    fields = ("power", "priority", "unmodelled", "description")
    assert {skill["slug"]: tuple(map(skill.get, fields)) for skill in pack["skills"] if skill["slug"] != "splash"} == {
        "flame-jet": (90, None, True, "Power = 0"),
        "balayage": (1, None, True, "Power = —"),
        "riposte": (1, -1, True, "Power = Variable\nPriority = -5"),
        "atlas": (60, None, True, "Power = 60*"),
        "abri": (None, 1, True, "Priority = +4"),
        "vive": (40, 1, None, None),
    }
    assert loaded(MOVES, into=deepcopy(pack), inexact_skills="keep") == pack
    notes = {note.where: note.message for note in upload(MOVES, inexact_skills="keep").notes}
    assert notes["row 1, column D (Puiss.)"] == notes["row 1, column E (Prio)"] == "Some of these are not modelled."


@pytest.mark.parametrize("table", ["Name;Power\nFlame Jet;+10", "Name;Type;Category;Oomph\nJab;Fire;Physical;40"])
def test_keeping_inexact_skills_hides_no_other_fault(table):
    assert len(refused(table, inexact_skills="keep")) == 1


def test_a_mistyped_header_is_left_out_under_a_note():
    assert [note.message for note in upload("Name,Uses,Puisance\nSplash,1,2").notes] == ["Columns left out: Puisance."]


def test_a_column_of_creatures_holds_the_names():
    assert loaded("Créature;PV\nbraise;7")["heroes"][0]["stats"]["hp"] == 7
