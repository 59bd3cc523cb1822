from tests.rules.arena import effect_skill, fight, hazard, hit, on, side, terrain


def sources(answer, turn=1):
    return [(row["kind"], row["source"] and row["source"]["name"]) for row in answer["ledger"] if row["turn"] == turn]


def test_enter_fires_only_for_a_hero_that_enters():
    boost = on("enter", "stage", stat="attack", by=2)
    assert fight(attacker=side(boost)).damage == 50
    assert fight(attacker=side(boost, entering=True)).damage == 100


def test_use_fires_once_after_all_the_strikes():
    answer = fight(hit(on("use", "stage", stat="attack", by=2), strikes=[2]))
    assert (answer.damage, answer.strikes) == (100, [50, 50, 100])


def test_the_defender_uses_nothing_and_the_attacker_is_never_struck():
    answer = fight(None, side(on("struck", "hurt", percent=100)), side(on("use", "hurt", percent=100)))
    assert (answer.hits, answer.attacker_hp[-1]) == (4, 200)


def test_an_attack_at_times_zero_fires_no_use_effect():
    answer = fight(hit(on("use", "hurt", percent=100)), defender=side(type="ghost"))
    assert (answer.stopped, answer.attacker_hp[-1]) == ("out_of_uses", 200)


def test_an_effect_skill_ignores_the_chart_and_strikes_nobody():
    defender = side(on("struck", "heal", percent=100), type="ghost")
    assert fight(effect_skill(on("use", "hurt", amount=70, target="foe")), defender=defender).hits == 3


def test_struck_fires_after_each_strike():
    defender = side(on("struck", "stage", stat="defense", by=1))
    assert fight(hit(strikes=[3]), defender=defender).damage == 50 + 33 + 25


def test_a_strike_for_0_fires_struck_and_not_hp_lost():
    defender = side(on("hp_lost", "heal", amount=50), on("struck", "heal", amount=1), hp=100)
    assert fight(hit(power=1), defender=defender).defender_hp[0] == 101


def test_a_strike_fires_hp_lost_then_struck_then_the_attackers_use():
    defender = side(on("struck", "heal", amount=1), item=[on("hp_lost", "heal", amount=1)])
    answer = fight(hit(on("use", "hurt", amount=1)), defender=defender)
    assert sources(answer) == [("use", None), ("strike", None), ("heal", "Charm"), ("heal", "Knack"), ("hurt", "Hit")]


def test_triggers_run_from_the_skill_the_passive_the_item_and_the_terrain_in_list_order():
    def costs(*amounts):
        return [on("use", "hurt", amount=amount) for amount in amounts]

    attacker = side(*costs(3, 4), item=costs(5))
    answer = fight(hit(*costs(1, 2)), attacker, field={"terrain": "fog"}, terrains={"fog": terrain(*costs(6))})
    assert answer.amounts("hurt")[:6] == [1, 2, 3, 4, 5, 6]


def test_hp_lost_fires_at_once_after_a_loss_from_any_cause():
    defender = side(on("hp_lost", "heal", amount=1), status="poison", exhausted=True, hazards={"mines": 1})
    mines = {"mines": hazard(on("enter", "hurt", amount=10))}
    answer = fight(hit(on("use", "hurt", amount=5, target="foe")), defender=defender, hazards=mines)
    hp = [row["defender_hp"] for row in answer["ledger"] if row["turn"] < 2 and row["kind"] not in ("enter", "use")]
    assert hp == [190, 191, 141, 142, 137, 138, 114, 115, 65, 66]


def test_each_effects_conditions_are_judged_when_its_place_comes():
    poison = on("use", "status", status="poison", target="foe")
    finish = on("use", "hurt", percent=100, target="foe", only_if={"foe_status": "poison"})
    assert fight(hit(poison, finish)).hits == 1
    assert fight(hit(finish, poison)).hits == 2


def test_a_terrain_started_during_a_moment_adds_no_effect_to_it():
    fog = terrain(on("use", "hurt", percent=100, target="foe"))
    assert fight(hit(on("use", "terrain", terrain="fog")), terrains={"fog": fog}).hits == 2


def test_a_terrain_replaced_during_a_moment_still_finishes_it():
    terrains = {"fog": terrain(on("use", "hurt", percent=100, target="foe")), "dusk": terrain()}
    assert fight(hit(on("use", "terrain", terrain="dusk")), field={"terrain": "fog"}, terrains=terrains).hits == 1


def test_a_hero_that_is_down_triggers_nothing():
    answer = fight(defender=side(on("struck", "hurt", amount=10, target="foe"), hp=50))
    assert answer.attacker_hp == [200]


def test_a_hero_that_goes_down_in_its_own_list_runs_no_more_of_it():
    answer = fight(hit(on("use", "hurt", percent=100), on("use", "hurt", percent=100, target="foe")))
    assert (answer.odds, answer.stopped) == ({}, "attacker_down")


def test_the_strikes_stop_when_the_attacker_goes_down():
    answer = fight(hit(strikes=[4]), defender=side(on("struck", "hurt", percent=50, target="foe")))
    assert (answer.damage, answer.stopped) == (100, "attacker_down")
