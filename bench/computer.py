"""The computer against the one-turn player of release `f7ec7f2`, on random teams with the sides swapped."""

import os
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import mean, median
from typing import NamedTuple

from bench.old_engine import OldEngine, install_old_engine, random_pairs
from bench.targets import target_note
from core.odds import Budget
from escouade.cli import tune_garbage_collector
from rules.catalogue import Catalogue
from rules.engine.battle.battle import Battle
from rules.engine.battle.computer import Computer
from rules.engine.battle.series import confidence_interval
from rules.engine.scenario import Teams

BATTLES = 400
RATE_TARGET, MS_TARGET = 0.6, 300


class Played(NamedTuple):
    won: bool
    drawn: bool
    move_ms: list[float]  # CPU time of each move where the computer had a choice


def run(battles: int = BATTLES) -> None:
    install_old_engine()
    pairs = (battles + 1) // 2
    workers = min(os.cpu_count() or 1, pairs)
    # Forked workers inherit Django's setup.
    with ProcessPoolExecutor(workers, get_context("fork")) as pool:
        shares = pool.map(_play_pairs, [range(first, pairs, workers) for first in range(workers)])
        played = [each for share in shares for each in share]
    wins, draws = sum(each.won for each in played), sum(each.drawn for each in played)
    rate, (low, high) = wins / len(played), confidence_interval(wins, len(played))
    note = target_note(rate >= RATE_TARGET, f"{RATE_TARGET:.0%}")
    print(f"wins {rate:.1%} of {len(played)}, {low:.1%} to {high:.1%} at 95% confidence, with {draws} drawn {note}")
    times = sorted(ms for each in played for ms in each.move_ms)
    spread = f"{median(times):.0f} median, {times[len(times) * 99 // 100]:.0f} at the 99th percentile"
    note = target_note(mean(times) <= MS_TARGET, f"a mean of {MS_TARGET} ms")
    print(f"a move: {mean(times):.0f} ms mean, {spread}, {times[-1]:.0f} at worst {note}")
    print("Both engines showed the same HP after every turn.")


def _play_pairs(seeds: range) -> list[Played]:
    """Play each of those pairs of teams twice, with the computer on either side."""
    catalogue = install_old_engine()
    pairs = random_pairs(catalogue, seeds.stop)
    tune_garbage_collector()  # as a server does
    with OldEngine() as old:
        return [_play(catalogue, pairs[seed], seed, side, old) for seed in seeds for side in range(2)]


def _play(catalogue: Catalogue, teams: Teams, seed: int, side: int, old: OldEngine) -> Played:
    battle, move_ms = Battle(catalogue, teams, seed, Budget()), []
    _check_hp(battle, old.start(teams, seed))
    while not battle.state.over:
        own = battle.legal[side][0]
        if len(battle.legal[side]) > 1:
            start = time.process_time()
            # A new computer player for each move, with an empty cache, as on the battle page.
            own = Computer().choose(battle.state, battle.choices, battle.tie_breaks())[side]
            move_ms.append(1000 * (time.process_time() - start))
        foes = old.choose(1 - side)
        pair = (foes, own) if side else (own, foes)
        battle.play(pair)
        _check_hp(battle, old.play(pair))
    return Played(battle.state.winner == side, battle.state.winner is None, move_ms)


def _check_hp(battle: Battle, old_hp: list[list[int]]) -> None:
    state = battle.state
    hp = [[state.side(side).hero(member).hp for member in range(len(state.fight.teams[side]))] for side in range(2)]
    assert hp == old_hp, f"The engines differ with seed {battle.seed}, after {battle.choices}: {hp} and {old_hp}."
