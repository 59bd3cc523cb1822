"""The hero game's `/calc`, played out along every path of chance.

It shares no code with the engine and must stay naive: its only worth is that it can be checked against the rules by
eye. Packs and requests are taken to be legal, and to name things by slug.
"""

from collections import Counter
from fractions import Fraction
from itertools import permutations
from math import floor

STATS = ("hp", "attack", "defense", "sp_attack", "sp_defense", "speed")
STAGE_PERCENT = dict(zip(range(-6, 7), (25, 28, 33, 40, 50, 67, 100, 150, 200, 250, 300, 350, 400), strict=True))
STATUS_PERCENT = {"none": 0, "poison": 12, "burn": 6}
CATEGORY_STATS = {"physical": ("attack", "defense"), "special": ("sp_attack", "sp_defense")}
MAX_PATHS = 800


class TooBig(Exception):
    """The request has more paths than the brute force may walk."""


def solve(pack, request, max_paths=MAX_PATHS):
    """Answer a `/calc` request. A path is one way for the entry, or for one turn from one state, to go."""
    request = without_nulls(request)
    budget = iter(range(max_paths))
    attacker, defender = Hero(pack, request["attacker"]), Hero(pack, request["defender"])
    duel = Duel(pack, request, attacker, defender)
    lead = duel.stat(attacker, "speed") - duel.stat(defender, "speed")
    return {
        "attacker": {"stats": attacker.stats},
        "defender": {"stats": defender.stats},
        "faster": "attacker" if lead > 0 else "defender" if lead < 0 else "tie",
        **count_hits(duel, budget),
        "range": None if duel.skill["category"] == "effect" else reference_range(pack, request, budget),
    }


def without_nulls(value):
    if isinstance(value, list):
        return [without_nulls(item) for item in value]
    if isinstance(value, dict):
        return {key: without_nulls(item) for key, item in value.items() if item is not None}
    return value


def percent_of(percent, value):
    return value * percent // 100


def find(entries, slug_or_inline):
    if isinstance(slug_or_inline, dict):
        return slug_or_inline
    return next(entry for entry in entries if entry["slug"] == slug_or_inline)


def traits_of(pack):
    if pack.get("traits") is not None:
        return pack["traits"]
    return [
        {"slug": f"{up}-up-{down}-down".replace("_", "-"), "up": up, "down": down}
        for up, down in permutations(STATS, 2)
    ]


def built_stats(pack, side):
    base = find(pack["heroes"], side["hero"])["stats"]
    stats = {stat: base[stat] + side.get("points", {}).get(stat, 0) for stat in STATS}
    if side.get("trait"):
        trait = find(traits_of(pack), side["trait"])
        stats[trait["up"]] = percent_of(110, stats[trait["up"]])
        stats[trait["down"]] = max(1, percent_of(90, stats[trait["down"]]))
    return stats


class Hero:
    def __init__(self, pack, side):
        entry = find(pack["heroes"], side["hero"])
        self.side = side
        self.type = entry["type"]
        self.stats = built_stats(pack, side)
        self.max_hp = self.stats["hp"]
        self.passive = entry.get("passive", {})
        self.item = find(pack.get("items", []), side.get("item", {}))

        self.hp = side.get("hp", max(1, percent_of(side.get("hp_percent", 100), self.max_hp)))
        self.status = side.get("status", "none")
        self.stages = {stat: side.get("stages", {}).get(stat, 0) for stat in STATS[1:]}
        self.hazards = dict(side.get("hazards", {}))
        self.spent = {place for place, _ in self.own_effects() if place[0] in side.get("spent", [])}

    def own_effects(self):
        return placed("passive", self.passive) + placed("item", self.item)

    def save(self):
        return self.hp, self.status, tuple(self.stages.items()), frozenset(self.hazards.items()), frozenset(self.spent)

    def load(self, saved):
        self.hp, self.status, stages, hazards, spent = saved
        self.stages, self.hazards, self.spent = dict(stages), dict(hazards), set(spent)


def placed(source, entry):
    """An entry's effects, each with the place under which it is marked as spent."""
    return [((source, index), effect) for index, effect in enumerate(entry.get("effects", []))]


