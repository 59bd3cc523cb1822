"""The sequence panel, without JavaScript. Strike deals a Recruit 42 of its 200 HP, and 84 after Sharpen."""

import re

import pytest

SKILLS = {"a.skill2": "sharpen", "a.skill3": "", "a.skill4": "", "d.skill1": "jab"}
TWO_HEROES = {"s0.hero": "galet", "s1.skill": "ram", "s2.hero": "braise", "s2.skill": "jab", "s3.skill": "arc"}


def steps(page):
    return {key: value for key, value in page.state.items() if key[0] == "s" and key[1].isdigit()}


def test_a_press_adds_a_step_and_a_menu_its_reply(visit, submit):
    page = submit(submit(visit(SKILLS), button="sequence-add-2"), button="sequence-add-1")
    page = submit(page, {"s2.reply": "jab"})
    assert steps(page) == {"s1.skill": "sharpen", "s2.skill": "strike", "s2.reply": "jab"}
    assert page.text("step-2-heroes") == "Recruit 184/200 Recruit 116/200"
    assert steps(submit(page, button="step-1-remove")) == {"s1.skill": "strike", "s1.reply": "jab"}
    assert steps(submit(page, button="sequence-clear")) == {}


def test_presses_made_during_one_update_all_count(visit, submit):
    page = visit(SKILLS | {"s1.skill": "jab", "s2.skill": "arc"})
    pressed = "sequence.remove.2=1&sequence.add.2=1&sequence.remove.1=1&sequence.add.1=1"
    assert steps(submit(page, {"set": pressed})) == {"s1.skill": "sharpen", "s2.skill": "strike"}


def test_steps_follow_the_attackers_build_until_it_is_replaced(visit, submit):
    page = submit(visit({"s1.skill": "strike"}), {"a.stages.attack": "2"})
    assert page.text("step-1-heroes").endswith("116/200")
    page = submit(page, {"a.hero": "braise"})
    assert page.text("sequence-hint") == "Tap a skill to bring Braise in."
    page = submit(page, button="sequence-add-1")
    assert page.text("step-1-heroes") == "Recruit 200/200 Recruit 116/200"
    assert re.match("[^:]*Braise @ Coal comes in", page.text("step-2"))
    third = submit(page, {"a.hero": "galet"})
    assert third.text("sequence-steps").count("Braise") == 2
    assert third.text("sequence-sentence") == page.text("sequence-sentence")


def test_a_hero_that_is_picked_again_does_not_come_in_twice(visit, submit):
    page = submit(visit(), {"a.hero": "galet"})
    page = submit(submit(submit(page, button="sequence-add-1"), {"a.hero": "braise"}), {"a.hero": "galet"})
    assert steps(submit(page, button="sequence-add-1")).keys() == {"s1.skill", "s2.skill"}


@pytest.mark.parametrize(
    ("removed", "left"),
    [
        (1, {"s0.hero": "braise", "s1.skill": "jab", "s2.skill": "arc"}),
        (2, {"s0.hero": "galet", "s1.skill": "ram", "s2.hero": "braise", "s2.skill": "arc"}),
    ],
)
def test_removing_a_step_leaves_the_others_their_attacker(visit, submit, removed, left):
    assert steps(submit(visit(TWO_HEROES), button=f"step-{removed}-remove")) == left


def test_a_custom_skill_is_followed_until_it_is_replaced(visit, submit):
    page = submit(visit({"a.skill1": "_custom", "a.skill1.uses": ""}), button="sequence-add-1")
    page = submit(page, {"a.skill1.power": "200"})
    assert page.text("step-1-heroes").endswith("116/200")
    for change in ({"a.skill1": "jab"}, {"a.hero": "braise"}):
        assert submit(page, change).text("step-1-heroes").endswith("116/200")


def test_a_new_defender_has_no_replies_and_a_swap_no_sequence(visit, submit):
    page = visit({"s1.skill": "strike", "s1.reply": "jab"})
    assert steps(submit(page, {"d.hero": "ronce"})) == {"s1.skill": "strike"}
    swapped = submit(page, {"do": "swap"})
    assert (steps(swapped), swapped.text("messages")[:26]) == ({}, "That cleared the sequence.")
    assert not submit(swapped, {"do": "swap"}).text("messages")


def test_the_quickest_order_is_loaded_in_one_press(visit, submit):
    page = visit(SKILLS | TWO_HEROES)
    assert page.text("sequence-quickest").startswith("Sure KO in 4 turns, instead of 5")
    page = submit(page, button="sequence-quickest")
    assert page.text("sequence-sentence") == "Recruit vs Recruit: Strike → Sharpen → 2 × Strike: sure KO by step 4"
    assert visit(SKILLS | {"d.hp": 84}).text("sequence-quickest") is None
    assert visit(SKILLS | {"a.skill1.uses_left": 1}).text("sequence-quickest") is None


def test_a_seventeenth_step_is_not_added(visit, submit):
    page = visit({f"s{number}.skill": "sharpen" for number in range(1, 17)})
    assert steps(submit(page, button="sequence-add-1")) == steps(page)


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"s1.skill": "<b>x"}, "No skill is called “<b>x”"),
        ({"s1.reply": "jab"}, "This step has no skill."),
        ({"s1.skill": "_d4", "d.skill4": ""}, "is missing"),
        ({"s1.skill": "jab", "s0.hero": "galet", "s0.hp": "0"}, "must be from 1"),
        ({"s1.skill": "_custom", "s1.skill.power": "x"}, "whole number"),
    ],
)
def test_a_bad_step_withholds_only_the_sequence(visit, bad, message):
    page = visit(bad)
    assert message in page.text("step-1")
    assert (page.text("damage"), page.text("sequence-sentence")) == ("42", None)


def test_what_a_sequence_leaves_out_is_said(visit):
    page = visit({"s1.skill": "strike", "s1.stages.attack": 1, "s17.skill": "jab", "a.skill1.multipliers": "2"})
    assert all(name in page.text("left-out") for name in ("s1.stages.attack", "s17.skill"))
    assert "not part of a sequence" in page.text("sequence-body")
    assert page.text("step-1-heroes").endswith("158/200")
