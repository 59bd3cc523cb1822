"""Whatever is set out of sight shows beside the result, and an inexact result says so."""

import pytest

from packs.publish import publish
from skirmish.warbands.store import shares
from tests.skirmish.calculator.form import open_page
from tests.skirmish.warbands.bands import lineup
from tests.teambuilder.player import Player

pytestmark = pytest.mark.django_db

BARE = "attacker.skill=7&weapon.damage=2&weapon.damage_type=physical&target.health=5"
CANNON = "attacker.skill=7&weapon.card=whaling-cannon&target.unit=bosun"
HARPOONER = {"unit": "harpooner", "weapons": ["whaling-cannon"]}
NOTE = "(not exact: Canned Fog is not modelled)"


def chips(page):
    return {name: page.text(name) for name in page.attributes if name.startswith("chip-")}


@pytest.mark.parametrize(
    ("base", "setting", "label"),
    [
        (BARE, "attacker.luck=2", "Luck tokens: 2"),
        (BARE, "attacker.quick=1", "Quick action"),
        (BARE, "attacker.allies.0.leader=old-salt", "Old Salt"),
        (BARE, "luck.dodge=0", "Flip to turn a narrow hit (dodge): off"),
        (BARE, "weapon.shots=2", "Shots (walked fire): 2"),
        (BARE, "weapon.primed=2&attacker.tokens=2", "Primed: tokens needed: 2"),
        (BARE, "weapon.specials.0.do=ignore_armor&weapon.specials.0.stars=1", "Special effects (Ignores armor)"),
        (BARE, "target.strong_armor.physical=1", "Strong armor (Physical: 1)"),
        (BARE, "target.power_armor.endurance=3", "Power armor (Endurance: 3)"),
        (BARE, "target.wounds=2", "Ordinary wounds: 2"),
        (BARE, "target.items=spyglass", "Spyglass"),
        (BARE, "cover=1", "Cover: 1"),
        (CANNON, "weapon.slow=0", "Slow firing: off"),
        (CANNON, "weapon.dice=", "Effect dice: off"),
    ],
)
def test_a_setting_is_a_chip_that_one_tap_clears(base, setting, label):
    page = open_page(f"{base}&{setting}")
    button = {text: name for name, text in chips(page).items()}[label]
    cleared = page.submit(button=button)
    assert (chips(cleared), cleared.link) == ({}, base)


def test_the_examples_dice_and_armor_are_shown_and_leave_with_a_card():
    example = open_page(open_page("").attributes["go-typed"]["href"].removeprefix("?"))
    assert list(chips(example).values()) == [
        "Effect dice (Black: 1 · Green: 1 · Yellow: 1)",
        "Armor (Physical: 2 · Energy: 1)",
    ]
    cards = example.submit({"attacker.unit": "harpooner", "weapon.card": "whaling-cannon", "target.unit": "bosun"})
    assert cards.link == "attacker.unit=harpooner&weapon.card=whaling-cannon&target.unit=bosun"


def test_a_link_says_when_the_example_fills_it_in():
    assert "example" in open_page("target.health=3").text("filled-in")
    assert [open_page(query).text("filled-in") for query in ("", BARE)] == [None, None]


def test_scatter_is_read_with_its_inch_mark():
    assert open_page(f"{BARE}&weapon.scatter=3″").text("distances") is not None


def test_armor_in_a_link_is_not_misread_when_its_plus_becomes_a_space():
    assert open_page(f"{BARE}&target.armor.physical=3+1").text("hit") is None


def test_the_sentence_and_the_dock_say_that_a_card_is_not_modelled(post):
    asked = {"attacker": {"skill": 7, "items": ["canned-fog"]}, "weapon": "whaling-cannon", "target": {"health": 5}}
    assert post("/skirmish/attack", asked).json()["text"].endswith(NOTE)
    page = open_page(f"{CANNON}&attacker.items=canned-fog")
    assert page.text("sentence").endswith(NOTE)
    assert "not exact" in page.text("dock")
    assert "not exact" not in open_page(CANNON).html


@pytest.fixture
def unmodelled_gull_gun(client):
    pack = client.get("/api/v1/packs/frontier").json()
    next(weapon for weapon in pack["weapons"] if weapon["slug"] == "gull-gun")["unmodelled"] = True
    publish(pack)


def test_a_comparison_marks_the_weapon_that_is_not_exact(unmodelled_gull_gun):
    page = open_page(f"{CANNON}&compare.card=gull-gun")
    assert page.text("compared-short").startswith("Short range Whaling Cannon Gull Gun not exact")
    assert page.text("dock").count("not exact") == 1
    assert "Gull Gun does something that is not modelled" in page.text("headline")


def grid_against(*theirs):
    codes = {"a": shares.make(lineup(HARPOONER)), "b": shares.make(lineup(HARPOONER, *theirs))}
    page = Player().see("/skirmish/versus", codes)
    cells = [[cell for row in grid["rows"] for cell in row["cells"]] for grid in page["grids"]]
    marks = [sum(cell["heat"].text.endswith("%*") for cell in way) for way in cells]
    assert [page.text(f"mean-{way}").endswith("*") for way in (0, 1)] == [bool(count) for count in marks]
    return marks, page.text("unmodelled")


def test_the_grid_marks_the_cells_of_an_unmodelled_weapon(unmodelled_gull_gun):
    marks, notice = grid_against({"unit": "rope-hand", "weapons": ["gull-gun"]})
    assert (marks, notice) == ([0, 1], "Not modelled, so the cells marked * are not exact: Gull Gun.")


def test_the_grid_marks_a_whole_warband_for_an_unmodelled_item():
    """Nothing says how far its rule reaches, so its bearer's allies are marked too."""
    marks, notice = grid_against({"unit": "bosun", "weapons": ["gull-gun"], "items": ["canned-fog"]})
    assert (marks, notice) == ([2, 2], "Not modelled, so the cells marked * are not exact: Canned Fog.")
