"""The header, the footer and the pages that both games share."""

import pytest
from django.test import RequestFactory
from django.urls import reverse

from core.owners.device import Device
from core.owners.recovery import make_recovery_token
from core.pages.games import GAME_PAGES
from core.pages.responses import error_page
from tests.skirmish.warbands.bands import CHIEF
from tests.skirmish.warbands.recruiter import Recruiter
from tests.teambuilder.player import Player

pytestmark = pytest.mark.django_db
TOKEN = "a" * 40


def game(page):
    return next(name for name in ("heroes", "skirmish") if "aria-current" in page.attributes[f"game-{name}"])


@pytest.mark.parametrize(
    ("page", "other_game", "address"),
    [
        ("/", "skirmish", "/skirmish"),
        ("/teams", "skirmish", "/warbands"),
        ("/packs", "skirmish", "/skirmish/units"),
        ("/new-battle", "skirmish", "/skirmish"),
        ("/warbands", "heroes", "/teams"),
        ("/skirmish/packs", "heroes", "/heroes"),
    ],
)
def test_the_game_switch_keeps_the_section(page, other_game, address):
    assert Player().see(page).attributes[f"game-{other_game}"]["href"] == address


@pytest.mark.parametrize("name", ["heroes", "skirmish"])
def test_every_tab_of_the_header_opens_with_no_parameter_and_marks_itself(name):
    player = Player()
    for section in GAME_PAGES[name].sections:
        for tab in section.tabs:
            page = player.see(player.see(reverse(section.view)).attributes[f"tool-{tab.view}"]["href"])
            assert "aria-current" in page.attributes[f"tool-{tab.view}"], tab
            assert "aria-current" in page.attributes[f"section-{section.key}"], tab
            assert game(page) == name


def test_the_header_names_the_pack_in_use_and_leads_to_its_heroes():
    player = Player()
    assert (player.see("/packs").text("pack-in-use"), player.get("/heroes").url) == (
        "Pack Starter roster",
        "/packs/starter",
    )
    player.post("/packs/proving-ground/use", {})
    assert player.see("/packs").text("pack-in-use") == "Pack Proving ground"
    assert player.get("/heroes").url == "/packs/proving-ground"


@pytest.mark.parametrize(("start", "name"), [("/teams", "heroes"), ("/warbands", "skirmish")])
def test_the_page_of_devices_keeps_the_game_and_goes_back_to_it(start, name):
    player = Player()
    devices = player.see(start).attributes["to-devices"]["href"]
    assert game(player.see(devices)) == name
    player.post(devices, {"do": "link"})
    assert player.post(devices, {"do": "others", "sure": "1"}).url == devices
    assert player.post(devices, {"do": "forget", "sure": "1"}).url == start


@pytest.mark.parametrize("path", ["/recover", "/delete-my-data"])
def test_the_other_pages_of_neither_game_keep_it_too(path):
    assert [game(Player().see(path, {"game": asked})) for asked in ("skirmish", "<b>")] == ["skirmish", "heroes"]


def test_the_language_link_keeps_the_query():
    assert Player().see("/new-battle?ours=abc").attributes["language"]["href"] == "?ours=abc&lang=fr"


def test_a_recovery_link_lands_on_the_list_last_worked_on():
    Recruiter(TOKEN).make(CHIEF)
    link = make_recovery_token(Device(TOKEN), once="", replaces="")
    landing = Player().post("/recover", {"link": link}, follow=True)
    assert landing.redirect_chain[-1][0] == "/warbands"
    assert "This device now has everything" in landing.text
    Player(TOKEN).make({"hero": "galet"})
    assert Player(TOKEN).get("/mine").url == "/teams"


def test_an_author_with_no_team_lands_on_the_packs():
    author = Player()
    assert author.get("/mine").url == "/teams"
    author.post("/skirmish/new-pack", author.see("/skirmish/new-pack").fields | {"name": "My cards"})
    assert author.get("/mine").url == "/skirmish/packs"


def test_a_warbands_row_is_fresh_and_leads_to_its_matchups():
    warband = Recruiter(TOKEN).make(CHIEF)
    page = Player(TOKEN).see("/warbands")
    assert "just now" in page.text(f"team-{warband.key}")
    assert f'href="/skirmish/versus?a={warband.key}"' in page.html


@pytest.mark.parametrize(
    ("method", "status", "is_offered"),
    [("get", 429, True), ("get", 503, True), ("post", 429, False), ("get", 404, False)],
)
def test_only_an_error_that_will_pass_offers_to_try_again(method, status, is_offered):
    request = getattr(RequestFactory(), method)("/?a.hero=galet")
    assert ('id="again" href="?a.hero=galet"' in error_page(request, status, "No").text) == is_offered
