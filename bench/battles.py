"""Full battles between random teams of `starter`, on one core."""

import time
from collections.abc import Callable
from random import Random
from statistics import median

from bench.players import strongest_attack
from core.odds import Budget
from escouade.cli import tune_garbage_collector
from packs.repository import PackRepository
from rules.catalogue import DEFAULT_PACK, Catalogue
from rules.engine.battle.battle import Battle
from rules.engine.battle.computer import Computer
from rules.engine.scenario import Teams
from teambuilder.random_team import random_lineup

Player = Callable[[Battle, int], int]

BATTLES = 400
TARGET_RATE, TARGET_MS = 100, 100


def run() -> None:
    catalogue, random = PackRepository().require(Catalogue, DEFAULT_PACK), Random(0)
    pairs = [
        [[member.loadout for member in random_lineup(catalogue, random).members] for _side in range(2)]
        for _pair in range(BATTLES // 2)
    ]

    def at_random(teams: Teams) -> Player:
        return lambda battle, side: random.choice(battle.legal[side])

    def strongest(teams: Teams) -> Player:
        return strongest_attack

    tune_garbage_collector()  # as a server does
    start = time.perf_counter()
    lengths = [_play(catalogue, teams, seed, [at_random(teams)] * 2).state.turn for seed, teams in enumerate(pairs * 2)]
    rate, turns = BATTLES / (time.perf_counter() - start), median(lengths)
    print(f"random players: {rate:.0f} a second, of {turns:.0f} turns {_target_note(rate >= TARGET_RATE, TARGET_RATE)}")

    times: list[float] = []

    def computer(teams: Teams) -> Player:
        def choose(battle: Battle, side: int) -> int:
            start = time.perf_counter()
            # A new computer player for each move, with an empty cache, as on the battle page.
            choice = Computer().choose(battle.state, battle.choices, battle.tie_breaks())[side]
            if len(battle.legal[side]) > 1:
                times.append(1000 * (time.perf_counter() - start))
            return choice

        return choose

    for name, player, foe, target in (
        ("the computer against random choices", computer, at_random, 90),
        ("the computer against the strongest attack", computer, strongest, 60),
        ("baseline: the strongest attack against random choices", strongest, at_random, None),
    ):
        wins = 0
        for seed, teams in enumerate(pairs):
            players = [player(teams), foe(teams)]
            wins += _play(catalogue, teams, seed, players).state.winner == 0
            wins += _play(catalogue, teams, seed, players[::-1]).state.winner == 1
        verdict = _target_note(100 * wins >= target * BATTLES, f"{target}%") if target else ""
        print(f"{name}: wins {wins / BATTLES:.1%} of {BATTLES} {verdict}")
    times.sort()
    spread = f"{median(times):.1f} ms median, {times[len(times) * 99 // 100]:.0f} at the 99th percentile"
    print(f"a computer move: {spread}, {times[-1]:.0f} at worst {_target_note(times[-1] <= TARGET_MS, TARGET_MS)}")


def _play(catalogue: Catalogue, teams: Teams, seed: int, players: list[Player]) -> Battle:
    battle = Battle(catalogue, teams, seed, Budget())
    while not battle.state.over:
        battle.play((players[0](battle, 0), players[1](battle, 1)))
    return battle


def _target_note(is_met: bool, target: object) -> str:
    return f"(target: {target}; {'met' if is_met else 'MISSED'})"
