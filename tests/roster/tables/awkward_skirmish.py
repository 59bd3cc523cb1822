"""Random legal skirmish packs, with the names that trip spreadsheets up."""

import random
from typing import get_args

from packs.names import fold
from packs.publish import candidate_of
from skirmish.engine import terms
from skirmish.engine.effects import BONUS_FIELDS, SPECIAL_FIELDS
from tests.roster.tables.awkward_packs import NAMES, SLUGS, give_words

ICONS = ("bottles", "stars", "blasts")
KINDS = get_args(terms.UnitKind)


def awkward_skirmish_pack(seed):
    rng = random.Random(seed)
    slugs = rng.sample(SLUGS, 6)
    cards = Cards(rng, slugs)
    makers = {"factions": cards.card, "units": cards.unit, "weapons": cards.weapon, "armors": cards.armor}
    makers |= {"power_armors": cards.suit, "mods": cards.mod, "items": cards.item, "leaders": cards.leader}
    lists = {kind: [make() | {"slug": slug} for slug in slugs] for kind, make in makers.items()}
    lists["dice"] = [cards.die(slug) for slug in ("skill", "armor", *terms.COLOURS)]
    languages = rng.choice((0, 0.3, 1))
    for entries in lists.values():
        taken = {fold(entry["slug"]) for entry in entries}
        names = rng.sample((*NAMES, "Neutral", "3+1"), len(NAMES))
        free = list({fold(name): name for name in names if fold(name) not in taken}.values())
        for entry in entries:
            give_words(rng, entry, free, languages)
    pack = {"format": 1, "game": "skirmish", "slug": "cards", "name": "Cards", "heroic_cost": rng.choice((0, 40))}
    return candidate_of(pack | lists).catalogue


class Cards:
    def __init__(self, rng, slugs):
        self.rng, self.slugs, self.pick = rng, slugs, rng.choice

    def some(self, **fields):
        return {name: value for name, value in fields.items() if self.rng.random() < 0.5}

    def several(self, values):
        return self.rng.choices(values, k=self.rng.randint(1, 3))

    def figures(self, names, most=30):
        return self.some(**{name: self.rng.randint(0, most) for name in names})

    def bonus(self, kinds=tuple(BONUS_FIELDS)):
        values = {"by": self.rng.randint(-10, 10), "attribute": self.pick(terms.ATTRIBUTES)}
        values |= {"die": self.pick(terms.COLOURS), "to": self.pick((*terms.CONDITIONS, "falls"))}
        values |= {"weapons": self.several(terms.WEAPON_CLASSES), "against": self.several(terms.DAMAGE_TYPES)}
        needed, allowed = BONUS_FIELDS[do := self.pick(kinds)]
        more = self.some(reach=self.pick(("aura", "faction")), **{name: values[name] for name in allowed})
        return {"do": do} | {name: values[name] for name in needed} | more

    def specials(self):
        values = {"by": self.rng.randint(1, 10), "condition": self.pick(terms.CONDITIONS)}
        return [
            {"do": do} | {name: values[name] for name in SPECIAL_FIELDS[do][0]} | self.figures(ICONS, 8)
            for do in self.several(tuple(SPECIAL_FIELDS))
        ]

    def card(self):
        return self.some(effects=[self.bonus() for _ in range(self.rng.randint(0, 8))], unmodelled=True)

    def gear(self):
        return self.card() | self.figures(["cost"], 9999)

    def protection(self):
        return {name: self.figures(terms.DAMAGE_TYPES) for name in ("armor", "strong_armor")}

    def armor(self):
        return self.gear() | self.protection()

    def leader(self):
        return self.gear() | self.some(faction=self.pick(self.slugs))

    def unit(self):
        unit = self.leader() | self.protection() | {"health": 5, "kind": self.pick(KINDS)}
        unit |= self.some(**{name: self.pick(terms.RULERS) for name in ("move", "charge", "awareness", "presence")})
        unit |= self.some(models=3, unique=True, handler=True, weapons=self.several(self.slugs))
        unit["skills"] = self.some(**{each: self.pick(terms.ATTRIBUTES) for each in terms.WEAPON_CLASSES})
        unit["attributes"] = self.figures(terms.ATTRIBUTES)
        return unit | ({"reactions": 2} if unit["kind"] == "turret" else {})

    def band(self):
        return self.some(range=self.pick(terms.RULERS), dice=self.figures(terms.COLOURS, 4))

    def weapon(self):
        weapon = {"skill": self.pick(terms.WEAPON_CLASSES), "damage": self.rng.randint(0, 3), "short": self.band()}
        weapon |= {"damage_type": self.pick(terms.DAMAGE_TYPES)} | self.figures(["cost"], 9999)
        weapon |= self.some(area="red", unique=True, natural=True, unmodelled=True, specials=self.specials())
        if weapon["skill"] != "melee":
            if self.rng.random() < 0.2:
                return weapon | {"mine": True}
            weapon |= self.some(long=self.band(), scatter=4)
        critical = {"meter": 2, "damage": self.pick((0, 4)), "dice": self.figures(terms.COLOURS, 4)}
        critical |= self.some(damage_type="energy", specials=self.specials())
        return weapon | self.some(shots=3, slow=True) | self.pick(({}, {"primed": 2}, {"critical": critical}))

    def suit(self):
        states = [self.protection() | {"effects": [self.bonus(("attribute", "immune", "die"))]} for _ in range(2)]
        return states[0] | {"endurance": self.rng.randint(0, 9)} | self.some(degraded=states[1])

    def mod(self):
        fits = [self.pick(terms.WEAPON_CLASSES), *self.several(("armor", "power_armor"))]
        return self.gear() | {"fits": fits} | self.some(specials=self.specials())

    def item(self):
        return self.gear() | self.some(heals=2, cures=self.several(terms.CONDITIONS), only_for=self.several(KINDS))

    def die(self, slug):
        faces = [self.face(slug) | self.some(count=self.rng.randint(1, 20)) for _ in range(self.pick((1, 4, 20)))]
        return {"slug": slug, "faces": faces}

    def face(self, slug):
        number = {"number": self.rng.randint(1, 30)}
        if slug == "skill":
            return self.pick(({"x": True}, number | self.some(critical=True))) | self.some(action_point=True)
        return number if slug == "armor" else self.figures(("minus", "damage", "armor_reduction", *ICONS), 8)
