"""Each thing that the solvers take for granted, against plain counts on random games."""

from contextlib import suppress
from itertools import pairwise

from core.odds import Budget, WorkLimit
from rules.engine.setup import Setup
from rules.engine.solve.dependence import attackers_hp_matters, more_damage_never_helps
from tests.calculator.solve.games import Game, counted, seeds
from tests.oracle.brute_force import STATS


def chances(scenario):
    """That the defender is down, by turn."""
    count = counted(scenario)
    by_turn = {0: count.on_entry} | {row.hits: row.by_turn_end for row in count.odds}
    return [by_turn[max(known for known in by_turn if known <= turn)] for turn in range(scenario.uses + 1)]


def with_stat(scenario, index, stat, figure, **more):
    return scenario.with_side(index, stats={**scenario.sides[index].stats, stat: figure}, **more)


def scenarios(count):
    for seed in seeds(count):
        game = Game.random(seed)
        for _ in range(4):
            yield seed, game.rng, game.scenario(game.request())


def test_where_more_damage_is_said_never_to_help_it_never_does():
    changed = 0
    for seed, rng, scenario in scenarios(120):
        if more_damage_never_helps(Setup(scenario, Budget())):
            index = rng.randrange(2)
            figures = sorted(rng.sample(range(1, 130), 12), reverse=bool(index))
            with suppress(WorkLimit):
                rows = [chances(with_stat(scenario, index, scenario.skill.stats[index], n)) for n in figures]
                for softer, harder in pairwise(rows):
                    assert all(low <= high for low, high in zip(softer, harder, strict=True)), seed
                changed += rows[0] != rows[-1]
    assert changed > 20


def test_where_the_attackers_hp_is_said_not_to_matter_it_does_not():
    tried = 0
    for seed, _rng, scenario in scenarios(80):
        if not attackers_hp_matters(Setup(scenario, Budget())):
            with suppress(WorkLimit):
                rows = [chances(with_stat(scenario, 0, "hp", top, hp=hp)) for top, hp in ((1, 1), (90, 1), (900, 900))]
                assert rows[0] == rows[1] == rows[2], seed
                tried += 1
    assert tried > 20


def test_a_count_reads_no_stat_but_hp_and_the_two_that_the_skill_names():
    tried = 0
    for seed, rng, scenario in scenarios(30):
        other = scenario
        for index in (0, 1):
            for stat in STATS[1:]:
                if not scenario.skill.power or stat != scenario.skill.stats[index]:
                    other = with_stat(other, index, stat, rng.randint(1, 300))
        with suppress(WorkLimit):
            assert chances(other) == chances(scenario), seed
            tried += 1
    assert tried > 80
