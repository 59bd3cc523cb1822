"""The count without odds, and what it shares between twins, against plain counts."""

from contextlib import suppress

import pytest

from core.odds import Budget, WorkLimit
from rules.engine.setup import Setup
from rules.engine.solve.hits import HitCounter
from tests.calculator.solve.games import Game, counted, seeds, without
from tests.rules.arena import arena_pack, buff, hit, modifier, on, side


def expect_plain_counts(scenario, figures, steps, note=None):
    """Gives how many results there were."""
    setup = Setup(scenario, Budget())
    counter, results = HitCounter(setup), set()
    for index, stat, figure in figures:
        twin = setup.with_figures(index, {stat: figure}, 100)
        plain = counted(twin.scenario, steps=steps)
        assert counter.hits(twin) == (plain.possible, plain.guaranteed), (note, index, stat, figure)
        results.add((plain.possible, plain.guaranteed))
    return len(results)


def test_on_random_games():
    varied = 0
    for seed in seeds(150):
        game = Game.random(seed)
        scenario, start = game.scenario(game.request()), game.rng.randint(1, 120)
        read = Setup(scenario, Budget()).possible.stats_read
        figures = [(index, stat, start + step) for index in (0, 1) for stat in read(index) for step in range(0, 24, 2)]
        with suppress(WorkLimit):
            varied += expect_plain_counts(scenario, figures, 20_000, seed) > 1
    assert varied > 20


def scale(do, percent, **only_if):
    return {"do": do, "percent": percent, "only_if": only_if}


@pytest.mark.parametrize(
    ("defender", "skill"),
    [
        (side(modifier("ignore_stages")), {}),
        (side(item=[modifier("scale_stat", 900, stat="defense")]), hit(on("use", "remove_item", target="foe"))),
        (side(), hit(on("use", "buff", buff="frail", target="foe"))),
        (side(), {"power_scales_with": "foe_hp"}),
    ],
)
def test_twins_with_the_same_first_base_damage_may_play_apart(defender, skill):
    frail = {"frail": buff(modifier("scale_stat", 5, stat="defense"))}
    game = Game(arena_pack(hit(power=30, uses=64) | without(skill, "power"), defender=defender, buffs=frail))
    attacker = {"hero": "ann", "stages": {"attack": -6 if defender["passive"] else 0}}
    scenario = game.scenario({"attacker": attacker, "defender": {"hero": "bob", "item": "charm"}, "skill": "hit"})
    assert expect_plain_counts(scenario, [(1, "defense", figure) for figure in range(20, 220)], 1_000_000) > 1


@pytest.mark.parametrize(
    ("attackers", "defenders"),
    [
        ([], [on("hp_lost", "heal", percent=60, once=True, only_if={"hp_at_least": 30, "hp_at_most": 36})]),
        ([], [on("turn_end", "heal", percent=40, only_if={"hp_at_most": 12})]),
        ([], [scale("scale_taken", 20, hp_at_most=50)]),
        ([], [scale("scale_taken", 300, hp_at_least=60)]),
        ([], [scale("scale_taken", 40, hp_at_least=60)]),
        ([scale("scale_dealt", 200, foe_hp_at_most=50)], []),
        ([scale("scale_dealt", 400, foe_hp_at_least=50, foe_hp_at_most=56)], []),
        ([], [scale("scale_stat", 170, hp_at_most=70) | {"stat": "defense"}]),
        ([], [on("struck", "stage", stat="defense", by=-1, chance=50)]),
        ([], [on("struck", "status", status="burn", target="foe", chance=50)]),
        ([on("use", "recoil", percent=95)], []),
        ([], [on("turn_end", "shield", percent=30, of="defense")]),
        ([], [on("turn_end", "shield", percent=20, of="missing_hp")]),
        ([], [on("hp_lost", "shield", amount=25, only_if={"hp_at_most": 30})]),
        ([on("before_use", "cancel", only_if={"foe_hp_at_most": 20, "foe_hp_at_least": 15})], []),
    ],
)
def test_where_strikes_vary_and_an_effect_meddles(attackers, defenders):
    game = Game(arena_pack(attacker=side(*attackers), defender=side(*defenders)))
    skill = {
        "type": game.pack["types"][0]["slug"],
        "category": "physical",
        "power": 24,
        "uses": 30,
        "strikes": [1, 2, 2, 4, 5],
    }
    scenario = game.scenario({"attacker": {"hero": "ann"}, "defender": {"hero": "bob"}, "skill": skill})
    assert expect_plain_counts(scenario, [(1, "defense", figure) for figure in range(40, 100)], 1_000_000) > 1
