"""One shot's exact odds by icepool, from the rules alone. The request has a skill, cover and luck, and no critical."""

from fractions import Fraction
from functools import cache

from icepool import Die, Vector

from tests.oracle.skirmish import ARMOR_DIE, CRITICAL, EFFECT_DICE, SKILL_DIE, bought, passes, reading

ICONS = ("minus", "damage", "reduction", "bottles", "stars", "blasts")
SKILL, ARMOR = Die(range(len(SKILL_DIE))), Die(ARMOR_DIE)
MISS, DODGED, UNDODGED, LANDS = range(4)


def chances(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}


class SingleShot:
    def __init__(self, request):
        self.request, self.weapon, self.uses = request, request["weapon"], request["luck"]
        self.number = request["attacker"]["skill"] - 2 * request["cover"]
        self.pool = Die([Vector([0] * len(ICONS))])
        for colour, count in self.weapon["dice"].items():
            self.pool += count @ Die([Vector([face.count(icon) for icon in ICONS]) for face in EFFECT_DICE[colour]])
        self.fate = cache(lambda minus: SKILL.map(lambda index: self._settle(SKILL_DIE[index], minus)))

    def _settle(self, face, minus):
        target = self.request["target"]
        if not passes(face, -minus, self.number):
            flips = self.uses["accurate"] and self.request["attacker"].get("luck")
            return Die([MISS, LANDS]) if flips and passes(face, -minus - 2, self.number) else MISS
        flips = self.uses["dodge"] and target.get("luck") and not target.get("full_cover")
        is_narrow = face != CRITICAL and not passes(face, 2 - minus, self.number)
        return Die([DODGED, UNDODGED]) if flips and is_narrow else LANDS

    def _harm(self, model, icons, fate):
        is_aimed_at = model is self.request["target"]
        if fate == MISS or model.get("full_cover") or (is_aimed_at and fate == DODGED):
            return Die([0])
        icons, kind = dict(zip(ICONS, icons, strict=True)), self.weapon["damage_type"]
        effects = bought(self.weapon["specials"], icons)
        dealt = self.weapon["damage"] + icons["damage"] + sum(e["by"] for e in effects if e["do"] == "damage")
        change = bool(self.request["cover"] if is_aimed_at else model.get("partial_cover")) - icons["reduction"]
        change -= sum({"armor_reduction": e.get("by"), "ignore_armor": 99}.get(e["do"], 0) for e in effects)
        layers = [model]
        if suit := model.get("power_armor"):
            layers.append(suit if model.get("suit_damage", 0) < suit["endurance"] else suit.get("degraded", {}))
        if kind in model["immune"] or any(x.get("armor", {}).get(kind) == "X" for x in layers):
            return Die([0])
        figures = [(x.get("armor", {}).get(kind, 0) + change, x.get("strong_armor", {}).get(kind, 0)) for x in layers]
        tokens = model.get("luck", 0) - (is_aimed_at and fate == UNDODGED)
        return _through(dealt, tuple(figures), self.uses["tough"] and tokens > 0)

    def _over_rolls(self, outcome):
        return chances(
            self.pool.map(lambda icons: self.fate(icons[0]).map(lambda fate: outcome(icons, fate)), star=False)
        )

    def hit(self):
        return self._over_rolls(lambda _, fate: fate >= UNDODGED).get(True, 0)

    def damage(self, model):
        return self._over_rolls(lambda icons, fate: self._harm(model, icons, fate))

    def removed(self):
        def falls(model, icons, fate):
            suit = model.get("power_armor", {"endurance": 0})["endurance"] - model.get("suit_damage", 0)
            counted = ["radiation_wounds"] + ["wounds"] * (self.weapon["damage_type"] != "radiation")
            left = suit + model["health"] - sum(model.get(kind, 0) for kind in counted)
            return (self._harm(model, icons, fate) >= left).if_else(1, 0)

        models = (self.request["target"], *self.request["others"])
        return self._over_rolls(lambda icons, fate: sum(falls(model, icons, fate) for model in models))

    def scatter(self):
        """Given a miss. A dodge makes one, 2 further on, unless the weapon has an area."""
        farthest = self.weapon["scatter"]

        def inches(face, minus, fate):
            if fate != MISS and (fate != DODGED or self.weapon.get("area")):
                return 0
            if not isinstance(reading(face), int):
                return farthest
            return min(farthest, max(1, reading(face) - minus + 2 * (fate == DODGED) - self.number))

        def landing(minus):
            return Die([Die([self._settle(f, minus)]).map(lambda fate, f=f: inches(f, minus, fate)) for f in SKILL_DIE])

        return chances(self.pool.marginals[0].map(landing).reroll([0], depth="inf"))


@cache
def _through(dealt, figures, is_tough):
    left = ARMOR.map(lambda face: max(0, dealt - max(face * (face <= rating) + strong for rating, strong in figures)))
    return left.map(lambda amount: Die([amount, amount - 1]) if amount and is_tough else amount)
