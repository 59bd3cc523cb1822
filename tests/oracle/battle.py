"""A full battle, played out along every path of chance. Choices and states are shaped as in `POST /battles/play`."""

from collections import Counter
from contextlib import suppress
from functools import partial

from tests.oracle.brute_force import find, without_nulls
from tests.oracle.hero import Hero
from tests.oracle.turns import Turns, action_of

SIDES = (0, 1)
LAST_TURN = 500


class Over(Exception):
    """Play stops at the very moment that a last hero is down."""


class Game(Turns):
    def __init__(self, pack, teams, field=None):
        heroes = [[Hero(pack, without_nulls(member), side) for member in teams[side]] for side in SIDES]
        super().__init__(pack, heroes, {"field": without_nulls(field or {})})
        self.turn, self.over, self.winner = 0, False, None
        # While a turn waits for a switch: the side that must choose, the turn's order and the skills still to come.
        self.pause = None

    def save(self):
        return super().save(), self.turn, self.over, self.winner, self.pause

    def load(self, saved):
        own, self.turn, self.over, self.winner, self.pause = saved
        super().load(own)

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

    def bench(self, hero):
        return [other for other in self.teams[hero.team] if other.hp and other is not hero]

    def legal(self, side):
        if self.over:
            return []
        hero = self.active[side]
        switches = [{"switch": self.teams[side].index(other)} for other in self.bench(hero)]
        if self.pause:
            return switches if self.pause[0] == side else [None]
        if not hero.hp:
            return switches
        if not self.foe(hero).hp:
            return [None]
        skills = [{"skill": slug} for slug in hero.side.get("skills", []) if self.may_choose(hero, slug)]
        return skills + ([] if self.modifiers(hero, "restrict", "no_switch") else switches) + ([] if skills else [None])

    def may_choose(self, hero, slug):
        allowed_under = {
            "one_skill": hero.first_skill in (None, slug),
            "attacks": find(self.pack["skills"], slug)["category"] != "effect",
            "last_skill": hero.last_skill in (None, slug),
            "other_skills": hero.last_skill != slug,
        }
        forbidden = any(self.modifiers(hero, "restrict", to) for to, allowed in allowed_under.items() if not allowed)
        return hero.uses[slug] and not forbidden

    def is_exhausted(self, hero):
        return not any(hero.uses.values())

    def lose(self, hero, amount):
        lost = super().lose(hero, amount)
        if not any(other.hp for other in self.teams[hero.team]):
            self.over, self.winner = True, 1 - hero.team
            raise Over
        return lost

    def step(self, pair):
        with suppress(Over):
            if pair is None:
                self.enter_together(SIDES)
            elif self.pause:
                self.resume(pair)
            elif all(hero.hp for hero in self.active):
                self.start_turn(pair)
            else:
                sides = [side for side in SIDES if pair[side]]
                for side in sides:
                    self.replace(self.active[side], self.teams[side][pair[side]["switch"]])
                self.enter_together(sides)

    def enter_together(self, sides):
        for side in self.in_order((0, 0)) if len(sides) == 2 else sides:
            self.enter(self.active[side])

    def switch(self, leaving, coming):
        self.fire(leaving, "leave")
        self.replace(leaving, coming)
        self.doing[coming.team] = "switched"
        self.enter(coming)

    def start_turn(self, pair):
        self.turn += 1
        slugs = [(choice or {}).get("skill") for choice in pair]
        self.doing = [action_of(find(self.pack["skills"], slug)) if slug else "done" for slug in slugs]
        order = self.in_order([self.rank(self.active[side], pair[side]) for side in SIDES])
        for side in order:
            if pair[side] and "switch" in pair[side] and self.active[side].hp:
                self.switch(self.active[side], self.teams[side][pair[side]["switch"]])
        self.finish_turn(order, [(side, slugs[side]) for side in order if slugs[side]])

    def rank(self, hero, choice):
        if choice is None:
            return -2
        return 2 if "switch" in choice else self.priority(hero, find(self.pack["skills"], choice["skill"]))

    def finish_turn(self, order, to_come):
        while to_come:
            side, slug = to_come.pop(0)
            if self.doing[side] == "switched":
                continue
            self.doing[side] = "done"
            hero, foe = self.active[side], self.active[1 - side]
            if not hero.hp:
                continue
            self.take_place(hero, find(self.pack["skills"], slug))
            if self.must_switch(foe):
                self.switch(foe, self.any_of(self.bench(foe)))
            if self.must_switch(hero):
                self.pause = side, order, tuple(to_come), tuple(self.doing)
                return
        self.end_turn(order)
        self.over = self.turn == LAST_TURN

    def must_switch(self, hero):
        return hero in self.to_switch and hero.hp and self.bench(hero)

    def resume(self, pair):
        (side, order, to_come, doing), self.pause = self.pause, None
        self.doing = list(doing)
        self.switch(self.active[side], self.teams[side][pair[side]["switch"]])
        self.finish_turn(order, list(to_come))
