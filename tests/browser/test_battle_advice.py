"""From a sample team to a lead, a hint and a position, on a phone."""

from playwright.sync_api import expect

from tests.browser.test_accessibility import expect_no_violation
from tests.browser.visitor import PHONE, SEARCH_MS


def test_a_lead_a_hint_that_moves_nothing_and_a_position(visit):
    visitor = visit("/healthz", width=PHONE, locale="fr-FR")
    api = visitor.context.request
    teams = [api.get(f"/api/v1/shares/sample_{name}").json()["team"]["members"] for name in ("balance", "speed")]
    replay = api.post("/api/v1/battles/play", data={"teams": teams, "seed": 1}).json()["url"]

    def check():
        expect_no_violation(visitor)
        assert visitor.page.evaluate("document.documentElement.scrollWidth") == PHONE

    visitor.go(replay.replace("/replay", "/lead"))
    visitor.sees_all_duels()
    expect(visitor(".suggested").first).to_be_visible()
    check()
    visitor("#lead-0-3").click()
    expect(visitor("#side-0 h2")).to_contain_text("Lampyre")
    visitor.page.wait_for_load_state()
    expect(visitor("#bench-0")).to_be_in_viewport(ratio=1)
    bench = visitor("#bench-0").bounding_box()
    visitor("#ask-hint").click()
    expect(visitor(".choice-chance")).to_have_count(9, timeout=SEARCH_MS)
    assert visitor("#bench-0").bounding_box() == bench
    for chance in visitor(".choice-chance, #hint-reply").all():
        expect(chance).to_be_in_viewport(ratio=1)
    check()
    visitor("#choice-0-0").click()
    expect(visitor("#hint")).to_have_count(0)

    visitor("#to-position").click()
    visitor("#s0-active-1").check()
    visitor("#s0-m1-hp").fill("999")
    visitor.tolerate("status of 422")
    visitor("#open-position").click()
    expect(visitor("#s0-m1-hp-remark")).to_be_visible()
    visitor.open_every_section()
    check()
