"""The pages of advice, on the rock, paper, scissors pack of `test_advice`."""

import re
from html import unescape
from urllib.parse import urlsplit

import pytest

from packs.publish import publish
from rules.sets import set_pool
from teambuilder.advice import resuming
from teambuilder.advice.completion import Completion
from teambuilder.advice.foes import Foes, forget_advice
from teambuilder.advice.hero_panel import forget_heroes
from tests import hard_requests as hard
from tests.calculator.page.conftest import parameters
from tests.conftest import read_pack
from tests.rules.arena import modifier
from tests.teambuilder.player import Player, Screen, everything, heroes, saved
from tests.teambuilder.test_advice import BEATEN_BY, hands, hero, member, named

UPDATE = {"HX-Request": "true"}
JACK = hero("jack", "scissors", ["wait", "tap-0", "tap-1", "tap-2", "tap-3", "paper", "rock"], speed=130)
ITEMS = [named(slug, effects=[modifier("scale_dealt", by)]) for slug, by in (("ring", 200), ("band", 150))]
WEAK_JACK = {"hero": "jack", "nickname": "Jacky", "skills": ["tap-0", "wait"]}


@pytest.fixture(autouse=True)
def _one_round_for_each_request(db, monkeypatch):
    monkeypatch.setattr(resuming, "seconds_to_work", lambda request: 0)
    forget_advice()
    forget_heroes()


def team_of(owner, *members, pack=None):
    publish(pack or hands(JACK, items=ITEMS))
    return owner.make(*members, pack="hands")


def follow(owner, team, link, place=1):
    return owner.see(owner.edit(team, place).page.attributes[link]["href"])


def go_on(player, page, **changes):
    """Sends the page's form, as "Go on" does without JavaScript."""
    locks = [box["value"] for box in page.attributes.values() if box.get("name") == "lock" and "checked" in box]
    return player.see(urlsplit(page["address"]).path, page.fields | {"lock": locks} | changes)


def finish(player, page):
    while page["run"].is_running:
        page = go_on(player, page)
    return page


def take(player, page, button):
    fields = page.fields | {"take": page.attributes[button]["value"], "member": page["question"].place + 1}
    return Screen(player.post(page.attributes["take"]["action"], fields, follow=True))


def test_a_set_is_applied_with_the_nickname_and_goals_and_can_be_undone(owner):
    team = team_of(owner, WEAK_JACK, member("rock") | {"item": "ring"})
    owner.edit(team).change({"goal.aim": "outspeed", "goal.foe": "rock"})
    before = saved(team)
    page = finish(owner, follow(owner, team, "suggest-set"))
    best = page["sets"][0]
    assert best["is_better"]
    assert page.text("already-good") is None
    assert "Ring" not in [each["item"] for each in page["sets"]]
    assert "Band (new)" in page.text("set-1")
    assert "+ Paper" in page.text("set-1")
    assert "Scissors Our set ✕ → ✓" in page.text("beats-1")
    duel = parameters(best["beats"][0]["address"])
    assert (duel["a.hero"], duel["a.item"], duel["a.entering"], duel["d.entering"]) == ("jack", "band", "1", "1")

    assert "Jacky has a new build." in take(owner, page, "take-1").text("undo-notice")
    jack = saved(team)["members"][0]
    assert (jack["item"], jack["nickname"], jack["goals"]) == ("band", "Jacky", before["members"][0]["goals"])
    assert finish(owner, follow(owner, team, "suggest-set")).text("already-good")
    owner.edit(team).press("undo")
    assert saved(team) == before


def test_a_new_lock_starts_the_search_again_and_is_kept(owner):
    page = finish(owner, follow(owner, team_of(owner, WEAK_JACK), "suggest-set"))
    page = go_on(owner, page, lock=["item", "points", "skill2"])
    assert page["run"].progress.rounds == 1
    builds = finish(owner, page)["run"].progress.builds
    assert {(each.item, sum(each.points.values()), "wait" in each.key) for each in builds} == {(None, 0, True)}


