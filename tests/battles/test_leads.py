"""The best leads, and choosing one. Between Recruits that only strike, the faster wins."""

import pytest

from battles.leads import best_leads
from battles.record import BattleRecord
from rules.engine.duel.solve import Bounds, Verdict
from teambuilder.store import shares
from tests.battles.table import FAST, SLOW, opened, pressed, record
from tests.calculator.page.conftest import parameters
from tests.teambuilder.player import PACK, Player, lineup

pytestmark = pytest.mark.django_db


def runner(speed):
    return FAST | {"nickname": f"V{speed}", "points": {"speed": speed}}


OURS, THEIRS = [runner(1), runner(5), runner(2)], [runner(0), runner(3)]


def leads_of(*rows):
    """A cell is a proven chance, or (low, high, estimate)."""
    return best_leads([[Verdict(Bounds(*c if isinstance(c, tuple) else (c, c, c))) for c in row] for row in rows])


def names(page):
    return [[member.nickname for member in team] for team in BattleRecord.read(page.fields["b"]).teams]


def test_leads_that_counter_each_other_are_mixed():
    leads = leads_of([1, 0], [0, 0], [0.25, 0.5])
    assert (leads.bounds, leads.mixes) == ((0.4, 0.4, 0.4), (((2, 0.8), (0, 0.2)), ((1, 0.6), (0, 0.4))))
    assert 100 < sum(leads.drawn(1, seed) for seed in range(200)) < 140


def test_a_side_that_loses_anyway_leads_with_its_best_on_average():
    assert leads_of([1, 1, 1], [1, 0, 1]).mixes == (((0, 1),), ((1, 1),))


def test_an_open_duel_makes_an_estimate_only_if_it_matters():
    assert leads_of([(0, 1, 0.9)], [1]).bounds.outcome == "win"
    leads = leads_of([0.5], [(0, 1, 0.9)])
    assert (leads.bounds, leads.bounds.outcome, leads.mixes[0]) == ((0.5, 1, 0.9), "open", ((1, 1),))


def test_the_route_and_the_page_give_the_same_leads(post):
    leads = post("/duel/grid", {"pack": PACK, "ours": OURS, "theirs": THEIRS}).json()["leads"]
    best = [{"member": 1, "share": 1}]
    assert (leads["ours"], leads["theirs"], leads["outcome"]) == (best, best, "win")
    assert post("/duel/grid", {"pack": PACK, "ours": OURS, "theirs": []}).json()["leads"] is None
    teams = {"ours": shares.make(lineup(*OURS)), "theirs": shares.make(lineup(*THEIRS))}
    page = Player().see("/versus", teams | {"duels": "1"})
    assert [page.text(each)[-2:] for each in ("our-leads", "their-leads")] == ["V5", "V3"]
    assert page.text("opening") == "Opening duel ✓ Sure win"


def test_one_tap_starts_the_battle_and_the_computers_lead_does_not_follow_mine():
    page = opened("/lead", {"duels": "1"}, ours=OURS, theirs=THEIRS)
    assert ["Suggested" in page.text(f"lead-0-{n}") for n in range(3)] == [False, True, False]
    assert "Suggested" not in page.text("team-1")
    assert names(pressed(page, "lead-0-2")) == [["V2", "V1", "V5"], ["V3", "V0"]]
    assert names(pressed(page, "lead-0-0")) == [["V1", "V5", "V2"], ["V3", "V0"]]


def test_with_both_sides_the_battle_waits_for_both_leads():
    page = pressed(opened("/lead", {"both": "1", "l0": "7"}, ours=OURS, theirs=THEIRS), "lead-1-0")
    assert page.attributes["lead-1-0"]["aria-pressed"] == "true"
    page = pressed(page, "lead-0-1")
    assert (names(page), page.fields["both"]) == ([["V5", "V1", "V2"], ["V0", "V3"]], "1")


def test_a_new_battle_asks_for_a_lead_only_if_there_is_a_choice():
    player = Player("a" * 40)
    alone = player.make(SLOW).key
    assert player.post("/new-battle", {"ours": alone, "theirs": alone}).url.startswith("/battle?")
    address = player.post("/new-battle", {"ours": player.make(*OURS).key, "theirs": alone}).url
    assert (address.startswith("/lead?"), len(BattleRecord.read(parameters(address)["b"]).teams[0])) == (True, 3)
    assert names(player.see("/lead", {"b": record(OURS[:1], THEIRS).token})) == [["V1"], ["V3", "V0"]]
