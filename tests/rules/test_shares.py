"""Percents with decimals, and what a percent is a share `of`."""

import pytest

from tests.rules.arena import effect_skill, fight, fixed, hit, modifier, on, side


@pytest.mark.parametrize(
    ("percent", "hp", "lost"), [(32.8, 375, 123), (6.25, 200, 12), (16.67, 300, 50), (0.29, 9999, 28)]
)
def test_a_percent_with_decimals_is_exact_and_rounds_down(percent, hp, lost):
    skill = effect_skill(on("use", "hurt", percent=percent, target="foe"))
    assert fight(skill, defender=side(stats={"hp": hp})).defender_hp[0] == hp - lost


@pytest.mark.parametrize("rounding", ["each_step", "once"])
def test_a_multiplier_with_decimals_is_exact(rounding):
    """Power 893 deals 375."""
    assert fight(hit(modifier("scale_dealt", 32.8), power=893), rounding=rounding).damage == 123


def test_a_stat_scaled_with_decimals_is_exact():
    """123 attack deals 516 at power 999, and 122 would deal 511."""
    attacker = side(modifier("scale_stat", 32.8, stat="attack"), stats={"attack": 375})
    assert fight(hit(power=999), attacker).damage == 516


def test_a_recoil_with_decimals_is_exact():
    answer = fight(fixed(375, on("use", "recoil", percent=32.8)), defender=side(stats={"hp": 999}))
    assert answer.attacker_hp[0] == 77


OWN = {"max_hp": 200, "hp": 150, "missing_hp": 50, "attack": 11, "defense": 12, "sp_attack": 13, "sp_defense": 14}
FOES = {"max_hp": 900, "hp": 800, "missing_hp": 100, "attack": 21, "defense": 22, "sp_attack": 23, "sp_defense": 24}
FIGURES = OWN | {"speed": 15, "foe_speed": 25} | {f"foe_{name}": figure for name, figure in FOES.items()}


@pytest.mark.parametrize(("of", "figure"), FIGURES.items())
def test_of_names_a_figure_of_the_holders_or_of_the_foes(of, figure):
    stats = ("attack", "defense", "sp_attack", "sp_defense", "speed")
    attacker = side(stats={stat: FIGURES[stat] for stat in stats}, hp=150)
    defender = side(stats={stat: FIGURES[f"foe_{stat}"] for stat in stats} | {"hp": 900}, hp=800)
    skill = effect_skill(on("use", "hurt", percent=50, of=of, target="foe"))
    assert fight(skill, attacker, defender).defender_hp[0] == 800 - figure // 2


def test_of_reads_the_stat_in_play_even_one_that_no_strike_reads():
    """100, doubled by its stage, halved by the burn, and then 90% of that."""
    attacker = side(modifier("scale_stat", 90, stat="attack"), status="burn")
    raised, dealt = on("use", "stage", stat="attack", by=2), on("use", "hurt", percent=100, of="attack", target="foe")
    answer = fight(effect_skill(raised, dealt), attacker)
    assert (answer.defender_hp[0], answer.hits) == (110, 2)


def test_a_heal_may_be_a_share_of_what_is_missing():
    assert fight(hit(on("use", "heal", percent=50, of="missing_hp")), side(hp=40)).attacker_hp[:2] == [120, 160]


def test_a_shield_may_be_a_share_of_a_stat():
    defender = side(on("enter", "shield", percent=30, of="foe_speed"), entering=True)
    assert fight(None, side(stats={"speed": 50}), defender).defender_hp[1] == 165