def test_a_set_says_what_it_replaces(owner):
    jack = {"hero": "jack", "item": "band", "skills": [f"tap-{n}" for n in range(4)]}
    text = finish(owner, follow(owner, team_of(owner, jack), "suggest-set")).text("set-1")
    assert re.search("Ring in place of Band.*in place of Tap-", text)


def test_stop_keeps_the_best_so_far_and_the_search_can_go_on(owner):
    page = follow(owner, team_of(owner, WEAK_JACK), "suggest-set")
    assert page["run"].progress.rounds == 0
    assert go_on(owner, page, set="stop=1").text("search-state") == "Stopped before any result."
    page = go_on(owner, page)
    assert "disabled" in page.attributes["take-1"]
    stopped = owner.see(go_on(owner, page, set="stop=1")["address"])
    assert (stopped["run"].progress.rounds, "best so far" in stopped.text("search-state")) == (1, True)
    assert stopped.attributes["take-1"]["value"] == page.attributes["take-1"]["value"]
    assert "disabled" not in stopped.attributes["take-1"]
    assert go_on(owner, stopped, set="stop=")["run"].progress.rounds == 2


def test_altered_progress_is_not_believed(owner):
    page = finish(owner, follow(owner, team_of(owner, WEAK_JACK), "suggest-set"))
    assert go_on(owner, page, progress=page.fields["progress"][:-2])["run"].progress.rounds == 1
    assert go_on(owner, page, members="rock~~~0.0.0.0.0.0~rock")["run"].progress.rounds == 1


def panel_of(owner, tab):
    panel = tab.page
    while address := panel.attributes["suggested"].get("data-later"):
        panel = Screen(owner.get(address, headers=UPDATE))
    return panel


def test_an_empty_place_offers_what_beats_the_chosen_foes_and_adds_it_once(owner):
    team = team_of(owner, member("rock"), pack=hands())
    foes = owner.make(member("paper"), pack="hands", name="Rival")
    tab = owner.edit(team, 2)
    tab.page = owner.see(tab.path, {"member": 2, "against": foes.key})
    assert len(tab.page["suggest"]["panel"]["blanks"]) == 2
    panel = panel_of(owner, tab)
    assert [each["slug"] for each in panel["suggested"]["heroes"]] == ["scissors", "paper"]
    assert panel.text("suggested-state") == "Against: Rival"
    assert "Paper Rival · no answer in the team" in panel.text("candidate-scissors")

    pressed = {"set": panel.attributes["take-scissors"]["value"]}
    tab.send(pressed)
    assert "Scissors joined the team." in tab.change(pressed).text("undo-notice")
    assert heroes(team) == ["rock", "scissors"]
    tab.press("undo")
    assert heroes(team) == ["rock"]


def test_suggestions_stay_while_the_team_is_renamed(owner):
    tab = owner.edit(team_of(owner, member("rock")), 2)
    panel_of(owner, tab)
    assert "take-paper" in tab.change(name="Renamed").attributes


def test_a_suggestion_does_not_overwrite_another_tab(owner):
    team = team_of(owner, member("rock"))
    tab = owner.edit(team, 2)
    pressed = {"set": panel_of(owner, tab).attributes["take-paper"]["value"]}
    owner.edit(team, 2).change({"m.hero": "jack"})
    assert tab.change(pressed).text("conflict")
    assert heroes(team) == ["rock", "jack"]


def test_a_hero_names_the_roles_that_the_team_lacks(owner):
    pack = hands()
    pack["skills"][0]["priority"] = pack["skills"][1]["priority"] = 1
    for mate, roles in (("scissors", 1), ("rock", 0)):
        panel = panel_of(owner, owner.edit(team_of(owner, member(mate), pack=pack), 2))
        assert ("New role: Strikes first" in panel.text("candidate-paper")) == bool(roles)


