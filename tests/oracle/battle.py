"""A full battle, played out along every path of chance.

Like the brute force that it extends, it shares no code with the engine and must stay naive. Choices and states are
shaped as in `POST /battles/play`.
"""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from functools import partial

from tests.oracle.brute_force import STATUS_PERCENT, Duel, Hero, find, percent_of, placed

SIDES = (0, 1)
LAST_TURN = 500
HALF = Fraction(1, 2)
IDLE = {"type": None, "category": "effect"}  # the skill being resolved, when none is


class Over(Exception):
    """Play stops at the very moment that a last hero is down."""


class Fighter(Hero):
    def __init__(self, pack, member, side):
        super().__init__(pack, member)
        self.team = side
        self.uses = {slug: find(pack["skills"], slug)["uses"] for slug in member.get("skills", [])}
        self.first_skill = None

    def save(self):
        return super().save(), tuple(self.uses.items()), self.first_skill

    def load(self, saved):
        own, uses, self.first_skill = saved
        super().load(own)
        self.uses = dict(uses)


class Game(Duel):
    """As in a duel, the active hero carries its side's hazards: it hands them on as it leaves."""

    def __init__(self, pack, teams):
        self.pack, self.adjust = pack, {}
        self.teams = [[Fighter(pack, member, side) for member in teams[side]] for side in SIDES]
        self.active = [team[0] for team in self.teams]
        self.attacker, self.skill, self.effectiveness = None, IDLE, 1
        self.terrain, self.terrain_turns = None, 0
        self.turn, self.over, self.winner = 0, False, None

    def save(self):
        heroes = tuple(hero.save() for team in self.teams for hero in team)
        return heroes, tuple(self.active), self.terrain, self.terrain_turns, self.turn, self.over, self.winner

    def load(self, saved):
        heroes, active, self.terrain, self.terrain_turns, self.turn, self.over, self.winner = saved
        for hero, own in zip(self.teams[0] + self.teams[1], heroes, strict=True):
            hero.load(own)
        self.active, self.attacker, self.skill = list(active), None, IDLE

    def outcomes(self, start, pair, max_paths):
        """Each state that a pair may lead to, with its chance. `None` stands for the first entries."""
        states = Counter()
        for chance, _ in self.every_path(start, partial(self.step, pair), iter(range(max_paths))):
            states[self.save()] += chance
        return states

    def shown(self, state):
        self.load(state)
        return {
            "over": self.over,
            "winner": self.winner,
            "turn": self.turn,
            "sides": [
                {
                    "active": team.index(active),
                    "heroes": [{"hp": h.hp, "status": h.status, "stages": h.stages, "uses": h.uses} for h in team],
                    "hazards": active.hazards,
                }
                for team, active in zip(self.teams, self.active, strict=True)
            ],
            "field": {"terrain": self.terrain, "terrain_turns": self.terrain_turns},
            "legal": [self.legal(side) for side in SIDES],
        }

    def legal(self, side):
        if self.over:
            return []
        hero = self.active[side]
        switches = [{"switch": n} for n, other in enumerate(self.teams[side]) if other.hp and other is not hero]
        if not hero.hp:
            return switches
        if not self.foe(hero).hp:
            return [None]
        skills = [slug for slug, left in hero.uses.items() if left]
        restricts = [effect["to"] for _, effect in self.modifiers(hero, "restrict")]
        if "one_skill" in restricts and hero.first_skill:
            skills = [slug for slug in skills if slug == hero.first_skill]
        if "attacks" in restricts:
            skills = [slug for slug in skills if find(self.pack["skills"], slug)["category"] != "effect"]
        return [{"skill": slug} for slug in skills] + switches + ([] if skills else [None])

    def foe(self, hero):
        return self.active[1 - hero.team]

    def lose(self, hero, amount):
        lost = super().lose(hero, amount)
        if not any(other.hp for other in self.teams[hero.team]):
            self.over, self.winner = True, 1 - hero.team
            raise Over
        return lost

    def run(self, hero, triggers, hp_taken=0):
        """Unlike a duel's, it goes on when the foe is down."""
        for place, effect in triggers:
            if hero.hp and self.ready(hero, place, effect) and self.succeeds(effect.get("chance", 100)):
                self.spend(hero, place, effect)
                self.apply(hero, effect, hp_taken)

    def step(self, pair):
        with suppress(Over):
            if pair is None:
                self.enter_together(SIDES)
            elif all(hero.hp for hero in self.active):
                self.take_turn(pair)
            else:
                sides = [side for side in SIDES if pair[side]]
                for side in sides:
                    self.swap(side, pair[side]["switch"])
                self.enter_together(sides)

    def in_order(self, ranks):
        keys = [(ranks[side], self.stat(self.active[side], "speed")) for side in SIDES]
        if keys[0] == keys[1]:
            return self.draw([((0, 1), HALF), ((1, 0), HALF)])
        return (0, 1) if keys[0] > keys[1] else (1, 0)

    def rank(self, choice):
        if choice is None:
            return -2
        return 2 if "switch" in choice else find(self.pack["skills"], choice["skill"]).get("priority", 0)

    def swap(self, side, index):
        leaving, coming = self.active[side], self.teams[side][index]
        leaving.stages, leaving.first_skill = dict.fromkeys(leaving.stages, 0), None
        coming.hazards, leaving.hazards = leaving.hazards, {}
        self.active[side] = coming

    def enter_together(self, sides):
        for side in self.in_order((0, 0)) if len(sides) == 2 else sides:
            self.arrive(self.active[side])

    def arrive(self, hero):
        if not self.immune(hero, "hazards"):
            for slug, layers in sorted(hero.hazards.items()):
                self.run(hero, placed("hazard", find(self.pack["hazards"], slug)) * layers)
        self.fire(hero, "enter")

    def take_turn(self, pair):
        self.turn += 1
        order = self.in_order([self.rank(choice) for choice in pair])
        for side in order:
            if pair[side] is None or not self.active[side].hp:
                continue
            if "switch" in pair[side]:
                self.swap(side, pair[side]["switch"])
                self.arrive(self.active[side])
            else:
                self.use(self.active[side], pair[side]["skill"])
        for side in order:
            hero = self.active[side]
            self.fire(hero, "turn_end")
            self.hurt(hero, percent_of(STATUS_PERCENT[hero.status], hero.max_hp))
            if not any(hero.uses.values()):
                self.lose(hero, percent_of(25, hero.max_hp))
        if self.terrain:
            self.terrain_turns -= 1
            if not self.terrain_turns:
                self.terrain = None
        self.over = self.turn == LAST_TURN

    def use(self, hero, slug):
        hero.uses[slug] -= 1
        hero.first_skill = hero.first_skill or slug
        self.attacker, self.defender, self.skill = hero, self.foe(hero), find(self.pack["skills"], slug)
        self.effectiveness = find(self.pack["types"], self.defender.type).get("takes", {}).get(self.skill["type"], 1)
        if self.defender.hp:
            self.use_skill()
        else:
            self.fire(hero, "use")
        self.attacker, self.skill = None, IDLE
