"""Over many seeds, each draw comes up about as often as it should."""

from collections import Counter
from math import sqrt

import pytest

from tests.battles.ground import Lineups, hero, pack_and_teams
from tests.battles.random_battles import seeds
from tests.rules.arena import effect_skill, hit, on, terrain

SEEDS = seeds(1000)


def assert_shares(lineups, pairs, read, expected):
    """To within four standard deviations."""
    seen = Counter(read(lineups.start(seed).play(*pairs)) for seed in SEEDS)
    print({key: round(count / len(SEEDS), 4) for key, count in seen.items()})
    assert seen.keys() == expected.keys()
    for key, share in expected.items():
        assert seen[key] / len(SEEDS) == pytest.approx(share, abs=4 * sqrt(share * (1 - share) / len(SEEDS))), key


def using(skill):
    return Lineups(*pack_and_teams(hero(skills=["luck"], speed=101), hero(), skills={"luck": skill}))


def lost(match):
    return 200 - match.hp[1][0]


def sting(amount, chance):
    return on("use", "hurt", amount=amount, target="foe", chance=chance)


def test_a_tie_is_a_fair_coin_thrown_anew_each_turn():
    lineups = Lineups(*pack_and_teams(hero(), hero()))
    expected = dict.fromkeys([(0, 0), (0, 1), (1, 0), (1, 1)], 0.25)
    assert_shares(lineups, [("tap", "tap")] * 2, lambda match: tuple(match.sides_of("use")[::2]), expected)


def test_a_tie_on_entering_is_a_fair_coin():
    skies = {"sun": terrain(), "rain": terrain()}
    lineups = Lineups(*pack_and_teams(*(hero(on("enter", "terrain", terrain=slug)) for slug in skies), terrains=skies))
    assert_shares(lineups, [], lambda match: match.terrain[0], {"sun": 0.5, "rain": 0.5})


@pytest.mark.parametrize("chance", [1, 30, 99])
def test_a_chance_comes_up_at_its_rate(chance):
    expected = {1: chance / 100, 0: 1 - chance / 100}
    assert_shares(using(effect_skill(sting(1, chance))), [("luck", "wait")], lost, expected)


def test_two_chances_in_one_turn_are_independent():
    expected = {0: 0.35, 1: 0.15, 2: 0.35, 3: 0.15}
    assert_shares(using(effect_skill(sting(1, 30), sting(2, 50))), [("luck", "wait")], lost, expected)


def test_a_chance_is_independent_of_the_coin():
    lineups = Lineups(*pack_and_teams(hero(sting(1, 50)), hero()))
    expected = dict.fromkeys([(0, 0), (0, 1), (1, 0), (1, 1)], 0.25)
    assert_shares(lineups, [("wait", "wait")], lambda match: (match.sides_of("use")[0], lost(match)), expected)


def test_each_entry_of_strikes_is_equally_likely():
    expected = {20: 2 / 6, 30: 2 / 6, 40: 1 / 6, 50: 1 / 6}
    assert_shares(using(hit(power=25, strikes=[2, 2, 3, 3, 4, 5])), [("luck", "wait")], lost, expected)


def test_a_forced_switch_draws_each_hero_of_the_bench_as_often():
    shove = {"shove": effect_skill(on("use", "switch", target="foe"))}
    lineups = Lineups(*pack_and_teams(hero(skills=["shove"]), [hero()] * 6, skills=shove))
    expected = dict.fromkeys(range(1, 6), 0.2)
    assert_shares(lineups, [("shove", "wait")], lambda match: match.position.side(1).member, expected)
