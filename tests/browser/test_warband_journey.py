"""From an empty list to a round at the table, on a phone."""

import re
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.browser.builder import sees_saved
from tests.browser.test_accessibility import LOOKS, expect_no_violation
from tests.browser.visitor import PHONE
from tests.skirmish.warbands.bands import HAULERS


def add(player, unit, **cards):
    player("#add-unit").click()
    player.picker("u-unit").option(unit).click()
    sees_saved(player)
    for field, card in cards.items():
        player.picker(f"u-{field}").choose(card)
        sees_saved(player)


def tap(player, *buttons):
    for button in buttons:
        player(f"#{button}").click()
        expect(player("body")).not_to_have_class(re.compile("pending"))


def is_sound(player):
    expect_no_violation(player)
    assert player.page.evaluate("document.documentElement.scrollWidth") == PHONE


def test_a_warband_is_built_mended_shared_weighed_and_played(visit):
    player = visit("/warbands", width=PHONE)
    player("#new-warband").click()
    add(player, "bosun", leader="shanty-caller", power_armor="brass-lobster", weapon1="boarding-axe")
    player("#u-heroic").check()
    add(player, "ships-dog")
    add(player, "rope-hand", weapon1="gull-gun")
    player("#u-models").select_option("4")
    expect(player("#total")).to_contain_text("552")
    expect(player("#finding-1")).to_have_text("This warband costs 552 caps, 52 more than its budget of 500.")
    is_sound(player)

    player("#u-models").select_option("3")
    expect(player("#total")).to_contain_text("488")
    expect(player("#finding-1")).to_have_count(0)
    player("#open-share-menu").click()
    player("#share").click()

    friend = visit(player("#share-url").inner_text(), width=PHONE)
    expect(friend("#card-1")).to_contain_text("Luck tokens 0 → 3")
    is_sound(friend)
    friend("#odds-0-0").click()
    # Strength 6, +2 for the suit and +1 for the faction.
    expect(friend("#sentence")).to_contain_text(re.compile("Bosun.*skill 9.*Boarding Axe"))

    player("#to-table").click()
    tap(player, "turn-0", "hit-0-0-0", "damage-0-0-4", "condition-0-on_fire", "next-round", "turn-0")
    expect(player("#news")).to_contain_text("Bosun: burns for 1 damage")
    tap(player, "flip-0-1")
    player.page.reload()
    expect(player("#round")).to_contain_text("2")
    expect(player("#health-1")).to_contain_text("6/7")
    is_sound(player)

    player.tolerate("403")
    player.context.clear_cookies(name="csrftoken")
    player("#damage-0-0-1").click()
    expect(player("#connection")).to_contain_text("not yet in the figures: 1")
    player("#connection").get_by_role("button", name="Reload").click()
    expect(player("#health-1")).to_contain_text("5/7")

    player("#weapon-0-0-odds").click()
    player.sees_in_address("attacker.suit_damage=4")
    player.sees_in_address("attacker.critical_points=1")


@pytest.mark.parametrize(("scheme", "width"), LOOKS)
def test_each_page_of_a_warband_is_accessible(visit, scheme, width):
    player = visit("/packs/frontier", color_scheme=scheme, width=width, locale="fr-FR")

    def check():
        expect_no_violation(player)
        assert player.page.evaluate("document.documentElement.scrollWidth") == width

    def go(address):
        player.page.goto(urljoin(player.page.url, address))
        check()

    check()
    band = {"name": "W" * 60, "budget": 1000, "units": [*HAULERS, {"unit": "dowser", "nickname": "W" * 30}]}
    code = player.context.request.post("/api/v1/skirmish/warbands/shares", data=band).json()["code"]
    go(f"/skirmish/versus?a={code}&b={code}")
    player("#cell-0-0-1").click()
    expect(player("#odds-0-0-1")).to_contain_text("Hache d’abordage")
    check()
    go(f"/w/{code}/print")
    go(f"/w/{code}")
    player("#copy-and-edit").click()
    player.page.wait_for_url(re.compile(r"/warbands/\w+"))
    check()
    go(f"{player('#to-table').get_attribute('href')}?model=1&against={code}&foe=1")
    go("/warbands")
    go("/warbands/import")
