from fractions import Fraction

import pytest

from tests.rules.arena import effect_skill, fight, hit, modifier, on, side


@pytest.mark.parametrize(("size", "hp"), [({"percent": 10}, 81), ({"amount": 10}, 90), ({"percent": 0}, 100)])
def test_hurt_takes_a_share_of_the_targets_max_hp_rounded_down_or_an_amount(size, hp):
    skill = effect_skill(on("use", "hurt", target="foe", **size))
    assert fight(skill, defender=side(stats={"hp": 199}, hp=100)).defender_hp[0] == hp


def test_a_share_of_hp_has_no_minimum():
    assert fight(effect_skill(on("use", "hurt", percent=10, target="foe")), defender=side(stats={"hp": 9})).odds == {}


def test_the_target_is_the_holder_by_default():
    answer = fight(hit(on("use", "hurt", amount=10)))
    assert (answer.attacker_hp[0], answer.defender_hp[0]) == (190, 150)


def test_healing_stops_at_max_hp():
    assert fight(hit(on("use", "heal", percent=20)), side(hp=130)).attacker_hp == [170, 200, 200, 200]


def test_stages_add_up_and_are_clamped_to_six():
    skill = hit(on("use", "stage", stat="attack", by=4), power=12)
    assert fight(skill).strikes[:4] == [5, 15, 20, 20]


def test_the_clamp_forgets_what_went_past_it():
    attacker = side(
        on("enter", "stage", stat="attack", by=-12), on("enter", "stage", stat="attack", by=7), entering=True
    )
    assert fight(attacker=attacker).damage == 75


def test_a_status_does_not_replace_another():
    answer = fight(hit(on("use", "status", status="poison", target="foe")), defender=side(status="burn"))
    assert (answer.defender_hp, answer.hits) == ([138, 76, 14, 0], 4)


def test_cure_removes_the_status():
    answer = fight(hit(on("use", "cure")), side(status="burn"))
    assert (answer.strikes, answer.attacker_hp[-1], answer.hits) == ([25, 50, 50, 50, 50], 200, 5)


@pytest.mark.parametrize(("do", "hp"), [("drain", 137), ("recoil", 63)])
def test_drain_and_recoil_are_rounded_once_over_all_the_strikes(do, hp):
    # Half of 75 is 37, where three halves of 25 would be 36.
    assert fight(hit(on("use", do, percent=50), power=60, strikes=[3]), side(hp=100)).attacker_hp[0] == hp


@pytest.mark.parametrize(("do", "hp"), [("drain", 110), ("recoil", 90)])
def test_drain_and_recoil_count_only_the_hp_really_taken(do, hp):
    defender = side(modifier("endure"), hp=11)
    assert fight(hit(on("use", do, percent=100)), side(hp=100), defender).attacker_hp[:2] == [hp, hp]


def test_drain_ignores_what_the_foe_regained_and_what_was_not_a_strike():
    skill = hit(on("use", "hurt", amount=30, target="foe"), on("use", "drain", percent=100))
    assert fight(skill, side(hp=100), side(on("hp_lost", "heal", amount=20))).attacker_hp[0] == 150


def test_a_chance_splits_the_count_exactly():
    answer = fight(hit(on("use", "hurt", percent=100, target="foe", chance=30)))
    assert answer.odds == {1: Fraction(3, 10), 2: Fraction(51, 100), 3: Fraction(657, 1000), 4: 1}


def test_each_effect_draws_its_own_chance():
    coin = on("use", "hurt", amount=75, target="foe", chance=50)
    assert fight(hit(coin, coin)).odds[1] == Fraction(1, 4)


def test_a_once_trigger_is_spent_even_if_it_changes_nothing():
    cure = on("struck", "cure", once=True)
    answer = fight(hit(on("use", "status", status="poison", target="foe")), defender=side(cure))
    assert (answer.rows("cure"), answer.hits) == ([], 3)


def test_a_once_trigger_is_not_spent_when_its_chance_fails():
    # The heal has three strikes on which to come up, and then costs one more hit.
    answer = fight(defender=side(on("struck", "heal", amount=50, chance=50, once=True)))
    assert answer.odds == {4: Fraction(1, 8), 5: 1}
