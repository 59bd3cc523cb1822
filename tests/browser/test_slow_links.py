"""On a slow connection, whatever depends on the state gives the edited one."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_trouble import LOST, lose
from tests.browser.visitor import ROSTER

CLIPBOARD = ["clipboard-read", "clipboard-write"]


def edit_slowly(visitor):
    return visitor.hold_answer_to(lambda: visitor("#a-points-attack").fill("30"))


def clipboard(visitor):
    return visitor.page.evaluate("navigator.clipboard.readText()")


@pytest.mark.parametrize("has_clipboard_api", [True, False])
@pytest.mark.parametrize(("button", "part"), [("#copy-link", "a.points.attack=30"), ("#copy-sentence", "54")])
def test_link_and_copy_wait_for_the_edit(visit, button, part, has_clipboard_api):
    visitor = visit(permissions=CLIPBOARD)
    if not has_clipboard_api:
        visitor.page.evaluate("navigator.clipboard.write = undefined")
    release = edit_slowly(visitor)
    visitor(button).click()
    release()
    expect(visitor("#aside")).to_contain_text("opied")
    assert part in clipboard(visitor)


def test_nothing_is_copied_if_the_update_fails(visit):
    visitor, held = visit(permissions=CLIPBOARD), []
    visitor.tolerate(LOST)
    visitor.page.evaluate("navigator.clipboard.writeText('mine')")
    visitor.intercept_updates(lambda route: held.append(route))
    with visitor.page.expect_request(lambda request: "attack=30" in request.url):
        visitor("#a-points-attack").fill("30")
    visitor("#copy-link").click()
    lose(held[0])
    expect(visitor.button("Try again")).to_be_visible()
    assert clipboard(visitor) == "mine"


def test_a_link_of_the_header_waits_for_the_edit(visit):
    visitor = visit()
    release = edit_slowly(visitor)
    visitor("#tool-roster").click()
    release(leaves=True)
    visitor.page.wait_for_url("**/roster?*")
    assert visitor.state["a.points.attack"] == "30"


def test_a_link_opened_in_a_new_tab_waits_for_the_edit(visit):
    visitor = visit()
    release = edit_slowly(visitor)
    with visitor.context.expect_page() as opened:
        visitor("#tool-roster").click(modifiers=["Control"])
    release()
    opened.value.wait_for_url("**/roster?*")
    assert "a.points.attack=30" in opened.value.url


def test_a_link_tries_a_failed_update_again(visit):
    visitor = visit()
    visitor.tolerate(LOST)
    visitor.intercept_updates(lose)
    visitor("#a-points-attack").fill("30")
    expect(visitor.button("Try again")).to_be_visible()
    visitor.stop_intercepting()
    visitor("#tool-roster").click()
    visitor.page.wait_for_url("**/roster?*")
    assert visitor.state["a.points.attack"] == "30"


def test_a_link_with_no_id_in_a_row_that_moves_still_leads_to_its_hero(visit):
    visitor = visit(ROSTER)
    first = visitor("tbody a").first
    hero = first.get_attribute("href").partition("d.hero=")[2].partition("&")[0]
    release = visitor.hold_answer_to(visitor("thead [aria-sort] button").click)
    first.click()
    release(leaves=True)
    visitor.page.wait_for_url(lambda url: "/roster" not in url)
    assert visitor.state["d.hero"] == hero


def test_going_back_to_an_in_page_link_of_an_earlier_state_shows_that_state(visit):
    visitor = visit()
    visitor.page.evaluate("location.hash = 'verdict'")
    visitor("#a-points-attack").fill("30")
    visitor.sees_damage(54)
    visitor.page.evaluate("location.hash = 'field'")
    visitor.page.evaluate("setTimeout(() => history.go(-2))")
    visitor.sees_damage(42)
    expect(visitor("#a-points-attack")).to_have_value("0")
