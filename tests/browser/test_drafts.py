"""What was typed and not saved comes back. A tab is closed with no warning here, as on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.builder import edit_team, saved_text, sees_saved
from tests.browser.test_trouble import LOST, lose

STORED = "JSON.stringify(localStorage)"


def reopen(visitor, address=None):
    address = address or visitor.page.url
    visitor.replace_tab()
    visitor.go(address)


def has_no_draft(visitor):
    expect(visitor("#draft-notice")).to_be_hidden()
    assert visitor.page.evaluate(STORED) == "{}"


def switch_to_french(visitor):
    visitor("#language").click()
    expect(visitor("html")).to_have_attribute("lang", "fr")


def new_pack(visit):
    visitor = visit("/new-pack")
    visitor("#create").click()
    return visitor, visitor.pack_address()


def type_offline(visitor, field, text):
    visitor.tolerate(LOST)
    visitor.intercept_updates(lose)
    visitor(field).fill(text)
    expect(visitor.button("Try again")).to_be_visible()


def test_an_unsent_edit_is_saved_on_return(visit):
    visitor = edit_team(visit)
    visitor("#place-2").click()
    sees_saved(visitor)
    editor = visitor.page.url.partition("?")[0]
    type_offline(visitor, "#m-points-speed", "12")
    reopen(visitor, editor)
    expect(visitor("#m-points-speed")).to_have_value("12")
    sees_saved(visitor)
    assert "Grondin @ Field Rations\nPoints: 12 Spe\n" in saved_text(visitor, editor)
    reopen(visitor)
    has_no_draft(visitor)


def test_a_draft_never_overwrites_newer_work(visit):
    visitor = edit_team(visit)
    editor, other = visitor.page.url, visitor.context.new_page()
    other.goto(editor)
    type_offline(visitor, "#name", "Here")
    with other.expect_response(lambda response: response.request.method == "POST"):
        other.fill("#name", "There")
    reopen(visitor)
    expect(visitor("#conflict")).to_be_visible()
    expect(visitor("#name")).to_have_value("Here")
    assert saved_text(visitor, editor).startswith("=== There ===")
    with visitor.page.expect_event("load"):
        visitor("#keep-theirs").click()
    expect(visitor("#name")).to_have_value("There")
    has_no_draft(visitor)


def test_a_refused_edit_of_a_warband_comes_back_until_it_is_discarded(visit):
    visitor = visit("/warbands")
    visitor("#new-warband").click()
    visitor("#budget").fill("lots")
    expect(visitor("#save-state .settled")).to_contain_text("Not saved")
    reopen(visitor)
    expect(visitor("#budget")).to_have_value("lots")
    with visitor.page.expect_event("load"):
        visitor.button("Discard it").click()
    expect(visitor("#budget")).to_have_value("500")
    has_no_draft(visitor)


def test_an_entry_comes_back_with_the_effects_added_to_it_until_it_is_saved(visit):
    visitor, pack = new_pack(visit)
    visitor.go(f"{pack}/new/items")
    visitor("#name").fill("Torch")
    visitor("#effects-add").select_option(label="More damage with one type")
    visitor("#effects-0-percent").fill("200")
    reopen(visitor)
    expect(visitor("#effects-0-percent")).to_have_value("200")
    visitor("#effects-0-remove").click()
    expect(visitor("#effects-0-percent")).to_have_count(0)
    visitor("#save").click()
    expect(visitor("#messages")).to_contain_text("Torch is saved")
    has_no_draft(visitor)


def test_pasted_cells_come_back_until_they_are_applied(visit):
    visitor, pack = new_pack(visit)
    cells = "Name,Description\nTorch,Bright"
    visitor.go(f"{pack}/upload?table=items")
    visitor("#text").fill(cells)
    visitor("#check").click()
    expect(visitor("#apply")).to_be_visible()
    reopen(visitor)
    expect(visitor("#text")).to_have_value(cells)
    visitor("#check").click()
    visitor("#apply").click()
    expect(visitor("#messages .success")).to_be_visible()
    visitor.page.wait_for_load_state()
    has_no_draft(visitor)


def test_an_import_survives_a_change_of_language_with_no_question(visit):
    visitor, questions = visit("/teams/import"), []
    visitor.page.on("dialog", lambda dialog: (questions.append(dialog.type), dialog.accept()))
    visitor("#text").fill("Tisonne\n- Cinder Lance")
    switch_to_french(visitor)
    expect(visitor("#text")).to_have_value("Tisonne\n- Cinder Lance")
    expect(visitor("#preview")).to_contain_text("Tisonne")
    assert questions == []


@pytest.mark.parametrize("is_typed", [True, False], ids=["typed", "opened"])
def test_a_recovery_link_survives_a_change_of_language_and_is_not_kept(visit, is_typed):
    visitor = visit("/recover" if is_typed else "/recover#secret")
    if is_typed:
        visitor("#link").fill(f"{visitor.origin}/recover#secret")
    switch_to_french(visitor)
    expect(visitor("#link")).to_have_value(f"{visitor.origin}/recover#secret")
    assert "secret" not in visitor.page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def leave_a_draft(visit):
    visitor = edit_team(visit)
    visitor.go("/teams/import")
    visitor("#text").fill("Private plans")
    reopen(visitor, "/teams")
    assert "Private plans" in visitor.page.evaluate(STORED)
    return visitor


def test_deleting_all_my_data_clears_the_drafts(visit):
    visitor = leave_a_draft(visit)
    visitor("#tool-devices").click()
    visitor.page.get_by_role("link", name="Delete all my data").click()
    visitor("[type=checkbox]").check()
    with visitor.page.expect_event("load"):
        visitor.button("Delete all my data").click()
    has_no_draft(visitor)


def test_forgetting_this_device_clears_the_drafts(visit):
    visitor = leave_a_draft(visit)
    visitor("#to-devices").click()
    visitor.button("Make a recovery link").click()
    visitor.button("Forget me on this device").click()
    with visitor.page.expect_event("load"):
        visitor("#confirm").click()
    has_no_draft(visitor)