def test_a_hero_in_place_of_another(owner):
    team = team_of(owner, member("rock") | {"nickname": "Rocky"}, member("paper"))
    page = finish(owner, follow(owner, team, "suggest-hero"))
    assert {each["slug"] for each in page["heroes"]} == {"scissors", "jack"}
    assert page.text("already-good") is None
    take(owner, page, "take-jack")
    assert heroes(team) == ["jack", "paper"]
    assert finish(owner, follow(owner, team, "suggest-hero")).text("already-good")
    owner.edit(team).press("undo")
    assert saved(team)["members"][0]["nickname"] == "Rocky"


def test_completing_follows_the_rule_and_is_one_undo(owner):
    more = [hero(f"h{n}", type, attack=90 + n) for n, type in enumerate([*BEATEN_BY] * 2)]
    team = team_of(owner, member("rock"), pack=hands(*more, items=ITEMS))
    page = finish(owner, follow(owner, team, "complete"))
    catalogue, first = page["catalogue"], page["question"].builds
    expected = [build.key for build in Completion(Foes(catalogue, set_pool(catalogue).sets), first).finish()]
    assert page.attributes["take-all"]["value"].split(",") == expected[1:]
    take(owner, page, "take-all")
    assert take(owner, page, "take-all").text("messages") == ""
    assert heroes(team) == [key.partition("~")[0] for key in expected]
    owner.edit(team).press("undo")
    assert heroes(team) == ["rock"]


def test_a_stopped_completion_offers_the_heroes_chosen_so_far(owner):
    team = team_of(owner, member("rock"))
    page = follow(owner, team, "complete")
    for _round in range(3):
        page = go_on(owner, page)
    take(owner, go_on(owner, page, set="stop=1"), "take-all")
    assert len(heroes(team)) == 2


def test_undoing_an_addition_never_loses_a_later_edit(owner):
    team = team_of(owner, member("rock"))
    take(owner, finish(owner, follow(owner, team, "complete")), "take-all")
    assert "undo" not in owner.edit(team, 2).change({"m.nickname": "Mine now"}).attributes


@pytest.mark.parametrize("link", ["suggest-set", "suggest-hero", "complete"])
@pytest.mark.parametrize("change", ["edit", "patch"])
def test_a_stale_suggestion_changes_nothing(owner, link, change):
    team = team_of(owner, WEAK_JACK)
    page = finish(owner, follow(owner, team, link))
    if change == "edit":
        owner.edit(team).change({"m.points.hp": "7"})
    else:
        publish(hands(JACK))
    before = everything()
    button = next(name for name in page.attributes if name.startswith("take-"))
    assert "was not applied" in take(owner, page, button).text("messages")
    assert everything() == before


@pytest.mark.parametrize("taken", ["", "junk", "rock~~~31.0.0.0.0.0~rock", ",".join(["rock~~~0.0.0.0.0.0~rock"] * 6)])
def test_builds_that_do_not_fit_are_refused(owner, taken):
    team = team_of(owner, WEAK_JACK)
    fields = {"seen": follow(owner, team, "complete")["seen"], "member": 2, "take": taken}
    assert owner.post(f"/teams/{team.key}/take", fields).status_code == 400
    assert heroes(team) == ["jack"]


def test_a_stranger_reads_the_advice_but_nothing_of_the_team(owner):
    team, stranger = team_of(owner, WEAK_JACK), Player()
    page = finish(stranger, stranger.see(follow(owner, team, "suggest-set")["address"]))
    assert ("open-1" in page.attributes, "take" in page.attributes, "Jacky" in page.html) == (True, False, False)


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("set?pack=nowhere", 404),
        ("set?pack=hands&hero=nobody", 400),
        ("set?pack=hands&members=rock~~~0.0.0.0.0.0~paper", 400),
        ("hero?pack=hands&members=~", 400),
        ("hero?pack=hands&member=3", 400),
        (f"team?pack=hands&members={','.join(['rock~~~0.0.0.0.0.0~rock'] * 6)}", 400),
        ("team?pack=hands&progress=%00&team=%00&against=%00", 200),
    ],
)
def test_bad_addresses(owner, query, status):
    publish(hands())
    assert owner.get(f"/suggest/{query}").status_code == status


