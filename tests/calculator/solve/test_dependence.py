"""Each thing that the solvers take for granted, against plain counts on random games."""

from contextlib import suppress
from itertools import pairwise, product

import pytest

from core.odds import Budget, WorkLimit
from rules.engine.setup import Setup
from rules.engine.solve import vocabulary
from rules.engine.solve.dependence import attackers_hp_matters, favoured_by_more, relevant_stats
from tests.calculator.solve.games import Game, counted, seeds
from tests.oracle.brute_force import STATS
from tests.rules.arena import arena_pack, hit, on


def chances(scenario):
    """That the defender is down, by turn."""
    count = counted(scenario)
    by_turn = {0: count.on_entry} | {row.hits: row.by_turn_end for row in count.odds}
    return [by_turn[max(known for known in by_turn if known <= turn)] for turn in range(count.setup.last_turn + 1)]


def with_stat(scenario, index, stat, figure, **more):
    return scenario.with_side(index, stats={**scenario.sides[index].stats, stat: figure}, **more)


def scenarios(count):
    for seed in seeds(count):
        game = Game.random(seed)
        for _ in range(4):
            yield seed, game.rng, game.scenario(game.request())


def test_where_more_of_a_stat_is_said_never_to_harm_a_side_it_never_does():
    changed = 0
    for seed, rng, scenario in scenarios(120):
        setup, index = Setup(scenario, Budget()), rng.randrange(2)
        for stat in STATS[1:]:
            if (favoured := favoured_by_more(setup, index, stat)) is not None:
                figures = sorted(rng.sample(range(1, 130), 12), reverse=bool(favoured))
                with suppress(WorkLimit):
                    rows = [chances(with_stat(scenario, index, stat, figure)) for figure in figures]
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


def test_a_count_reads_no_stat_but_hp_and_those_said_to_have_a_say():
    tried = 0
    for seed, rng, scenario in scenarios(30):
        other, setup = scenario, Setup(scenario, Budget())
        for index, stat in product((0, 1), STATS[1:]):
            if stat not in relevant_stats(setup, index):
                other = with_stat(other, index, stat, rng.randint(1, 300))
        with suppress(WorkLimit):
            assert chances(other) == chances(scenario), seed
            tried += 1
    assert tried > 80


@pytest.mark.parametrize(
    ("words", "word"), [("MOMENTS", "use"), ("CHANGES", "status"), ("CONDITIONS", "status"), ("TRIGGER_READS", "stat")]
)
def test_a_word_that_the_solvers_do_not_know_turns_their_shortcuts_off(monkeypatch, words, word):
    effects = on("use", "cure", only_if={"status": "burn"}), on("use", "heal", percent=5, of="speed")
    request = {"attacker": {"hero": "ann"}, "defender": {"hero": "bob"}, "skill": "hit"}
    setup = Setup(Game(arena_pack(hit(*effects))).scenario(request), Budget())

    def assumed():
        return favoured_by_more(setup, 1, "defense"), attackers_hp_matters(setup), len(relevant_stats(setup, 1))

    assert assumed() == (1, False, 1)
    monkeypatch.setattr(vocabulary, words, getattr(vocabulary, words) - {word})
    assert assumed() == (None, True, 5)
