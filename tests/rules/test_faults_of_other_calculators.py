"""The faults that players report of other calculators, each with its right value, through `/calc`.

Unless a test says otherwise, a Recruit (200 HP, 100 in the rest) uses Strike on another, for 42.
"""

from fractions import Fraction

import pytest

from tests.rules.arena import Answer

BIG_BLOW = {"type": "plain", "category": "physical", "power": 500}  # 210


@pytest.fixture
def ask(calc):
    return lambda *args, **kwargs: Answer(calc(*args, **kwargs))


def hero(**stats):
    others = dict.fromkeys(("attack", "defense", "sp_attack", "sp_defense", "speed"), 100)
    return {"hero": {"type": "volt", "stats": {"hp": 200} | others | stats}}


# Hits to KO found by dividing


def test_a_one_use_shield_counts_on_one_hit(ask):
    answer = ask(defender={"item": "buckler"})
    assert (answer.strikes, answer.hits) == ([21, 42, 42, 42, 42, 42], 6)  # not 10, nor 5


def test_a_full_hp_guard_counts_on_the_first_hit_only(ask):
    answer = ask("arc", defender={"hero": "voile"})  # 139 HP and 90 SpD: 42, and 63 with STAB
    assert (answer.strikes, answer.hits) == ([31, 63, 63], 3)  # not 5
    assert ask("arc", defender={"hero": "voile", "points": {"hp": 30}}).hits == 4  # not 6, nor 3


def test_an_endure_costs_one_more_hit(ask):
    answer = ask(BIG_BLOW, defender={"item": "talisman"})
    assert (answer.damage, answer.defender_hp, answer.hits) == (210, [1, 0], 2)


def test_a_mid_fight_heal_counts_once_when_its_threshold_is_crossed(ask):
    answer = ask(defender={"item": "tonic"})
    assert (answer.defender_hp, answer.hits) == ([158, 116, 124, 82, 40, 0], 6)  # not 5


# A skill that changes stats, counted at its first damage for ever


def test_a_skill_that_lowers_its_users_stat_weakens_with_each_use(ask):
    answer = ask("blaze-out")  # SpA 100, 50, 33, 25, 25
    assert (answer.strikes, answer.odds, answer.stopped) == ([58, 29, 19, 14, 14], {}, "out_of_uses")  # not 4 hits


def test_a_skill_that_lowers_its_targets_stat_grows_with_each_use(ask):
    # Acid Rain deals 23, then 34 at −1 and 46 at −2. Three uses take 100 HP only if the first two both lower SpD.
    answer = ask("acid-rain", defender={"hp": 100})
    assert answer.odds == {3: Fraction(1, 4), 4: Fraction(7, 8), 5: 1}  # not 5 hits and no fewer


# The end of the turn


def test_an_items_heal_comes_before_poison(ask):
    # 62 − 42 = 20, then +12 and −24. Poison first would be a KO in 1 hit.
    answer = ask(defender={"item": "rations", "status": "poison", "hp": 62})
    assert (answer.defender_hp, answer.hits) == ([8, 0], 2)


def test_a_heal_at_full_hp_is_lost_and_not_netted_against_poison(ask):
    assert ask("venom", defender={"item": "rations"}).defender_hp[:2] == [176, 164]


@pytest.mark.parametrize("item", ["rations", "tonic"])
def test_a_hero_struck_to_0_hp_is_not_healed_back(ask, item):
    answer = ask(defender={"item": item, "hp": 42})
    assert (answer.on_hit, answer.rows("heal")) == ({1: 1}, [])


def test_a_hero_worn_down_to_0_hp_is_not_healed_back_later_in_that_turn(ask):
    # Veil's passive takes 12 from a poisoned foe, before that foe's Rations.
    answer = ask("venom", {"hero": "voile"}, {"item": "rations", "hp": 12})
    assert (answer.hits, answer.rows("heal")) == (1, [])


