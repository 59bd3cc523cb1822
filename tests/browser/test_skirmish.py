"""The skirmish calculator. With no effect dice, skill 5 hits 45% of the time, and skill 7 65%."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import LOOKS, expect_no_violation
from tests.browser.visitor import PHONE

PLAIN = "/skirmish?attacker.skill=5&weapon.damage=2&weapon.damage_type=physical&target.health=4"
CROWDED = (
    "/skirmish?attacker.unit=bosun&attacker.heroic=1&attacker.allies.0.leader=cool-head&attacker.allies.0.items=spyglass"
    "&weapon.card=bottled-message&compare.card=customs-carbine&target.unit=hull-breaker"
    "&target.power_armor.card=brass-lobster&target.conditions=poisoned&others.0.unit=dune-weever&actions=4"
)
WITH_CARDS = (
    "/skirmish?attacker.unit=bosun&attacker.heroic=1&weapon.card=customs-carbine&target.unit=hull-breaker"
    "&target.conditions=poisoned&cover=1"
)
INPUTS = ("attacker-figures", "weapon-figures", "target-figures", "situation-figures")


def tap(visitor, name, value):
    visitor(f"[name='{name}'][value='{value}']").check()


def expect_no_sideways_scroll(visitor):
    assert visitor.page.evaluate("document.documentElement.scrollWidth") == visitor.page.viewport_size["width"]


def test_typing_in_an_attack_on_a_phone_in_french(visit):
    visitor = visit("/", width=PHONE, locale="fr-FR", has_touch=True)
    with visitor.page.expect_event("load"):
        visitor("#game-skirmish").click()
    visitor("#tab-attacker-label").click()
    visitor("#attacker-skill").fill("5")
    visitor("#weapon-damage").fill("3")
    tap(visitor, "weapon.damage_type", "energy")
    for colour in ("black", "green", "yellow"):
        tap(visitor, f"weapon.dice.{colour}", 0)
    expect(visitor("#dock-hit")).to_be_in_viewport()
    visitor("#tab-defender-label").click()
    visitor("#target-health").fill("3")
    visitor("#target-armor-energy").fill("1")
    # The armor blocks 1 on 4 faces of 12: a shot deals 3 damage 30% of the time, and 2 15% of the time.
    # So two remove it 1 − 0.7² + 0.15² of the time.
    expect(visitor("#dock-removal")).to_have_text(re.compile(r"^53,2\s%$"))
    expect(visitor("#dock-mean")).to_have_text("1,2")
    expect(visitor("#dock-hit")).to_be_in_viewport()
    expect(visitor("#dock-hit")).to_be_visible()
    expect(visitor("#target-armor-energy")).to_be_focused()
    visitor.page.reload()
    expect(visitor("#removal-1")).to_have_text("3/10")
    expect_no_sideways_scroll(visitor)
    expect_no_violation(visitor)


def test_picking_cards_and_turning_them_into_figures(visit):
    visitor = visit(PLAIN)
    picker = visitor.picker("weapon-card").open()
    picker.search.fill("customs")
    expect(picker.option("customs-carbine")).to_contain_text("1 black, 1 yellow")
    picker.option("customs-carbine").click()
    expect(visitor("[name='weapon.dice.yellow'][value='1']")).to_be_checked()
    visitor("#type-weapon").click()
    visitor.sees_in_address("weapon.dice.yellow=1")
    expect(picker.chosen).to_have_text("Typed figures")
    expect(visitor("#weapon-damage")).to_be_focused()


def test_by_keyboard_with_a_slip_on_the_way(visit):
    visitor = visit(PLAIN)
    visitor("#attacker-skill").fill("x")
    expect(visitor("#attacker-skill-remark")).to_be_visible()
    visitor("#attacker-skill").fill("6")
    visitor.keyboard.press("ArrowUp")
    expect(visitor("#hit")).to_have_text("65%")
    visitor("[name=cover]:checked").focus()
    visitor.keyboard.press("ArrowRight")
    expect(visitor("#announcement")).to_contain_text("45% to hit")
    expect(visitor("[name=cover][value='1']")).to_be_focused()
    visitor("#panel-odds").press("ArrowRight")
    visitor("#add-compare").press("Enter")
    expect(visitor("#compare-damage")).to_be_focused()
    visitor.keyboard.type("4")
    expect(visitor("#short-2-2")).to_contain_text("1.65")  # 0.45 × (4 − 1/3), since cover gives an armor of 1


def test_armor_typed_as_printed_and_both_weapons_in_the_dock(visit):
    visitor = visit(f"{PLAIN}&compare.damage=4&compare.damage_type=energy", width=PHONE)
    visitor("#tab-defender-label").click()
    visitor("#target-armor-physical").fill("0+1")
    expect(visitor("#dock-mean")).to_have_text("0.45")
    expect(visitor("#dock-second-mean")).to_have_text("1.8")
    visitor("#target-armor-energy-x").click()
    expect(visitor("#target-armor-energy")).to_have_value("X")
    expect(visitor("#dock-second-mean")).to_have_text("0")
    visitor("#tab-field-label").click()
    expect(visitor("#cover-field")).to_be_in_viewport()


@pytest.mark.parametrize(("address", "locale"), [("/skirmish", "en-GB"), (WITH_CARDS, "fr-FR")])
def test_the_inputs_and_the_answers_are_on_one_screen(visit, address, locale):
    visitor = visit(address, locale=locale)
    visitor.page.set_viewport_size({"width": 1280, "height": 800})
    for part in (*INPUTS, "pack", "hit", "mean", "removal", "copy-link", "damage", "odds", "by-activation"):
        expect(visitor(f"#{part}")).to_be_in_viewport(ratio=0.99)


def test_on_a_phone_no_tab_is_over_three_screens_and_the_result_stays_in_sight(visit):
    visitor = visit(WITH_CARDS, width=PHONE, locale="fr-FR")
    visitor.page.set_viewport_size({"width": PHONE, "height": 740})
    for tab, last in {"attacker": "weapon-mod-fold", "defender": "target-warband-fold", "results": "odds"}.items():
        visitor(f"#tab-{tab}-label").click()
        visitor(f"#{last}").scroll_into_view_if_needed()
        expect(visitor("#dock-removal")).to_be_in_viewport(ratio=0.99)
        assert visitor.page.evaluate("document.documentElement.scrollHeight") <= 3 * 740
        expect_no_sideways_scroll(visitor)


def test_without_javascript(visit):
    visitor = visit(PLAIN, java_script_enabled=False)
    visitor("#attacker-action-fold-summary").click()
    visitor("#attacker-quick").check()
    visitor("#attacker-skill").fill("9")
    visitor.keyboard.press("Enter")
    expect(visitor("#hit")).to_have_text("65%")
    assert "was" not in visitor.state


@pytest.mark.parametrize(("scheme", "width"), LOOKS)
def test_a_crowded_page_with_every_section_open(visit, scheme, width):
    visitor = visit(CROWDED, color_scheme=scheme, width=width, locale="fr-FR")
    expect(visitor("#comparison")).to_be_visible()
    visitor.open_every_section()
    tabs = ("tab-attacker", "tab-defender", "tab-field") if width == PHONE else ("panel-odds", "panel-factors")
    for tab in ("panel-compare", *tabs):
        visitor(f"#{tab}-label").click()
        expect_no_sideways_scroll(visitor)
        expect_no_violation(visitor)
