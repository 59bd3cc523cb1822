"""Tables that could be read as something that their author did not mean."""

import pytest
from django.utils import translation

from packs.descriptions import unanswered_descriptions
from packs.publish import candidate_of
from roster.download import pack_file
from tests.packs.samples import small
from tests.roster.tables.sheets import loaded, refused, revision_in, upload, workbook

SKILLS = "Nom|Type|Catégorie|Puissance|UT"


def notes(content, name=None, **options):
    read = upload(content, name, **options)
    assert read.faults == []
    return {note.where: note.message for note in read.notes}


@pytest.mark.parametrize("cell", ["+10", "+ 10", "＋10", "'+10", "-10", "−10"])
@pytest.mark.parametrize(
    ("name", "header"),
    [("braise", "PV"), ("Flame Jet", "Puissance"), ("Splash", "UT"), ("Bloom", "Durée"), ("Mines", "Couches")],
)
def test_a_signed_amount_could_be_a_change(name, header, cell):
    [(where, message)] = refused(f"Nom;{header}\n{name};{cell}", "terrains.csv").items()
    assert (where, "write the new value" in message) == (f"row 2, column B ({header})", True)


@pytest.mark.parametrize(
    "content",
    ["Nom;Coups\nFlame Jet;+1", "Nom;Puissance\nFlame Jet;+10 %", ";Feu;Water\nFeu;+1;1\nWater;1;1"],
)
def test_other_signed_figures_are_refused(content):
    assert [where[:15] for where in refused(content)] == ["row 2, column B"]


def test_a_priority_keeps_its_sign():
    assert [skill["priority"] for skill in loaded("Nom;Prio\nFlame Jet;+1\nSplash;-1")["skills"]] == [1, -1]


@pytest.mark.parametrize(
    "content",
    [
        "Nom|Attaque 1|Attaque 2\nbraise|Splash|Flame Jet",
        "Name|Attack|Attack #1|Attack #2\nbraise|90|Splash|Flame Jet",
        "Nom|Capacité n°1|Capacité n°2\nbraise|Splash|Flame Jet",
        "Nom|Attaques\nbraise|Splash, Flame Jet",
        "Nom|Compétences\nbraise|Splash, Flame Jet",
        "Name,Moves\nbraise,Splash; Flame Jet",
    ],
)
def test_headers_for_the_skills_of_a_hero(content):
    hero = loaded(content)["heroes"][0]
    assert (hero["skills"], hero["stats"]["attack"]) == (["splash", "flame-jet"], 90)


def test_attack_is_a_stat_beside_a_name_and_else_the_name_of_a_skill():
    assert loaded("Nom|Attaque\nbraise|7")["heroes"][0]["stats"]["attack"] == 7
    assert loaded("Attaque|Puissance\nFlame Jet|7")["skills"][0]["power"] == 7
    assert loaded("Attaque|Type|Catégorie|Puissance|UT\nOnde|Water|Spéciale|7|5")["skills"][2]["name"] == "Onde"


@pytest.mark.parametrize("header", ["Nb de coups", "Nb. coups", "Nombre de frappes", "Number of hits", "# of hits"])
def test_headers_for_strikes(header):
    assert loaded(f"Nom|{header}\nFlame Jet|3")["skills"][0]["strikes"] == [3]


@pytest.mark.parametrize("header", ["Effet de l'aptitude", "Effet du talent", "Passive effect", "Ability effect"])
def test_headers_for_the_effects_of_a_passive(header):
    passive = loaded(f"Nom|{header}\nbraise|when: turn_end, do: heal, percent: 6")["heroes"][0]["passive"]
    assert passive["effects"] == [{"when": "turn_end", "do": "heal", "percent": 6}]


@pytest.mark.parametrize(
    ("content", "takes"),
    [
        (
            "Type|Faiblesses|Résistances|Immunités\nFeu|Water, Sol|-|Feu\nSol|Water|Feu|Aucune",
            {"fire": {"water": 2, "sol": 2, "fire": 0}, "water": None, "sol": {"water": 2, "fire": 0.5}},
        ),
        (  # each row names the rows below it, as the header of a chart does
            "Type|Weak to|Resists\nFire|Water|Leaf\nWater|Leaf|Fire\nLeaf|Fire|Water",
            {"fire": {"water": 2, "leaf": 0.5}, "water": {"leaf": 2, "fire": 0.5}, "leaf": {"fire": 2, "water": 0.5}},
        ),
        ("Nom|Faiblesses\nFeu|\nWater|Water", {"fire": {"fire": 0.5}, "water": {"water": 2}}),
    ],
)
def test_a_table_of_types_may_list_their_matchups(content, takes):
    assert {entry["slug"]: entry.get("takes") for entry in loaded(content)["types"]} == takes


