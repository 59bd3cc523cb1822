import pytest

from tests.battles.table import FAST, SLOW, SPARE, choosers, hp, opened, pressed
from tests.calculator.page.conftest import parameters
from tests.teambuilder.player import Player

pytestmark = pytest.mark.django_db
BOTH = {"both": "1"}


def test_a_button_shows_the_damage_and_hits_on_the_present_foe():
    page = opened()
    assert page.text("choice-0-0") == "Strike Uses 15/15 Plain Physical 2nd 42 21% 5 hits"
    page = pressed(page, "choice-0-2")  # Attack +2
    assert (page.text("choice-0-0").endswith("84 42% 3 hits"), page.text("marks-0")) == (True, "Volt Atk +2")


def test_a_press_plays_one_turn_however_often_it_is_sent_or_reloaded():
    page = opened()
    first, second = pressed(page, "choice-0-1"), pressed(page, "choice-0-1")
    reloaded = Player().see(first["address"])
    assert [(each.text("turn"), hp(each)) for each in (first, second, reloaded)] == [("Turn 2", [158, 184])] * 3
    assert first.text("latest") == "Slow uses Jab. Fast takes 16 damage. Fast uses Strike. Slow takes 42 damage."
    assert "Fast takes 16 damage (184 HP left)." in first.text("log")


def test_the_log_in_french():
    assert "Slow utilise Pique." in opened(query={"lang": "fr"}, choices=[(1, 0)]).text("log")


def test_the_computer_replaces_its_hero_at_once_and_undo_goes_back_past_that():
    page = opened(ours=[FAST], theirs=[SLOW | {"skills": ["jab"]}] * 2, choices=[(0, 0)] * 5)
    assert (page.text("turn"), hp(page)) == ("Turn 6", [120, 200])
    assert page.text("latest").endswith("Slow #1 is down. Slow #2 enters.")
    page = pressed(page, "undo")
    assert (page.text("turn"), hp(page)) == ("Turn 5", [136, 32])


def test_my_fallen_hero_waits_for_my_choice():
    page = opened(ours=[SLOW, SPARE], choices=[(0, 0)] * 5)
    assert (page.text("turn"), page.text("moves-0"), hp(page)) == ("After turn 5", None, [0, 32])
    page = pressed(page, "choice-0-5")
    assert (page.text("turn"), hp(page)) == ("Turn 6", [200, 32])


def test_with_both_sides_a_turn_waits_for_the_second_choice():
    page = pressed(opened(query=BOTH), "choice-0-0", "choice-0-1")
    assert (hp(page), page.attributes["choice-0-1"]["aria-pressed"]) == ([200, 200], "true")
    page = pressed(page, "choice-1-0")
    assert (hp(page), page.fields["c0"], page.fields["c1"]) == ([158, 184], "", "")
    assert "choice-1-0" not in pressed(page, "hand-over").attributes


def test_with_both_sides_the_page_says_who_has_still_to_choose():
    page = opened(query=BOTH)
    assert (choosers(page), choosers(opened())) == (["Ours Has to choose", "Theirs Has to choose"], [None, None])
    assert choosers(pressed(page, "choice-0-0")) == ["Ours", "Theirs Has to choose"]
    assert choosers(opened(query=BOTH, ours=[SLOW, SPARE], choices=[(0, 0)] * 5)) == ["Ours Has to choose", "Theirs"]


def test_undo_first_clears_a_half_made_choice():
    assert "aria-disabled" not in pressed(opened(query=BOTH), "choice-1-0").attributes["undo"]
    page = pressed(opened(query=BOTH, choices=[(0, 0)]), "choice-1-0", "undo")
    assert (page.text("turn"), page.fields["c1"]) == ("Turn 2", "")
    assert pressed(page, "undo").text("turn") == "Turn 1"