def test_a_terrain_ends(ask):
    answer = ask("jab", field={"terrain": "bloom"})  # 16 a hit, and 12 back for five turns
    assert (answer.defender_hp[:6], answer.hits) == ([196, 192, 188, 184, 180, 164], 17)  # not "never"


# Hazards


def test_hazards_break_a_full_hp_endure(ask):
    assert ask(BIG_BLOW, defender={"item": "talisman", "hazards": {"mines": 1}}).hits == 1


def test_hazards_break_a_full_hp_guard(ask):
    answer = ask("arc", defender={"hero": "voile", "hazards": {"mines": 2}})
    assert (answer.damage, answer.defender_hp, answer.hits) == (63, [117, 54, 0], 2)


@pytest.mark.parametrize("item", ["boots", "amulet"])
def test_hazards_spare_an_immune_hero_and_leave_its_guard_whole(ask, item):
    answer = ask("arc", defender={"hero": "voile", "item": item, "hazards": {"mines": 3}})
    assert (answer.damage, answer.defender_hp[0], answer.hits) == (31, 139, 3)


# Several strikes treated as one lump


def test_a_shield_stops_one_strike_of_several(ask):
    # Twin Thorns strikes twice for 18.
    assert ask("twin-thorns", defender={"item": "buckler"}).damage == 9 + 18


def test_a_second_strike_gets_past_an_endure(ask):
    assert ask(BIG_BLOW | {"strikes": [2]}, defender={"item": "talisman"}).hits == 1


def test_a_heal_may_come_between_two_strikes(ask):
    # 30 − 18 + 50 − 18, where a lump of 36 would be a KO.
    assert ask("twin-thorns", defender={"item": "tonic", "hp": 30}).defender_hp[0] == 44


def test_each_strike_meets_the_stats_that_the_last_one_left(ask):
    # Galet's Def is 133, then 199: 14 and 9, doubled by the chart.
    assert ask("twin-thorns", defender={"hero": "galet"}).damage == 28 + 18


def test_each_number_of_strikes_has_its_own_damage_and_chance(ask):
    third, sixth = Fraction(1, 3), Fraction(1, 6)
    assert ask("flurry").outcomes == {24: third, 36: third, 48: sixth, 60: sixth}


# Floats, 0 HP, and long fights


def test_a_multiplier_is_not_off_by_one(ask):
    assert int(100 * 1.15) == 114
    assert ask(BIG_BLOW | {"power": 239}, adjust={"multipliers": [115]}).damage == 115


def test_the_base_is_not_off_by_one(ask):
    assert int(100 / 75 * 50 * 21 / 50) == 27
    assert ask(BIG_BLOW | {"power": 50}, defender=hero(defense=75)).damage == 28


def test_a_share_of_hp_is_not_off_by_one(ask):
    assert int(200 * 0.29) == 57
    assert ask(defender={"hp_percent": 29})["defender"]["hp"] == 58


@pytest.mark.parametrize("key", ["hp", "hp_percent"])
def test_0_hp_is_refused_and_not_read_as_full(calc, key):
    assert [error["path"] for error in calc(defender={key: 0}, status=422)["errors"]] == [f"defender.{key}"]


def test_a_hero_that_hazards_bring_to_0_hp_is_down_and_not_full(ask):
    answer = ask(defender={"hp": 16, "hazards": {"mines": 1}})
    assert (answer.on_entry, answer.hits) == (1, 0)


def test_there_is_an_answer_past_nine_hits(ask):
    assert ask("jab").hits == 13
    assert ask(BIG_BLOW | {"power": 3, "uses": 64}, defender={"hp": 64}).hits == 64


def test_the_odds_stay_exact_past_nine_hits(ask):
    # 10 or 20 a use: ten uses are a KO only if all strike twice, and nineteen fail only if none does.
    odds = ask(BIG_BLOW | {"power": 24, "strikes": [1, 2], "uses": 20}).odds
    assert (min(odds), odds[10], odds[19], odds[20]) == (10, Fraction(1, 2**10), 1 - Fraction(1, 2**19), 1)
