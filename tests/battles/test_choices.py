"""What a side may choose, and what running out of uses costs."""

import pytest

from rules.engine.battle.battle import IllegalChoice
from tests.battles.ground import hero, start
from tests.rules.arena import effect_skill, hit, immune, modifier, on, terrain

ONE_SKILL, ATTACKS = modifier("restrict", to="one_skill"), modifier("restrict", to="attacks")
ONCE = {"shot": hit(uses=1)}


def test_a_side_chooses_a_skill_or_a_switch_and_cannot_pass():
    assert start([hero(), hero(), hero()], hero()).legal == [["hit", "tap", "wait", 1, 2], ["hit", "tap", "wait"]]


def test_a_use_is_spent_from_the_chosen_skill_only():
    match = start(hero(), hero()).play(("hit", "wait"), ("hit", "tap"))
    assert match.hero(0)["uses"] == {"hit": 8, "tap": 10, "wait": 64}
    assert match.hero(1)["uses"] == {"hit": 10, "tap": 9, "wait": 63}


def test_an_attack_at_times_0_spends_its_use_and_fires_nothing():
    skills = {"rash": hit(on("use", "hurt", amount=7))}
    match = start(hero(skills=["rash"]), hero(type="ghost"), skills=skills).play(("rash", "wait"))
    assert (match.hp, match.hero(0)["uses"]) == ([[200], [200]], {"rash": 9})


def test_a_skill_with_no_use_left_cannot_be_chosen():
    match = start(hero(skills=["shot", "tap"]), hero(), skills=ONCE).play(("shot", "wait"))
    assert (match.legal[0], match.hp) == (["tap"], [[200], [150]])


def test_a_pass_is_allowed_when_no_skill_is_even_if_a_switch_is():
    match = start([hero(skills=["shot"]), hero()], hero(), skills=ONCE).play(("shot", "wait"))
    assert match.legal[0] == [1, None]


@pytest.mark.parametrize(
    ("pair", "sides"), [((None, "hit"), [0]), ((0, "hit"), [0]), (("hit", 1), [1]), ((2, None), [0, 1])]
)
def test_an_illegal_choice_changes_nothing(pair, sides):
    match = start([hero(), hero()], hero())
    before = match.state
    with pytest.raises(IllegalChoice) as refused:
        match.play(pair)
    assert (refused.value.sides, match.state, match.battle.choices) == (sides, before, [])


def test_one_skill_locks_the_first_skill_used():
    match = start([hero(item=[ONE_SKILL]), hero()], hero())
    assert match.legal[0] == ["hit", "tap", "wait", 1]
    assert match.play(("tap", "hit")).legal == [["tap", 1], ["hit", "tap", "wait"]]


def test_one_skill_locks_an_attack_that_had_no_effect():
    assert start(hero(ONE_SKILL), hero(type="ghost")).play(("tap", "wait")).legal[0] == ["tap"]


def test_leaving_resets_the_lock_and_does_not_hand_it_on():
    match = start([hero(ONE_SKILL), hero(ONE_SKILL)], hero()).play(("tap", "wait"), (1, "wait"))
    assert match.legal[0] == ["hit", "tap", "wait", 0]
    assert match.play(("wait", "wait"), (0, "wait")).legal[0] == ["hit", "tap", "wait", 1]
    assert match.play(("hit", "wait")).legal[0] == ["hit", 1]


def test_the_lock_outlasts_a_change_of_foe():
    match = start(hero(ONE_SKILL), [hero(hp=10), hero(), hero()]).play(("tap", "wait"), (None, 1), ("tap", 2))
    assert match.legal[0] == ["tap"]


def test_a_locked_hero_whose_skill_ran_out_passes_and_loses_nothing():
    match = start(hero(ONE_SKILL, skills=["shot", "tap"]), hero(), skills=ONCE).play(("shot", "wait"))
    assert match.legal[0] == [None]
    assert match.play((None, "wait")).hp == [[200], [150]]


def test_a_lock_that_comes_later_holds_the_first_skill_and_not_the_last():
    match = start(hero(ONE_SKILL | {"only_if": {"hp_at_most": 50}}), hero()).play(("wait", "hit"))
    assert match.legal[0] == ["hit", "tap", "wait"]
    assert match.play(("tap", "hit")).legal[0] == ["wait"]


def test_restrict_to_attacks_forbids_effect_skills():
    assert start(hero(item=[ATTACKS]), hero()).legal == [["hit", "tap"], ["hit", "tap", "wait"]]


def test_a_hero_whose_skills_are_all_forbidden_passes_and_loses_nothing():
    match = start(hero(ATTACKS, skills=["wait"]), hero())
    assert match.legal[0] == [None]
    assert match.play((None, "wait")).hp == [[200], [200]]


def test_a_restriction_follows_its_condition_on_the_foe():
    match = start(hero(ATTACKS | {"only_if": {"foe_type": "ice"}}), [hero(), hero(type="ice")])
    assert match.legal[0] == ["hit", "tap", "wait"]
    # The choice was legal when it was made, so it is played against the newcomer.
    assert match.play(("wait", 1)).hero(0)["uses"]["wait"] == 63
    assert match.legal[0] == ["hit", "tap"]
    assert match.play(("tap", 0)).legal[0] == ["hit", "tap", "wait"]


def test_both_restrictions_together_can_leave_no_skill():
    match = start(hero(ONE_SKILL, ATTACKS | {"only_if": {"hp_at_most": 75}}), hero()).play(("wait", "hit"))
    assert match.legal[0] == [None]


@pytest.mark.parametrize(("restrict", "left"), [(ONE_SKILL, ["tap"]), (ATTACKS, ["hit", "tap"])])
def test_a_terrain_restricts_all_but_the_immune_while_it_lasts(restrict, left):
    match = start(
        hero(),
        hero(immune("terrain"), skills=["call", "wait"]),
        skills={"call": effect_skill(on("use", "terrain", terrain="hush"))},
        terrains={"hush": terrain(restrict, turns=2)},
    )
    assert match.play(("tap", "call")).legal == [left, ["call", "wait"]]
    assert match.play(("tap", "wait")).legal == [["hit", "tap", "wait"], ["call", "wait"]]


def test_with_no_use_left_a_hero_loses_a_quarter_from_the_turn_of_its_last_use():
    match = start(hero(skills=["shot"], hp=203), hero(), skills=ONCE)
    assert match.play(("shot", "wait")).hp == [[153], [150]]
    assert match.play(*[(None, "wait")] * 3).hp == [[3], [150]]
    assert match.play((None, "wait")).result == (True, 1)


def test_a_hero_with_no_skill_at_all_passes_and_loses_a_quarter():
    match = start(hero(skills=[]), hero())
    assert (match.legal[0], match.hp) == ([None], [[200], [200]])
    assert match.play((None, "tap")).hp == [[140], [200]]


def test_only_the_hero_that_ends_the_turn_in_play_loses_the_quarter():
    match = start([hero(skills=[]), hero()], hero())
    assert match.play((1, "wait")).hp[0] == [200, 200]
    assert match.play((0, "wait")).hp[0] == [150, 200]


def test_immunity_to_indirect_loss_does_not_spare_the_quarter():
    assert start(hero(immune("indirect"), skills=[]), hero()).play((None, "wait")).hp[0] == [150]


def test_the_quarter_fires_hp_lost_and_cannot_be_endured():
    assert start(hero(on("hp_lost", "heal", amount=7), skills=[]), hero()).play((None, "wait")).hp[0] == [157]
    assert start(hero(modifier("endure"), skills=[]), hero()).play(*[(None, "wait")] * 4).hp[0] == [0]
