"""Changes made while an answer is still on its way."""

from playwright.sync_api import expect

from tests.browser.visitor import CUSTOM


def test_a_slow_answer_never_overwrites_a_newer_one(visit):
    visitor = visit()
    visitor("#a-points-attack").focus()
    release = visitor.hold_answer_to(lambda: visitor.keyboard.type("3"))
    visitor.keyboard.type("0")
    visitor.sees_damage(54)
    release()
    visitor.sees_damage(54)
    expect(visitor("#a-points-attack")).to_have_value("30")
    assert visitor.state["a.points.attack"] == "30"
    expect(visitor("#trouble-text")).to_be_hidden()


def test_an_answer_that_lands_between_two_keys_erases_nothing(visit):
    visitor = visit()
    visitor.page.clock.install(time=0)
    visitor("#a-points-attack").focus()
    release = visitor.hold_answer_to(lambda: visitor.keyboard.type("3"))
    visitor.page.clock.pause_at(3600)
    visitor.keyboard.type("0")
    release()
    expect(visitor("#a-points-attack")).to_have_value("30")
    visitor.page.clock.resume()
    visitor.sees_damage(54)


def test_fast_typing_loses_no_key(visit):
    visitor = visit(CUSTOM)
    name = "Quick fox"
    visitor("#a-hero-name").press_sequentially(name, delay=95)  # near the pause, so that answers and keys cross
    expect(visitor("#a-title")).to_contain_text(name)
    expect(visitor("#a-hero-name")).to_have_value(name)


def test_a_button_just_after_typing_keeps_both(visit):
    visitor = visit()
    visitor("#d-spreads-summary").click()
    release = visitor.hold_answer_to(lambda: visitor("#a-points-attack").fill("30"))
    visitor("#d-physical_wall").click()
    visitor.sees_damage(38)  # 130 against 143
    release()
    visitor.sees_damage(38)


def test_typing_just_after_a_button_keeps_both(visit):
    visitor = visit()
    visitor("#d-spreads-summary").click()
    release = visitor.hold_answer_to(visitor("#d-physical_wall").click)
    visitor("#a-points-attack").fill("30")
    visitor.sees_damage(38)
    release()
    visitor.sees_damage(38)


def test_typing_wins_over_the_button_just_before_it(visit):
    visitor = visit()
    visitor("#d-spreads-summary").click()
    visitor.hold_answer_to(visitor("#d-physical_wall").click)
    visitor("#d-points-defense").fill("10")
    visitor.sees_damage(34)  # 110 Def, and 121 with the spread's trait
    expect(visitor("#d-points-hp")).to_have_value("30")


def test_two_buttons_in_a_row_both_count(visit):
    visitor = visit(CUSTOM)
    visitor.hold_answer_to(visitor.button("Yes").click)
    visitor.button("×2").click()
    visitor.sees_damage(110)  # 37, then 55 with STAB


def test_two_swaps_in_a_row_cancel_out(visit):
    visitor = visit()
    visitor.hold_answer_to(visitor("#swap").click)
    visitor("#swap").click()
    visitor("#a-points-attack").fill("30")
    visitor.sees_damage(54)
