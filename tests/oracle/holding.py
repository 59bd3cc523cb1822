"""The state of play, and what can be read from it: held effects, conditions, modifiers and stats in play."""

from tests.oracle.brute_force import Paths, as_list, find, percent_of
from tests.oracle.hero import placed

STAGE_PERCENT = dict(zip(range(-6, 7), (25, 28, 33, 40, 50, 67, 100, 150, 200, 250, 300, 350, 400), strict=True))


class Holding(Paths):
    def __init__(self, pack, teams, request):
        self.pack, self.teams, self.adjust = pack, teams, request.get("adjust", {})
        self.active = [team[0] for team in teams]
        field = request.get("field", {})
        self.terrain, self.terrain_turns = field.get("terrain"), 0
        if self.terrain:
            self.terrain_turns = field.get("terrain_turns", find(pack["terrains"], self.terrain)["turns"])
        self.forget_the_step()

    def forget_the_step(self):
        self.user, self.skill = None, None  # the skill being resolved
        self.doing = ["done", "done"]  # by side, as `foe_action` reads it
        self.reacting = False  # during a `stage_dropped` or `status_gained` moment

    def save(self):
        heroes = tuple(hero.save() for team in self.teams for hero in team)
        return heroes, tuple(self.active), self.terrain, self.terrain_turns

    def load(self, saved):
        heroes, active, self.terrain, self.terrain_turns = saved
        for hero, own in zip(self.teams[0] + self.teams[1], heroes, strict=True):
            hero.load(own)
        self.active = list(active)
        self.forget_the_step()

    def foe(self, hero):
        return self.active[1 - hero.team]

    def buff_effects(self, slug):
        return placed(f"buff {slug}", find(self.pack["buffs"], slug))

    def held(self, hero):
        effects = (placed("skill", self.skill) if hero is self.user else []) + hero.own_effects()
        for slug in sorted(hero.buffs):
            effects += self.buff_effects(slug)
        immunities = [effect for _, effect in effects if effect["do"] == "immune" and effect["to"] == "terrain"]
        if self.terrain and not any(self.conditions_hold(hero, immunity) for immunity in immunities):
            effects += placed("terrain", find(self.pack["terrains"], self.terrain))
        return effects

    def effectiveness(self):
        chart = find(self.pack["types"], self.foe(self.user).type).get("takes", {})
        return self.adjust.get("effectiveness", chart.get(self.skill["type"], 1))

    def conditions_hold(self, hero, effect):
        return all(self.condition_holds(hero, key, wanted) for key, wanted in effect.get("only_if", {}).items())

    def condition_holds(self, hero, key, wanted):
        if key.startswith("foe_"):
            hero, key = self.foe(hero), key.removeprefix("foe_")
        listed = as_list(wanted)
        match key:
            case "type":
                return hero.type in listed
            case "not_type":
                return hero.type not in listed
            case "hp_at_most":
                return hero.hp * 100 <= wanted * hero.max_hp
            case "hp_at_least":
                return hero.hp * 100 >= wanted * hero.max_hp
            case "status":
                return hero.status in listed
            case "buff":
                return any(slug in hero.buffs for slug in listed)
            case "not_buff":
                return not any(slug in hero.buffs for slug in listed)
            case "has_item":
                return hero.has_item == wanted
            case "action":
                return self.doing[hero.team] in listed
            case "terrain":
                return self.terrain in listed
            case "skill_type":
                return self.skill["type"] in listed
            case "category":
                return self.skill["category"] in listed
            case "tag":
                return any(tag in listed for tag in self.skill.get("tags", []))
            case "power_at_most":
                return "power" in self.skill and self.skill["power"] <= wanted
            case "effectiveness":
                return self.skill["category"] != "effect" and self.effectiveness() in listed
        raise ValueError(f"unknown condition {key}")

    def ready(self, hero, place, effect):
        return not (effect.get("once") and place in hero.spent) and self.conditions_hold(hero, effect)

    def modifiers(self, hero, do, to=None):
        return [
            (place, effect)
            for place, effect in self.held(hero)
            if effect["do"] == do and effect.get("to") == to and self.ready(hero, place, effect)
        ]

    def immune(self, hero, to):
        return bool(self.modifiers(hero, "immune", to))

    def stat(self, hero, stat, staged=True):
        value = percent_of(STAGE_PERCENT[hero.stages[stat] if staged else 0], hero.stats[stat])
        if stat == "attack" and hero.status == "burn" and not self.immune(hero, "burn_penalty"):
            value //= 2
        for _, effect in self.modifiers(hero, "scale_stat"):
            if effect["stat"] == stat:
                value = percent_of(effect["percent"], value)
        return max(1, value)

    def whose(self, hero, name):
        """`foe_hp` is the foe and `hp`; `hp` is the hero and `hp`."""
        return self.foe(hero) if name.startswith("foe_") else hero, name.removeprefix("foe_")

    def figure(self, hero, name):
        points = {"max_hp": hero.max_hp, "hp": hero.hp, "missing_hp": hero.max_hp - hero.hp}
        return points[name] if name in points else self.stat(hero, name)
