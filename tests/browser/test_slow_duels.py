"""The duels that fill in after a page is shown: a team's threats, team against team, and a hero's matchups."""

import re

from playwright.sync_api import expect

from tests.browser.builder import GRONDIN, TISONNE, edit_team, sees_saved, share
from tests.browser.test_accessibility import expect_no_violation
from tests.browser.visitor import PHONE

THREATS = re.compile(r"/threats\?")


def team(hp_points):
    """Each test needs a build of its own, since the server caches duels."""
    return [TISONNE | {"points": {"hp": hp_points, "defense": 7}}, GRONDIN]


def test_an_edit_is_saved_while_the_threats_wait_and_they_disturb_no_typing(visit):
    visitor, held = edit_team(visit), []
    visitor.sees_all_duels()
    visitor.intercept(THREATS, lambda route: held.append(route))
    with visitor.page.expect_request(THREATS):
        visitor("[name='m.points.sp_defense']").fill("13")
    sees_saved(visitor)
    expect(visitor("#threats-summary")).to_contain_text(" / ")
    expect(visitor(".threat > summary .outcome:first-child")).to_have_text(["…"] * 5)
    height = visitor("#threats").bounding_box()["height"]
    visitor("#name").focus()
    visitor("#name").evaluate("field => { field.value = 'Half typed'; field.setSelectionRange(4, 4); }")
    visitor.page.unroute(THREATS)  # this lets the held request go on
    visitor.sees_all_duels()
    expect(visitor("#name")).to_be_focused()
    assert visitor("#name").evaluate("field => [field.value, field.selectionStart]") == ["Half typed", 4]
    assert visitor("#threats").bounding_box()["height"] == height
    assert (
        visitor("#to-calculator")
        .get_attribute("href")
        .startswith(
            visitor(".threat a.duel-card").first.get_attribute("href").partition("&show=")[0].partition("&a.from=")[0]
        )
    )


def test_an_answer_about_an_earlier_build_is_dropped(visit):
    visitor, held = edit_team(visit), []
    visitor.sees_all_duels()
    visitor.intercept(THREATS, lambda route: held.append(route), times=1)
    with visitor.page.expect_request(THREATS):
        visitor("[name='m.points.sp_defense']").fill("14")
    with visitor.page.expect_event("requestfailed", lambda request: THREATS.search(request.url)):
        visitor("[name='m.points.sp_defense']").fill("15")
    sees_saved(visitor)
    visitor.sees_all_duels()
    expect(visitor(".threat a.duel-card").first).to_have_attribute("href", re.compile(r"a\.points\.sp_defense=15"))


def test_after_a_failure_a_link_tries_again(visit):
    visitor = visit("/healthz")
    visitor.tolerate("500")
    visitor.page.route(THREATS, lambda route: route.fulfill(status=500), times=1)
    visitor.go(share(visitor, team(1)))
    visitor("#threats .go-on").click()
    visitor.sees_all_duels()
    assert "/t/" in visitor.page.url


def test_a_cell_of_the_heat_map_opens_its_details_on_a_phone(visit):
    visitor = visit("/healthz", width=PHONE, locale="fr-FR")
    code = share(visitor, team(2)).rpartition("/")[2]
    visitor.go(f"/versus?ours={code}&theirs={code}")
    visitor.sees_all_duels()
    visitor("#duel-1-2-cell").focus()
    visitor.keyboard.press("Enter")
    expect(visitor("#duel-1-2")).to_contain_text("Commencer par")
    expect_no_violation(visitor)
    assert visitor.page.evaluate("document.documentElement.scrollWidth") == PHONE
    visitor("#duel-1-2 a").click()
    expect(visitor("#damage")).to_be_visible()
    assert (visitor.state["d.hero"], visitor.state["d.entering"]) == ("grondin", "1")


def test_a_heros_matchups_fill_in(visit):
    visitor = visit("/packs/starter/heroes/vigie", color_scheme="dark")
    visitor.sees_all_duels()
    expect(visitor("#best a.rival")).to_have_count(6)
    expect_no_violation(visitor)


def test_without_javascript_a_link_gives_them(visit):
    visitor = visit("/healthz", java_script_enabled=False)
    link = share(visitor, team(3))
    code = link.rpartition("/")[2]
    visitor.go(f"/versus?ours={code}&theirs={code}")
    visitor(".go-on").click()
    visitor("#duel-1-1-cell").click()
    expect(visitor("#duel-1-1 a")).to_be_visible()
    visitor.go(link)
    visitor(".go-on").click()
    expect(visitor(".threat a.duel-card").first).to_be_attached()


def test_a_pasted_team_stays_the_foe_through_an_edit_and_a_reload(visit):
    visitor = edit_team(visit, width=PHONE)
    visitor("#pane-analysis").check()
    visitor("#against-summary").click()
    visitor("#against-text").fill("=== Club ===\n\nVigie\n\nGrondin\n- Anvil Drop")
    visitor("#against-paste").click()
    expect(visitor("#against-text")).to_have_value("")
    visitor("#pane-set").check()
    visitor("[name='m.points.sp_defense']").fill("16")
    sees_saved(visitor)
    visitor("#pane-analysis").check()
    visitor.page.reload()
    visitor.sees_all_duels()
    expect(visitor(".threat .origin")).to_have_text(["Club"] * 2)
    visitor("#against-summary").click()
    expect_no_violation(visitor)
    assert visitor.page.evaluate("document.documentElement.scrollWidth") == PHONE
    visitor("#against-remove-1").click()
    expect(visitor("#against-summary")).to_contain_text("The pack’s sets")
