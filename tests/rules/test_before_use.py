"""What comes before a use, in a count: `before_use`, `cancel`, and the uses that are lost."""

from fractions import Fraction

import pytest

from tests.rules.arena import buff, fight, hit, immune, modifier, on, side

CANCEL = on("before_use", "cancel")


def test_before_use_fires_ahead_of_the_strikes():
    assert fight(hit(on("before_use", "stage", stat="attack", by=1))).strikes == [75, 100, 126]


@pytest.mark.parametrize("defender", [side(type="ghost"), side(immune("attacks"))])
def test_before_use_fires_even_for_an_attack_that_has_no_effect(defender):
    assert fight(hit(on("before_use", "hurt", amount=100, target="foe")), defender=defender).hits == 2


def test_a_cancelled_skill_spends_no_use_and_its_turn_counts_as_a_hit():
    answer = fight(hit(uses=4), side(CANCEL | {"once": True}))
    assert (answer.hits, answer.damage) == (5, 50)


def test_the_rest_of_the_moment_runs_after_a_cancel_but_no_use_effect_does():
    skill = hit(CANCEL, on("before_use", "hurt", amount=40, target="foe"), on("use", "hurt", amount=1, target="foe"))
    answer = fight(skill)
    assert (answer.defender_hp, answer.damage) == ([160, 120, 80, 40, 0], 0)


def test_a_user_that_falls_before_its_use_does_not_strike():
    answer = fight(hit(on("before_use", "hurt", percent=100)))
    assert (answer.damage, answer.stopped) == (0, "attacker_down")


def test_the_last_skill_is_set_before_the_moment_and_a_skill_that_loses_its_last_use_there_is_not_used():
    answer = fight(hit(on("before_use", "lose_uses", amount=1), uses=3))
    assert (answer.strikes, answer.stopped) == ([50], "out_of_uses")


def test_a_count_starts_with_no_last_skill():
    defender = side(on("enter", "lose_uses", amount=64, target="foe"), entering=True)
    assert fight(defender=defender).hits == 4


@pytest.mark.parametrize(("amount", "uses", "strikes"), [(2, 9, 3), (2, 10, 4), (64, 10, 1)])
def test_a_branch_stops_after_the_turn_that_leaves_the_skill_with_no_use(amount, uses, strikes):
    answer = fight(hit(uses=uses), defender=side(on("struck", "lose_uses", amount=amount, target="foe")))
    assert (len(answer.strikes), answer.stopped) == (strikes, None if strikes == 4 else "out_of_uses")


def test_the_turn_that_takes_the_last_use_still_ends():
    defender = side(on("struck", "lose_uses", amount=64, target="foe"), hp=74, status="poison")
    assert fight(defender=defender).hits == 1


@pytest.mark.parametrize(("hp", "hits", "stopped"), [(64, 64, None), (65, None, "out_of_uses")])
def test_a_count_stops_after_sixty_four_turns(hp, hits, stopped):
    answer = fight(hit(CANCEL, uses=1), defender=side(on("turn_end", "hurt", amount=1), hp=hp))
    assert (answer.hits, answer.stopped) == (hits, stopped)


def test_a_skill_cancelled_by_chance_is_tried_for_sixty_four_turns():
    answer = fight(hit(CANCEL | {"chance": 50}, uses=1), defender=side(hp=50))
    assert answer.odds == {turn: 1 - Fraction(1, 2**turn) for turn in range(1, 65)}
    assert (answer.hits, answer.stopped) == (None, "out_of_uses")


def test_the_damage_is_zero_on_a_branch_that_does_not_use_the_skill_when_another_first_does():
    assert fight(hit(CANCEL | {"chance": 30})).outcomes == {0: Fraction(3, 10), 50: Fraction(7, 10)}


def test_the_damage_is_that_of_the_first_turn_with_a_use():
    attacker = side(on("turn_end", "stage", stat="attack", by=1), buffs={"stun": 2})
    assert fight(None, attacker, buffs={"stun": buff(CANCEL, turns=2)}).damage == 100


def test_a_branch_that_stopped_before_the_first_use_deals_zero():
    defender = side(on("turn_end", "hurt", percent=100, chance=25))
    answer = fight(None, side(CANCEL | {"once": True}), defender)
    assert answer.outcomes == {0: Fraction(1, 4), 50: Fraction(3, 4)}


def test_restrict_and_switch_do_nothing_in_a_count():
    skill = hit(on("use", "switch"), on("use", "switch", target="foe"), on("use", "stage", stat="attack", by=1))
    assert fight(skill, side(modifier("restrict", to="other_skills"))).strikes == [50, 75, 100]


@pytest.mark.parametrize(("action", "damage"), [("attack", 0), (["effect", "switched", "done"], 50)])
def test_in_a_count_the_defenders_action_is_always_attack(action, damage):
    answer = fight(hit(CANCEL | {"only_if": {"foe_action": action}}))
    assert (answer.damage, answer.hits) == (damage, 4 if damage else None)


def test_for_the_defender_the_attackers_action_is_done():
    assert fight(defender=side(modifier("scale_taken", 50, only_if={"foe_action": "done"}))).damage == 25
