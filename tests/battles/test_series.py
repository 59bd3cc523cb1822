"""Many battles between computer players: their score, and its confidence interval."""

from copy import deepcopy

import pytest

from rules.engine.battle.series import DRAW, Score, Series, confidence_interval
from tests.battles.ground import Lineups, hero, pack_and_teams
from tests.battles.random_battles import random_lineups, seeds
from tests.rules.arena import on


def score_of(lineups, battles, seed=0):
    series = Series(lineups.catalogue, lineups.loadouts, seed, Score())
    series.advance(battles, 10**12)
    return series.score


def by_seat(first, second):
    return [*first, *[0] * (6 - len(first)), *second, *[0] * (6 - len(second))]


def test_the_score_counts_wins_turns_kos_and_falls():
    strong, frail = hero(skills=["hit"], speed=101), hero(skills=["tap"], hp=50)
    score = score_of(Lineups(*pack_and_teams([frail, frail], strong)), 3)
    assert (score.outcomes, score.battles, score.turns, score.unfinished) == ([0, 3, 0], 3, 6, [])
    assert (score.kos, score.falls) == (by_seat([], [6]), by_seat([3, 3], []))


def test_a_draw_is_counted_apart():
    idle = hero(on("turn_end", "heal", percent=100), skills=[])
    score = score_of(Lineups(*pack_and_teams(idle, idle)), 2)
    assert (score.outcomes, score.turns, sum(score.falls), list(score.samples)) == ([0, 0, 2], 1000, 0, [DRAW])


def test_battle_n_has_the_nth_seed_and_each_sample_replays_to_its_outcome():
    twin = hero(skills=["hit"], hp=50)
    lineups = Lineups(*pack_and_teams(twin, twin))
    winners = [lineups.start(seed).play(("hit", "hit")).position.winner for seed in range(70, 100)]
    score = score_of(lineups, 30, seed=70)
    assert score.outcomes == [winners.count(0), winners.count(1), 0]
    assert score.samples == {side: (70 + winners.index(side), [(0, 0)]) for side in (0, 1)}


def test_the_score_is_the_same_however_the_work_is_sliced():
    cut_short = 0
    for seed in seeds(4):
        lineups = random_lineups(seed)
        whole = score_of(lineups, 2, seed)
        for steps in (1, 30_000) if whole.turns < 60 else (300_000,):
            score = Score()
            while score.battles < 2:
                # A new series each time, as each request has.
                before = deepcopy(score)
                Series(lineups.catalogue, lineups.loadouts, seed, score).advance(2, steps)
                assert score != before, seed
                cut_short += bool(score.unfinished)
            assert score == whole, (seed, steps)
    print({"slices that ended within a battle": cut_short})
    assert cut_short >= 20


@pytest.mark.parametrize(
    ("wins", "battles", "low", "high"),
    [
        (50, 100, 0.4038, 0.5962),
        (81, 263, 0.2553, 0.3662),
        (15, 148, 0.0624, 0.1605),
        (1, 29, 0.0061, 0.1718),
        (0, 20, 0, 0.1611),
        (20, 20, 0.8389, 1),
        (1, 1, 0.2065, 1),
    ],
)
def test_wilsons_interval(wins, battles, low, high):
    assert confidence_interval(wins, battles) == pytest.approx((low, high), abs=0.0001)


def test_the_interval_stays_within_0_and_1_and_is_the_same_for_losses():
    for battles in range(1, 60):
        for wins in range(battles + 1):
            low, high = confidence_interval(wins, battles)
            assert 0 <= low < high <= 1, (wins, battles)
            assert confidence_interval(battles - wins, battles) == pytest.approx((1 - high, 1 - low))


def test_a_hero_that_falls_to_the_first_entries_is_counted():
    ambush = hero(on("enter", "hurt", percent=100, target="foe"))
    score = score_of(Lineups(*pack_and_teams(ambush, hero())), 2)
    assert (score.outcomes, score.kos, score.falls) == ([2, 0, 0], by_seat([2], []), by_seat([], [2]))
