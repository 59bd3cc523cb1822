"""Team strips, and the tabs."""

import re
from html import unescape

import pytest
from django.urls import reverse

from battles.record import BattleRecord
from core.wording.names import name_of
from teambuilder.samples import sample_teams
from tests.calculator.page.conftest import Page, parameters
from tests.teambuilder.player import Player

pytestmark = pytest.mark.django_db
GALET = {"hero": "galet", "item": "rations", "points": {"defense": 12}, "skills": ["boulder"]}
BRAISE = {"hero": "braise", "skills": ["hex"]}
TOKEN = "a" * 40
PACK = {"pack": "proving-ground"}


def strip(page, side):
    return [each["title"] for name, each in page.attributes.items() if name.startswith(f"{side}-strip-")]


def press(player, page, button):
    pressed = {page.attributes[button]["name"]: page.attributes[button]["value"]}
    return player.see(player.get("/", page.fields | pressed).url)


def test_a_newcomer_gets_two_samples_and_one_tap_brings_a_whole_build(visit, submit):
    page = visit(base={})
    assert len(strip(page, "a")) == len(strip(page, "d")) == 6
    assert strip(page, "a") != strip(page, "d")
    tapped = submit(page, button="d-strip-2")
    assert tapped.text("d-title").endswith(strip(page, "d")[1])
    assert tapped.attributes["d-strip-2"]["aria-pressed"] == "true"
    assert tapped.text("d-budget") == "61 / 61 points"
    assert (strip(tapped, "d"), tapped.state["a.hero"]) == (strip(page, "d"), page.state["a.hero"])


def test_a_pack_with_no_team_offers_its_heroes(visit):
    page = visit()
    assert len({*strip(page, "a"), *strip(page, "d")}) == 8


def test_my_latest_team_is_on_the_left_and_its_builds_can_be_saved_back():
    player = Player(TOKEN)
    player.make(BRAISE)
    team = player.make(GALET, BRAISE)
    page = player.see("/", PACK)
    assert (strip(page, "a"), strip(page, "d")) == (["Galet", "Braise"], ["Braise"])
    tapped = press(player, page, "a-strip-1")
    assert (tapped.fields["a.item"], tapped.fields["a.points.defense"]) == ("rations", "12")
    assert tapped.fields["a.from"].startswith(f"{team.key}-1-")


def test_a_swap_takes_the_strips_along(visit, submit):
    page = visit(base={})
    swapped = submit(page, button="swap")
    assert (strip(swapped, "a"), strip(swapped, "d")) == (strip(page, "d"), strip(page, "a"))
    assert "team" not in submit(swapped, button="swap").response.redirect_chain[-1][0]


def test_a_page_opened_from_a_team_shows_it_and_its_rival():
    player = Player(TOKEN)
    rival, team = player.make(BRAISE), player.make(GALET)
    player.make(BRAISE, GALET)
    page = player.see("/", PACK | {"a.hero": "galet", "a.from": f"{team.key}-1", "a.against": rival.key})
    assert (strip(page, "a"), strip(page, "d")) == (["Galet"], ["Braise"])
    swapped = press(player, page, "swap")
    assert (strip(swapped, "a"), strip(swapped, "d")) == (["Braise"], ["Galet"])


def test_a_copy_of_a_sample_does_not_open_against_that_sample():
    player = Player(TOKEN)
    player.make_many(sample_teams()["sample_balance"])
    page = player.see("/")
    assert strip(page, "a") != strip(page, "d")
    assert "All-Rounders (sample)" in page.text("a-team")
    assert player.see("/versus").fields["theirs"] == "sample_speed"


def test_a_share_and_its_analysis_bring_their_teams():
    player = Player()
    page = player.see("/t/sample_walls", {"against": "sample_hazards"})
    threats = player.fill_in(page, "threats")
    links = [link for each in (page, threats) for link in re.findall(r'href="(/\?[^"]*a\.hero[^"]*)"', each.html)]
    assert len(links) > 36
    assert all("a.team=sample_walls&a.against=sample_hazards" in unescape(link) for link in links)


