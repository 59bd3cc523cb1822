"""`/calc/sequence`, played out along every path of chance, as naively as the brute force that it extends."""

from collections import Counter
from fractions import Fraction
from functools import partial

from tests.oracle.battle import SIDES, Game
from tests.oracle.brute_force import STATUS_PERCENT, Duel, find, percent_of


def solve_sequence(pack, request, max_paths=600):
    """For each step: the chances that the attacker and the defender are down, and the defender's least and most HP."""
    game, budget, rows = Sequence(pack, request), iter(range(max_paths)), []
    states = Counter({game.save(): Fraction(1)})
    for play in (game.enter_in_turn, *(partial(game.play, number) for number in range(len(request["steps"])))):
        starts, states, down, hp = states, Counter(), [0, 0], []
        for start, start_chance in starts.items():
            for chance, _ in game.every_path(start, play, budget):
                states[game.save()] += start_chance * chance
                down = [down[side] + start_chance * chance * (not game.active[side].hp) for side in SIDES]
                hp.append(game.active[1].hp)
        rows.append((*down, (min(hp), max(hp))))
    return rows[1:]


class Sequence(Game):
    def __init__(self, pack, request):
        self.steps = request["steps"]
        everything = {"skills": [skill["slug"] for skill in pack["skills"]]}
        attackers = [request["attacker"], *(step["attacker"] for step in self.steps if "attacker" in step)]
        super().__init__(pack, [[side | everything for side in attackers], [request["defender"] | everything]])
        if terrain := request.get("field", {}).get("terrain"):
            self.terrain, self.terrain_turns = terrain, find(pack["terrains"], terrain)["turns"]

    lose = Duel.lose  # no fall ends play at once

    def enter_in_turn(self):
        for hero in self.active:
            if hero.side.get("entering"):
                self.arrive(hero)

    def play(self, number):
        step, defender = self.steps[number], self.active[1]
        if "attacker" in step and defender.hp:
            self.swap(0, sum("attacker" in each for each in self.steps[: number + 1]))
            self.arrive(self.active[0])
        if not all(hero.hp for hero in self.active):
            return
        used = step["skill"], step.get("reply")
        order = self.in_order([self.rank({"skill": slug}) for slug in used]) if used[1] else SIDES
        for side in order:
            if used[side] and defender.hp and self.active[side].hp and self.active[side].uses[used[side]]:
                self.use(self.active[side], used[side])
        if defender.hp:
            self.end_turn(order)

    def end_turn(self, order):
        for hero in (self.active[side] for side in order):
            self.fire(hero, "turn_end")
            self.hurt(hero, percent_of(STATUS_PERCENT[hero.status], hero.max_hp))
            if hero.side.get("exhausted"):
                self.lose(hero, percent_of(25, hero.max_hp))
        if self.terrain:
            self.terrain_turns -= 1
            if not self.terrain_turns:
                self.terrain = None
