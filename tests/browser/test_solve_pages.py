"""The solvers on a phone: each journey, with no axe violation and no sideways scroll."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.builder import edit_team, saved_text, sees_saved
from tests.browser.test_accessibility import expect_no_violation
from tests.browser.visitor import DESK, PHONE, RECRUITS


def expect_it_fits(visitor):
    visitor.open_every_section()
    assert visitor.page.evaluate("document.documentElement.scrollWidth") <= PHONE
    expect_no_violation(visitor)


def test_a_spread_is_solved_and_applied(visit):
    """As a fast attacker, Braise has (108 + 30) × 1.1 = 151 Spe; Veil has 117, and 139 × 1.1 is 152."""
    team = {"pack": "proving-ground", "members": [{"hero": "voile", "skills": ["hex"]}]}
    visitor = edit_team(visit, team, width=PHONE)
    visitor("#place-1").click()
    visitor("#goals-summary").click()
    visitor("#goal-aim").select_option("outspeed")
    visitor.picker("goal-foe").choose("braise")
    expect(visitor("#goals-summary")).to_contain_text("1 is not met")
    expect(visitor("#solution-swift")).to_contain_text("39 points left")
    visitor("#solution-swift").click()
    expect(visitor("#goals-summary")).to_contain_text("all met")
    expect(visitor("#m-points-speed")).to_have_value("22")
    visitor.picker("goal-foe").choose("braise")
    expect(visitor("#goal-refusal")).to_be_in_viewport()
    expect(visitor("#goals .goal")).to_have_count(1)
    sees_saved(visitor)
    assert "22 Spe" in saved_text(visitor, visitor.page.url)
    expect_it_fits(visitor)


def test_a_breakpoint_and_the_heat_map(visit):
    visitor = visit(RECRUITS, width=PHONE, color_scheme="dark")
    visitor.open_panel("builds")
    expect(visitor("#break-d-defense-more")).to_contain_text("5 hits → 6 hits")
    visitor("#break-d-defense-more").click()
    visitor.sees_damage(39)
    visitor.sees_in_address("d.points.defense=6")
    visitor("#heat-summary").click()
    cells = visitor("#heat-cells")
    expect(cells).to_be_visible()
    box = cells.bounding_box()
    cells.click(position={"x": box["width"] * 10.5 / 31, "y": box["height"] * 10.5 / 31})
    visitor.sees_damage(35)  # 20 points from the bottom
    visitor.sees_in_address("d.points.hp=10")
    visitor("#band-4").click()
    expect(visitor("#ko")).to_contain_text("8 hits")
    expect_it_fits(visitor)


def test_a_press_on_the_heat_map_says_what_it_takes_and_keeps_the_share_of_hp(visit):
    visitor = visit(f"{RECRUITS}&heat=1&d.hp=100&d.points.attack=30&d.points.speed=14", width=PHONE)
    box = visitor("#heat-cells").bounding_box()
    visitor("#heat-cells").click(position={"x": box["width"] * 10.5 / 31, "y": box["height"] * 10.5 / 31})
    expect(visitor("#heat-taken")).to_have_text("Points were taken from Atk.")
    names = ("hp", "points.hp", "points.defense", "points.attack", "points.speed")
    assert [visitor.state[f"d.{name}"] for name in names] == ["105", "10", "20", "17", "14"]
    visitor("#band-1").click()
    expect(visitor("#heat-taken")).to_be_hidden()


def test_a_reveal_is_sent_to_the_calculator(visit):
    visitor = visit(RECRUITS, width=PHONE)
    visitor("#tool-reveal").click()
    visitor("#o1-figure").fill("35")
    visitor("#item").select_option("_none")
    visitor("#trait").select_option("_none")
    expect(visitor("#possible-defense b")).to_have_text("17–20")
    visitor("#add").click()
    visitor("#o2-figure").fill("999")
    expect(visitor("#conflict")).to_have_text("No build gives observation 2.")
    visitor("#o2-seen").select_option("moved_first")
    expect(visitor("#possible-speed b")).to_have_text("0")
    expect_it_fits(visitor)
    visitor("#candidates a").first.click()
    visitor.sees_damage(35)
    assert visitor.state["d.points.defense"] == "17"


@pytest.mark.parametrize(("width", "scheme"), [(PHONE, "dark"), (DESK, "light")])
def test_a_reveal_takes_buffs_and_asks_for_a_shield_that_may_be_there(visit, width, scheme):
    order = "o1.seen=moved_first&o1.hero=recruit&o1.skill=guard&o1.foe_skill=barrier"
    hit = "o2.seen=dealt&o2.hero=recruit&o2.skill=strike&o2.figure=11"
    visitor = visit(f"/reveal?pack=arsenal&foe=recruit&{order}&{hit}", width=width, color_scheme=scheme, locale="fr-FR")
    expect(visitor("#ignored")).to_contain_text("L’observation 2 ne révèle rien. La cible avait peut-être un bouclier")
    visitor("#o2-moment-summary").click()
    visitor("#o2-foe_buffs").select_option("screened")
    visitor("#o2-foe_buffs").select_option("screened,seeded")
    expect(visitor("#first-candidate")).to_have_attribute("href", re.compile("screened.*seeded"))
    assert visitor.page.evaluate("document.documentElement.scrollWidth") <= width
    expect_no_violation(visitor)
    visitor("#o2-foe_shield").fill("10")
    expect(visitor("#ignored")).to_have_count(0)
    expect(visitor("#possible-defense b")).to_have_text("0, 7–12")  # the second, under a trait that lowers Def
