"""What the page fills in, takes away and explains. With no effect dice, skill 5 hits 9 times in 20."""

import re

import pytest

from tests.skirmish.calculator.form import open_page
from tests.skirmish.calculator.test_page import CARDS, PLAIN

pytestmark = pytest.mark.django_db

SECOND = "compare.damage=4&compare.damage_type=energy"


def test_a_leader_starts_with_an_aura_and_tells_its_effect_and_reach():
    page = open_page(PLAIN).submit(button="add-leader-target-allies")
    assert re.search(r"Aura: \+1 armor.*yellow \d+″.*Inside the aura", page.text("target-allies-0"))
    page = page.submit({"target.allies.0.leader": "old-salt"})
    assert re.search(r"\+1 health.*No aura", page.text("target-allies-0"))
    assert ("Inside the aura" in page.text("target"), page.text("rest-fold")) == (False, None)


def test_an_attackers_leader_is_of_its_faction_and_helps_it():
    page = open_page(CARDS).submit(button="add-leader-attacker-allies")
    assert page.state["attacker.allies.0.leader"] == "shanty-caller"


def test_a_units_own_weapon_leaves_with_it_and_another_stays():
    dog = open_page(PLAIN).submit({"attacker.unit": "ships-dog"})
    state = dog.submit({"attacker.unit": "bosun"}).state
    assert (state.get("weapon.card"), state["weapon.damage"]) == (None, "2")
    armed = dog.submit({"weapon.card": "boathook"})
    assert armed.submit({"attacker.unit": "bosun"}).state["weapon.card"] == "boathook"


@pytest.mark.parametrize(
    ("change", "skill"),
    [
        ({"weapon.card": "pursers-revolver"}, "9"),  # Perception, as for a rifle
        ({"weapon.card": "boathook"}, None),
        ({"weapon.card": "boathook", "attacker.skill": "3"}, "3"),
    ],
)
def test_a_typed_skill_goes_with_its_attribute(change, skill):
    assert open_page(f"{CARDS}&attacker.skill=9").submit(change).state.get("attacker.skill") == skill


def test_a_typed_skill_is_not_lent_to_a_second_weapon_of_another_attribute():
    typed, printed = (open_page(f"{CARDS}&compare.card=boathook{skill}") for skill in ("&attacker.skill=1", ""))
    assert typed.text("dock-second-hit") == printed.text("dock-second-hit")
    assert typed.text("hit") != printed.text("hit")


def test_a_long_range_starts_from_the_short_dice_and_says_so():
    short = open_page(f"{PLAIN}&weapon.dice.black=2")
    page = short.submit({"band": "long"})
    assert (page.state["weapon.long_dice.black"], "dice of short range" in page.text("situation")) == ("2", True)
    assert "dice of short range" not in page.submit({"weapon.long_dice.black": "1"}).html
    assert short.submit(button="add-weapon-long_dice").state["weapon.long_dice.black"] == "2"


def test_a_comparison_tells_how_to_get_the_long_band():
    assert "Long range" in open_page(f"{PLAIN}&{SECOND}").text("long-hint")
    assert open_page(f"{PLAIN}&{SECOND}&weapon.long_dice=&compare.long_dice=").text("long-hint") is None


def test_the_sentence_and_the_dock_give_both_weapons_at_the_chosen_band():
    page = open_page(f"{PLAIN}&{SECOND}")
    assert re.search(
        r"0\.9 on average.*Second weapon: .*1\.8 on average", page.attributes["copy-sentence"]["data-copy"]
    )
    assert [page.text("dock-mean"), page.text("dock-second-mean")] == ["0.9", "1.8"]
    far = page.submit({"band": "long"})
    assert (far.text("sentence").endswith("out of range"), far.text("dock-second")) == (True, "out of range")
    both = open_page(f"{PLAIN}&{SECOND}&compare.dice.black=2&weapon.long_dice=&compare.long_dice=&band=long")
    assert both.text("dock-second-mean") == "1.8"


def test_an_idle_critical_profile_is_noted_with_the_results():
    page = open_page(PLAIN).submit(button="add-weapon-critical")
    assert "critical profile is not counted" in page.text("headline")
    heroic = page.submit({"attacker.heroic": "1"})
    assert ("not counted" in heroic.text("headline"), "+0" in heroic.text("attacker-final")) == (False, False)


@pytest.mark.parametrize("start", [PLAIN, CARDS])
def test_armor_typed_as_a_card_prints_it(start):
    state = open_page(start).submit({"target.armor.physical": "3 + 1"}).state
    assert (state["target.armor.physical"], state["target.strong_armor.physical"]) == ("3", "1")


def test_a_mine_has_one_result_unless_fire_follows():
    page = open_page(f"{PLAIN}&weapon.mine=1")
    assert "0% removed by the blast" in page.text("headline")
    assert [page.text(name) for name in ("odds", "removal-1", "removal-2")] == [None, "0", None]
    burning = page.submit({"target.conditions": "on_fire"})
    assert ("blast" in burning.text("headline"), "action by action" in burning.text("odds")) == (False, True)


def test_other_models_are_set_aside_for_a_weapon_with_no_area():
    page = open_page(f"{PLAIN}&weapon.area=1&others.0.health=2").submit({"weapon.area": "0"})
    assert (page.text("hit"), page.text("area"), "set aside" in page.text("headline")) == ("45%", None, True)
    assert "Model 2" in page.submit({"weapon.area": "1"}).text("area")


def test_tokens_are_in_order_and_a_tiny_share_is_about_nothing():
    rows = open_page(f"{PLAIN}&attacker.luck=3&target.luck=2").text("factor-rows")
    assert re.findall(r"token (\d)", rows) == ["1", "2", "3", "1", "2"]
    # The fourth token needs four near misses, of 1 chance in 5 each, then wins half of its flips: under 0.1%.
    rows = open_page(f"{PLAIN}&attacker.luck=4&actions=4&target.health=8").text("factor-rows")
    assert ("token 4 – – ≈0%" in rows, "<" in rows) == (True, False)
