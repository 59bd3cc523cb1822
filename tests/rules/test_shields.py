import pytest

from tests.rules.arena import fight, hit, modifier, on, side


def test_a_strike_comes_off_the_shield_first_and_the_damage_reported_is_before_it():
    answer = fight(defender=side(shield=70))
    assert (answer.damage, answer.defender_hp) == (50, [200, 170, 120, 70, 20, 0])


@pytest.mark.parametrize(("size", "hp"), [({"amount": 30}, 180), ({"percent": 10}, 170), ({"amount": 4}, 155)])
def test_a_shield_becomes_the_new_figure_only_if_that_is_more(size, hp):
    defender = side(on("enter", "shield", **size), shield=5, entering=True)
    assert fight(defender=defender).defender_hp[1] == hp


def test_a_shields_percent_is_of_its_targets_max_hp():
    skill = hit(on("before_use", "shield", percent=10, target="foe"))
    assert fight(skill, defender=side(stats={"hp": 300})).defender_hp[0] == 280


def test_endure_is_not_spent_on_a_strike_that_the_shield_makes_harmless():
    assert fight(defender=side(modifier("endure", once=True), hp=40, shield=20)).defender_hp == [10, 1, 0]


def test_endure_holds_when_the_rest_would_down_the_holder():
    assert fight(defender=side(modifier("endure", once=True), hp=30, shield=20)).defender_hp == [1, 0]


def test_struck_fires_on_a_strike_that_the_shield_takes_whole_and_hp_lost_does_not():
    defender = side(on("struck", "hurt", amount=10, target="foe"), on("hp_lost", "heal", amount=7), hp=100, shield=50)
    answer = fight(defender=defender)
    assert (answer.attacker_hp[0], answer.defender_hp[:2]) == (190, [100, 57])


@pytest.mark.parametrize(("do", "hp"), [("drain", 110), ("recoil", 90)])
def test_drain_and_recoil_see_only_what_passed_the_shield(do, hp):
    assert fight(hit(on("use", do, percent=50)), side(hp=100), side(shield=30)).attacker_hp[0] == hp


def test_nothing_but_a_strike_takes_from_a_shield():
    """The `hurt` takes 1 HP, poison 24 and exhaustion 50, and the shield still has 50 for the second strike."""
    defender = side(shield=100, status="poison", exhausted=True)
    assert fight(hit(on("use", "hurt", amount=1, target="foe")), defender=defender).defender_hp[:2] == [125, 50]


def test_hp_lost_may_shield_the_holder_between_two_strikes():
    assert fight(hit(strikes=[2]), defender=side(on("hp_lost", "shield", amount=20))).defender_hp[0] == 120
