import pytest

from tests.rules.arena import fight, side


def built(stats=None, **build):
    return fight(attacker=side(stats=stats, **build))["attacker"]["stats"]


def faults(answer):
    return [(error["path"], error["code"]) for error in answer["errors"]]


def test_a_point_adds_one_to_the_base_stat():
    stats = built(points={"hp": 1, "attack": 30, "speed": 30})
    assert stats == {"hp": 201, "attack": 130, "defense": 100, "sp_attack": 100, "sp_defense": 100, "speed": 130}


def test_the_trait_applies_after_the_points():
    stats = built(points={"attack": 30, "sp_attack": 30}, trait="fierce")
    assert (stats["attack"], stats["sp_attack"]) == (143, 117)


def test_the_trait_rounds_down_both_ways():
    stats = built({"attack": 99, "sp_attack": 91}, trait="fierce")
    assert (stats["attack"], stats["sp_attack"]) == (108, 81)  # 108.9 and 81.9


@pytest.mark.parametrize(("trait", "max_hp"), [("hardy", 220), ("slight", 180)])
def test_a_trait_may_name_hp(trait, max_hp):
    assert built(trait=trait)["hp"] == max_hp


def test_a_built_stat_is_at_least_one():
    assert built({"hp": 1}, trait="slight")["hp"] == 1


def test_a_trait_may_be_given_by_its_two_stats():
    assert built(trait={"up": "defense", "down": "speed"}) == built(trait="stout")


def test_a_pack_that_lists_no_traits_has_every_pair():
    stats = fight(attacker=side(trait="sp-defense-up-hp-down"), traits=None)["attacker"]["stats"]
    assert (stats["sp_defense"], stats["hp"]) == (110, 180)


@pytest.mark.parametrize(("max_hp", "percent", "hp"), [(200, 50, 100), (199, 50, 99), (50, 1, 1)])
def test_hp_percent_rounds_down_to_at_least_one(max_hp, percent, hp):
    assert fight(defender=side(stats={"hp": max_hp}, hp_percent=percent))["defender"]["hp"] == hp


def test_62_points_are_refused(calc):
    answer = calc(attacker={"points": {"hp": 2, "attack": 30, "speed": 30}}, status=422)
    assert faults(answer) == [("attacker.points", "points_total")]


@pytest.mark.parametrize("points", [-1, 31])
def test_a_stat_takes_0_to_30_points(calc, points):
    assert faults(calc(defender={"points": {"hp": points}}, status=422)) == [("defender.points.hp", "points_stat")]


@pytest.mark.parametrize("trait", [{"up": "attack", "down": "attack"}, {"up": "hp", "down": "attack"}])
def test_a_trait_is_two_different_stats_that_the_pack_pairs(calc, trait):
    assert faults(calc(attacker={"trait": trait}, status=422)) == [("attacker.trait", "trait")]


def test_a_skill_not_learned_and_a_restricted_item_are_calculated_with_warnings(calc):
    answer = calc("fire-bolt", attacker={"item": "coal"})
    assert answer["damage"]["max"] == 30  # 25, then 120%
    assert {warning["code"] for warning in answer["warnings"]} == {"item_restricted", "skill_not_learned"}


@pytest.mark.parametrize("hero", ["braise", "voile"])
def test_a_restricted_item_needs_its_holder_in_either_list(calc, hero):
    assert calc("fire-bolt", attacker={"hero": hero, "item": "coal"})["warnings"] == []


def test_an_unmodelled_entry_brings_a_warning(calc):
    (warning,) = calc(defender={"item": "mirror"})["warnings"]
    assert (warning["path"], warning["code"]) == ("defender.item", "unmodelled")
