import pytest

from tests.rules.arena import effect_skill, fight, hit, modifier, on, side, terrain

ENDURE_ONCE = modifier("endure", once=True)
ONE_HIT_KO = hit(power=600)  # 252


def test_scale_stat_scales_only_its_stat_of_its_holder():
    double_attack = side(modifier("scale_stat", 200, stat="attack"))
    assert fight(attacker=double_attack).damage == 100
    assert fight(hit(category="special"), double_attack).damage == 50
    assert fight(defender=double_attack).damage == 50


def test_scale_dealt_counts_on_the_attacker_and_scale_taken_on_the_defender():
    both = side(modifier("scale_dealt", 130), modifier("scale_taken", 50))
    assert fight(attacker=both).damage == 65
    assert fight(defender=both).damage == 25


def test_a_hero_holds_the_effects_of_its_skill_passive_item_and_terrain_in_that_order():
    answer = fight(
        hit(modifier("scale_dealt", 3)),
        side(modifier("scale_dealt", 390), item=[modifier("scale_dealt", 290)]),
        field={"terrain": "fog"},
        terrains={"fog": terrain(modifier("scale_dealt", 190))},
    )
    assert [step["value"] for step in answer["steps"][-4:]] == [1, 3, 8, 15]
    assert answer.damage == 15


def test_both_heroes_hold_the_terrain():
    fog = terrain(modifier("scale_dealt", 300), modifier("scale_taken", 50))
    assert fight(field={"terrain": "fog"}, terrains={"fog": fog}).damage == 75


def test_a_once_multiplier_is_spent_by_one_strike():
    answer = fight(hit(strikes=[2]), side(modifier("scale_dealt", 200, once=True)))
    assert (answer.damage, answer.strikes, answer.hits) == (150, [100, 50, 50], 2)


def test_a_once_multiplier_waits_for_its_conditions():
    shield = modifier("scale_taken", 0, once=True, only_if={"hp_at_most": 50})
    answer = fight(defender=side(shield))
    assert (answer.strikes, answer.hits) == ([50, 50, 0, 50, 50], 5)


@pytest.mark.parametrize(("spent", "damage"), [([], 10), (["passive"], 20), (["item"], 25), (["item", "passive"], 50)])
def test_the_passive_and_the_item_are_spent_apart(spent, damage):
    defender = side(modifier("scale_taken", 50, once=True), item=[modifier("scale_taken", 40, once=True)], spent=spent)
    assert fight(defender=defender).damage == damage


def test_spent_leaves_the_effects_that_are_not_once():
    assert fight(defender=side(item=[modifier("scale_taken", 50)], spent=["item"])).damage == 25


def test_a_0_percent_multiplier_is_still_a_strike():
    defender = side(modifier("scale_taken", 0), on("struck", "hurt", amount=60))
    answer = fight(hit(on("use", "hurt", amount=40, target="foe")), defender=defender)
    assert (answer.damage, answer.hits) == (0, 2)


def test_endure_leaves_1_hp_and_the_damage_is_reported_before_it():
    answer = fight(ONE_HIT_KO, defender=side(ENDURE_ONCE))
    assert (answer.damage, answer.defender_hp, answer.hits) == (252, [1, 0], 2)


def test_endure_is_spent_only_by_a_strike_that_would_down_the_holder():
    answer = fight(defender=side(ENDURE_ONCE))
    assert (answer.defender_hp, answer.hits) == ([150, 100, 50, 1, 0], 5)


def test_endure_is_judged_on_the_state_before_the_strike():
    guard = modifier("endure", only_if={"hp_at_least": 100})
    assert fight(ONE_HIT_KO, defender=side(guard)).hits == 2
    assert fight(ONE_HIT_KO, defender=side(guard, hp=199)).hits == 1


def test_only_the_first_endure_that_holds_is_used():
    guard = modifier("endure", only_if={"hp_at_least": 100})
    assert fight(ONE_HIT_KO, defender=side(guard, item=[ENDURE_ONCE])).hits == 3
    assert fight(ONE_HIT_KO, defender=side(ENDURE_ONCE, item=[guard])).hits == 2


def test_endure_at_1_hp_is_spent_and_loses_no_hp():
    answer = fight(defender=side(ENDURE_ONCE, on("hp_lost", "heal", percent=100), hp=1))
    assert (answer.defender_hp, answer.hits) == ([1, 0], 2)


def test_endure_stops_nothing_but_strikes():
    answer = fight(ONE_HIT_KO, defender=side(modifier("endure"), status="poison"))
    assert (answer.on_hit, answer.odds) == ({1: 0}, {1: 1})


@pytest.mark.parametrize("to", ["one_skill", "attacks"])
def test_restrict_plays_no_part_in_a_count(to):
    skill = effect_skill(on("use", "hurt", amount=100, target="foe"))
    assert fight(skill, side(modifier("restrict", to=to))).hits == 2
