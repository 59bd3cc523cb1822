"""The address is the state."""

from playwright.sync_api import expect

from tests.browser.visitor import RECRUITS


def test_reload_and_a_pasted_link_restore_the_state(visit):
    visitor = visit()
    visitor("#a-points-attack").fill("30")
    visitor.picker("a-item").choose("war-band")
    visitor("#show-a2").check()
    visitor.sees_damage(32)  # Jab: 21 × 195 × 40 // 5000
    visitor.page.reload()
    for restored in (visitor, visit(visitor.page.url)):
        restored.sees_damage(32)
        expect(restored("#a-points-attack")).to_have_value("30")
        expect(restored("#show-a2")).to_be_checked()
        expect(restored.picker("a-item").chosen).to_have_text("War Band")


def test_back_and_forward_take_one_step_for_each_field(visit):
    visitor = visit()
    visitor("#a-points-attack").focus()
    for key, damage in [("3", 43), ("0", 54)]:
        visitor.keyboard.type(key)
        visitor.sees_damage(damage)
    visitor("#d-points-defense").fill("5")
    visitor.sees_damage(52)
    for move, damage, attack, defense in [("back", 54, 30, 0), ("back", 42, 0, 0), ("forward", 54, 30, 0)]:
        with visitor.page.expect_event("load"):
            visitor.page.evaluate(f"setTimeout(() => history.{move}())")
        visitor.sees_damage(damage)
        expect(visitor("#a-points-attack")).to_have_value(str(attack))
        expect(visitor("#d-points-defense")).to_have_value(str(defense))


def test_an_update_that_changes_nothing_adds_no_step(visit):
    visitor = visit(f"{RECRUITS}&a.points.attack=30")
    visitor("#a-spreads-summary").click()
    visitor("#a-none").click()
    visitor.sees_damage(42)
    steps = visitor.history_length
    with visitor.page.expect_request_finished(lambda request: "set=" in request.url):
        visitor("#a-none").click()
    visitor("#a-points-attack").fill("30")
    visitor.sees_damage(54)
    assert visitor.history_length == steps + 1


def clipboard(visitor):
    return visitor.page.evaluate("navigator.clipboard.readText()")


def test_copy_and_link_give_the_present_figures(visit):
    visitor = visit(permissions=["clipboard-read", "clipboard-write"])
    visitor("#a-points-attack").fill("30")
    visitor.sees_damage(54)
    visitor.button("Copy").click()
    expect(visitor("#aside")).to_have_text("Copied")
    assert clipboard(visitor) == visitor("#sentence").text_content()
    assert "54" in clipboard(visitor)
    visitor("#copy-link").click()
    expect(visitor("#aside")).to_have_text("Link copied")
    assert clipboard(visitor) == f"{visitor.page.url}&preview=en"


def test_copy_works_with_no_clipboard_api(visit):
    visitor = visit(permissions=["clipboard-read", "clipboard-write"])
    visitor.page.evaluate("navigator.clipboard.write = undefined")
    visitor.button("Copy").click()
    expect(visitor("#aside")).to_have_text("Copied")
    assert clipboard(visitor) == visitor("#sentence").text_content()
