from playwright.sync_api import expect

from tests.browser.visitor import CUSTOM, PHONE


def test_four_figures_give_an_answer_from_an_empty_start(visit):
    visitor = visit("/", width=PHONE)
    visitor.button("My own heroes").click()
    expect(visitor("#quick-1")).to_be_focused()
    for figure in ("150", "80", "120", "126"):
        visitor.keyboard.type(figure)
        visitor.keyboard.press("Tab")
    expect(visitor("#ko")).to_contain_text("3 hits")
    visitor.sees_in_address("d.hero.hp=126")
    visitor.sees_damage(42)  # 21 × 150 × 80 // (120 × 50)
    expect(visitor("#a-hero-attack")).to_have_value("150")
    visitor.button("Yes").click()
    visitor.sees_damage(63)
    visitor.button("×2").click()
    visitor.sees_damage(126)
    visit(visitor.page.url).sees_damage(126)


def test_the_short_form_follows_the_category_and_the_full_form(visit):
    visitor = visit(CUSTOM)
    visitor.button("Special").click()
    expect(visitor("#a-skill1-category")).to_have_value("special")
    visitor("#quick-1").fill("200")
    visitor.sees_damage(75)
    expect(visitor("#a-hero-sp_attack")).to_have_value("200")
    visitor.open_panel("adjust")
    visitor("#a-skill1-power").fill("50")
    visitor.sees_damage(42)
    expect(visitor("#quick-2")).to_have_value("50")


def test_a_figure_of_the_short_form_can_be_cleared_and_typed_again(visit):
    visitor = visit(CUSTOM)
    visitor("#quick-2").fill("")
    expect(visitor("#quick-2-remark")).to_be_visible()
    visitor.keyboard.type("100")
    visitor.sees_damage(42)
