"""Teams that come from elsewhere: another device, or a paste."""

from playwright.sync_api import expect

from tests.browser.builder import EDITOR, edit_team, saved_text


def test_a_recovery_link_brings_the_teams_to_a_fresh_profile(visit):
    first = edit_team(visit)
    first.go("/teams")
    first.page.get_by_role("link", name="Make a recovery link").click()
    first.button("Make a recovery link").click()
    link = first("#recovery-link").inner_text()

    second, asked = visit("/teams"), []
    expect(second.button("Start a team")).to_be_visible()
    second.page.on("request", lambda request: asked.append(request.url))
    second.go(link)
    expect(second("#link")).to_have_value(link)
    expect(second.page).to_have_url("/recover")
    second.button("Bring everything here").click()
    expect(second("#team-list h2")).to_have_text(["Evening"])
    assert not [address for address in asked if link.partition("#")[2] in address]
    first.go("/teams")
    expect(first("#team-list h2")).to_have_text(["Evening"])


def test_a_mistyped_name_is_mended_by_its_suggestion(visit):
    paste = "=== Pasted ===\n\nTisonne @ Field Rations\nPoints: 30 SpA\n- Cinder Lanse\n"
    visitor = visit("/teams/import")
    visitor("#text").fill(paste)
    expect(visitor("#faults li")).to_contain_text(["Line 5"])
    expect(visitor("#save")).to_have_text("Save only what the preview shows")
    expect(visitor("#preview .member-skills li")).to_have_count(0)
    visitor.button("Use Cinder Lance").click()
    expect(visitor("#preview .member-skills li")).to_have_text(["Cinder Lance"])
    expect(visitor("#text")).to_have_value(paste.replace("Lanse", "Lance"))
    visitor.button("Save as a new team").click()
    expect(visitor("#name")).to_have_value("Pasted")
    expect(visitor.page).to_have_url(EDITOR)
    assert saved_text(visitor, visitor.page.url) == paste.replace("Lanse", "Lance")
