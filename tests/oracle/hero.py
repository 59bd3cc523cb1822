"""A hero and its state. The active hero also carries its side's hazards and buffs, and hands them on as it leaves."""

from tests.oracle.brute_force import STATS, built_stats, find, percent_of


def placed(source, entry):
    """An entry's effects, each with the place under which it is marked as spent."""
    return [((source, index), effect) for index, effect in enumerate(entry.get("effects", []))]


class Hero:
    PLAIN_STATE = ("hp", "status", "shield", "has_item", "spent", "first_skill", "last_skill")
    DICT_STATE = ("stages", "hazards", "buffs", "uses")

    def __init__(self, pack, side, team):
        entry = find(pack["heroes"], side["hero"])
        self.side, self.team = side, team
        self.is_entering = side.get("entering", any(side.get("hazards", {}).values()))
        self.type = entry["type"]
        self.stats = built_stats(pack, side)
        self.max_hp = self.stats["hp"]
        self.passive = entry.get("passive", {})
        self.item = find(pack.get("items", []), side.get("item", {}))

        self.hp = side.get("hp", max(1, percent_of(side.get("hp_percent", 100), self.max_hp)))
        self.status = side.get("status", "none")
        self.shield = side.get("shield", 0)
        self.has_item = "item" in side
        self.spent = frozenset(place for place, _ in self.own_effects() if place[0] in side.get("spent", []))
        self.first_skill = self.last_skill = None
        self.stages = {stat: side.get("stages", {}).get(stat, 0) for stat in STATS[1:]}
        self.hazards = dict(side.get("hazards", {}))
        # Turns left, or `None` for a buff with no countdown.
        self.buffs = {s: left or find(pack["buffs"], s).get("turns") for s, left in side.get("buffs", {}).items()}
        self.uses = {slug: find(pack["skills"], slug)["uses"] for slug in side.get("skills", [])} | side.get("uses", {})

    def own_effects(self):
        return placed("passive", self.passive) + (placed("item", self.item) if self.has_item else [])

    def save(self):
        plain = tuple(getattr(self, name) for name in self.PLAIN_STATE)
        return plain, tuple(frozenset(getattr(self, name).items()) for name in self.DICT_STATE)

    def load(self, saved):
        plain, dicts = saved
        vars(self).update(zip(self.PLAIN_STATE, plain, strict=True))
        vars(self).update(zip(self.DICT_STATE, map(dict, dicts), strict=True))