def test_against_the_computer_the_sides_are_you_and_computer():
    battle = {"ours": [FAST], "theirs": [SLOW], "choices": [(0, 0)] * 5}
    page = opened(**battle)
    assert [page.text(each) for each in ("ending", "owner-0", "owner-1", "marks-1")] == [
        "You win",
        "You · Ours",
        "Computer · Theirs",
        "Volt KO",
    ]
    assert page.text("latest").endswith("Slow is down. You win the battle.")
    assert opened(query=BOTH, **battle).text("ending") == "Ours wins"


def test_a_fallen_heros_ko_is_not_the_french_verb():
    assert opened(query=BOTH | {"lang": "fr"}, choices=[(0, 0)] * 5).text("marks-0").endswith(" KO")


@pytest.mark.parametrize("path", ["/battle", "/replay", "/simulate"])
def test_a_hero_with_no_skill_is_warned_of(path):
    assert "Spare has no skill" in opened(path, theirs=[FAST, SPARE | {"skills": []}]).html
    assert "has no skill" not in opened(path).html


def test_the_pass_button_gives_the_loss():
    assert "it loses 25% of its max HP" in opened(ours=[SLOW | {"skills": []}]).text("choice-0-10")


def test_the_end_and_another_battle():
    page = opened(choices=[(0, 0)] * 5)
    assert (page.text("ending"), page.text("moves-0")) == ("Computer wins", None)
    assert (pressed(page, "again").text("turn"), hp(pressed(page, "again"))) == ("Turn 1", [200, 200])


@pytest.mark.parametrize("choice", ["3", "5", "10", "99", "x", "-1"])
def test_a_choice_that_is_not_legal_plays_nothing(choice):
    page = opened(query={"set": f"c0={choice}"})
    assert (page.text("refusal"), hp(page)) == ("That choice is not allowed now, so nothing was played.", [200, 200])


def test_a_skill_that_is_barred_names_what_bars_it():
    page = opened(ours=[SLOW | {"item": "war-band"}], choices=[(1, 0)])
    assert ("Restricted by War Band" in page.text("choice-0-0"), page.attributes["choice-0-0"]["aria-disabled"]) == (
        True,
        "true",
    )
    assert "Restricted by Vest" in opened(ours=[SLOW | {"item": "vest"}]).text("choice-0-2")


def test_the_position_opens_in_the_calculator_with_the_same_figures():
    link = opened(choices=[(2, 0), (0, 0)]).attributes["to-calculator"]["href"]
    given = parameters(link)
    assert [given[key] for key in ("a.hp", "d.hp", "a.stages.attack", "a.skill1.uses_left")] == [
        "116",
        "116",
        "2",
        "14",
    ]
    page = Player().see(link)
    assert (page.text("damage"), 'class="remark error' in page.html) == ("84", False)


def test_heroes_and_teams_of_one_name_are_told_apart_and_stay_text():
    twin = FAST | {"nickname": "<b>A</b>"}
    page = opened(query=BOTH, ours=[twin | {"points": {}}], theirs=[twin], choices=[(0, 0)])
    assert page.text("latest").startswith("<b>A</b> (Theirs) uses Strike. <b>A</b> (Ours) takes 42 damage")


def test_a_replay_steps_turn_by_turn_and_shows_a_fall_before_its_replacement():
    battle = {"ours": [SLOW, SPARE | {"points": {"speed": 2}}], "choices": [(0, 0)] * 5 + [(5, 10), (0, 0)]}
    page = opened("/replay", **battle)
    assert (page.text("step"), hp(page)) == ("Turn 0 of 6", [200, 200])
    assert hp(pressed(page, "next", "next")) == [116, 116]
    assert hp(opened("/replay", {"turn": "5"}, **battle)) == [0, 32]
    last = opened("/replay", {"turn": "99"}, **battle)
    assert (last.text("ending"), last.text("latest").startswith("Spare enters. Spare uses")) == ("Ours wins", True)
    assert hp(Player().see(pressed(page, "next").attributes["play-on"]["href"])) == [158, 158]
