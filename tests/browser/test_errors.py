import pytest
from playwright.sync_api import expect

from tests.browser.visitor import RECRUITS


@pytest.mark.parametrize("typed", ["3o", "31"])
def test_an_error_sits_beside_its_field_until_it_is_mended(visit, typed):
    visitor = visit(f"{RECRUITS}&a.item=war-band&d.points.defense=5")
    field = visitor("#a-points-attack")
    field.fill(typed)
    expect(visitor("#a-points-attack-row .remark.error")).to_be_visible()
    expect(field).to_have_attribute("aria-invalid", "true")
    expect(field).to_have_value(typed)
    expect(visitor("#damage")).to_have_count(0)
    visitor.keyboard.press("Backspace")
    visitor.keyboard.type("0")
    visitor.sees_damage(78)  # 195 against 105
    expect(visitor(".remark.error")).to_have_count(0)


def test_an_over_budget_spread_is_kept_until_it_is_mended(visit):
    visitor = visit(f"{RECRUITS}&a.points.hp=30&a.points.speed=30")
    visitor("#a-points-attack").fill("30")
    expect(visitor("#a-points .remark.error")).to_contain_text("61")
    expect(visitor("#a-budget")).to_have_text("90 / 61 points")
    visitor("#a-points-hp").fill("")
    visitor.sees_damage(54)
    expect(visitor("#a-points-hp")).to_have_value("")
    expect(visitor("#a-points-hp-remark")).to_have_text("Empty, so counted as 0.")


def test_a_mistyped_name_in_a_link_is_mended_in_its_picker(visit):
    visitor = visit(f"{RECRUITS}&a.item=war-bnad&a.points.attack=30")
    picker = visitor.picker("a-item")
    expect(picker.search).to_have_attribute("aria-invalid", "true")
    expect(visitor("#a-item-remark")).to_contain_text("War Band")
    visitor("#headline .remark a").click()
    expect(picker.search).to_be_focused()
    picker.option("war-band").click()
    visitor.sees_damage(81)
    expect(picker.search).not_to_have_attribute("aria-invalid", "true")