class Duel:
    """The rules, as steps that change the state in place and call `draw` wherever chance decides."""

    def __init__(self, pack, request, attacker, defender):
        self.pack, self.attacker, self.defender = pack, attacker, defender
        self.skill = find(pack["skills"], request["skill"])
        self.adjust = request.get("adjust", {})
        chart = find(pack["types"], defender.type).get("takes", {})
        self.effectiveness = self.adjust.get("effectiveness", chart.get(self.skill["type"], 1))
        field = request.get("field", {})
        self.terrain, self.terrain_turns = field.get("terrain"), 0
        if self.terrain:
            self.terrain_turns = field.get("terrain_turns", find(pack["terrains"], self.terrain)["turns"])

    def save(self):
        return self.attacker.save(), self.defender.save(), self.terrain, self.terrain_turns

    def load(self, saved):
        attacker, defender, self.terrain, self.terrain_turns = saved
        self.attacker.load(attacker)
        self.defender.load(defender)

    def every_path(self, start, step, budget):
        """Replay `step` from `start` once for each sequence of draws; yield its chance and what it returned."""
        self.untried = [[]]
        while self.untried:
            if next(budget, None) is None:
                raise TooBig
            self.load(start)
            self.script, self.drawn, self.chance = self.untried.pop(), [], Fraction(1)
            result = step()
            yield self.chance, result

    def draw(self, options):
        """Pick among (value, chance) pairs as the script says; past its end, take the first and queue the others."""
        if len(self.drawn) < len(self.script):
            index = self.script[len(self.drawn)]
        else:
            index = 0
            self.untried += [[*self.drawn, other] for other in range(1, len(options))]
        self.drawn.append(index)
        value, chance = options[index]
        self.chance *= chance
        return value

    def succeeds(self, percent):
        return percent == 100 or self.draw([(True, Fraction(percent, 100)), (False, Fraction(100 - percent, 100))])

    def foe(self, hero):
        return self.defender if hero is self.attacker else self.attacker

    def held(self, hero):
        # A skill carries only `scale_dealt` and `use` effects, which nothing asks for outside its use.
        effects = (placed("skill", self.skill) if hero is self.attacker else []) + hero.own_effects()
        shields = [effect for _, effect in effects if effect["do"] == "immune" and effect["to"] == "terrain"]
        if self.terrain and not any(self.conditions_hold(hero, shield) for shield in shields):
            effects += placed("terrain", find(self.pack["terrains"], self.terrain))
        return effects

    def conditions_hold(self, hero, effect):
        return all(self.condition_holds(hero, key, wanted) for key, wanted in effect.get("only_if", {}).items())

    def condition_holds(self, hero, key, wanted):
        if key.startswith("foe_"):
            hero, key = self.foe(hero), key.removeprefix("foe_")
        listed = wanted if isinstance(wanted, list) else [wanted]
        is_attack = self.skill["category"] != "effect"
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
            case "terrain":
                return self.terrain in listed
            case "skill_type":
                return self.skill["type"] in listed
            case "category":
                return self.skill["category"] in listed
            case "tag":
                return any(tag in listed for tag in self.skill.get("tags", []))
            case "power_at_most":
                return is_attack and self.skill["power"] <= wanted
            case "effectiveness":
                return is_attack and self.effectiveness in listed
        raise ValueError(f"unknown condition {key}")

    def ready(self, hero, place, effect):
        return not (effect.get("once") and place in hero.spent) and self.conditions_hold(hero, effect)

    def spend(self, hero, place, effect):
        if effect.get("once"):
            hero.spent.add(place)

    def modifiers(self, hero, do):
        return [
            (place, effect)
            for place, effect in self.held(hero)
            if effect["do"] == do and self.ready(hero, place, effect)
        ]

    def immune(self, hero, to):
        return any(effect["to"] == to for _, effect in self.modifiers(hero, "immune"))

    def stat(self, hero, stat):
        value = percent_of(STAGE_PERCENT[hero.stages[stat]], hero.stats[stat])
        if stat == "attack" and hero.status == "burn" and not self.immune(hero, "burn_penalty"):
            value //= 2
        for _, effect in self.modifiers(hero, "scale_stat"):
            if effect["stat"] == stat:
                value = percent_of(effect["percent"], value)
        return max(1, value)

    def lose(self, hero, amount):
        """Take HP, and return how many were really taken."""
        lost = min(amount, hero.hp)
        hero.hp -= lost
        if lost:
            self.fire(hero, "hp_lost")
        return lost

    def hurt(self, hero, amount):
        if not self.immune(hero, "indirect"):
            self.lose(hero, amount)

    def fire(self, hero, when, hp_taken=0):
        self.run(hero, [(place, effect) for place, effect in self.held(hero) if effect.get("when") == when], hp_taken)

    def run(self, hero, triggers, hp_taken=0):
        for place, effect in triggers:
            if not hero.hp or not self.defender.hp:
                return
            if self.ready(hero, place, effect) and self.succeeds(effect.get("chance", 100)):
                self.spend(hero, place, effect)
                self.apply(hero, effect, hp_taken)

    def apply(self, hero, effect, hp_taken):
        target = self.foe(hero) if effect.get("target") == "foe" else hero
        if not target.hp:
            return
        whole = hp_taken if effect["do"] in ("drain", "recoil") else target.max_hp
        amount = effect.get("amount", percent_of(effect.get("percent", 0), whole))
        match effect["do"]:
            case "hurt" | "recoil":
                self.hurt(target, amount)
            case "heal" | "drain":
                target.hp = min(target.max_hp, target.hp + amount)
            case "stage":
                if not (effect["by"] < 0 and target is not hero and self.immune(target, "stage_drops")):
                    target.stages[effect["stat"]] = max(-6, min(6, target.stages[effect["stat"]] + effect["by"]))
            case "status":
                if target.status == "none" and not self.immune(target, effect["status"]):
                    target.status = effect["status"]
            case "cure":
                target.status = "none"
            case "terrain":
                if self.terrain != effect["terrain"]:
                    self.terrain = effect["terrain"]
                    self.terrain_turns = find(self.pack["terrains"], self.terrain)["turns"]
            case "hazard":
                slug, layers = effect["hazard"], self.foe(hero).hazards
                layers[slug] = min(layers.get(slug, 0) + 1, find(self.pack["hazards"], slug)["max_layers"])
            case "clear_hazards":
                hero.hazards = {}
            case unknown:
                raise ValueError(f"unknown trigger {unknown}")

    def enter(self):
        for hero in (self.attacker, self.defender):
            entering = hero.side.get("entering")
            if entering or (entering is None and any(hero.side.get("hazards", {}).values())):
                if not self.immune(hero, "hazards"):
                    for slug, layers in sorted(hero.hazards.items()):
                        self.run(hero, placed("hazard", find(self.pack["hazards"], slug)) * layers)
                self.fire(hero, "enter")

    def stats_met(self):
        attack, defense = CATEGORY_STATS[self.skill["category"]]
        return self.skill.get("attack_stat", attack), self.skill.get("defense_stat", defense)

    def strike(self):
        """Land one strike, and return the formula's result and the HP really taken."""
        attacker, defender = self.attacker, self.defender
        attack, defense = self.stats_met()
        damage = 21 * self.stat(attacker, attack) * self.skill["power"] // (self.stat(defender, defense) * 50)
        stab = self.adjust.get("stab", self.skill["type"] == attacker.type)
        percents = [150 if stab else 100, int(self.effectiveness * 100)]
        for hero, do in ((attacker, "scale_dealt"), (defender, "scale_taken")):
            for place, effect in self.modifiers(hero, do):
                self.spend(hero, place, effect)
                percents.append(effect["percent"])
        for percent in percents + self.adjust.get("multipliers", []):
            damage = damage * Fraction(percent, 100)
            if self.pack.get("rounding", "each_step") == "each_step":
                damage = floor(damage)
        damage = loss = min(floor(damage), 1_000_000)

        if damage >= defender.hp and (endures := self.modifiers(defender, "endure")):
            self.spend(defender, *endures[0])
            loss = defender.hp - 1
        taken = self.lose(defender, loss)
        self.fire(defender, "struck")
        return damage, taken

    def use_skill(self):
        strikes = []
        if self.skill["category"] != "effect":
            if self.effectiveness == 0 or self.immune(self.defender, "attacks"):
                return 0
            counts = self.skill.get("strikes", [1])
            for _ in range(self.draw([(count, Fraction(1, len(counts))) for count in counts])):
                if self.attacker.hp and self.defender.hp:
                    strikes.append(self.strike())
        self.fire(self.attacker, "use", hp_taken=sum(taken for _, taken in strikes))
        return sum(damage for damage, _ in strikes)

    def play_turn(self):
        """Return the use's damage, and whether the defender was down before the end of the turn."""
        damage = self.use_skill()
        down_on_hit = not self.defender.hp
        for hero in (self.attacker, self.defender):
            self.fire(hero, "turn_end")
            self.hurt(hero, percent_of(STATUS_PERCENT[hero.status], hero.max_hp))
            if hero.side.get("exhausted"):
                self.lose(hero, percent_of(25, hero.max_hp))
        if self.terrain:
            self.terrain_turns -= 1
            if not self.terrain_turns:
                self.terrain = None
        return damage, down_on_hit


