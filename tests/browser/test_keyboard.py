from playwright.sync_api import expect

from tests.browser.visitor import RECRUITS


def test_focus_and_caret_survive_an_update(visit):
    visitor = visit()
    visitor("#a-points-attack").focus()
    visitor.keyboard.type("5")  # replaces the 0
    visitor.keyboard.press("Home")
    visitor.sees_damage(44)
    visitor.keyboard.type("2")
    visitor.sees_damage(52)
    expect(visitor("#a-points-attack")).to_be_focused()
    expect(visitor("#a-points-attack")).to_have_value("25")
    expect(visitor("#a-points-attack")).to_have_js_property("selectionStart", 1)


def test_focus_survives_in_a_panel(visit):
    visitor = visit(f"{RECRUITS}&a.skill1.multipliers=2")
    visitor.open_panel("adjust")
    visitor("#a-skill1-multipliers").fill("")
    visitor.sees_damage(42)
    visitor.keyboard.type("3")
    visitor.sees_damage(126)


def test_arrow_keys_step_a_number_within_its_bounds(visit):
    visitor = visit()
    field = visitor("#a-points-attack")
    field.press("ArrowDown")
    expect(field).to_have_value("0")
    for key in ("Shift+ArrowUp", "ArrowUp", "ArrowUp"):
        field.press(key)
    visitor.sees_damage(47)
    for _ in range(3):
        field.press("Shift+ArrowUp")
    visitor.sees_damage(54)
    expect(field).to_have_value("30")
    visitor("#d-hp").press("ArrowDown")
    visitor.sees_in_address("d.hp=199")


def test_arrow_keys_move_through_the_skills(visit):
    visitor = visit()
    visitor("#show-a1").press("ArrowDown")
    visitor.sees_damage(16)
    expect(visitor("#show-a2")).to_be_focused()
    visitor.keyboard.press("ArrowUp")
    visitor.sees_damage(42)
    expect(visitor("#show-a1")).to_be_checked()


def test_a_picker_works_by_keyboard_and_keeps_the_focus(visit):
    visitor = visit()
    picker = visitor.picker("a-item")
    picker.search.focus()
    visitor.keyboard.type("war b")
    # Tom Select opens again on a timer after the focus, and a busy browser lets keys overtake timers.
    visitor.page.evaluate("new Promise((resolve) => setTimeout(resolve))")
    visitor.keyboard.press("Enter")
    visitor.sees_damage(63)
    expect(picker.search).to_be_focused()
    expect(picker.list).to_be_hidden()
    expect(picker.search).to_have_accessible_description("War Band")
    visitor.keyboard.press("ArrowDown")
    expect(picker.list).to_be_visible()
    visitor.keyboard.press("ArrowDown")
    visitor.keyboard.press("Enter")
    visitor.sees_in_address("a.item=vest")
    visitor.keyboard.press("Tab")
    expect(visitor.picker("a-trait").search).to_be_focused()


def test_a_picker_opens_on_its_present_choice(visit):
    visitor = visit(f"{RECRUITS}&d.item=boots")
    picker = visitor.picker("d-item")
    picker.search.focus()
    expect(picker.option("boots").locator("small")).to_be_visible()
    expect(picker.list.locator(".active b")).to_have_text("Boots")


def test_enter_in_a_field_presses_no_action_button(visit):
    visitor = visit()
    visitor("#a-points-attack").fill("30")
    visitor.keyboard.press("Enter")
    visitor.sees_damage(54)
    assert (visitor.state["a.hero"], visitor.state["a.skill1"]) == ("recrue", "strike")
    expect(visitor("#a-points-attack")).to_be_focused()


def test_a_button_that_only_has_the_focus_is_not_pressed(visit):
    visitor = visit()
    visitor("#a-spreads-summary").click()
    visitor.page.clock.install(time=0)
    visitor.page.clock.pause_at(3600)
    visitor("#a-points-attack").fill("30")
    visitor("#a-none").focus()
    visitor.page.clock.resume()
    visitor.sees_damage(54)


def test_a_pressed_button_keeps_the_focus(visit):
    visitor = visit()
    visitor("#swap").press("Enter")
    visitor.sees_damage(27)
    visitor.keyboard.press("Space")
    visitor.sees_damage(42)


def test_arrows_flick_through_a_strip_and_a_link_skips_to_the_results(visit):
    visitor = visit("/")
    visitor("#d-strip-1").press("ArrowLeft")
    expect(visitor("#d-strip-6")).to_have_attribute("aria-pressed", "true")
    expect(visitor("#d-strip-6")).to_be_focused()
    visitor(".skip-links a").last.press("Enter")
    expect(visitor("[name=show]:checked")).to_be_focused()


def test_the_open_tab_survives_a_reload(visit):
    visitor = visit("/")
    visitor("#panel-how").press("ArrowRight")
    visitor.page.reload()
    expect(visitor("#panel-turns")).to_be_checked()
