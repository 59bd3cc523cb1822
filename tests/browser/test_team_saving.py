"""Nothing that was typed in the editor is lost in silence."""

import pytest
from playwright.sync_api import expect

from tests.browser.builder import edit_team, saved_text, sees_saved
from tests.browser.test_trouble import LOST, lose


@pytest.mark.parametrize(
    ("choice", "names"),
    [("keep-both", ["Here (copy)", "There"]), ("keep-mine", ["Here"]), ("keep-theirs", ["There"])],
)
def test_two_tabs_conflict_until_the_player_chooses(visit, choice, names):
    visitor = edit_team(visit)
    editor, other = visitor.page.url, visitor.context.new_page()
    other.goto(editor)
    with other.expect_response(lambda response: response.request.method == "POST"):
        other.fill("#name", "There")
    visitor("#name").fill("Here")
    expect(visitor("#conflict")).to_contain_text("changed in another tab")
    expect(visitor("#name")).to_have_value("Here")
    assert saved_text(visitor, editor).startswith("=== There ===")
    visitor(f"#{choice}").click()
    expect(visitor("#conflict")).to_have_count(0)
    expect(visitor("#name")).to_have_value(names[0])
    other.goto("/teams")
    expect(other.locator("#team-list h2")).to_have_text(names)


def test_a_failed_save_says_so_keeps_the_text_and_can_be_retried(visit):
    visitor, questions = edit_team(visit), []
    visitor.tolerate(LOST)
    visitor.page.on("dialog", lambda dialog: (questions.append(dialog.type), dialog.dismiss()))
    visitor.intercept_updates(lose)
    visitor("#notes").fill("Lead with Ash.")
    expect(visitor("#trouble")).to_contain_text("Not saved: the connection is lost")
    expect(visitor("#save-state")).to_have_text("Not saved", use_inner_text=True)
    with visitor.page.expect_event("dialog"):
        visitor("#own-pack").click(no_wait_after=True)
    expect(visitor("#notes")).to_have_value("Lead with Ash.")
    visitor.stop_intercepting()
    visitor.button("Try again").click()
    sees_saved(visitor)
    visitor.page.reload()
    expect(visitor("#notes")).to_have_value("Lead with Ash.")
    assert questions == ["beforeunload"]


def test_a_save_whose_answer_is_lost_does_not_conflict_with_the_next(visit):
    visitor = edit_team(visit)
    visitor.tolerate(LOST)
    visitor.intercept_updates(lambda route: (route.fetch(), lose(route)))
    visitor("#name").fill("First")
    expect(visitor.button("Try again")).to_be_visible()
    visitor.stop_intercepting()
    visitor("#name").fill("Second")
    sees_saved(visitor)
    assert saved_text(visitor, visitor.page.url).startswith("=== Second ===")


def test_a_link_clicked_right_after_typing_waits_for_the_save(visit):
    visitor, questions = edit_team(visit), []
    visitor.page.on("dialog", lambda dialog: (questions.append(dialog.type), dialog.accept()))

    def type_and_leave():
        visitor("#name").fill("Just typed")
        visitor.page.get_by_role("link", name="Teams", exact=True).click()

    release = visitor.hold_answer_to(type_and_leave)
    expect(visitor("#save-state")).to_have_text("Saving…", use_inner_text=True)
    release(leaves=True)
    expect(visitor("#team-list h2")).to_have_text(["Just typed"])
    assert questions == []
