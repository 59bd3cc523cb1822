"""A unit's card, and its links to the calculator."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from django.template.loader import render_to_string

from skirmish.warbands.cards import unit_card, unit_cards
from skirmish.wording.effects import damage_text, dice_text
from tests.skirmish.calculator.form import open_page
from tests.skirmish.warbands.bands import CHIEF, CREW, DOG, HAULERS, lineup

pytestmark = pytest.mark.django_db

LEADERLESS = [{"unit": "bosun", "weapons": ["boarding-axe"]}]


def calculator(address):
    return open_page(urlsplit(address).query)


def test_a_card_marks_what_differs_from_the_printed_figures():
    card = unit_card(lineup(*HAULERS), 0)
    html = render_to_string("skirmish/warbands/card.html", {"card": card})
    assert [(each["value"], each["change"]) for each in card["attributes"][:2]] == [(9, "up"), (5, "")]
    assert "▲" in html
    assert "(6 on its card)" in html
    assert card["armors"][1:] == [("Suit, intact", ["3+1", "3+1", "3"]), ("Suit, degraded", ["3", "2", "2"])]
    assert "Heroic: +1 health, +3 luck tokens, can make critical attacks" in card["changes"]
    assert card["states"][0]["figures"] == [("Strength", 9, 7), ("Boarding Axe, skill", 9, 7)]


def test_a_dog_is_shown_with_and_without_its_handler():
    band = lineup(*HAULERS)
    dog = unit_cards(band)[1]
    assert dog == unit_card(band, 1)
    assert (dog["profile"].luck, dog["states"][0]["label"]) == (0, "In the aura of Bosun")
    assert dog["states"][0]["figures"][:2] == [("Health", 5, 6), ("Luck tokens", 0, 3)]


def test_only_a_weapon_that_can_attack_has_odds():
    card = unit_card(lineup(DOG | {"weapons": ["gull-gun", "horned-mine"]}), 0)
    assert ["address" in weapon for weapon in card["weapons"]] == [False, True, True]


@pytest.mark.parametrize(
    "units",
    [
        [CHIEF | {"suit_mod": "barnacle-crust", "items": ["mermaid-medal"]}, DOG],
        [CREW | {"armor": "crab-shell", "weapons": [{"card": "gull-gun", "mod": "double-charge"}]}, CHIEF],
        LEADERLESS,
    ],
)
def test_the_calculator_has_the_cards_figures(units):
    for card in unit_cards(lineup(*units)):
        weapon, profile = card["weapons"][0], card["profile"]
        page = calculator(weapon["address"])
        final = weapon["final"]
        attacker, arm = page.response.context["editors"].sections[:2]
        assert attacker.final.startswith(f"Skill {weapon['final'].skill}")
        assert arm.final.startswith(f"{damage_text(final.damage_by_type)} · {dice_text(final.bands[0].dice)}")
        assert set(parse_qsl(urlsplit(weapon["address"]).query)[1:]) <= set(parse_qsl(page.submit().link))
        target = calculator(card["target_address"]).response.context["editors"].sections[2]
        assert target.final.startswith(f"Health {profile.health} · armor: physical {card['armors'][0][1][0]}")
        assert (f"luck {profile.luck}" in target.final) == bool(profile.luck)


def test_the_calculator_shows_an_allys_gear():
    chief = CHIEF | {"suit_mod": "barnacle-crust", "armor": "oilskins", "items": ["mermaid-medal"]}
    page = calculator(unit_card(lineup(chief, DOG), 1)["weapons"][0]["address"])
    assert dict(page.pairs)["attacker.allies.0.power_armor.card"] == "brass-lobster"
    assert page.text("rest-fold") is None
    without_suit = page.submit({"attacker.allies.0.power_armor.card": ""})
    assert "power_armor" not in without_suit.link
    assert without_suit.text("removal")


def test_no_faction_has_a_switch_in_the_calculator():
    page = calculator(unit_card(lineup(*LEADERLESS), 0)["weapons"][0]["address"])
    assert "checked" in page.attributes["attacker-no_faction"]
    assert "skill 6" in page.text("attacker").lower()
    assert "skill 7" in page.submit({"attacker.no_faction": "0"}).text("attacker").lower()


def test_a_critical_attack_that_the_model_cannot_make_is_marked():
    lines = [" ".join(card["weapons"][0]["lines"]) for card in unit_cards(lineup(*HAULERS))]
    assert ["makes no critical attack" in text for text in lines] == [False, True, False]
