"""The steps of a turn, which a count, a sequence and a battle each put together in their own way."""

from math import floor

from tests.oracle.brute_force import find, percent_of, share
from tests.oracle.hero import placed
from tests.oracle.triggers import Triggers

STATUS_PERCENT = {"none": 0, "poison": 12, "burn": 6}
CATEGORY_STATS = {"physical": ("attack", "defense"), "special": ("sp_attack", "sp_defense")}


def stats_met(skill):
    attack, defense = CATEGORY_STATS[skill["category"]]
    return skill.get("attack_stat", attack), skill.get("defense_stat", defense)


def action_of(skill):
    return "effect" if skill["category"] == "effect" else "attack"


class Turns(Triggers):
    def enter_in_turn(self):
        for hero in self.active:
            if hero.is_entering:
                self.enter(hero)

    def enter(self, hero):
        if not self.immune(hero, "hazards"):
            for slug, layers in sorted(hero.hazards.items()):
                self.fire(hero, "enter", placed("hazard", find(self.pack["hazards"], slug)) * layers)
        self.fire(hero, "enter")

    def replace(self, leaving, coming):
        coming.hazards = leaving.hazards
        coming.buffs = {
            slug: left for slug, left in leaving.buffs.items() if find(self.pack["buffs"], slug).get("scope") == "side"
        }
        leaving.hazards, leaving.buffs, leaving.shield = {}, {}, 0
        leaving.stages = dict.fromkeys(leaving.stages, 0)
        leaving.first_skill = leaving.last_skill = None
        self.active[leaving.team] = coming

    def priority(self, hero, skill):
        self.user, self.skill = hero, skill
        shifts = [effect["by"] for _, effect in self.modifiers(hero, "shift_priority")]
        self.user, self.skill = None, None
        return max(-1, min(1, skill.get("priority", 0) + sum(shifts)))

    def in_order(self, ranks):
        """The sides, by rank, then speed, then a coin."""
        first, second = ((rank, self.stat(hero, "speed")) for rank, hero in zip(ranks, self.active, strict=True))
        if first == second:
            return self.any_of([(0, 1), (1, 0)])
        return (0, 1) if first > second else (1, 0)

    def take_place(self, hero, skill):
        """The hero's place in the turn. Return the damage of its use, or `None` if the skill was not used."""
        self.user, self.skill, self.cancelled, self.to_switch = hero, skill, False, set()
        slug, damage = skill["slug"], None
        hero.last_skill = slug
        self.fire(hero, "before_use")
        if not self.cancelled and self.may_trigger(hero) and hero.uses[slug]:
            hero.uses[slug] -= 1
            hero.first_skill = hero.first_skill or slug
            damage = self.use(hero, self.foe(hero))
        self.user, self.skill = None, None
        return damage

    def use(self, hero, foe):
        strikes = []
        if self.skill["category"] != "effect" and foe.hp:
            if self.effectiveness() == 0:
                return 0
            if immunities := self.modifiers(foe, "immune", "attacks"):
                (source, _), _ = immunities[0]
                self.fire(foe, "absorb", [(place, effect) for place, effect in self.held(foe) if place[0] == source])
                return 0
            counts = self.skill.get("strikes", [1])
            for _ in range(max(counts) if self.modifiers(hero, "most_strikes") else self.any_of(counts)):
                if hero.hp and foe.hp:
                    strikes.append(self.strike(hero, foe))
        self.hp_taken = sum(taken for _, taken in strikes)
        self.fire(hero, "use")
        return sum(damage for damage, _ in strikes)

    def strike(self, attacker, defender):
        """Land one strike, and return its damage and the HP really taken."""
        damage = self.skill.get("damage") or self.formula(attacker, defender)
        shielded = min(damage, defender.shield)
        defender.shield -= shielded
        loss = damage - shielded
        if loss >= defender.hp and (endures := self.modifiers(defender, "endure")):
            self.spend(defender, *endures[0])
            loss = defender.hp - 1
        taken = self.lose(defender, loss)
        self.fire(defender, "struck")
        return damage, taken

    def formula(self, attacker, defender):
        power = self.skill["power"]
        if scales_with := self.skill.get("power_scales_with"):
            hero, name = self.whose(attacker, scales_with)
            power = max(1, power * self.figure(hero, name) // hero.max_hp)
        attack, defense = stats_met(self.skill)
        attack, defense = self.strike_stat(*self.whose(attacker, attack)), self.strike_stat(defender, defense)
        damage = 21 * attack * power // (defense * 50)

        stab = self.adjust.get("stab", self.skill["type"] == attacker.type)
        percents = [150 if stab else 100, int(self.effectiveness() * 100)]
        for hero, do in ((attacker, "scale_dealt"), (defender, "scale_taken")):
            for place, effect in self.modifiers(hero, do):
                self.spend(hero, place, effect)
                percents.append(effect["percent"])
        for percent in percents + self.adjust.get("multipliers", []):
            damage = damage * share(percent) if self.pack.get("rounding") == "once" else percent_of(percent, damage)
        return min(floor(damage), 1_000_000)

    def strike_stat(self, hero, stat):
        return self.stat(hero, stat, staged=not self.modifiers(self.foe(hero), "ignore_stages"))

    def is_exhausted(self, hero):
        return hero.side.get("exhausted")

    def end_turn(self, order):
        heroes = [self.active[side] for side in order]
        for hero in heroes:
            self.fire(hero, "turn_end")
            self.hurt(hero, percent_of(STATUS_PERCENT[hero.status], hero.max_hp))
            if self.is_exhausted(hero):
                self.lose(hero, percent_of(25, hero.max_hp))
        if self.terrain:
            self.terrain_turns -= 1
            if not self.terrain_turns:
                self.terrain = None
        for hero in heroes:
            self.count_down(hero)

    def count_down(self, hero):
        for slug in sorted(hero.buffs):
            if hero.buffs.get(slug):
                hero.buffs[slug] -= 1
                if not hero.buffs[slug]:
                    del hero.buffs[slug]
                    self.fire(hero, "expire", self.buff_effects(slug))
