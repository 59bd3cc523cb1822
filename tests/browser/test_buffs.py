"""Buffs and shields in the calculator, and a switch by a skill in a battle. On `arsenal`, Strike deals 42 of 200 HP."""

import pytest
from playwright.sync_api import expect

from core.pages.links import pack_token
from tests.browser.test_accessibility import expect_no_violation
from tests.browser.visitor import DESK, PHONE

CALCULATOR = "/?pack=arsenal&a.hero=recruit&a.skill1=strike&a.skill2=beam&a.skill3=toss&a.skill4=geyser&d.hero=medic"
_BENCH = [[hero, None, None, None, [0] * 6, ["strike"]] for hero in ("sponge", "medic", "rebel", "echo", "stoic")]
_RUNNER = ["recruit", "Runner", "rations", None, [0, 0, 0, 0, 0, 9], ["hit-and-run", "beam", "barrier", "disarm"]]
_FOE = ["recruit", "Foe", "herb", None, [0] * 6, ["strike"]]
_START = {"sides": [{"shield": 30, "buffs": {"screened": 3}}, {"buffs": {"seeded": 0, "taunted": 2}}]}
_TEAMS = [[None, [_RUNNER, *_BENCH]], [None, [_FOE, *_BENCH]]]
BATTLE = f"/battle?b={pack_token(['arsenal', 1, _TEAMS, '', None, _START])}"


def expect_no_sideways_scroll(visitor):
    assert visitor.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("width", [PHONE, DESK])
def test_a_buff_is_picked_shortened_and_removed(visit, width):
    visitor = visit(CALCULATOR, width=width, locale="fr-FR")
    visitor.open_tab("defender")
    visitor.picker("d-buff").choose("screened")
    visitor.sees_damage(21)
    expect(visitor.picker("d-buff").chosen).to_have_text("Ajouter un état")
    visitor("#d-buffs-screened").select_option("2")
    visitor.picker("d-buff").choose("seeded")
    expect(visitor("#chip-d-buffs-seeded")).to_be_attached()
    visitor("#d-shield").fill("60")
    expect(visitor("#sentence")).to_contain_text("bouclier de 60")
    expect(visitor("#chip-d-buffs-screened")).to_have_text("Screened pendant 2 tours")
    expect_no_violation(visitor)
    expect_no_sideways_scroll(visitor)
    visitor("#d-buffs-screened-remove").click()
    visitor.sees_damage(42)
    expect(visitor("#d-buffs-screened")).to_have_count(0)


def test_a_switch_by_a_skill_is_chosen_by_keyboard_on_a_phone(visit):
    visitor = visit(BATTLE + "&both=1&c1=0", width=PHONE)
    expect(visitor("#marks-0")).to_contain_text("Screened 3 turns left")
    visitor("#choice-0-0").press("Enter")
    expect(visitor("#turn")).to_have_text("During turn 1")
    expect(visitor("#choice-0-5")).to_be_focused()
    expect(visitor("#replace-0")).to_be_in_viewport()
    expect_no_violation(visitor)
    expect_no_sideways_scroll(visitor)
    visitor.keyboard.press("Enter")
    expect(visitor("#turn")).to_have_text("Turn 2")
    expect(visitor("#latest")).to_contain_text("takes 21 damage")
