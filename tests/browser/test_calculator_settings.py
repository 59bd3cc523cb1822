import pytest
from playwright.sync_api import expect

from tests.browser.visitor import RECRUITS


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_hero_with_hazards_can_be_told_not_to_enter(visit, has_scripts):
    visitor = visit(f"{RECRUITS}&d.hazards.mines=3", java_script_enabled=has_scripts)
    for is_ticked, hits in ((False, 5), (True, 4)):
        if not visitor("#d-entering").is_visible():
            visitor("#hazards-summary").click()
        visitor("#d-entering").focus()
        visitor.keyboard.press("Space")
        if not has_scripts:
            visitor("#d-hp").press("Enter")
        expect(visitor("#ko")).to_have_text(f"KO in {hits} hits")
        expect(visitor("#d-entering")).to_be_checked(checked=is_ticked)


def tap_again_after_the_update(visitor, selector, damage):
    """A double click, with the server's answer landing between its two halves."""
    visitor(selector).hover()
    visitor.page.mouse.down()
    visitor.page.mouse.up()
    visitor.sees_damage(damage)
    visitor.page.mouse.down(click_count=2)
    visitor.page.mouse.up(click_count=2)
    expect(visitor("body.pending")).to_have_count(0)


def test_a_double_click_applies_one_breakpoint(visit):
    visitor = visit(RECRUITS)
    visitor.open_panel("builds")
    tap_again_after_the_update(visitor, "#break-d-defense-more", 39)
    assert {key: value for key, value in visitor.state.items() if ".points." in key} == {"d.points.defense": "6"}


def test_a_double_click_clears_one_chip(visit):
    visitor = visit(f"{RECRUITS}&a.stages.attack=2&a.stages.speed=1")
    tap_again_after_the_update(visitor, "#chip-a-stages-attack", 42)
    expect(visitor("#chips button")).to_have_text(["Spe +1"])
    expect(visitor("#a-stages-attack")).to_have_value("0")
