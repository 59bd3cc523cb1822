"""A second tap never does a second, different thing.

The pages' clock is stopped, so that a slow machine cannot turn a double tap into two taps that are meant.
"""

from datetime import datetime, timedelta
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.builder import GRONDIN, TISONNE, edit_team, sees_saved
from tests.browser.visitor import PHONE

THREE = {"members": [TISONNE, GRONDIN, {"hero": "ressac"}]}
START = datetime(2030, 1, 1)


@pytest.fixture
def visit(visit):
    return partial(visit, double_taps=True)


def set_clock(visitor, milliseconds):
    visitor.page.clock.set_fixed_time(START + timedelta(milliseconds=milliseconds))


def members(visitor):
    return visitor("#places .place-card:not(.free) b")


def put_under(visitor, selector, place):
    """Where a control ends up after an update depends on fonts and sizes; this is the worst case."""
    visitor(selector).evaluate(
        """(control, [x, y]) => Object.assign(control.style, {
            position: "fixed", zIndex: 99, left: `${x - 20}px`, top: `${y - 15}px`, width: "120px" })""",
        place,
    )


def tap_twice(visitor, first, shows, second):
    set_clock(visitor, 0)
    place = visitor.centre_of(first)
    visitor.page.touchscreen.tap(*place)
    expect(visitor(shows)).to_be_visible()
    put_under(visitor, second, place)
    set_clock(visitor, 300)
    visitor.page.touchscreen.tap(*place)
    sees_saved(visitor)


def test_a_second_tap_does_not_press_what_is_then_under_the_finger(visit):
    visitor = edit_team(visit, THREE, width=PHONE, has_touch=True)
    visitor("#pane-set").check()
    tap_twice(visitor, "#remove", "#undo", "#undo")
    expect(members(visitor)).to_have_text(["Grondin", "Ressac"])


def test_a_second_tap_does_not_move_a_slider_that_is_then_under_the_finger(visit):
    visitor = edit_team(visit, THREE, width=PHONE, has_touch=True)
    tap_twice(visitor, "#place-2", "#place-2[aria-pressed=true]", "#m-points-speed-slider")
    expect(visitor("#m-points-speed")).to_have_value("0")


def test_a_tap_just_after_a_slow_answer_is_ignored_and_a_later_one_counts(visit):
    visitor = edit_team(visit, THREE)
    set_clock(visitor, 0)
    visitor("#remove").scroll_into_view_if_needed()
    release = visitor.hold_answer_to(visitor("#remove").click)
    place = visitor.centre_of("#remove")
    set_clock(visitor, 2000)
    release()
    expect(members(visitor)).to_have_count(2)
    for time, left in [(2100, ["Grondin", "Ressac"]), (2600, ["Ash", "Grondin", "Ressac"])]:
        put_under(visitor, "#undo", place)
        set_clock(visitor, time)
        visitor.page.mouse.click(*place)
        sees_saved(visitor)
        expect(members(visitor)).to_have_text(left)


def test_a_second_enter_does_not_press_the_undo_that_took_the_focus(visit):
    visitor = edit_team(visit, THREE)
    set_clock(visitor, 0)
    visitor("#remove").press("Enter")
    expect(visitor("#undo")).to_be_focused()
    set_clock(visitor, 300)
    visitor.keyboard.press("Enter")
    sees_saved(visitor)
    expect(members(visitor)).to_have_text(["Grondin", "Ressac"])


def test_a_second_tap_on_delete_does_not_reach_the_next_page(visit):
    visitor = edit_team(visit)
    visitor.go("/teams")
    set_clock(visitor, 0)
    place = visitor.centre_of("#team-list button[title=Delete]")
    with visitor.page.expect_event("load"):
        visitor.page.mouse.click(*place)
    put_under(visitor, "#deleted button", place)
    visitor.page.evaluate("addEventListener('submit', (event) => (event.preventDefault(), (window.isSent = true)))")
    for time, is_sent in [(300, False), (900, True)]:
        set_clock(visitor, time)
        visitor.page.mouse.click(*place)
        assert visitor.page.evaluate("window.isSent === true") is is_sent


def test_quick_taps_on_a_stepper_and_on_other_controls_all_count(visit):
    visitor = edit_team(visit, THREE)
    set_clock(visitor, 0)
    for order in (["Grondin", "Ash", "Ressac"], ["Grondin", "Ressac", "Ash"]):
        visitor("#later").click()
        expect(members(visitor)).to_have_text(order)
    visitor("#remove").click()
    expect(members(visitor)).to_have_text(["Grondin", "Ressac"])
