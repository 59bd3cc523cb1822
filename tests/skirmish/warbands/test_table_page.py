"""The table's page. `test_tracker.py` has its rules."""

import pytest

from tests.skirmish.calculator.form import open_page
from tests.skirmish.calculator.test_page_links import odds_in, odds_on
from tests.skirmish.warbands.bands import CHIEF, CREW, DOG, HAULERS
from tests.skirmish.warbands.table_page import Seat, sit
from tests.teambuilder.player import Player

GUNNER = {"unit": "harpooner", "heroic": True, "weapons": ["whaling-cannon", "eel-battery", "horned-mine"]}


@pytest.fixture
def player(db):
    return Player("a" * 40)


def test_a_round_is_played_without_scripts(player):
    seat = sit(player, *HAULERS, model=3).tap("damage-2-0-2", "condition-2-on_fire", "turn-0", "turn-2")
    assert seat.response.redirect_chain == [(f"{seat.path}?model=3#model-3", 302)]
    assert seat.news.startswith("Rope Hand 1: activation. Rope Hand 1: burns for 1 damage Rope Hand 1 is on fire")
    assert seat.row(3) == "Rope Hand 1 Health 2/5 On fire Flip due Finish"
    assert seat.row(1).endswith("Activated")
    seat.tap("flip-2-1", "turn-2", "next-round")
    assert (seat.text("round", "p"), seat.row(3)) == ("Round 2 5 to go", "Rope Hand 1 Health 2/5 Activate")
    assert seat.text("undo", "button") == "Undo Next round"
    assert seat.tap("undo").news == "Undone: Next round"
    assert Seat(Player(player.token), seat.team).text("round", "p") == "Round 1 3 to go"


def test_a_suit_degrades_and_a_removed_model_comes_back(player):
    seat = sit(player, CHIEF).tap("damage-0-0-4")
    assert "its power armor is degraded" in seat.news
    assert "Suit degraded" in seat.row(1)
    assert "Suit 1/4" in seat.tap("repair-0-0-1").row(1)
    assert seat.tap("damage-0-0-4", "damage-0-0-4").row(1).endswith("Removed")
    assert "Health 1/" in seat.tap("heal-0-0-1").row(1)


def test_weapons_show_their_state_and_why_they_cannot_attack(player):
    seat = sit(player, GUNNER).tap("turn-0", "critical_face-0-0-0", "tokens-0-1-1", "lay-0-2-0")
    assert "Empty" in seat.text("weapon-0-0")
    assert (seat.text("meter-0-0"), seat.text("tokens-0-1")) == ("− Meter 2/3 +", "− Tokens 1/2 +")
    assert seat.attribute("hit-0-1-0", "title") == "This weapon must gather all its tokens first."
    assert "Mine laid, not yet armed" in seat.row(1)
    assert seat.tap("next-round", "turn-0").news.endswith("Harpooner: its mine is armed · Harpooner: reloads")
    assert "Spent" in seat.tap("explode-0-2-0").text("weapon-0-2")
    assert "R1 Harpooner: Whaling Cannon, critical face" in seat.text("log", "section")


def test_conditions_and_auras_change_the_figures(player):
    seat = sit(player, *HAULERS, model=2)
    assert "Skill 7" in seat.text("weapon-1-0")
    assert "Skill 5" in seat.tap("condition-1-frozen").text("weapon-1-0")
    assert seat.text("movement-2", "p") == "Move 4″ yellow 4″ · Charge 6″ red 6″"  # drawn, then in words
    assert seat.text("aura-1-0", "button") == "Bosun · red 6″"
    assert seat.attribute("critical-1-0-0", "title").startswith("Critical points need a model with criticals")
    assert seat.tap("aura-1-0").attribute("aura-1-0", "aria-pressed") == "true"
    assert seat.attribute("critical-1-0-0", "title") == "The critical meter is not full."


def test_an_item_is_offered_for_those_that_it_can_help(player):
    seat = sit(player, {"unit": "dowser", "items": ["kelp-poultice"]}, DOG, {"unit": "watch-buoy"})
    assert "nothing for this to heal" in seat.html
    seat.open(3).tap("damage-2-0-1", "hit-2-0-0").open(2).tap("damage-1-0-4").open(1)
    assert "Reactions 1" in seat.row(3)
    assert seat.html.count('id="use-') == 1
    assert seat.tap("use-0-0-1").news == "Dowser: uses Kelp Poultice on Ship’s Dog."
    assert "4/5" in seat.row(2)


def test_the_links_give_the_odds_of_the_present_figures(player, post):
    seat = sit(player, {"unit": "old-postscript", "weapons": ["customs-carbine"]}, CREW)
    seat.tap("hit-0-0-0", "condition-0-injured_arm")
    attack = seat.attribute("weapon-0-0-odds", "href")
    target = seat.open(2).tap("damage-1-0-2", "condition-1-poisoned").attribute("target-odds-2", "href")
    typed = {
        "pack": "frontier",
        "attacker": {"skill": 6, "criticals": True, "critical_points": 1},
        "weapon": {"card": "customs-carbine"},
        "target": {"health": 3, "armor": {"physical": 1}, "agility": 4, "conditions": ["poisoned"]},
    }
    page = open_page(f"{attack.partition('?')[2]}&{target.partition('&')[2]}")
    assert odds_on(page) == odds_in(post("/skirmish/attack", typed).json()) != {}


def test_every_link_opens_the_calculator_without_a_fault(player):
    seat = sit(player, CHIEF, GUNNER, DOG).tap("damage-0-0-4", "luck-0-0--1")
    links = [seat.attribute(link, "href") for link in ("target-odds-1", "weapon-0-0-odds")]
    seat.open(2).tap("tokens-1-1-1", "aura-1-0")
    links += [seat.attribute(f"weapon-1-{place}-odds", "href") for place in (1, 2)]
    for link in links:
        context = player.get(link).context
        assert (context["errors"], context["left_out"], "verdict" in context) == ([], [], True)


def test_a_players_text_stays_text(player):
    seat = sit(player, DOG | {"nickname": "<i>%(count)s</i>"}, name="<u>Pack</u>").tap("damage-0-0-1")
    assert seat.news == "<i>%(count)s</i>: takes 1 damage."
    assert "<u>" not in seat.html


def test_an_empty_warband_and_a_draft_open(player):
    assert "no unit yet" in sit(player).html
    draft = sit(player, CHIEF, CHIEF, budget=10).tap("turn-1")
    assert "is a draft" in draft.html
    assert draft.news == "Bosun 2: activation."


def test_the_largest_warband_opens(player):
    seat = sit(player, *[CREW | {"models": 12}] * 30, model=360).tap("damage-359-0-1")
    assert seat.row(360) == "Rope Hand 360 Health 4/5 Activate"


def test_coming_back_opens_the_active_model_which_can_still_be_closed(player):
    seat = Seat(player, sit(player, *HAULERS).tap("turn-1").team)
    assert seat.fields["model"] == "2"
    assert 'class="panel"' not in seat.show(player.get(seat.attribute("open-2", "href"))).html


def test_a_weapon_says_when_its_bearer_makes_no_critical_attack(player):
    seat = sit(player, *HAULERS, model=2)
    assert "makes no critical attack" in seat.html
    assert "makes no critical attack" not in seat.tap("aura-1-0").html


def test_a_tap_sent_with_an_undo_is_judged_without_what_was_undone(player):
    seat = sit(player, *HAULERS)
    assert seat.send_waiting(a="damage:1:0:4", b="damage:1:0:4", c="undo:b", d="activate:1:0:0") == {}
    assert "1/5" in seat.row(2)
