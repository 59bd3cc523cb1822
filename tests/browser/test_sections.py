from playwright.sync_api import expect

from tests.browser.visitor import CUSTOM


def expect_open(visitor, **sections):
    for name, is_open in sections.items():
        expect(visitor(f"#{name.replace('_', '-')}")).to_have_js_property("open", is_open)


def test_sections_stay_as_they_were_left_even_through_an_error(visit):
    visitor = visit()
    for summary in ("ledger", "range", "a-skill1"):
        visitor(f"#{summary}-summary").click()
    visitor("#a-points-attack").fill("30")
    visitor.sees_damage(54)
    expect_open(visitor, ledger=True, a_skill1_options=True, range=False, steps=False)
    visitor("#a-points-attack").fill("300")
    expect(visitor("#ledger")).to_have_count(0)
    visitor("#a-points-attack").fill("20")
    visitor.sees_damage(50)
    expect_open(visitor, ledger=True, a_skill1_options=True, range=False, steps=False)


def test_a_section_that_came_open_can_be_closed_for_good(visit):
    visitor = visit(CUSTOM)
    visitor("#a-skill1-summary").click()
    visitor("#quick-2").fill("100")
    visitor.sees_damage(42)
    expect_open(visitor, a_skill1_options=False)


def test_choosing_a_custom_skill_opens_its_section(visit):
    visitor = visit()
    visitor.picker("a-skill1").choose("_custom")
    visitor("#a-skill1-power").fill("50")
    visitor.sees_damage(21)
