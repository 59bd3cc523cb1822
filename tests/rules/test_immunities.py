import pytest

from tests.rules.arena import effect_skill, fight, hazard, hit, immune, modifier, on, side, terrain

MINES = {"mines": hazard(on("enter", "hurt", percent=25))}
IN_FOG = {"terrain": "fog"}


def giving(status):
    return effect_skill(on("use", "status", status=status, target="foe"), uses=20)


@pytest.mark.parametrize(("status", "other", "hits"), [("poison", "burn", 9), ("burn", "poison", 17)])
def test_immunity_to_a_status_keeps_off_that_one_only(status, other, hits):
    assert fight(giving(status), defender=side(immune(status))).odds == {}
    assert fight(giving(status), defender=side(immune(other))).hits == hits


@pytest.mark.parametrize(("status", "hp"), [("poison", 126), ("burn", 138)])
def test_immunity_to_a_status_does_not_cure_it(status, hp):
    assert fight(defender=side(immune(status), status=status)).defender_hp[0] == hp


def test_an_immunitys_conditions_are_judged_each_time_that_it_is_asked_for():
    answer = fight(
        hit(on("use", "status", status="poison", target="foe")), defender=side(immune("poison", hp_at_least=75))
    )
    assert answer.defender_hp == [150, 76, 2, 0]


def test_burn_penalty_keeps_the_attack_but_not_the_hp():
    answer = fight(attacker=side(immune("burn_penalty"), status="burn"))
    assert (answer.damage, answer.attacker_hp[0]) == (50, 188)


def test_hazards_are_skipped_but_the_heros_own_enter_effects_fire():
    defender = side(immune("hazards"), on("enter", "hurt", amount=1), hazards={"mines": 3})
    answer = fight(defender=defender, hazards=MINES)
    assert (answer.defender_hp[0], answer.hits) == (199, 4)


def test_immunity_to_hazards_is_judged_once_as_the_hero_arrives():
    answer = fight(defender=side(immune("hazards", hp_at_most=75), hazards={"mines": 3}), hazards=MINES)
    assert (answer.defender_hp[0], answer.hits) == (50, 1)


def test_a_hero_immune_to_the_terrain_holds_none_of_its_effects_and_the_foe_still_does():
    fog = terrain(modifier("scale_dealt", 120), modifier("scale_taken", 50), on("turn_end", "hurt", amount=10))
    answer = fight(defender=side(immune("terrain")), field=IN_FOG, terrains={"fog": fog})
    assert (answer.damage, answer.attacker_hp[0], answer.defender_hp[0]) == (60, 190, 140)


def test_the_foe_may_aim_the_terrain_at_a_hero_immune_to_it():
    fog = terrain(on("turn_end", "hurt", amount=50, target="foe"))
    answer = fight(defender=side(immune("terrain")), field=IN_FOG, terrains={"fog": fog})
    assert (answer.attacker_hp, answer.defender_hp) == ([200, 200], [100, 0])


def test_an_attack_on_an_immune_hero_has_no_strike_and_fires_nothing():
    defender = side(immune("attacks"), on("struck", "hurt", percent=100))
    answer = fight(hit(on("use", "hurt", percent=100, target="foe")), defender=defender)
    assert (answer.damage, answer.strikes, answer.stopped, answer.odds) == (0, [], "out_of_uses", {})


def test_immunity_to_attacks_is_judged_as_the_use_begins():
    answer = fight(hit(strikes=[3]), defender=side(immune("attacks", hp_at_most=75)))
    assert (answer.damage, answer.strikes, answer.odds) == (150, [50, 50, 50], {})


def test_immunity_to_attacks_lets_an_effect_skill_through():
    assert fight(giving("poison"), defender=side(immune("attacks"))).hits == 9


def test_immunity_to_attacks_holds_against_an_effectiveness_set_by_hand():
    assert fight(defender=side(immune("attacks")), adjust={"effectiveness": 2}).damage == 0


@pytest.mark.parametrize(("by", "second_strike"), [(-2, 50), (2, 25)])
def test_stage_drops_ignores_the_foes_drops_and_not_its_raises(by, second_strike):
    skill = hit(on("use", "stage", stat="defense", by=by, target="foe"), strikes=[1])
    assert fight(skill, defender=side(immune("stage_drops"))).strikes[1] == second_strike


def test_stage_drops_lets_the_holders_own_drops_through():
    defender = side(immune("stage_drops"), on("struck", "stage", stat="defense", by=-2))
    assert fight(hit(strikes=[2]), defender=defender).damage == 150


def test_stage_drops_lets_a_hazards_drop_through():
    tar = {"tar": hazard(on("enter", "stage", stat="defense", by=-2))}
    assert fight(defender=side(immune("stage_drops"), hazards={"tar": 1}), hazards=tar).damage == 100


@pytest.mark.parametrize("status", ["poison", "burn"])
def test_indirect_blocks_hazards_hurt_and_statuses_but_not_strikes(status):
    defender = side(immune("indirect"), on("turn_end", "hurt", amount=9), status=status, hazards={"mines": 1})
    answer = fight(hit(on("use", "hurt", amount=9, target="foe")), defender=defender, hazards=MINES)
    assert (answer.defender_hp, answer.hits) == ([200, 150, 100, 50, 0], 4)


def test_indirect_blocks_recoil():
    answer = fight(hit(on("use", "recoil", percent=1000)), side(immune("indirect")))
    assert (answer.attacker_hp[-1], answer.hits) == (200, 4)


def test_indirect_does_not_block_having_no_uses_left():
    assert fight(defender=side(immune("indirect"), exhausted=True)).hits == 2
