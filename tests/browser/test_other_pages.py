"""The pages that no journey stops on: no axe violation, and no sideways scroll on a phone, in French."""

from playwright.sync_api import expect

from tests.browser.test_accessibility import faults_on_a_phone
from tests.browser.visitor import PHONE, RECRUITS

ANSWERS = {
    RECRUITS.replace("/?", "/duel?"): 200,
    "/roster?all=attackers": 200,
    "/packs/proving-ground/heroes/recrue/matchups": 200,
    "/new-pack/upload": 200,
    "/skirmish/packs": 200,
    "/packs/frontier/weapons": 200,
    "/packs/frontier/units/bosun": 200,
    "/packs/frontier/rules": 200,
    "/warbands/load": 200,
    "/battle?b=nonsense": 400,
    "/packs/starter/settings": 403,
    "/t/nothing": 404,
}


def public_pages(visitor):
    visitor.tolerate("status of 40[034]")
    for address, status in ANSWERS.items():
        assert visitor.page.goto(address).status == status, address
        yield address


def a_packs_life(visitor):
    visitor("#copy-pack").click()
    pack = visitor.pack_address()
    visitor.go(f"{pack}/history")
    visitor("#start-holding").click()
    expect(visitor("#to-stop-holding")).to_be_visible()
    visitor.go(f"{pack}/skills/strike/edit")
    visitor("#power").fill("50")
    visitor("#save").click()
    expect(visitor("#messages")).to_contain_text("Frappe")
    visitor.go(f"{pack}/hold")
    expect(visitor("#difference")).to_be_visible()
    yield "what holds back"
    visitor.go(f"{pack}/settings")
    yield "settings, and deleting the pack"
    visitor("#delete").click()
    expect(visitor("#deleted")).to_be_visible()
    yield "a deleted pack"
    visitor("#deleted a").click()
    expect(visitor("#erase")).to_be_visible()
    yield "erasing it"


def test_public_pages_and_refusals(visit):
    visitor = visit("/healthz", width=PHONE, locale="fr-FR", color_scheme="dark")
    faults = faults_on_a_phone(visitor, public_pages(visitor))
    assert not faults, "\n".join(map(str, faults))


def test_holding_deleting_and_erasing_a_pack(visit):
    visitor = visit("/packs/proving-ground/files", width=PHONE, locale="fr-FR")
    faults = faults_on_a_phone(visitor, a_packs_life(visitor))
    assert not faults, "\n".join(map(str, faults))
