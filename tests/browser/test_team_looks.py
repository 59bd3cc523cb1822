"""Each of the builder's pages, with the longest names: no axe violation, and no sideways scroll."""

from playwright.sync_api import expect

from tests.browser.builder import GRONDIN, TISONNE, edit_team, share
from tests.browser.test_accessibility import expect_no_violation, faults_on_a_phone
from tests.browser.test_phone import LONG_NAME
from tests.browser.visitor import PHONE, SEARCH_MS

MEMBERS = [TISONNE | {"nickname": LONG_NAME}, GRONDIN, {"hero": "ressac"}, {"hero": "vigie"}, {"hero": "tocsin"}]
TEAM = {"name": LONG_NAME, "notes": LONG_NAME * 2, "members": [*MEMBERS, {"hero": "serpette"}]}


def tour(visitor):
    """Stops on each page, and gives its name."""
    editor, link = visitor.page.url, share(visitor, **TEAM)
    calculator = visitor("#to-calculator").get_attribute("href")
    searches = [visitor(link).get_attribute("href") for link in ("#suggest-set", "#suggest-hero")]
    visitor("#open-share-menu").click()
    visitor("#share-notes").check()
    visitor("#share").click()
    expect(visitor("#share-terms")).to_contain_text("Ce lien contient vos notes.")
    yield "editor, sharing"
    visitor.keyboard.press("Escape")
    for tab in ("pane-analysis", "analysis-types", "analysis-speed", "analysis-roles", "pane-set"):
        visitor(f"#{tab}").check()
        yield tab
        visitor.keyboard.press("Escape")  # the share menu was opened with every other section
    other = visitor.context.new_page()
    other.goto(editor)
    with other.expect_response(lambda response: response.request.method == "POST"):
        other.fill("#name", LONG_NAME[1:])
    other.close()
    visitor("#remove").click()
    expect(visitor("#conflict")).to_be_visible()
    yield "conflict"
    for name, address in {
        "shared": link,
        "versus": f"/versus?theirs={link.rpartition('/')[2]}",
        "load a member": calculator.replace("/?", "/load?"),
        "save a build": calculator.replace("/?", "/save?"),
        "threats": "/threats?pack=starter&member=tisonne~~~0.0.0.0.0.0~cinder-lance",
        "delete my data": "/delete-my-data",
        "load a file": "/teams/load",
        "recover": "/recover",
    }.items():
        assert visitor.page.goto(address).status == 200
        yield name
    for name, address in zip(("a set", "another hero"), searches, strict=True):
        visitor.go(address)
        expect(visitor("#meter")).not_to_have_attribute("value", "0", timeout=SEARCH_MS)
        visitor.page.evaluate("document.querySelector('[data-running]')?.click()")  # Stop, unless it has ended
        expect(visitor("[data-running]")).to_have_count(0)
        yield f"{name}, stopped"
    visitor.go("/links")
    yield "my links"
    visitor("[id^=ask-]").click()
    yield "withdrawing"
    visitor.go("/teams/import")
    visitor("#text").fill(f"{LONG_NAME} (Tisonne)\nLevel: 50\nPoints: 31 SpA\n- Cinder Lanse\n- {LONG_NAME}")
    expect(visitor("#changes")).to_be_visible()
    yield "import"
    visitor.go("/devices")
    visitor("[value=link]").click()
    expect(visitor("#recovery-link")).to_be_visible()
    yield "devices"
    visitor("[value=forget]").click()
    expect(visitor("#question")).to_be_visible()
    yield "question"
    visitor.go("/teams")
    yield "my teams"
    visitor("[formaction$=delete]").click()
    expect(visitor("#deleted")).to_be_visible()
    yield "no team but one deleted"
    visitor("#new-team").click()
    expect(visitor.picker("m-hero").search).to_be_visible()
    yield "empty editor"


def test_the_editor_and_a_share_in_the_dark_on_a_desk(visit):
    visitor = edit_team(visit, color_scheme="dark")
    visitor.open_every_section()
    expect_no_violation(visitor)
    visitor.go("/t/sample_balance")  # which shows every part of the analysis
    expect_no_violation(visitor)


def test_every_page_is_accessible_and_fits_a_phone(visit):
    """In French, whose words are the longer."""
    visitor = edit_team(visit, TEAM, width=PHONE, locale="fr-FR")
    faults = faults_on_a_phone(visitor, tour(visitor))
    assert not faults, "\n".join(map(str, faults))
