"""Leaving out the effects that nothing reads changes no count."""

import random

from calculator.resolve import Resolver
from calculator.schemas import FieldRequest
from core.odds import Budget, EveryOutcome
from packs.names import Suggester
from rules.engine.count import KoCount
from rules.engine.scenario import Scenario
from rules.engine.setup import Setup
from tests.battles.random_battles import seeds
from tests.oracle.random_games import random_fighter, random_pack, slugs
from tests.rules.arena import catalogue_of, loadout_of


def result(count):
    return count.finish().damage, count.on_entry, count.odds, count.stopped


def test_a_pruned_count_is_the_unpruned_one():
    pruned_something = 0
    for seed in seeds(300):
        rng = random.Random(seed)
        pack = random_pack(rng)
        catalogue = catalogue_of(pack)
        sides = tuple(loadout_of(catalogue, random_fighter(rng, pack)).side for _side in range(2))
        skill = catalogue.skills[rng.choice(slugs(pack, "skills"))]
        field = FieldRequest(terrain=rng.choice((None, *slugs(pack, "terrains"))))
        scenario = Scenario(catalogue, sides, skill, skill.uses, *Resolver(catalogue, Suggester()).terrain(field, ()))
        budget = Budget()
        whole, pruned = KoCount.of(Setup(scenario, budget, EveryOutcome(budget))), KoCount(scenario, Budget())
        if not whole.finish().cut_short:
            assert result(pruned) == result(whole), seed
            pruned_something += len(pruned.setup.possible.effects) < len(whole.setup.possible.effects)
    assert pruned_something >= len(seeds(300)) / 3
