"""Reading a warband's text as people type it."""

import re

import pytest

from tests.conftest import ROOT

ROUTE = "/skirmish/warbands"
_, TEXT = re.findall(r"```text\n([^`]*)```", (ROOT / "docs" / "formats.md").read_text("utf-8"))
CHIEF = "Budget: 900\nBosun\n- Leader: Old Salt\n- Boathook\n\n"  # the next line is the sixth


@pytest.fixture
def read(post):
    return lambda text, **more: post(f"{ROUTE}/import", {"text": text, **more}).json()


def faults(answer):
    return [(row["line"], row["code"]) for row in answer["errors"] + answer["warnings"] if row["code"] != "unarmed"]


def brief(unit):
    weapons = [" + ".join(filter(None, weapon.values())) for weapon in unit["weapons"]]
    return {
        key: value for key, value in (unit | {"weapons": weapons}).items() if value and (key, value) != ("models", 1)
    }


def test_the_manuals_text_is_what_export_writes(read, post):
    answer = read(TEXT)
    assert faults(answer) == []
    assert post(f"{ROUTE}/export", answer["warband"]).json()["text"] == TEXT
    french = post(f"{ROUTE}/export?lang=fr", answer["warband"]).json()["text"]
    assert "3× Tire-câble [192 capsules]\n- Arme : Fusil à mouettes\n" in french
    assert read(french) == answer


@pytest.mark.parametrize(
    "untidy",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: f"```\n{text}```",
        lambda text: re.sub("(?m)^", "> ", text),
        lambda text: re.sub(r"(?m)^(\w.*\])$", r"**\1**", text).replace("- ", "  • "),
        lambda text: text.replace("\n\n", "\n").replace("- ", ""),
        lambda text: re.sub(r" \[.*\]|Total.*|- \w[^:\n]*: ", "", text),
        lambda text: re.sub("(?m)^[^=G\n].*", lambda line: line[0].upper().replace(" ", "\xa0"), text),
    ],
)
def test_untidy_text_gives_the_same_warband(read, untidy):
    assert read(untidy(TEXT)) == read(TEXT)


@pytest.mark.parametrize(
    "line",
    [
        "3x Rope Hand",
        "3 X rope-hand",
        "×3 tire cable",
        "Rope Hand ×3",
        "Rope Hand (x3)",
        "3 Rope Hand",
        "2. 3xRope Hand",
    ],
)
def test_a_count_is_read_in_any_form(read, line):
    answer = read(CHIEF + line)
    assert (brief(answer["warband"]["units"][1]), faults(answer)) == ({"unit": "rope-hand", "models": 3}, [])


@pytest.mark.parametrize(
    "lines",
    [
        "Rope Hand: Gull Gun + Sextant Sight, Oilskins, 2x Hot Grog",
        "Rope Hand\nArmes : Gull Gun (Sextant Sight)\nObjets : grog brulant; grog brulant\nArmour: Oilskins",
        "Unit: rope-hand\n- Oilskins\n- Gull Gun\n  - Sextant Sight\n- Hot Grog x2",
    ],
)
def test_cards_are_read_in_any_form(read, lines):
    answer = read(CHIEF + lines)
    cards = {"armor": "oilskins", "weapons": ["gull-gun + sextant-sight"], "items": ["hot-grog"] * 2}
    assert (brief(answer["warband"]["units"][1]), faults(answer)) == ({"unit": "rope-hand", **cards}, [])


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Rope Hnad\n- Gull Gun", [(6, "unknown"), (7, "line_without_unit")]),
        ("- 3x Rope Hnad\n- Gull Gun", [(6, "unknown"), (7, "line_without_unit")]),
        ("- Xyzzy Plugh [80 caps]\n- Gull Gun", [(6, "unknown"), (7, "line_without_unit")]),
        ("Rope Hand\n- Weapon: Gul Gunn\n- Mod: Sextant Sight", [(7, "unknown"), (8, "mod_alone")]),
        ("Rope Hand\n- Gull Gun + Sextant Sihgt", [(7, "unknown")]),
        ("Leader: Harpooner\n- Gull Gun", [(6, "unknown"), (7, "line_without_unit")]),
        ("Rope Hand\n- Wepon: Gull Gun", [(7, "unknown_label")]),
        ("Rope Hand\n- Oilskins\n- Cork Jacket", [(8, "line_repeated")]),
        ("Rope Hand\n- Gull Gun + Rope Fenders", [(7, "mod_fit")]),
        ("Rope Hand [1 cap]", [(6, "cost_differs")]),
        ("13x Rope Hand", [(6, "out_of_range")]),
        ("2x Rope Hand\n- Heroic", [(7, "heroic_single")]),
        ("2x Rope Hand\n- 2x Gull Gun", [(7, "copies_each")]),
        ("Rope Hand\n- 9x Gull Gun", [(7, "too_many")]),
        (
            "Total: 12\nFaction: Icehouse\nBudget: 5",
            [(8, "line_repeated"), (6, "cost_differs"), (7, "faction_differs")],
        ),
        ("What do you all think of it?", [(6, "line_ignored")]),
        ("=== Another ===\nRope Hand", [(6, "second_warband")]),
        ("Pack: nowhere", [(6, "unknown")]),
        ("Pack: starter", [(6, "other_game")]),
    ],
)
def test_each_fault_has_its_line_and_spoils_nothing_above(read, lines, expected):
    answer = read(CHIEF + lines)
    assert faults(answer) == expected
    assert answer["warband"]["units"][0] == read(CHIEF)["warband"]["units"][0]


