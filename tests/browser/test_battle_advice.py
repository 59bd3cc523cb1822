"""From a sample team to a lead, a hint and a position, on a phone."""

from playwright.sync_api import expect

from tests.browser.test_accessibility import expect_no_violation
from tests.browser.visitor import PHONE


def test_a_lead_a_hint_that_moves_nothing_and_a_position(visit):
    visitor = visit("/new-battle?ours=sample_balance&theirs=sample_speed", width=PHONE, locale="fr-FR")

    def check():
        expect_no_violation(visitor)
        assert visitor.page.evaluate("document.documentElement.scrollWidth") == PHONE

    visitor("#start").click()
    expect(visitor(".suggested").first).to_be_visible()
    check()
    visitor("#lead-0-3").click()
    expect(visitor("#side-0 h2")).to_contain_text("Lampyre")
    bench = visitor("#bench-0").bounding_box()
    visitor("#ask-hint").click()
    expect(visitor("#hint li")).to_have_count(9)
    assert visitor("#bench-0").bounding_box() == bench
    check()
    visitor("#hint-0-0").click()
    expect(visitor("#hint")).to_have_count(0)

    visitor("#to-position").click()
    visitor("#s0-active-1").check()
    visitor("#s0-m1-hp").fill("999")
    visitor("#open-position").click()
    expect(visitor("#s0-m1-hp-remark")).to_be_visible()
    visitor.open_every_section()
    check()