def test_a_cell_of_the_heat_map_brings_both_teams_and_can_be_saved_back():
    player = Player(TOKEN)
    team = player.make(BRAISE, GALET)
    player.make(BRAISE)
    grid = player.see("/versus", {"ours": team.key, "text": "Recrue\n- Strike\n\nGalet\n- Boulder", "duels": 1})
    page = player.see(grid["rows"][1]["cells"][0]["address"])
    assert (strip(page, "a"), strip(page, "d")) == (["Braise", "Galet"], ["Recruit", "Galet"])
    assert page.fields["a.from"].startswith(f"{team.key}-2-")


def test_a_battle_brings_both_teams():
    player, samples = Player(), sample_teams()
    teams = samples["sample_walls"], samples["sample_hazards"]
    battle = player.see("/battle", {"b": BattleRecord.between(*teams, seed=1).token})
    page = player.see(battle.attributes["to-calculator"]["href"])
    assert [strip(page, side) for side in "ad"] == [[name_of(each.hero) for each in team.members] for team in teams]


@pytest.mark.parametrize("pasted", ["http://testserver/t/sample_walls", "Falot\n- Firewalk\n\nRessac\n- Anchor Swing"])
def test_an_opponents_link_or_text_goes_into_a_strip(pasted):
    page = Player().see(
        reverse("load_member"), {"a.hero": "tisonne", "d.hero": "grondin", "side": "d", "paste": pasted}
    )
    assert strip(page, "d")[:2] == ["Falot", "Ressac"]
    assert (page.fields["a.hero"], page.fields["d.hero"]) == ("tisonne", "falot")


@pytest.mark.parametrize(
    ("pasted", "reason"), [("http://testserver/t/sample_walls", "another pack"), ("Nobody\n- Strike", "Nobody")]
)
def test_a_team_that_cannot_go_into_a_strip_stays_in_its_field(pasted, reason):
    page = Player().see(reverse("load_member"), PACK | {"side": "d", "paste": pasted})
    assert (page.fields["paste"], reason in page.remark("paste")) == (pasted, True)


def test_a_private_team_is_in_no_link_to_share_and_opens_for_nobody_else():
    player = Player(TOKEN)
    team = player.make(GALET)
    page = player.see("/", PACK | {"d.team": team.key})
    assert strip(page, "d") == ["Galet"]
    assert team.key not in page.attributes["copy-link"]["href"]
    assert "no-store" in page.response["Cache-Control"]
    outsider = Player().see("/", PACK | {"d.team": team.key})
    assert outsider.remark("d.team") == "That team cannot be opened here."
    assert strip(outsider, "d") == strip(Player().see("/", PACK), "d")
    assert outsider.text("damage") == page.text("damage")


def test_the_open_tabs_are_in_the_address_but_not_in_a_link_to_share(client, visit):
    address = client.get("/", visit().fields | {"tab": "defender", "panel": "turns"}).url
    page = Page(client.get(address))
    assert (page.fields["tab"], page.fields["panel"], page.text("left-out")) == ("defender", "turns", None)
    assert not {"tab", "panel"} & page.state.keys()
    assert not {"tab", "panel"} & parameters(client.get("/", visit().fields).url).keys()


@pytest.mark.parametrize(
    ("given", "panel"),
    [({"panel": "<b>"}, "how"), ({"s1.skill": "jab"}, "sequence"), ({"heat": "1"}, "builds")],
)
def test_a_link_opens_on_the_panel_that_it_is_about(visit, given, panel):
    assert visit(given).fields["panel"] == panel


def test_the_adjustments_of_a_skill_that_is_not_shown_are_kept(visit, submit):
    page = submit(visit({"a.skill1.multipliers": "2", "a.skill2": "_custom", "a.skill2.power": "50"}), {"show": "d1"})
    assert [submit(page, {"show": slot}).text("damage") for slot in ("a1", "a2")] == ["84", "21"]
