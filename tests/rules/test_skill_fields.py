"""A fixed `damage`, `power_scales_with`, and an `attack_stat` of the foe's."""

import pytest

from tests.rules.arena import fight, fixed, hit, immune, modifier, on, side


def test_each_strike_of_a_fixed_damage_deals_exactly_that():
    attacker = side(modifier("scale_dealt", 200), type="steel", stages={"attack": 6}, status="burn")
    defender = side(modifier("scale_taken", 30), type="ice", stages={"defense": 1})
    assert fight(fixed(33, strikes=[2]), attacker, defender, adjust={"multipliers": [150]}).strikes[:2] == [33, 33]


@pytest.mark.parametrize("defender", [side(type="ghost"), side(immune("attacks"))])
def test_a_zero_in_the_chart_and_an_immunity_stop_a_fixed_damage(defender):
    assert fight(fixed(33), defender=defender).damage == 0


def test_a_shield_and_endure_hold_against_a_fixed_damage():
    assert fight(fixed(9999), defender=side(modifier("endure", once=True), shield=9999)).defender_hp == [200, 1, 0]


@pytest.mark.parametrize(("only_if", "hp"), [({"power_at_most": 999}, 200), ({"effectiveness": 2}, 190)])
def test_a_fixed_damage_has_an_effectiveness_but_no_power(only_if, hp):
    skill = fixed(33, on("use", "hurt", amount=10, only_if=only_if))
    assert fight(skill, defender=side(type="ice")).attacker_hp[0] == hp


def test_a_fixed_damage_has_a_range():
    """The reference builds have from 180 to 253 HP."""
    found = fight(fixed(60))["range"]
    assert [found[key] for key in ("min", "max", "fewest_hits", "most_hits")] == [60, 60, 3, 5]


@pytest.mark.parametrize(("what", "damage"), [("hp", 63), ("missing_hp", 21), ("foe_hp", 8), ("foe_missing_hp", 75)])
def test_power_scales_with_a_share_of_that_heros_max_hp(what, damage):
    """The powers are 150, 50, 20 and 180."""
    skill = hit(power=200, power_scales_with=what)
    assert fight(skill, side(hp=150), side(stats={"hp": 1000}, hp=100)).damage == damage


def test_a_scaled_power_is_rounded_down_and_is_at_least_one():
    """With this attack, each point of power deals 21."""
    skill = hit(power=10, power_scales_with="missing_hp")
    assert [fight(skill, side(stats={"attack": 5000}, hp=hp)).damage for hp in (200, 161, 160)] == [21, 21, 42]


def test_the_power_is_scaled_afresh_at_each_strike():
    """The powers are 120, 90 and 67."""
    assert fight(hit(power_scales_with="foe_hp", strikes=[3])).strikes[:3] == [50, 37, 28]


@pytest.mark.parametrize(("most", "damage"), [(119, 25), (120, 50)])
def test_power_at_most_reads_the_printed_power(most, damage):
    attacker = side(modifier("scale_dealt", 200, only_if={"power_at_most": most}), hp=100)
    assert fight(hit(power_scales_with="hp"), attacker).damage == damage


def test_an_attack_may_strike_with_a_stat_in_play_of_the_foes():
    """Its 200 attack is 300 at +1, 150 under burn, and 120 once scaled. The user's own counts for nothing."""
    defender = side(
        modifier("scale_stat", 80, stat="attack"), stats={"attack": 200}, stages={"attack": 1}, status="burn"
    )
    assert fight(hit(attack_stat="foe_attack"), side(stages={"attack": 6}), defender).damage == 60


def test_a_count_follows_the_stage_of_the_foes_that_the_attack_borrows():
    assert fight(hit(on("use", "stage", stat="speed", by=2, target="foe"), attack_stat="foe_speed")).hits == 3
