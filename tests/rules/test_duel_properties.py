"""Duels against a plain exhaustive search, on tiny random games. `SEEDS_TIMES=30` tries 30 times as many."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from core.odds import Budget
from rules.engine.battle.battle import Battle
from rules.engine.duel.matrix import solve_matrix
from rules.engine.duel.solve import DUEL_STEPS, Duel
from tests.battles.random_battles import seeds
from tests.oracle.brute_force import TooBig
from tests.oracle.duel import ExhaustiveDuel, game_value
from tests.oracle.random_games import random_fighter, random_pack, slugs
from tests.rules.arena import catalogue_of, effect_skill, immune, loadout_of, on


def random_duel(seed):
    rng = random.Random(seed)
    pack = random_pack(rng)
    sides = [random_fighter(rng, pack) | {"hp_percent": rng.randint(20, 80)} for _side in range(2)]
    for side in sides:
        side["skills"] = rng.sample(slugs(pack, "skills"), rng.choice((0, 1, 2, 2, 2, 3, 3)))
        side["uses"] = {slug: rng.choice((0, 1, 1, 1, 2, 2)) for slug in side["skills"]}
    if seed % 2:
        add_a_guess(rng, pack, sides)
    field = {"terrain": rng.choice(slugs(pack, "terrains"))} if rng.random() < 0.3 else {}
    return pack, {"sides": sides, "field": field}


def add_a_guess(rng, pack, sides):
    """Random games seldom need a mix. Here the second side's two stances each stop one of the first side's attacks."""
    attacks, stances = pack["skills"][:2], pack["skills"][2:4]
    guards = []
    for attack, stance, tag, status in zip(attacks, stances, ("blade", "sound"), ("poison", "burn"), strict=True):
        attack.pop("damage", None)
        attack.update(category="physical", power=rng.randint(120, 300), tags=[tag], priority=0)
        answer = on("use", "hurt", percent=rng.randint(10, 40), target="foe")
        names = {key: stance[key] for key in ("slug", "name", "type")}
        stance.clear()
        stance.update(names | effect_skill(on("use", "cure"), on("use", "status", status=status), answer))
        stance.update(uses=3, priority=1)
        guards.append(immune("attacks", tag=tag, status=status))
    pack["items"][0]["effects"] = guards
    sides[1]["item"] = pack["items"][0]["slug"]
    for side, skills in zip(sides, (attacks, stances), strict=True):
        side["skills"] = [skill["slug"] for skill in skills]
        side["uses"] = {slug: rng.randint(1, 2) for slug in side["skills"]}


def engines_duel(pack, request, steps=DUEL_STEPS, way=1):
    catalogue = catalogue_of(pack)
    sides = [loadout_of(catalogue, side) for side in request["sides"][::way]]
    duel = Duel(catalogue, sides, request["field"].get("terrain"))
    duel.search(steps)
    return duel, catalogue, sides


@cache
def tiny_duels():
    found = []
    for seed in seeds(120):
        pack, request = random_duel(seed)
        try:
            oracle = ExhaustiveDuel(pack, request)
            found.append((seed, pack, request, oracle, float(oracle.value())))
        except TooBig:
            continue
    assert len(found) >= 0.7 * len(seeds(120))
    return found


def test_the_value_is_the_exhaustive_searchs_and_swapping_the_sides_gives_one_minus_it():
    seen = Counter()
    for seed, pack, request, oracle, value in tiny_duels():
        for way, expected in ((1, value), (-1, 1 - value)):
            bounds = engines_duel(pack, request, way=way)[0].verdict().bounds
            assert bounds.low == bounds.high == pytest.approx(expected, abs=1e-9), seed
            assert (bounds.low == 1, bounds.high == 0) == (expected == 1, expected == 0), seed
        seen.update(mixed=oracle.needs_a_mix, unsure=0 < value < 1)
    print(dict(seen))
    assert min(seen["mixed"], seen["unsure"]) >= len(seeds(120)) / 10


def test_a_search_that_is_cut_short_keeps_the_value_within_its_bounds():
    cut_short = 0
    for seed, pack, request, _oracle, value in tiny_duels():
        duel = engines_duel(pack, request, steps=0)[0]
        for steps in (150, 200, 300, 500, 900):
            duel.search(steps)
            low, high, estimate = duel.verdict().bounds
            assert low - 1e-9 <= value <= high + 1e-9, seed
            assert low <= estimate <= high, seed
            cut_short += 0 < high - low < 1
    assert cut_short >= len(seeds(120)) / 10


def test_the_table_is_exact_and_each_first_choice_makes_sure_of_the_value():
    checked = 0
    for seed, pack, request, oracle, value in tiny_duels():
        duel = engines_duel(pack, request)[0]
        mixes, table = duel.verdict().first_choices, duel.table()
        if table is None or len(oracle.starts) > 1:
            continue
        exact = oracle.table(next(iter(oracle.starts)))
        assert [[cell.low for cell in row] for row in table.cells] == [pytest.approx(row) for row in exact], seed
        for column in range(len(table.columns)) if value > 0 else ():
            gain = sum(share * exact[table.rows.index(choice)][column] for choice, share in mixes[0])
            assert gain >= value - 1e-9, seed
        for row in exact if value < 1 else ():
            assert sum(share * row[table.columns.index(choice)] for choice, share in mixes[1]) <= value + 1e-9, seed
        checked += 1
    assert checked >= len(seeds(120)) / 3


def test_the_line_plays_out_as_a_battle_which_a_sure_winner_wins():
    for seed, pack, request, _oracle, value in tiny_duels():
        duel, catalogue, sides = engines_duel(pack, request)
        line = duel.line(None)
        battle = Battle(catalogue, [[side] for side in sides], line.seed, Budget(), opening=duel.opening)
        for pair in line.choices:
            battle.play(pair)
        assert battle.state.over, seed
        assert value not in (0, 1) or battle.state.winner == 1 - value, seed


def test_a_matrix_game_has_the_value_that_exact_fractions_give():
    for seed in seeds(150):
        rng = random.Random(seed)
        height, width, parts = rng.randint(1, 4), rng.randint(1, 4), rng.choice((1, 2, 10))
        table = [[Fraction(rng.randint(0, parts), parts) for _ in range(width)] for _ in range(height)]
        found = solve_matrix([[float(entry) for entry in row] for row in table])
        assert (found.at_least, found.at_most) == pytest.approx((float(game_value(table)),) * 2, abs=1e-12), seed
