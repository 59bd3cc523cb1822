"""`/calc/sequence`, played out along every path of chance."""

from collections import Counter
from fractions import Fraction
from functools import partial

from tests.oracle.brute_force import find, without_nulls
from tests.oracle.hero import Hero
from tests.oracle.turns import Turns, action_of

SIDES = (0, 1)


def solve_sequence(pack, request, max_paths=600):
    """For each step: the chances that the attacker and the defender are down, and the defender's least and most HP."""
    game, budget, rows = Sequence(pack, without_nulls(request)), iter(range(max_paths)), []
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


class Sequence(Turns):
    def __init__(self, pack, request):
        self.steps = request["steps"]
        everything = {"skills": [skill["slug"] for skill in pack["skills"]]}
        attackers = [request["attacker"], *(step["attacker"] for step in self.steps if "attacker" in step)]
        teams = (
            [Hero(pack, side | everything, 0) for side in attackers],
            [Hero(pack, request["defender"] | everything, 1)],
        )
        super().__init__(pack, teams, request)

    def play(self, number):
        step, defender = self.steps[number], self.active[1]
        if "attacker" in step and defender.hp:
            self.replace(self.active[0], self.teams[0][sum("attacker" in each for each in self.steps[: number + 1])])
            self.enter(self.active[0])
        if not all(hero.hp for hero in self.active):
            return
        skills = [find(self.pack["skills"], step[key]) for key in ("skill", "reply") if key in step]
        if "reply" in step:
            self.doing = [action_of(skill) for skill in skills]
            order = acting = self.in_order([self.priority(self.active[side], skills[side]) for side in SIDES])
        else:
            self.doing, order, acting = ["done", "attack"], SIDES, [0]
        for side in acting:
            self.doing[side] = "done"
            if defender.hp and self.active[side].hp:
                self.take_place(self.active[side], skills[side])
        if defender.hp:
            self.end_turn(order)
