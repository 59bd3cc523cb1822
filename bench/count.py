"""One KO count, beside @smogon/calc, on attacks paired by kind and by length."""

import gc
import json
import random
import shutil
import subprocess
import timeit
from math import ceil
from pathlib import Path
from statistics import mean
from typing import Any

from bench.attacks import AttackKind, Json, draw, draw_kind
from bench.targets import target_note
from calculator.resolve import resolve
from calculator.schemas import CalcRequest
from core.odds import Budget
from escouade.cli import tune_garbage_collector
from packs.repository import PackRepository
from rules.engine.count import KoCount
from rules.engine.scenario import Scenario
from rules.engine.terms import DEFENDER

PEER = Path(__file__).parent / "peer"
ROUNDS, DRAWS, PASSES = 4, 3000, 10
PEER_MAX_HITS = 9  # @smogon/calc gives no KO count past this
TARGET = 0.16


def run() -> None:
    install_peer()
    tune_garbage_collector()
    repository, rng = PackRepository(), random.Random(0)
    kinds = [draw_kind(rng) for _ in range(DRAWS)]
    attacks = [draw(rng, kind)[1] for kind in kinds]
    drawn = zip(kinds, attacks, ask_peer("length", attacks), strict=True)
    kept = [(kind, attack, length) for kind, attack, length in drawn if length and length <= PEER_MAX_HITS]
    scenarios = [_draw_scenario(rng, kind, length, repository) for kind, _, length in kept]
    ours, theirs = [], []
    for _ in range(ROUNDS):  # alternate, so that both calculators meet the same noise
        ours.append(_time(scenarios))
        theirs.append(min(ask_peer("time", [attack for _, attack, _ in kept])))
    unpaired = _time([_scenario(draw(rng)[0], repository) for _ in range(DRAWS // 2)])
    ratio = min(ours) / min(theirs)
    print(f"{len(kept):,} pairs, {mean(length for _, _, length in kept):.1f} uses long on average")
    print(f"Escouade      {min(ours):5.0f} µs a count")
    print(f"@smogon/calc  {min(theirs):5.0f} µs for calculate and kochance")
    print(f"ratio         {ratio:5.3f} {target_note(ratio <= TARGET, f'at most {TARGET}')}")
    print(f"Escouade      {unpaired:5.0f} µs on unpaired attacks, those past {PEER_MAX_HITS} hits included")


def install_peer() -> None:
    if not (shutil.which("node") and shutil.which("npm")):
        raise SystemExit("The peer needs Node.js and npm.")
    subprocess.run(["npm", "install", "--silent", "--no-package-lock", "--no-audit"], cwd=PEER, check=True)


def ask_peer(task: str, attacks: list[Json]) -> Any:
    given = json.dumps({"task": task, "attacks": attacks, "passes": PASSES})
    return json.loads(subprocess.check_output(["node", "time.js"], cwd=PEER, input=given, text=True))


def _draw_scenario(rng: random.Random, kind: AttackKind, length: int, repository: PackRepository) -> Scenario:
    """Draw an attack of this kind that takes about `length` hits to KO: the nearest of 50 draws."""
    nearest: tuple[int, Scenario] | None = None
    for _ in range(50):
        scenario = _scenario(draw(rng, kind)[0], repository)
        if damage := sum(damage * chance for damage, chance in KoCount(scenario, Budget()).damage):
            distance = abs(ceil(scenario.sides[DEFENDER].hp / damage) - length)
            if nearest is None or distance < nearest[0]:
                nearest = (distance, scenario)
            if not distance:
                break
    assert nearest
    return nearest[1]


def _scenario(request: Json, repository: PackRepository) -> Scenario:
    return resolve(CalcRequest.model_validate(request), repository).scenario


def _time(scenarios: list[Scenario]) -> float:
    """Return the microseconds per count in the fastest pass. No pass caches a result for the next."""

    def one_pass() -> None:
        for scenario in scenarios:
            KoCount(scenario, Budget()).finish()

    return min(timeit.repeat(one_pass, setup=gc.enable, repeat=PASSES, number=1)) * 1e6 / len(scenarios)
