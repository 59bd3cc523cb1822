"""What the hero game's oracles share: reading a pack, and walking every path of chance.

The oracles share no code with the engine and must stay naive: their only worth is that they can be checked against the
rules by eye. Packs and requests are taken to be legal, and to name things by slug.
"""

from fractions import Fraction
from itertools import permutations
from math import floor

STATS = ("hp", "attack", "defense", "sp_attack", "sp_defense", "speed")


class TooBig(Exception):
    """The request has more paths than the brute force may walk."""


def without_nulls(value):
    """In a side's `buffs` a null is a value, the buff's full length, and so it stays."""
    if isinstance(value, list):
        return [without_nulls(item) for item in value]
    if isinstance(value, dict):
        return {key: item if key == "buffs" else without_nulls(item) for key, item in value.items() if item is not None}
    return value


def as_list(value):
    return value if isinstance(value, list) else [value]


def share(percent):
    """Read through its text, a percent with decimals is exact."""
    return Fraction(str(percent)) / 100


def percent_of(percent, value):
    return value * percent // 100 if isinstance(percent, int) else floor(value * share(percent))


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


class Paths:
    """A game whose steps change it in place and call `draw` wherever chance decides. It must `save` and `load`."""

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

    def any_of(self, values):
        return self.draw([(value, Fraction(1, len(values))) for value in values])

    def succeeds(self, percent):
        if percent in (0, 100):
            return percent == 100
        return self.draw([(True, Fraction(percent, 100)), (False, Fraction(100 - percent, 100))])
