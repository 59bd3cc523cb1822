"""Full battles between random teams of `starter`, on one core."""

import json
import subprocess
import time
from collections.abc import Callable, Sequence
from random import Random

from bench.count import PEER, install_peer
from bench.old_engine import RELEASE, OldEngine, install_old_engine, random_pairs
from bench.players import strongest_attack
from bench.targets import target_note
from core.odds import Budget
from escouade.cli import tune_garbage_collector
from rules.catalogue import Catalogue
from rules.engine.battle.battle import Battle
from rules.engine.battle.computer import Computer
from rules.engine.scenario import Teams

Player = Callable[[Battle, int], int]

PAIRS, PASSES = 200, 7
PEER_BATTLES, PEER_PASSES = 30, 4
SPEED_TARGET = 2


def run() -> None:
    install_peer()
    catalogue = install_old_engine()
    pairs = random_pairs(catalogue, PAIRS)
    tune_garbage_collector()  # as a server does
    _turns_a_second(catalogue, pairs)
    _quick_computer(catalogue, pairs)


def _turns_a_second(catalogue: Catalogue, pairs: Sequence[Teams]) -> None:
    ours = old = 0.0
    with OldEngine() as old_engine:
        for _ in range(PASSES):  # alternate, so that both engines meet the same noise
            turns, seconds = _time_random_battles(catalogue, pairs)
            old_turns, old_seconds = old_engine.time_random_battles(pairs)
            assert turns == old_turns, "The two engines played different battles."
            ours, old = max(ours, turns / seconds), max(old, turns / old_seconds)
    passes = json.loads(subprocess.check_output(["node", "battles.js", f"{PEER_BATTLES}", f"{PEER_PASSES}"], cwd=PEER))
    peer = max(turns / seconds for turns, seconds in passes)
    print(f"Escouade   {ours:7,.0f} turns a second, with random choices; a battle has {turns / len(pairs):.0f}")
    print(f"@pkmn/sim  {peer:7,.0f} in its own random battles")
    print(f"{RELEASE}    {old:7,.0f} in the same battles{'' if old_engine.is_compiled else ', NOT compiled'}")
    print(f"ratio      {ours / old:7.2f} {target_note(ours >= SPEED_TARGET * old, f'at least {SPEED_TARGET}')}")


def _time_random_battles(catalogue: Catalogue, pairs: Sequence[Teams]) -> tuple[int, float]:
    """The same loop as in `peer/old_engine.py`."""
    random, turns, start = Random(0), 0, time.process_time()
    for seed, teams in enumerate(pairs):
        battle = Battle(catalogue, teams, seed, Budget())
        while not battle.state.over:
            battle.play((random.choice(battle.legal[0]), random.choice(battle.legal[1])))
        turns += battle.state.turn
    return turns, time.process_time() - start


def _quick_computer(catalogue: Catalogue, pairs: Sequence[Teams]) -> None:
    """The player of simulations, which looks one turn ahead."""
    random = Random(0)

    def at_random(battle: Battle, side: int) -> int:
        return random.choice(battle.legal[side])

    for name, foe, target in (("random choices", at_random, 90), ("the strongest attack", strongest_attack, 60)):
        won = [_wins(catalogue, teams, seed, side, foe) for seed, teams in enumerate(pairs) for side in range(2)]
        rate = sum(won) / len(won)
        note = target_note(100 * rate >= target, f"{target}%")
        print(f"the quick computer against {name}: wins {rate:.1%} of {len(won)} {note}")


def _wins(catalogue: Catalogue, teams: Teams, seed: int, side: int, foe: Player) -> bool:
    battle, computer = Battle(catalogue, teams, seed, Budget()), Computer(search_steps=0)
    while not battle.state.over:
        own, foes = computer.choose(battle.state, battle.choices, battle.tie_breaks())[side], foe(battle, 1 - side)
        battle.play((foes, own) if side else (own, foes))
    return battle.state.winner == side
