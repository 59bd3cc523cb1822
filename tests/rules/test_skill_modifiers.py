"""`scale_chance`, `most_strikes`, `ignore_stages` and `invert_stages`, and the immunities to skills and to healing."""

from fractions import Fraction

import pytest

from tests.rules.arena import effect_skill, fight, hit, immune, modifier, on, side

IGNORES, INVERTS = modifier("ignore_stages"), modifier("invert_stages")


def downs(chance, when="use"):
    return on(when, "hurt", percent=100, target="foe", chance=chance)


def chance_of_a_ko(skill, attacker=None, defender=None):
    return fight(skill | {"uses": 1}, attacker, defender).odds.get(1, 0)


@pytest.mark.parametrize(
    ("chance", "percents", "scaled"),
    [(30, [200], 60), (33, [50, 200], 32), (60, [200], 100), (60, [200, 50], 60), (1, [50], 0), (100, [50], 100)],
    ids=[
        "doubled",
        "rounded at each step",
        "100 at most",
        "capped only in the end",
        "never",
        "a sure effect stays sure",
    ],
)
def test_scale_chance_scales_a_chance_below_a_hundred(chance, percents, scaled):
    attacker = side(*(modifier("scale_chance", percent) for percent in percents))
    assert chance_of_a_ko(hit(downs(chance)), attacker) == Fraction(scaled, 100)


def test_scale_chance_touches_only_the_effects_of_its_holders_skill():
    doubled = modifier("scale_chance", 200)
    assert chance_of_a_ko(hit(), side(doubled, downs(30))) == Fraction(3, 10)
    assert chance_of_a_ko(hit(downs(30)), defender=side(doubled)) == Fraction(3, 10)
    assert chance_of_a_ko(hit(doubled, downs(30, "before_use"))) == Fraction(3, 5)


def test_scale_chance_is_judged_as_the_effects_place_comes():
    attacker = side(modifier("scale_chance", 200, only_if={"status": "burn"}))
    skill = hit(downs(10), on("use", "status", status="burn"), downs(25))
    assert chance_of_a_ko(skill, attacker) == 1 - Fraction(9, 10) * Fraction(1, 2)


def test_most_strikes_takes_the_greatest_entry():
    assert fight(hit(modifier("most_strikes"), power=25, strikes=[2, 5, 3])).damage == 50


def test_most_strikes_is_judged_as_the_number_is_drawn():
    """The condition comes to hold in `before_use`, and fails after the first strike."""
    most = modifier("most_strikes", only_if={"status": "poison", "foe_hp_at_least": 100})
    assert fight(hit(on("before_use", "status", status="poison"), strikes=[1, 3]), side(most)).damage == 150


@pytest.mark.parametrize(("attacker", "defender", "damage"), [([IGNORES], [], 151), ([], [IGNORES], 25), ([], [], 75)])
def test_ignore_stages_takes_the_foes_stats_at_stage_zero(attacker, defender, damage):
    assert fight(None, side(*attacker, stages={"attack": 4}), side(*defender, stages={"defense": 2})).damage == damage


def test_ignore_stages_ignores_a_drop_too_but_not_a_burn_or_a_scale():
    attacker = side(modifier("scale_stat", 300, stat="attack"), stages={"attack": -2}, status="burn")
    assert fight(None, attacker, side(IGNORES)).damage == 75


@pytest.mark.parametrize(("attacker", "defender", "damage"), [([IGNORES], [], 50), ([], [IGNORES], 100)])
def test_a_stat_of_the_foes_that_an_attack_borrows_is_still_the_foes(attacker, defender, damage):
    skill = hit(attack_stat="foe_attack")
    assert fight(skill, side(*attacker), side(*defender, stages={"attack": 2})).damage == damage


def test_ignore_stages_bears_on_nothing_but_a_strike():
    skill = effect_skill(IGNORES, on("use", "hurt", percent=10, of="foe_speed", target="foe"))
    answer = fight(skill, side(IGNORES), side(stages={"speed": 2}))
    assert (answer.defender_hp[0], answer["faster"]) == (180, "defender")


@pytest.mark.parametrize("count", [1, 2])
def test_invert_stages_changes_the_sign_once_however_many_hold(count):
    assert fight(hit(on("before_use", "stage", stat="attack", by=-2)), side(*[INVERTS] * count)).damage == 100


@pytest.mark.parametrize(("by", "damage"), [(-2, 25), (2, 50)])
def test_the_sign_changes_before_an_immunity_to_drops_is_judged(by, damage):
    skill = hit(on("before_use", "stage", stat="defense", by=by, target="foe"))
    assert fight(skill, defender=side(immune("stage_drops"), INVERTS)).damage == damage


def stings(amount, when="use"):
    return on(when, "hurt", amount=amount, target="foe")


def test_an_immunity_to_effect_skills_stops_only_the_skills_own_effects_on_the_foe():
    skill = effect_skill(stings(1, "before_use"), stings(2), on("use", "hurt", amount=10))
    answer = fight(skill, side(stings(4), item=[stings(8)]), side(immune("effect_skills")))
    assert (answer.attacker_hp[0], answer.defender_hp[0]) == (190, 188)


def test_an_immunity_to_effect_skills_does_not_stop_an_attacks_effects():
    assert fight(hit(stings(1)), defender=side(immune("effect_skills"))).defender_hp[0] == 149


def test_an_immunity_to_effect_skills_is_judged_as_each_effects_place_comes():
    defender = side(immune("effect_skills", hp_at_most=95, skill_type="steel"))
    assert fight(effect_skill(stings(10), stings(1)), defender=defender).defender_hp[0] == 190


def test_an_immunity_to_healing_stops_heal_and_drain_but_not_a_shield():
    attacker = side(immune("healing"), on("turn_end", "heal", amount=5), hp=100)
    defender = side(immune("healing"), on("struck", "shield", amount=10))
    answer = fight(hit(on("use", "drain", percent=50), on("use", "heal", amount=1, target="foe")), attacker, defender)
    assert (answer.attacker_hp[0], answer.defender_hp[:2]) == (100, [150, 110])
