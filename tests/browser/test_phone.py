import pytest
from playwright.sync_api import expect

from tests.browser.visitor import CUSTOM, PHONE, RECRUITS, ROSTER

LONG_NAME = "W" * 60
LONG_NAMES = f"{CUSTOM}&a.hero.name={LONG_NAME}&d.hero.name={LONG_NAME[1:]}M&a.skill1=_custom&a.skill1.name={LONG_NAME}"
PAGES = {
    "start": "/",
    "busy": f"{RECRUITS.replace('strike', 'flurry')}&terrain=toxic-gas&d.hazards.minefield=1&d.item=tonic",
    "custom": CUSTOM,
    "long names": LONG_NAMES,
    "duel with long names": LONG_NAMES.replace("/?", "/duel?"),
    "sequence with long names": f"{LONG_NAMES}&s1.skill=_a1&s1.reply=_d1&s2.hero=_attacker&s2.skill=_a1",
    "error": f"{RECRUITS}&a.points.attack=x&a.item={LONG_NAME}",
    "roster": "/roster",
    "roster of attackers": f"{ROSTER}&all=attackers",
    "roster with long names": LONG_NAMES.replace("/?", "/roster?"),
}


@pytest.mark.parametrize("locale", ["en-GB", "fr-FR"])
def test_no_page_scrolls_sideways(visit, locale):
    visitor, widths = visit(width=PHONE, locale=locale), {}
    for name, address in PAGES.items():
        visitor.go(address)
        visitor.open_every_section()
        widths[name] = visitor.page.evaluate("document.documentElement.scrollWidth")
    assert {name: width for name, width in widths.items() if width > PHONE} == {}


def test_an_open_picker_fits_the_screen(visit):
    visitor = visit("/", width=PHONE, locale="fr-FR")
    for tab, field in (
        ("defender", "d-hero"),
        ("attacker", "a-item"),
        ("attacker", "a-trait"),
        ("results", "d-skill4"),
    ):
        visitor.open_tab(tab)
        box = visitor.picker(field).open().list.bounding_box()
        assert 0 <= box["x"] <= PHONE - box["width"], field
        visitor.keyboard.press("Escape")


def test_the_first_screen_has_the_packs_name_and_the_way_to_ones_own_figures(visit):
    visitor = visit("/", width=PHONE, locale="fr-FR")
    expect(visitor("#go-custom")).to_be_in_viewport(ratio=1)
    visitor.go("/skirmish")
    expect(visitor("#go-typed")).to_be_in_viewport(ratio=1)
    visitor.go("/warbands")
    assert visitor("#pack-in-use > a > span").evaluate("(name) => name.scrollWidth <= name.clientWidth")


def test_heroes_come_before_their_filters_which_stay_open_once_used(visit):
    visitor = visit("/packs/starter", width=PHONE, locale="fr-FR")
    expect(visitor(".entry-card").nth(2)).to_be_in_viewport(ratio=1)
    visitor("#more-filters-summary").click()
    visitor(".filter-chips input").last.check()
    expect(visitor("#clear")).to_be_visible()
    visitor.page.reload()
    expect(visitor(".filter-chips input").last).to_be_visible()


def test_a_shared_team_shows_effects_and_stats_on_request(visit):
    visitor = visit("/t/sample_balance", width=PHONE, java_script_enabled=False)
    expect(visitor(".member .stat-bars").first).to_be_hidden()
    visitor("#in-full").check()
    expect(visitor(".member .stat-bars").first).to_be_visible()
