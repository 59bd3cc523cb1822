import pytest

from tests.rules.arena import fight, hit, modifier, on, side


def speed(*passive, base=100, **state):
    return fight(attacker=side(*passive, stats={"speed": base}, **state))["attacker"]["speed"]


@pytest.mark.parametrize(
    ("stages", "percents"),
    [
        ((1, 2, 3, 4, 5, 6), [150, 200, 250, 300, 350, 400]),
        ((-1, -2, -3, -4, -5, -6), [67, 50, 40, 33, 28, 25]),
    ],
)
def test_stages_use_the_rulebooks_figures(stages, percents):
    assert [speed(stages={"speed": stage}) for stage in stages] == percents


def test_minus_one_is_67_percent_and_not_two_thirds():
    assert speed(base=300, stages={"speed": -1}) == 201


def test_burn_halves_attack_and_is_no_multiplier_besides():
    assert fight(attacker=side(status="burn")).damage == 25


def test_burn_leaves_a_special_attack_alone():
    assert fight(hit(category="special"), side(status="burn")).damage == 50


def test_burn_follows_the_stat_and_not_the_category():
    burned = side(status="burn")
    assert fight(hit(attack_stat="defense"), burned).damage == 50
    assert fight(hit(category="special", attack_stat="attack"), burned).damage == 25
    assert fight(hit(defense_stat="attack"), defender=burned).damage == 100


@pytest.mark.parametrize("rounding", ["each_step", "once"])
def test_stage_then_burn_then_scale_stat_each_round_down_in_either_rounding(rounding):
    scale = modifier("scale_stat", 130, stat="attack")
    attacker = side(scale, stats={"attack": 103}, stages={"attack": 1}, status="burn")
    # 103 → 154 → 77 → 100. Against Def 21, power 50 deals the Atk in play.
    assert fight(hit(power=50), attacker, side(stats={"defense": 21}), rounding=rounding).damage == 100


def test_the_passives_scale_stat_comes_before_the_items():
    half, double = modifier("scale_stat", 50, stat="speed"), modifier("scale_stat", 200, stat="speed")
    assert speed(half, item=[double], base=101) == 100
    assert speed(double, item=[half], base=101) == 101


def test_a_stat_in_play_is_at_least_one():
    assert fight(defender=side(modifier("scale_stat", 0, stat="defense"))).damage == 5040


def test_only_the_final_result_is_raised_to_one():
    assert speed(modifier("scale_stat", 1000, stat="speed"), base=1, stages={"speed": -1}) == 1


@pytest.mark.parametrize(("stage", "faster"), [(1, "attacker"), (0, "tie"), (-1, "defender")])
def test_faster_goes_by_speed_in_play_and_ignores_priority(stage, faster):
    assert fight(hit(priority=1), side(stages={"speed": stage}))["faster"] == faster


def test_faster_is_judged_before_anyone_enters():
    assert fight(attacker=side(on("enter", "stage", stat="speed", by=2), entering=True))["faster"] == "tie"