def count_hits(duel, budget):
    live, ended, damages = Counter(), Counter(), Counter()

    def file_branch(chance):
        if not duel.defender.hp:
            ended["defender_down"] += chance
        elif not duel.attacker.hp:
            ended["attacker_down"] += chance
        else:
            live[duel.save()] += chance

    for chance, _ in duel.every_path(duel.save(), duel.enter, budget):
        file_branch(chance)
    on_entry = ended["defender_down"]
    if ended.total():
        damages[0] = ended.total()

    odds, down_by = [], [on_entry]
    for hits in range(1, duel.attacker.side.get("uses_left", duel.skill.get("uses", 10)) + 1):
        starts = list(live.items())
        live.clear()
        on_hit = down_by[-1]
        for start, start_chance in starts:
            for turn_chance, (damage, down_on_hit) in duel.every_path(start, duel.play_turn, budget):
                chance = start_chance * turn_chance
                file_branch(chance)
                if down_on_hit:
                    on_hit += chance
                if hits == 1:
                    damages[damage] += chance
        down_by.append(ended["defender_down"])
        if down_by[-1] > down_by[-2]:
            odds.append({"hits": hits, "on_hit": exact(on_hit), "by_turn_end": exact(down_by[-1])})

    return {
        "damage": {
            "min": min(damages),
            "max": max(damages),
            "min_percent": min(damages) * 1000 // duel.defender.max_hp / 10,
            "max_percent": max(damages) * 1000 // duel.defender.max_hp / 10,
            "outcomes": [{"damage": damage, "chance": exact(chance)} for damage, chance in sorted(damages.items())],
        },
        "ko": {
            "possible": next((hits for hits, chance in enumerate(down_by) if chance > 0), None),
            "guaranteed": next((hits for hits, chance in enumerate(down_by) if chance == 1), None),
            "on_entry": exact(on_entry),
            "odds": odds,
            "stopped": None if down_by[-1] == 1 else "attacker_down" if ended["attacker_down"] else "out_of_uses",
        },
    }


def exact(chance):
    return {"exact": str(chance)}


def reference_range(pack, request, budget):
    given = Hero(pack, request["defender"])
    _, met = Duel(pack, request, Hero(pack, request["attacker"]), given).stats_met()
    results = []
    for direction, points in (("down", {}), ("up", {"hp": 30, met: 30})):
        for stat, other in ((met, "hp"), ("hp", met)):
            traits = (t for t in traits_of(pack) if t[direction] == stat and other not in (t["up"], t["down"]))
            defender = Hero(pack, {**given.side, "points": points, "trait": next(traits, None)})
            defender.hp = max(1, defender.max_hp * given.hp // given.max_hp)
            results.append(count_hits(Duel(pack, request, Hero(pack, request["attacker"]), defender), budget))
    possible = [result["ko"]["possible"] for result in results]
    guaranteed = [result["ko"]["guaranteed"] for result in results]
    return {
        "min": min(result["damage"]["min"] for result in results),
        "max": max(result["damage"]["max"] for result in results),
        "fewest_hits": min((hits for hits in possible if hits is not None), default=None),
        "most_hits": None if None in guaranteed else max(guaranteed),
    }