def test_the_encyclopedia_and_the_calculator_lead_to_a_search(owner):
    publish(hands(JACK, items=ITEMS))
    entry = owner.see("/packs/hands/heroes/jack")
    assert owner.see(entry.attributes["suggest-set"]["href"])["mine"]["name"] == "Jack"
    link = owner.see("/?pack=hands&d.hero=jack&d.item=band").attributes["d-suggest"]["href"]
    assert owner.see(link)["mine"]["item"] == "Band"
    refused = owner.get("/suggest/side?pack=hands&a.hero=rock&a.skill1=paper&side=a")
    assert (refused.status_code, "Paper" in refused.content.decode()) == (400, True)


def test_a_pack_with_one_hero_and_no_item(owner):
    team = team_of(owner, member("rock"), pack=hands(heroes=[hero("rock", "rock")]))
    assert owner.edit(team, 2).page.text("suggested-state") == "The pack has no other hero to suggest."
    assert finish(owner, follow(owner, team, "complete")).text("no-hero")
    assert finish(owner, follow(owner, team, "suggest-hero")).text("no-hero")
    assert finish(owner, follow(owner, team, "suggest-set")).text("my-share")


def test_a_pack_with_no_attack_says_so(owner):
    pack = hands(heroes=[hero(type, type, ["wait"]) for type in BEATEN_BY])
    team = team_of(owner, {"hero": "rock", "skills": ["wait"]}, pack=pack | {"skills": pack["skills"][-1:]})
    for link in ("suggest-set", "complete"):
        assert "no attack" in finish(owner, follow(owner, team, link)).text("advice-warnings")


def test_a_large_pack_says_that_it_was_narrowed(owner):
    team = team_of(owner, member("rock"), pack=hands(*(hero(f"h{n}", "paper") for n in range(100))))
    assert "This pack is large" in owner.edit(team, 2).page.text("suggested")
    assert "This pack is large" in follow(owner, team, "suggest-set").text("advice-warnings")


def test_an_unmodelled_foe_makes_the_share_inexact(owner):
    odd = hero("odd", "rock") | {"passive": {"name": "Mystery", "unmodelled": True}}
    page = finish(owner, follow(owner, team_of(owner, WEAK_JACK, pack=hands(JACK, odd)), "suggest-set"))
    assert "Mystery" in page.text("advice-warnings")
    assert page["share"].endswith("*")


@pytest.mark.parametrize("when", ["enter", "turn_end"])
def test_duels_that_all_meet_the_work_limit_give_no_figure(owner, when):
    coins = hard.coins(when, amounts=(1, 3, 9, 27, 81, 243, 729, 2187))
    pack = hands(heroes=[hero(type, type, ["rock"], hp=9999) for type in ("rock", "paper")])
    for each in pack["heroes"]:
        each["passive"]["effects"] = coins
    team = team_of(owner, {"hero": "rock", "skills": ["rock"]}, pack=pack)
    for link in ("suggest-set", "complete"):
        page = finish(owner, follow(owner, team, link))
        assert "work limit" in page.text("unjudged")
        assert not re.search(r"\d\s*%", unescape(page.text("results") + (page.text("my-share") or "")))


def test_long_duels_that_prove_nothing_still_give_their_estimates(owner):
    publish(read_pack("arsenal.yaml"))
    page = go_on(owner, owner.see("/suggest/set?pack=arsenal&hero=sponge"))
    assert (page.text("unjudged"), page["share"][0]) == (None, "≈")