def test_a_listed_matchup_is_a_known_type_named_once():
    assert refused("Type|Faiblesses|Résistances\nFeu|Watr|\nWater|Feu|Fire") == {
        "row 2, column B (Faiblesses)": "No type is called “Watr”. Did you mean Water?",
        "row 3, column C (Résistances)": "The same entry is named twice here.",
    }


def test_a_chart_wins_over_listed_matchups_and_says_so():
    chart = [["Defender", "Fire", "Water"], ["Fire", 1, 0], ["Water", 1, 1]]
    content = workbook(Types=[["Name", "Weaknesses"], ["Fire", "Water"]], Chart=chart)
    assert (loaded(content)["types"][0]["takes"], list(notes(content))) == ({"water": 0}, ["Chart"])


@pytest.mark.parametrize("cell", ["-", "–", "—", "--", "/", "N/A", "\u200e", "\u3164\u2800"])
def test_a_dash_or_an_invisible_text_is_empty(cell):
    hero = loaded(f"Slug;Nom (EN);Nom (FR);Aptitude;Description\nbraise;Blaze;{cell};{cell};{cell}")["heroes"][0]
    assert (hero["name"], hero["passive"]["name"]["en"], hero.get("description")) == ("Blaze", "No passive", None)
    assert refused(f"{SKILLS}\n{cell}|Feu|Spéciale|5|5") == {"row 2, column A (Nom)": "This field is required."}


@pytest.mark.parametrize("text", ["-", "\\-", "n/a", {"en": "—", "fr": "\\\\/"}])
def test_a_dash_that_is_a_name_comes_back_from_a_workbook(text):
    fields = ("name", "heroes.0.name", "heroes.0.passive.name", "items.0.description")
    catalogue = candidate_of(small(dict.fromkeys(fields, text))).catalogue
    assert revision_in(pack_file(catalogue, ".xlsx"), "pack.xlsx") == catalogue.revision


def asked_about(content):
    old, new = candidate_of(small()).catalogue, upload(content).candidate.catalogue
    return [each.entry.slug for each in unanswered_descriptions(old, new)]


@pytest.mark.parametrize(
    ("content", "slugs"),
    [
        ("Objet|Description\nCoal|Chauffe\nRestes|Soigne\nVide|\nBaie|Soigne", ["restes", "baie"]),
        ("Nom|Effets|Description de l’aptitude\nbraise||Brûle", ["braise"]),
        ("Compétence|Description\nFlame Jet|Chaud\nSplash|Endort", ["flame-jet", "splash"]),
    ],
)
def test_a_description_with_no_effects_is_asked_about(content, slugs):
    assert asked_about(content) == slugs


@pytest.mark.parametrize("flag", ["Oui", "Non"])
def test_a_description_is_not_asked_about_once_the_row_says_whether_it_is_modelled(flag):
    assert asked_about(f"Objet|Description|Non modélisé\nRestes|Soigne|{flag}") == []


@pytest.mark.parametrize(
    ("content", "given"),
    [
        ("Nom|Puissance\nFlame Jat|95", "Flame Jat"),
        ("Nom|Type|Puissance\nepe de feu|Feu|95", "epe de feu"),
        ("Slug|Puissance\nflame-jt|95", "flame-jt"),
    ],
)
def test_a_mistyped_name_in_a_patch_is_not_a_missing_column(content, given):
    [(where, message)] = refused(content).items()
    assert (where[:15], message) == ("row 2, column A", f"No skill is called “{given}”. Did you mean Flame Jet?")


def test_a_new_entry_still_needs_its_columns():
    [message] = refused("Nom|Puissance\nOuragan|5\nTornade|6").values()
    assert message.startswith("New entries also need: Type, Category.")


@pytest.mark.parametrize("name", ["Flame Jte", "FlameJet", "Flamme Jets", "Épées de feu"])
def test_a_new_entry_close_to_an_old_one_is_told(name):
    [(where, message)] = notes(f"{SKILLS}\n{name}|Feu|Spéciale|5|5").items()
    assert (where, "close to “Flame Jet”" in message) == ("row 2, column A (Nom)", True)


@pytest.mark.parametrize("rows", ["Flame Jet 2", "Flame Orb", "Flame Jet|Feu|Spéciale|5|5\nFlame Jets"])
def test_a_new_entry_that_is_plainly_another_is_not_told(rows):
    assert notes(f"{SKILLS}\n{rows}|Feu|Spéciale|5|5") == {}


@pytest.mark.parametrize(
    ("content", "language", "name"),
    [
        ("Nom|Compétences\nbraise|Flame Jat", "en", "Flame Jet"),
        ("Nom|Compétences\nbraise|Flame Jat", "fr", "Épée de feu"),
        (";Feu;Water\nFeu;1;1\nWater;1;1\nFyre;1;1", "fr", "Feu"),
        ("Slug|Nom|UT\nsplash|Épée de feu|5", "en", "“Flame Jet”"),
    ],
)
def test_a_fault_names_entries_as_people_do(content, language, name):
    with translation.override(language):
        [message] = refused(content).values()
    assert name in message
