"""Advice in a browser, on `starter`."""

import re

from playwright.sync_api import expect

from tests.browser.builder import EDITOR, TISONNE, edit_team, saved_text, sees_saved
from tests.browser.test_accessibility import expect_no_violation
from tests.browser.visitor import PHONE, SEARCH_MS

_COUNT_TAPS = (
    "addEventListener('pointerdown', () => (sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1), true)"
)


def test_from_one_favourite_hero_to_a_full_legal_team_in_ten_taps(visit):
    player = visit("/healthz", width=PHONE, has_touch=True)
    player.context.add_init_script(_COUNT_TAPS)
    player.go("/")
    player.page.get_by_role("link", name="Teams", exact=True).tap()
    player.button("Start a team").tap()
    player.page.wait_for_url(EDITOR)
    editor, picker = player.page.url, player.picker("m-hero")
    picker.search.tap()
    player.keyboard.insert_text("Tis")
    picker.options.filter(has_text="Tisonne").first.tap()
    expect(player("#place-1")).to_contain_text("Tisonne")
    player("#complete").tap()
    expect(player.button("Add these 5 heroes")).to_be_enabled(timeout=SEARCH_MS)
    expect_no_violation(player)
    player.button("Add these 5 heroes").tap()
    expect(player("#undo-notice")).to_contain_text("joined the team")

    assert 0 < int(player.page.evaluate("sessionStorage.taps")) + len("Tis") <= 10
    read = player.context.request.post("/api/v1/teams/import", data={"text": saved_text(player, editor)}).json()
    members = read["team"]["members"]
    assert (read["errors"], read["warnings"], members[0]["hero"]) == ([], [], "tisonne")
    assert [len(member["skills"]) for member in members] == [4] * 6


def test_an_empty_place_waits_out_a_lost_connection_then_fills_in_and_moves_nothing(visit):
    player = edit_team(visit, {"members": [TISONNE | {"points": {"hp": 17}}]}, width=PHONE)
    player.tolerate("ERR_FAILED")
    player.intercept(re.compile("/suggest/"), lambda route: route.abort())
    player("#place-2").click()
    expect(player("#suggested .go-on")).to_be_visible()
    expect(player("#suggested-state")).to_contain_text("The server did not answer.", use_inner_text=True)
    height = player("#sheet").bounding_box()["height"]
    player.page.unroute(re.compile("/suggest/"))
    player("#suggested .go-on").click()
    player.sees_all_duels()
    expect(player("#suggested button")).to_have_count(5)
    assert player("#sheet").bounding_box()["height"] == height
    expect_no_violation(player)
    player("#suggested button").first.dblclick()
    expect(player("#undo-notice")).to_contain_text("joined the team")
    sees_saved(player)
    expect(player("#place-3")).to_contain_text("Add a hero")


def test_suggested_sets_are_accessible_on_a_phone(visit):
    player = edit_team(visit, {"pack": "proving-ground", "members": [{"hero": "voile"}]}, width=PHONE)
    player("#place-1").click()
    player("#suggest-set").click()
    expect(player("#take-1")).to_be_enabled(timeout=SEARCH_MS)
    player.open_every_section()
    expect_no_violation(player)
    assert player.page.evaluate("document.documentElement.scrollWidth") == PHONE
