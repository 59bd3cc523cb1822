"""From a pack's count of what is left to model to the end of its list, on a phone, in French."""

from playwright.sync_api import expect

from tests.browser.test_accessibility import violations
from tests.browser.visitor import PHONE


def test_an_author_works_down_the_list_and_keeps_their_pack(visit):
    def expect_a_sound_page():
        author.page.wait_for_load_state()
        assert author.page.evaluate("document.documentElement.scrollWidth") <= PHONE
        assert not violations(author)

    author = visit("/new-pack", width=PHONE, locale="fr-FR")
    author("#source").select_option("starter")
    author("#create").click()
    pack = author.pack_address()
    for name in ("Miroir", "Sablier"):
        author.go(f"{pack}/new/items")
        author("#name").fill(name)
        author("#description").fill("Rend quelques PV à chaque tour.")
        author("#save").click()
        expect(author("#messages")).to_contain_text(name)
    author.go(pack)
    author("#left-to-model a").click()
    expect(author("#left li")).to_have_count(2)
    expect_a_sound_page()
    author("#start").click()
    expect(author("#to-model")).to_contain_text("1 sur 2")
    author.page.wait_for_load_state()
    author("#effects-add").select_option("regenerate")
    expect(author("#unmodelled-field")).to_contain_text("toute la règle")
    expect_a_sound_page()
    author("#save-and-next").click()
    expect(author("h1")).to_have_text("Sablier")
    author("#skip").click()
    expect(author("#end")).to_be_visible()
    expect(author("#left li")).to_have_count(1)

    author.go(pack)
    author(".sections a[href='/teams']").click()
    expect(author("#pack")).to_have_value(pack.rpartition("/")[2])
