"""The calculator on one screen at a desk, and in tabs on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, RECRUITS

STATS = ("hp", "attack", "defense", "sp_attack", "sp_defense", "speed")
CONTROLS = [
    *("hero-picker", "item-picker", "trait-picker", "hp", "status", "strip"),
    *(f"points-{stat}" for stat in STATS),
    *(f"stages-{stat}" for stat in STATS[1:]),
]
ON_ONE_SCREEN = [
    *(f"{side}-{control}" for side in "ad" for control in CONTROLS),
    *(f"row-{side}{slot}" for side in "ad" for slot in "1234"),
    *("damage", "ko", "duel", "copy-link", "terrain", "swap"),
]
_OFF_SCREEN = """(ids) => ids.filter((id) => {
  const { top, bottom, left, right } = document.getElementById(id).getBoundingClientRect();
  return scrollY || bottom === top || bottom > innerHeight || left < 0 || right > innerWidth;
})"""
_HEIGHT = "document.documentElement.scrollHeight"


@pytest.mark.parametrize("locale", ["en-GB", "fr-FR"])
def test_inputs_and_answers_are_on_one_screen_for_every_hero_of_the_strips(visit, locale):
    visitor = visit("/", height=800, locale=locale)
    assert visitor.page.evaluate(_OFF_SCREEN, ON_ONE_SCREEN) == []
    for place in range(1, 7):
        for side in "ad":
            visitor(f"#{side}-strip-{place}").click()
            expect(visitor(f"#{side}-strip-{place}")).to_have_attribute("aria-pressed", "true")
        assert visitor.page.evaluate(_OFF_SCREEN, ON_ONE_SCREEN) == [], place


def test_skills_with_long_descriptions_and_the_list_of_buffs_stay_on_the_screen(visit):
    skills = "&".join(f"{side}.skill2=quickset-hedge&{side}.skill3=shutters-down" for side in "ad")
    visitor = visit(f"/?a.hero=chardon&d.hero=old-elm&{skills}", height=800, locale="fr-FR")
    assert visitor.page.evaluate(_OFF_SCREEN, ON_ONE_SCREEN) == []
    visitor("#d-buff-ts-control").focus()
    expect(visitor("#d-buff-picker .ts-dropdown")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("locale", ["en-GB", "fr-FR"])
def test_each_tab_of_a_phone_is_three_screens_at_most_and_keeps_the_result_in_sight(visit, locale):
    visitor = visit("/", width=PHONE, locale=locale)
    for tab in ("results", "attacker", "defender", "field"):
        visitor.open_tab(tab)
        assert visitor.page.evaluate(_HEIGHT) <= 3 * 740, tab
        visitor.page.evaluate(f"scrollTo(0, {_HEIGHT})")
        expect(visitor("#dock-result strong")).to_be_in_viewport(ratio=1)


def test_the_result_follows_an_edit_on_a_phone_and_an_error_leads_back_to_its_field(visit):
    visitor = visit(width=PHONE, has_touch=True, is_mobile=True)
    visitor.open_tab("defender")
    visitor("#d-points-defense").tap()
    visitor.keyboard.type("5")
    expect(visitor("#dock-result strong")).to_have_text("40")
    expect(visitor("#d-points-defense")).to_be_in_viewport()
    visitor.keyboard.type("x")
    expect(visitor("#dock .error")).to_be_in_viewport()
    visitor.open_tab("results")
    expect(visitor("#d-points-defense")).to_be_hidden()
    visitor("#headline .remark a").tap()
    expect(visitor("#d-points-defense")).to_be_focused()


def test_an_answer_on_its_way_does_not_change_the_tab_back(visit):
    visitor = visit(width=PHONE)
    release = visitor.hold_answer_to(visitor("#row-a2").click)
    visitor.open_tab("attacker")
    release()
    visitor.sees_damage(16)
    expect(visitor("#a-points-attack")).to_be_visible()


def test_tabs_work_by_keyboard_and_without_javascript(visit):
    visitor = visit(width=PHONE, java_script_enabled=False)
    visitor("#tab-results").press("ArrowRight")
    visitor("#a-points-attack").fill("30")
    visitor.keyboard.press("Enter")
    expect(visitor("#dock-result strong")).to_have_text("54")
    expect(visitor("#a-points-attack")).to_be_visible()
    visitor("#tab-attacker").press("ArrowLeft")
    visitor("#panel-how").press("ArrowRight")
    expect(visitor("#ledger")).to_be_visible()


@pytest.mark.parametrize("width", [PHONE, 1280])
def test_nothing_moves_when_the_duel_comes_in(visit, width):
    visitor, held = visit("/healthz", width=width, height=1600), []
    visitor.intercept("**/duel?*", lambda route: held.append(route))
    with visitor.page.expect_request("**/duel?*"):
        visitor.go(RECRUITS)
    before = [visitor(part).bounding_box() for part in ("#workings", "#footer")]
    held[0].continue_()
    expect(visitor("#duel-line")).to_be_visible()
    assert [visitor(part).bounding_box() for part in ("#workings", "#footer")] == before


def test_long_names_keep_a_result_inside_its_card(visit):
    custom = "&".join(f"{field}=_custom&{field}.name={'Long+' * 11}name" for field in ("a.hero", "d.hero", "a.skill1"))
    visitor = visit(f"/?{custom}")
    row, card = (visitor(part).bounding_box() for part in ("#row-a1", "#boards"))
    assert row["x"] + row["width"] <= card["x"] + card["width"]
