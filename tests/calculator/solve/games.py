"""Random games for the solvers, and plain counts that take none of their shortcuts.

For a longer run: `SOLVER_SEEDS=40 pytest tests/calculator/solve` tries 40 times as many seeds.
"""

import os
import random
from pathlib import Path

from calculator.resolve import resolve
from calculator.schemas import CalcRequest
from core.odds import Budget, WorkLimit
from packs.names import Suggester
from rules.engine.builds import built_stats
from rules.engine.count import KoCount
from rules.engine.setup import Setup
from tests.oracle.brute_force import STATS
from tests.oracle.random_games import random_pack, random_request
from tests.rules.arena import catalogue_of

STARTER = Path(__file__).parents[3] / "rules/starter.yaml"
# A count that takes more is left out, which keeps the searches short.
PLAIN_STEPS = 4_000


def seeds(count):
    return range(count * int(os.environ.get("SOLVER_SEEDS", 1)))


class Game:
    """It stands for a repository too."""

    def __init__(self, pack, rng=None):
        self.pack, self.rng, self.catalogue, self.suggester = pack, rng, catalogue_of(pack), Suggester()

    @classmethod
    def random(cls, seed, traits=2, wide=None):
        rng = random.Random(seed)
        pack = random_pack(rng, wide)
        pairs = dict.fromkeys(tuple(rng.sample(("hp", *rng.sample(STATS[1:], 2)), 2)) for _ in range(traits))
        pack["traits"] = [{"slug": f"t{n}", "name": f"T{n}", "up": u, "down": d} for n, (u, d) in enumerate(pairs)]
        if seed % 2:  # so that each point weighs more
            for hero in pack["heroes"]:
                hero["stats"] |= {stat: hero["stats"][stat] // 4 + 1 for stat in STATS[1:]}
        return cls(pack, rng)

    def require(self, _game, _name):
        return self.catalogue

    find = require

    def request(self):
        return random_request(self.rng, self.pack)

    def scenario(self, request):
        return resolve(CalcRequest.model_validate(request), self).scenario

    def points(self, total):
        points = dict.fromkeys(STATS, 0)
        weights = [self.rng.random() ** 3 + 0.01 for _ in STATS]
        while sum(points.values()) < total:
            (stat,) = self.rng.choices(STATS, weights)
            points[stat] = min(30, points[stat] + 1)
        return points


def rebuilt(scenario, index, points, trait, hp_percent=100):
    stats = built_stats(scenario.sides[index].hero, points, trait)
    hp = max(1, stats["hp"] * hp_percent // 100)
    return scenario.with_side(index, points=points, trait=trait, stats=stats, hp=hp)


def counted(scenario, until=None, steps=PLAIN_STEPS):
    count = KoCount(scenario, Budget(steps))
    count.advance(until=until or count.setup.last_turn)
    if count.cut_short:
        raise WorkLimit
    return count


def speeds(scenario):
    setup = Setup(scenario, Budget())
    return list(setup.stats_in_play(setup.start(), "speed"))


def without(body, *keys):
    return {key: value for key, value in body.items() if key not in keys}
