from fractions import Fraction

from tests.rules.arena import fight, hazard, hit, on, side

MINES = {"mines": hazard(on("enter", "hurt", percent=10), max_layers=2)}
LAY_MINES = on("enter", "hazard", hazard="mines")


def test_a_side_with_a_layer_enters_and_meets_each_layer():
    answer = fight(defender=side(hazards={"mines": 2}), hazards=MINES)
    assert answer.defender_hp == [160, 110, 60, 10, 0]


def test_hazards_run_in_order_of_slug_and_each_runs_its_whole_list_for_each_layer():
    hazards = {
        "tar": hazard(on("enter", "hurt", amount=3)),
        "mines": hazard(on("enter", "hurt", amount=1), on("enter", "hurt", amount=2)),
    }
    assert fight(defender=side(hazards={"tar": 1, "mines": 2}), hazards=hazards).amounts("hurt") == [1, 2, 1, 2, 3]


def test_enter_effects_fire_after_the_hazards():
    assert fight(defender=side(on("enter", "heal", percent=100), hp=30, hazards={"mines": 1}), hazards=MINES).hits == 4


def test_a_hero_downed_by_hazards_is_a_ko_in_0_hits_for_0_damage():
    answer = fight(defender=side(on("enter", "heal", percent=100), hp=20, hazards={"mines": 1}), hazards=MINES)
    assert (answer.on_entry, answer["ko"]["possible"], answer.hits, answer.odds, answer.damage) == (1, 0, 0, {}, 0)


def test_each_layer_draws_its_own_chance_and_a_ko_on_entry_is_counted_in_the_rows():
    traps = {"traps": hazard(on("enter", "hurt", percent=50, chance=50))}
    answer = fight(defender=side(hazards={"traps": 2}), hazards=traps)
    assert answer.on_entry == Fraction(1, 4)
    assert answer.odds == answer.on_hit == {2: Fraction(3, 4), 4: 1}
    assert answer.outcomes == {0: Fraction(1, 4), 50: Fraction(3, 4)}


def test_the_defender_meets_a_layer_that_the_attacker_has_just_laid():
    answer = fight(None, side(LAY_MINES, entering=True), side(hp=120, entering=True), hazards=MINES)
    assert (answer.defender_hp[0], answer.hits) == (100, 2)


def test_the_attacker_enters_first_and_so_misses_the_defenders_layer():
    answer = fight(None, side(hp=20, entering=True), side(LAY_MINES, entering=True), hazards=MINES)
    assert (answer.attacker_hp[0], answer.hits) == (20, 4)


def test_a_layer_does_nothing_to_a_hero_that_is_already_in():
    answer = fight(
        hit(on("use", "hazard", hazard="mines")), side(LAY_MINES, entering=True), side(hp=110), hazards=MINES
    )
    assert answer.hits == 3


def test_layers_stop_at_max_layers():
    answer = fight(None, side(LAY_MINES, LAY_MINES, entering=True), side(hp=100, hazards={"mines": 1}), hazards=MINES)
    assert (answer.defender_hp[0], answer.hits) == (60, 2)


def test_clear_hazards_clears_the_holders_side_only_and_after_it_met_them():
    attacker = side(on("enter", "clear_hazards"), hazards={"mines": 1})
    answer = fight(None, attacker, side(hazards={"mines": 1}), hazards=MINES)
    assert (answer.attacker_hp[0], answer.defender_hp[0]) == (180, 180)
    assert [row["side"] for row in answer.rows("clear_hazards")] == ["attacker"]


def test_each_is_the_others_foe_before_both_have_entered():
    attacker = side(on("enter", "stage", stat="defense", by=-2, target="foe"), entering=True)
    assert fight(None, attacker, side(entering=True)).damage == 100


def test_an_attacker_that_goes_down_on_entry_uses_nothing_and_no_turn_ends():
    answer = fight(None, side(hp=20, hazards={"mines": 1}), side(hp=1, status="poison"), hazards=MINES)
    assert (answer.damage, answer.odds, answer.stopped) == (0, {}, "attacker_down")


def test_the_defender_enters_even_if_the_attacker_went_down():
    doomed = side(hp=20, hazards={"mines": 1})
    answer = fight(None, doomed, doomed, hazards=MINES)
    assert (answer.hits, answer.stopped) == (0, None)
