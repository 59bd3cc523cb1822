from playwright.sync_api import expect


def expect_open(visitor, **sections):
    for name, is_open in sections.items():
        expect(visitor(f"#{name.replace('_', '-')}")).to_have_js_property("open", is_open)


def test_sections_stay_as_they_were_left_even_through_an_error(visit):
    visitor = visit()
    visitor.open_panel("builds")
    for summary in ("a-spreads", "range"):
        visitor(f"#{summary}-summary").click()
    visitor("#a-points-attack").fill("30")
    visitor.sees_damage(54)
    expect_open(visitor, a_spreads=True, breakpoints=True, range=False)
    visitor("#a-points-attack").fill("300")
    expect(visitor("#range")).to_have_count(0)
    visitor("#a-points-attack").fill("20")
    visitor.sees_damage(50)
    expect_open(visitor, a_spreads=True, breakpoints=True, range=False)
    expect(visitor("#breakpoints")).to_be_visible()


def test_choosing_a_custom_skill_opens_its_section(visit):
    visitor = visit()
    visitor.picker("a-skill1").choose("_custom")
    visitor("#a-skill1-power").fill("50")
    visitor.sees_damage(21)
