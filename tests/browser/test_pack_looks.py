"""Each page of a pack, with the longest names: no axe violation, and no sideways scroll."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import faults_on_a_phone
from tests.browser.test_phone import LONG_NAME
from tests.browser.visitor import PHONE

SLUG = LONG_NAME.lower()[:50]
TABLE = f"Nom;Type;PV;ATQ;DEF;ATQ SPÉ;DÉF SPÉ;VIT;{LONG_NAME}\n{LONG_NAME};{LONG_NAME};1;2;3;4;5;6;7"


def tour(visitor):
    """Stops on each page, and gives its name."""
    yield "new pack"
    visitor("#name").fill(LONG_NAME)
    visitor("#source").select_option("proving-ground")
    visitor("#create").click()
    pack = visitor.pack_address()
    yield "cards"
    visitor("#to-upload").click()
    visitor("#text").fill(TABLE)
    visitor("#check").click()
    expect(visitor("#open-menus")).to_be_visible()
    yield "upload with a question"
    visitor("#values select").select_option("+")
    expect(visitor("#preview")).to_be_visible()
    yield "preview"
    visitor("#apply").click()
    visitor.page.wait_for_url(pack)
    lists = ("heroes?role=healing&sort=-speed", "skills?type=fire", "items", "types", "files", "rules", "to-model")
    for path in (*lists, f"heroes/{SLUG}", "skills/hex", "chart", "maintainers", "version", "buffs", "history"):
        assert visitor.page.goto(f"{pack}/{path}").status == 200
        yield path
    visitor("#history [href*='?to=']").click()
    expect(visitor("#go-back")).to_be_visible()
    yield "going back"
    for address in ("/packs", "/add-to-pack?kind=heroes&pack=starter", f"{pack}/types/{SLUG}/edit"):
        assert visitor.page.goto(address).status == 200
        yield address
    visitor("#icon").click()
    expect(visitor("#icon-grid")).to_be_visible()
    yield "the icon picker"
    visitor.go(f"{pack}/heroes/braise/edit")
    other = visitor.context.new_page()
    other.goto(f"{pack}/heroes/braise/edit")
    other.fill("#passive-name", LONG_NAME)
    other.click("#save")
    other.wait_for_url(f"{pack}/heroes/braise")
    other.close()
    visitor("#passive-name").fill("Autre")
    visitor("#save").click()
    expect(visitor("#conflict")).to_be_visible()
    yield "a hero's form in conflict"


def skirmish_tour(visitor):
    visitor("#source").select_option("frontier")
    visitor("#create").click()
    visitor.go(visitor.pack_address() + "/weapons/tar-pump/edit")
    visitor.open_every_section()
    visitor("#critical-specials-add").select_option("condition")
    expect(visitor("#critical-specials-0-sentence")).to_be_visible()
    yield "a weapon's form"
    visitor("#critical-meter").fill("3")
    visitor("#critical-damage").fill("4")
    visitor("#save").click()
    expect(visitor("#facts")).to_contain_text("critique")
    yield "its card"


def sets_tour(visitor):
    visitor("#calculate-2").click()
    visitor.page.wait_for_url("**/?pack=*")
    visitor.open_every_section()
    visitor("#a-keep-set").click()
    expect(visitor("#into-copy")).to_be_visible()
    yield "where to save a set"
    visitor("#into-copy").click()
    visitor("#name").fill("Sprint")
    visitor("#save").click()
    expect(visitor("#taken")).to_be_visible()
    yield "a set's form that asks"
    visitor("#replace").click()
    expect(visitor("#set-sprinter .set-skills")).to_have_text(visitor("#set-set-up .set-skills").text_content())
    yield "a hero's sets"
    visitor("#edit").click()
    visitor("[value='drop skills open-furnace']").click()
    expect(visitor("[value='drop skills open-furnace']")).to_have_count(0)
    visitor("#save").click()
    expect(visitor("#breaks")).to_be_visible()
    yield "an edit that breaks sets"
    visitor("#repair").click()
    visitor("#set-all-out .set-skills a").first.click()
    expect(visitor("#used-in")).to_contain_text("Tisonne")
    yield "the sets that use a skill"


@pytest.mark.parametrize(
    ("start", "pages"),
    [("/new-pack", tour), ("/skirmish/new-pack", skirmish_tour), ("/packs/starter/heroes/tisonne", sets_tour)],
)
def test_every_page_is_accessible_and_fits_a_phone(visit, start, pages):
    """In French, whose words are the longer."""
    visitor = visit(start, width=PHONE, locale="fr-FR")
    faults = faults_on_a_phone(visitor, pages(visitor))
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.parametrize(("pack", "kind"), [("proving-ground", "traits"), ("frontier", "dice")])
def test_a_packs_tabs_fit_one_row_on_a_phone(visit, pack, kind):
    visitor = visit(f"/packs/{pack}", width=PHONE, locale="fr-FR")
    assert len({tab.bounding_box()["y"] for tab in visitor("#tool-tabs > :visible").all()}) == 1
    assert visitor.page.evaluate("document.documentElement.scrollWidth") == PHONE
    visitor("#more-tabs summary").click()
    visitor(f"#more-tabs a[href$='/{kind}']").click()
    expect(visitor("#entries")).to_be_visible()


def test_an_icon_is_picked_by_keyboard_and_none_is_fetched_before(visit):
    visitor = visit("/packs/proving-ground/files", locale="fr-FR")
    visitor("#copy-pack").click()
    visitor.go(f"{visitor.pack_address()}/items/tonic/edit")
    fetched = visitor.page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert sum("game-icons" in name for name in fetched) < 10
    visitor("#icon").press("Enter")
    expect(visitor("#icon-search")).to_be_focused()
    visitor.keyboard.type("pomme")
    expect(visitor("#icon-count")).to_have_text("1 icône")
    visitor("#icon-pick").press("ArrowRight")
    expect(visitor("#icon use")).to_have_attribute("href", re.compile("shiny-apple"))
    visitor("#save").press("Enter")
    expect(visitor("#banner use")).to_have_attribute("href", re.compile("shiny-apple"))


def test_back_after_an_upload_opens_its_form(visit):
    visitor = visit("/new-pack/upload")
    visitor("#text").fill(TABLE)
    visitor("#check").click()
    visitor("#apply").click()
    visitor.pack_address()
    assert visitor.page.go_back().request.method == "GET"
    expect(visitor("#check")).to_be_visible()
