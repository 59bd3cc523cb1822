# mypy: ignore-errors
"""Drives release `f7ec7f2` for `bench/old_engine.py`. The imports are that release's, so mypy cannot check them.

Each line of the input is a method's name and its arguments, as JSON. Each line of the output is what it returned.
"""

import json
import sys
import time
from random import Random

from escouade.collector import calm_the_collector
from rules.heroes.battle.computer import Computer
from rules.heroes.battle.match import Battle
from rules.heroes.battle.position import seat
from rules.heroes.scenario import Loadout, Side
from rules.odds import Budget
from rules.packs.check import check_pack
from rules.packs.heroes.catalogue import Catalogue

from rules import compiled


class Driver:
    def load(self, document):
        self.catalogue = Catalogue(check_pack(document), "")
        calm_the_collector()
        return compiled.is_in_use()

    def time_random_battles(self, pairs):
        pairs = [self._teams(teams) for teams in pairs]
        random, turns, start = Random(0), 0, time.process_time()
        for seed, teams in enumerate(pairs):
            battle = Battle(self.catalogue, teams, seed, Budget())
            while not battle.position.over:
                battle.play((random.choice(battle.legal[0]), random.choice(battle.legal[1])))
            turns += battle.position.turn
        return turns, time.process_time() - start

    def start(self, teams, seed):
        self.teams = self._teams(teams)
        self.battle = Battle(self.catalogue, self.teams, seed, Budget())
        return self._hp()

    def play(self, pair):
        self.battle.play(tuple(pair))
        return self._hp()

    def choose(self, side):
        battle = self.battle
        return Computer(self.catalogue, self.teams).choose(battle.position, battle.legal, battle.whims())[side]

    def _hp(self):
        hp = self.battle.position.hp
        return [[hp[seat(side, member)] for member in range(len(team))] for side, team in enumerate(self.teams)]

    def _teams(self, teams):
        return [[self._loadout(**member) for member in team] for team in teams]

    def _loadout(self, hero, points, trait, item, skills):
        catalogue = self.catalogue
        side = Side.fresh(catalogue.heroes[hero], points, catalogue.traits.get(trait), catalogue.items.get(item))
        return Loadout(side, tuple(catalogue.skills[slug] for slug in skills))


driver = Driver()
for line in sys.stdin:
    method, *arguments = json.loads(line)
    print(json.dumps(getattr(driver, method)(*arguments)), flush=True)
