from fractions import Fraction

import pytest

from tests.rules.arena import fight, hit, on, side


@pytest.mark.parametrize(("hp", "hits"), [(50, 1), (51, 2), (150, 3), (151, 4)])
def test_a_ko_needs_the_hp_to_reach_exactly_0(hp, hits):
    answer = fight(defender=side(hp=hp))
    assert (answer["ko"]["possible"], answer.hits, answer.odds, answer.stopped) == (hits, hits, {hits: 1}, None)


def test_hits_are_uses_and_not_strikes():
    assert fight(hit(strikes=[2])).hits == 2


def test_the_odds_are_cumulative_and_exact():
    answer = fight(hit(strikes=[1, 2]))
    assert answer.odds == {2: Fraction(1, 4), 3: Fraction(7, 8), 4: 1}
    assert (answer["ko"]["possible"], answer.hits) == (2, 4)


def test_a_chance_is_given_in_lowest_terms_and_as_a_number():
    assert fight(hit(strikes=[1, 1, 1, 1, 1, 1, 4, 4]))["ko"]["odds"][0]["on_hit"] == {"exact": "1/4", "value": 0.25}


def test_only_the_rows_where_the_odds_grow_are_given():
    assert fight(attacker=side(on("enter", "hurt", amount=150, target="foe", chance=10), entering=True)).odds == {
        1: Fraction(1, 10),
        4: 1,
    }


def test_on_hit_leaves_out_that_turns_end_but_counts_the_earlier_ones():
    # 50 or 100 a use and 24 of poison, from 124 HP. After one strike, 50 HP are left: any second use is a KO.
    answer = fight(hit(strikes=[1, 2]), defender=side(hp=124, status="poison"))
    assert answer.on_hit == {1: 0, 2: 1}
    assert answer.odds == {1: Fraction(1, 2), 2: 1}


def test_a_ko_by_a_use_effect_is_on_hit():
    assert fight(hit(on("use", "hurt", percent=100, target="foe"))).on_hit == {1: 1}


def test_the_last_use_may_ko():
    assert fight(hit(uses=4)).hits == 4


@pytest.mark.parametrize("short", [{"skill": hit(uses=3)}, {"attacker": side(uses_left=3)}])
def test_the_count_stops_when_the_uses_run_out(short):
    answer = fight(**short)
    assert (answer["ko"]["possible"], answer.hits, answer.odds, answer.stopped) == (None, None, {}, "out_of_uses")


def test_the_turn_of_the_last_use_ends_and_no_other_follows():
    assert fight(hit(uses=1), defender=side(hp=74, status="poison")).hits == 1
    assert fight(hit(uses=1), defender=side(hp=75, status="poison")).stopped == "out_of_uses"


def test_a_ko_may_be_possible_and_not_guaranteed():
    answer = fight(hit(strikes=[1, 2], uses=3))
    assert (answer["ko"]["possible"], answer.hits, answer.stopped) == (2, None, "out_of_uses")


def test_the_count_stops_after_the_turn_in_which_the_attacker_goes_down():
    answer = fight(hit(on("use", "hurt", percent=50)))
    assert (answer.defender_hp, answer.odds, answer.stopped) == ([150, 100], {}, "attacker_down")


def test_the_defenders_end_of_turn_still_runs_after_the_attacker_goes_down():
    answer = fight(hit(on("use", "hurt", percent=100)), defender=side(hp=74, status="poison"))
    assert (answer.on_hit, answer.hits) == ({1: 0}, 1)


def test_both_heroes_down_is_a_ko():
    answer = fight(hit(on("use", "recoil", percent=100)))
    assert (answer.attacker_hp[-1], answer.hits, answer.stopped) == (0, 4, None)


def test_attacker_down_is_the_reason_even_on_the_last_use():
    assert fight(hit(on("use", "hurt", percent=100), uses=1)).stopped == "attacker_down"


def test_attacker_down_on_any_branch_comes_before_out_of_uses():
    assert fight(hit(on("use", "hurt", percent=100, chance=1), uses=2)).stopped == "attacker_down"


def test_branches_where_the_attacker_fell_never_add_to_the_odds():
    assert fight(hit(on("use", "hurt", percent=100, chance=50))).odds == {4: Fraction(1, 8)}