@pytest.mark.parametrize("above", ["", CHIEF])
def test_any_card_under_an_unknown_unit_is_blamed_on_that_unit(read, above):
    answer = read(f"{above}Xyzzy Plugh\n- Gul Gunn\n- Zzz\nOilskinz")
    assert [row["code"] for row in answer["errors"]] == ["unknown", *["line_without_unit"] * 3]


@pytest.mark.parametrize("line", ["Armor: none", "Armure : aucune", "Item: (No Item)", "Weapon: —", "Armor mod: none"])
def test_an_empty_place_is_no_fault(read, line):
    assert read(f"{CHIEF}Rope Hand\n- {line}\n- Gull Gun") == read(f"{CHIEF}Rope Hand\n- Gull Gun")


@pytest.mark.parametrize(
    ("line", "budget", "codes"),
    [
        ("Budget: 1,000 caps", 1000, []),
        ("Budget : 1\u202f000", 1000, []),
        ("Total: 50 / 750", 750, []),
        ("Budget: 1", 1, ["over_budget"]),
        ("Budget: 7.5", 500, ["not_caps", "no_budget"]),
        ("", 500, ["no_budget"]),
    ],
)
def test_the_budget_is_read_or_said_not_to_be(read, line, budget, codes):
    answer = read(f"{line}\nShip's Dog")
    assert (answer["warband"]["budget"], faults(answer)) == (budget, [*((1, code) for code in codes), (2, "no_leader")])


def test_a_name_line_names_the_unit_above_it_if_there_is_one(read):
    warband = read("Nom : Marée\nBosun\n- Name: **Gus**")["warband"]
    assert (warband["name"], warband["units"][0]["nickname"]) == ("Marée", "**Gus**")


def test_a_chosen_pack_wins_over_the_texts(read):
    assert faults(read(CHIEF + "Pack: Mine (elsewhere)", pack="frontier")) == [(6, "other_pack")]
    assert faults(read("")) == [(1, "no_unit")]


@pytest.mark.parametrize("title", ["**Les cassés**", "> __**Les cassés**__"])
def test_a_bold_first_line_is_the_name(read, title):
    answer = read(f"{title}\n{CHIEF}")
    assert (answer["warband"]["name"], faults(answer)) == ("Les cassés", [])


@pytest.mark.parametrize("text", [f"**Rope Hnad**\n{CHIEF}", f"**3× Nobody**\n{CHIEF}", f"{CHIEF}**Les cassés**"])
def test_a_bold_line_that_may_be_a_unit_is_no_name(read, text):
    answer = read(text)
    assert not answer["warband"].get("name")
    assert [code for _line, code in faults(answer)] == ["unknown"]
