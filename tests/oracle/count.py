"""The hero game's `/calc`, played out along every path of chance."""

from collections import Counter

from tests.oracle.brute_force import find, traits_of, without_nulls
from tests.oracle.hero import Hero
from tests.oracle.turns import Turns, stats_met

MAX_PATHS = 800
LAST_TURN = 64


def solve(pack, request, max_paths=MAX_PATHS):
    """Answer a `/calc` request. A path is one way for the entry, or for one turn from one state, to go."""
    request = without_nulls(request)
    budget = iter(range(max_paths))
    count = Count(pack, request)
    lead = count.stat(count.attacker, "speed") - count.stat(count.defender, "speed")
    return {
        "attacker": {"stats": count.attacker.stats},
        "defender": {"stats": count.defender.stats},
        "faster": "attacker" if lead > 0 else "defender" if lead < 0 else "tie",
        **count_hits(count, budget),
        "range": None if count.counted["category"] == "effect" else reference_range(pack, request, budget),
    }


class Count(Turns):
    def __init__(self, pack, request):
        self.attacker, self.defender = Hero(pack, request["attacker"], 0), Hero(pack, request["defender"], 1)
        super().__init__(pack, [[self.attacker], [self.defender]], request)
        self.counted = find(pack["skills"], request["skill"]) | {"slug": "counted"}
        self.attacker.uses = {"counted": request["attacker"].get("uses_left", self.counted.get("uses", 10))}

    def may_trigger(self, hero):
        """A branch stops as soon as the defender is down."""
        return hero.hp and self.defender.hp

    def play_turn(self):
        """Return the use's damage, or `None` with no use, and whether the defender was down before the turn's end."""
        self.doing = ["done", "attack"]
        damage = self.take_place(self.attacker, self.counted)
        down_on_hit = not self.defender.hp
        self.end_turn((0, 1))
        return damage, down_on_hit


def count_hits(count, budget):
    live, ended = Counter(), Counter()

    def file_branch(chance):
        if not count.defender.hp:
            ended["defender_down"] += chance
        elif not count.attacker.hp:
            ended["attacker_down"] += chance
        elif count.attacker.uses["counted"]:
            live[count.save()] += chance

    for chance, _ in count.every_path(count.save(), count.enter_in_turn, budget):
        file_branch(chance)
    on_entry = ended["defender_down"]

    odds, down_by, first_use = [], [on_entry], Counter()
    for hits in range(1, LAST_TURN + 1):
        starts, dealt = list(live.items()), Counter()
        live.clear()
        on_hit = down_by[-1]
        for start, start_chance in starts:
            for turn_chance, (damage, down_on_hit) in count.every_path(start, count.play_turn, budget):
                chance = start_chance * turn_chance
                file_branch(chance)
                if down_on_hit:
                    on_hit += chance
                if damage is not None:
                    dealt[damage] += chance
        first_use = first_use or dealt
        down_by.append(ended["defender_down"])
        if down_by[-1] > down_by[-2]:
            odds.append({"hits": hits, "on_hit": exact(on_hit), "by_turn_end": exact(down_by[-1])})
    damages = first_use + Counter({0: 1 - first_use.total()})

    return {
        "damage": {
            "min": min(damages),
            "max": max(damages),
            "min_percent": min(damages) * 1000 // count.defender.max_hp / 10,
            "max_percent": max(damages) * 1000 // count.defender.max_hp / 10,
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
    count = Count(pack, request)
    given, (_, met) = count.defender, stats_met(count.counted)
    results = []
    for direction, points in (("down", {}), ("up", {"hp": 30, met: 30})):
        for stat, other in ((met, "hp"), ("hp", met)):
            traits = (t for t in traits_of(pack) if t[direction] == stat and other not in (t["up"], t["down"]))
            count = Count(pack, request | {"defender": given.side | {"points": points, "trait": next(traits, None)}})
            count.defender.hp = max(1, count.defender.max_hp * given.hp // given.max_hp)
            results.append(count_hits(count, budget))
    possible = [result["ko"]["possible"] for result in results]
    guaranteed = [result["ko"]["guaranteed"] for result in results]
    return {
        "min": min(result["damage"]["min"] for result in results),
        "max": max(result["damage"]["max"] for result in results),
        "fewest_hits": min((hits for hits in possible if hits is not None), default=None),
        "most_hits": None if None in guaranteed else max(guaranteed),
    }
