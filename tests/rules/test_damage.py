from fractions import Fraction

import pytest

from tests.rules.arena import effect_skill, fight, hit, modifier, on, side

UNEVEN = side(stats={"attack": 150, "sp_attack": 200, "speed": 300})
WALL = side(stats={"defense": 50, "sp_defense": 400, "speed": 10})
BASE_37 = hit(power=89)  # 37.38


def test_the_base_is_21_att_power_over_50_def_rounded_down_once():
    # 21 × 137 × 95 = 273,315, over 4,150 is 65.86.
    assert fight(hit(power=95), side(stats={"attack": 137}), side(stats={"defense": 83})).damage == 65


@pytest.mark.parametrize(("category", "damage"), [("physical", 151), ("special", 25)])
def test_the_category_picks_the_two_stats(category, damage):
    assert fight(hit(category=category), UNEVEN, WALL).damage == damage


@pytest.mark.parametrize(("key", "damage"), [("attack_stat", 302), ("defense_stat", 756)])
def test_a_skill_may_name_its_own_stats(key, damage):
    assert fight(hit(**{key: "speed"}), UNEVEN, WALL).damage == damage


def test_stab_is_150_percent():
    assert fight(attacker=side(type="steel")).damage == 75


@pytest.mark.parametrize(("defending", "damage"), [("ice", 100), ("plain", 50), ("rock", 25), ("ghost", 0)])
def test_effectiveness_is_read_on_the_defenders_row(defending, damage):
    assert fight(defender=side(type=defending)).damage == damage


@pytest.mark.parametrize(("pack", "damage"), [({}, 110), ({"rounding": "each_step"}, 110), ({"rounding": "once"}, 111)])
def test_base_37_with_stab_and_times_two_depends_on_the_rounding(pack, damage):
    assert fight(BASE_37, side(type="steel"), side(type="ice"), **pack).damage == damage


@pytest.mark.parametrize(("rounding", "damage"), [("each_step", 43), ("once", 46)])
def test_stab_effectiveness_dealt_taken_and_free_multipliers_come_in_that_order(rounding, damage):
    attacker, defender = (
        side(modifier("scale_dealt", 110), type="steel"),
        side(modifier("scale_taken", 75), type="rock"),
    )
    answer = fight(BASE_37, attacker, defender, adjust={"multipliers": [205]}, rounding=rounding)
    # Each step: 37 → 55 → 27 → 29 → 21 → 43. Once: 46.93.
    assert answer.damage == damage


def test_rounding_once_still_rounds_the_base_first():
    assert fight(BASE_37, adjust={"multipliers": [1000]}, rounding="once").damage == 370


def test_free_multipliers_apply_in_the_order_typed():
    assert fight(BASE_37, adjust={"multipliers": [50, 200]}).damage == 36
    assert fight(BASE_37, adjust={"multipliers": [200, 50]}).damage == 37


def test_adjust_overrules_the_chart_and_stab():
    assert fight(defender=side(type="ghost"), adjust={"effectiveness": 2, "stab": True}).damage == 150
    assert fight(attacker=side(type="steel"), adjust={"stab": False}).damage == 50


def test_damage_has_no_minimum():
    answer = fight(hit(power=2))
    assert (answer.damage, answer.stopped) == (0, "out_of_uses")


@pytest.mark.parametrize("rounding", ["each_step", "once"])
def test_each_strike_stops_at_a_million_after_all_multipliers(rounding):
    giant, frail = side(stats={"attack": 9999}), side(stats={"defense": 1})
    # The base is 21 × 9,999 × 500 / 50 = 2,099,790.
    assert fight(hit(power=500), giant, frail, rounding=rounding).damage == 1_000_000
    assert fight(hit(power=500), giant, frail, adjust={"multipliers": [10]}, rounding=rounding).damage == 209_979


def test_damage_is_not_capped_by_the_hp_left():
    assert fight(defender=side(hp=10)).damage == 50


def test_the_share_is_of_max_hp_and_rounded_down_to_one_decimal():
    damage = fight(defender=side(stats={"hp": 300}, hp=60))["damage"]
    assert (damage["min_percent"], damage["max_percent"]) == (16.6, 16.6)


def test_each_entry_of_strikes_is_equally_likely():
    assert fight(hit(strikes=[1, 3, 1, 2])).outcomes == {50: Fraction(1, 2), 100: Fraction(1, 4), 150: Fraction(1, 4)}


def test_only_the_strikes_that_land_are_summed():
    assert fight(hit(strikes=[1, 3, 5]), defender=side(hp=60)).outcomes == {50: Fraction(1, 3), 100: Fraction(2, 3)}


def test_an_effect_skill_has_no_damage_even_when_it_hurts():
    answer = fight(effect_skill(on("use", "hurt", amount=100, target="foe")))
    assert (answer.damage, answer.hits) == (0, 2)
