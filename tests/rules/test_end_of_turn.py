import pytest

from tests.rules.arena import effect_skill, fight, hit, modifier, on, side, terrain

IDLE = effect_skill()
GAS = terrain(on("turn_end", "hurt", amount=10), turns=3)
START_GAS = on("use", "terrain", terrain="gas")


@pytest.mark.parametrize(
    ("state", "loss"), [({"status": "poison"}, 23), ({"status": "burn"}, 11), ({"exhausted": True}, 49)]
)
def test_poison_takes_12_percent_burn_6_and_no_uses_left_25_rounded_down(state, loss):
    assert fight(IDLE, defender=side(stats={"hp": 199}, **state)).defender_hp[:2] == [199 - loss, 199 - 2 * loss]


def test_poison_takes_nothing_from_a_hero_of_8_max_hp():
    assert fight(IDLE, defender=side(stats={"hp": 8}, status="poison")).odds == {}


def test_the_attacker_then_the_defender_each_run_effects_then_status_then_no_uses_left():
    attacker = side(on("turn_end", "hurt", amount=1), status="burn")
    defender = side(on("turn_end", "hurt", amount=2), status="poison", exhausted=True)
    assert fight(IDLE, attacker, defender).amounts("hurt")[:5] == [1, 12, 2, 24, 50]


def test_a_status_given_during_the_turn_hurts_at_its_end():
    assert fight(defender=side(on("turn_end", "status", status="poison"), hp=74)).hits == 1


def test_a_cure_at_the_end_of_the_turn_comes_before_the_poison():
    assert fight(defender=side(on("turn_end", "cure"), hp=51, status="poison")).hits == 2


def test_a_status_that_the_defender_gives_at_the_end_of_the_turn_hurts_from_the_next():
    assert fight(defender=side(on("turn_end", "status", status="poison", target="foe"))).attacker_hp[:2] == [200, 176]


def test_the_attacker_loses_nothing_for_spending_its_last_use():
    answer = fight(hit(uses=1), side(hp=1))
    assert (answer.attacker_hp, answer.stopped) == ([1], "out_of_uses")


@pytest.mark.parametrize(("turns", "hp"), [(None, [190, 180, 170, 170]), (1, [190, 190, 190, 190])])
def test_a_terrain_acts_on_each_turn_that_it_has_left(turns, hp):
    assert fight(IDLE, field={"terrain": "gas", "terrain_turns": turns}, terrains={"gas": GAS}).defender_hp[:4] == hp


def test_a_terrain_loses_a_turn_on_the_turn_that_started_it():
    answer = fight(IDLE, side(START_GAS | {"once": True}), terrains={"gas": GAS})
    assert answer.defender_hp[:4] == [190, 180, 170, 170]


def test_a_terrain_started_on_entry_has_all_its_turns():
    answer = fight(IDLE, side(on("enter", "terrain", terrain="gas"), entering=True), terrains={"gas": GAS})
    assert answer.defender_hp[:5] == [200, 190, 180, 170, 170]


def test_starting_the_active_terrain_does_not_renew_it():
    fog = terrain(modifier("scale_taken", 50), turns=2)
    answer = fight(hit(on("use", "terrain", terrain="fog")), terrains={"fog": fog})
    assert (answer.strikes, answer.hits) == ([50, 25, 50, 25, 50], 5)


def test_a_terrain_replaces_another():
    terrains = {"fog": terrain(modifier("scale_taken", 50)), "gas": GAS}
    answer = fight(hit(START_GAS), field={"terrain": "fog"}, terrains=terrains)
    assert answer.defender_hp == [165, 105, 45, 0]


def test_a_terrain_started_at_the_attackers_end_of_turn_is_held_at_the_defenders():
    answer = fight(IDLE, side(on("turn_end", "terrain", terrain="gas")), terrains={"gas": GAS})
    assert (answer.attacker_hp[0], answer.defender_hp[0]) == (200, 190)
