"""A fight on a pack made for one test, asked as `/calc` asks it but with no database.

Ann and Bob have 200 HP and 100 in every other stat. Hit is physical, of power 120, with 10 uses and no STAB: it deals
`21 * 100 * 120 // (100 * 50)` = 50, which is 50.4 × Atk / Def rounded down, and a KO in 4 hits.
"""

from fractions import Fraction
from types import SimpleNamespace

from django.utils import translation

from calculator.calculate import calculate, calculate_details
from calculator.resolve import Resolver, resolve
from calculator.schemas import CalcAnswer, CalcRequest, SideRequest
from calculator.serializers import full_fields
from core.odds import Budget
from packs.check import check_pack
from packs.names import Suggester
from rules.catalogue import Catalogue
from rules.engine.scenario import Loadout

STATS = {"hp": 200, "attack": 100, "defense": 100, "sp_attack": 100, "sp_defense": 100, "speed": 100}
# A steel skill, such as Hit, is ×2 on ice, ×0.5 on rock and ×0 on ghost.
CHART = {"plain": {}, "steel": {}, "ice": {"steel": 2}, "rock": {"steel": 0.5}, "ghost": {"steel": 0}}
TRAITS = {
    "fierce": ("attack", "sp_attack"),
    "keen": ("sp_attack", "attack"),
    "stout": ("defense", "speed"),
    "hasty": ("speed", "defense"),
    "hardy": ("hp", "speed"),
    "slight": ("speed", "hp"),
}


def modifier(do, percent=None, **fields):
    return {"do": do, **({} if percent is None else {"percent": percent}), **fields}


def immune(to, **only_if):
    return {"do": "immune", "to": to, "only_if": only_if}


def on(when, do, **fields):
    return {"when": when, "do": do, **fields}


def side(*passive, item=None, type="plain", stats=None, **state):
    """A hero with these passive effects and an item with those. The rest is as a request gives it."""
    return {"passive": list(passive), "item": item, "type": type, "stats": STATS | (stats or {}), "state": state}


def hit(*effects, **fields):
    return {"category": "physical", "power": 120, "effects": list(effects), **fields}


def fixed(damage, *effects, **fields):
    return {"category": "physical", "damage": damage, "effects": list(effects), **fields}


def effect_skill(*effects, **fields):
    return {"category": "effect", "effects": list(effects), **fields}


def terrain(*effects, turns=5):
    return {"turns": turns, "effects": list(effects)}


def hazard(*effects, max_layers=3):
    return {"max_layers": max_layers, "effects": list(effects)}


def buff(*effects, **fields):
    return {"effects": list(effects), **fields}


def arena_pack(
    skill=None, attacker=None, defender=None, terrains=None, hazards=None, traits=TRAITS, buffs=None, **more
):
    """Ann has the passive Gift and may hold a Ring; Bob has Knack, and a Charm. `traits=None` gives all 30."""
    cast = (("ann", "Gift", "ring", attacker or side()), ("bob", "Knack", "charm", defender or side()))
    pack = {
        "format": 1,
        "game": "heroes",
        **_named("arena"),
        "types": [_named(slug) | {"takes": takes} for slug, takes in CHART.items()],
        "skills": [_named("hit") | {"type": "steel", "uses": 10} | (skill or hit())],
        "heroes": [
            _named(slug)
            | {"type": hero["type"], "stats": hero["stats"], "skills": ["hit"]}
            | {"passive": {"name": passive, "effects": hero["passive"]}}
            for slug, passive, _, hero in cast
        ],
        "items": [_named(item) | {"effects": hero["item"] or []} for _, _, item, hero in cast],
        "terrains": [_named(slug) | entry for slug, entry in (terrains or {}).items()],
        "hazards": [_named(slug) | entry for slug, entry in (hazards or {}).items()],
        **more,
    }
    if buffs:
        pack["buffs"] = [_named(slug) | entry for slug, entry in buffs.items()]
    if traits is not None:
        pack["traits"] = [_named(slug) | {"up": up, "down": down} for slug, (up, down) in traits.items()]
    return pack


def fight(skill=None, attacker=None, defender=None, field=None, adjust=None, **pack):
    request = {"skill": "hit", "field": field, "adjust": adjust}
    for role, slug, item, hero in (("attacker", "ann", "ring", attacker), ("defender", "bob", "charm", defender)):
        request[role] = {"hero": slug}
        if hero:
            request[role] |= hero["state"] | {"item": None if hero["item"] is None else item}
    return ask(catalogue_of(arena_pack(skill, attacker, defender, **pack)), request)


def catalogue_of(document):
    return Catalogue(check_pack(document), "0" * 12)


def ask(catalogue, request):
    repository = SimpleNamespace(suggester=Suggester(), find=lambda game, name: catalogue)
    budget = Budget()
    with translation.override("en"):
        result = calculate(resolve(CalcRequest.model_validate(request), repository), budget)
        return Answer(
            CalcAnswer.model_validate(full_fields(result, calculate_details(result, budget), "/")).model_dump(
                mode="json"
            )
        )


class Answer(dict):
    """`/calc`'s answer, with short ways to read it."""

    @property
    def outcomes(self):
        return {row["damage"]: exact(row["chance"]) for row in self["damage"]["outcomes"]}

    @property
    def damage(self):
        """For a damage that is certain."""
        (damage,) = self.outcomes
        return damage

    @property
    def hits(self):
        return self["ko"]["guaranteed"]

    @property
    def odds(self):
        return {row["hits"]: exact(row["by_turn_end"]) for row in self["ko"]["odds"]}

    @property
    def on_hit(self):
        return {row["hits"]: exact(row["on_hit"]) for row in self["ko"]["odds"]}

    @property
    def on_entry(self):
        return exact(self["ko"]["on_entry"])

    @property
    def stopped(self):
        return self["ko"]["stopped"]

    @property
    def strikes(self):
        return self.amounts("strike")

    @property
    def attacker_hp(self):
        return self._after_each_turn("attacker_hp")

    @property
    def defender_hp(self):
        return self._after_each_turn("defender_hp")

    def rows(self, kind):
        return [row for row in self["ledger"] if row["kind"] == kind]

    def amounts(self, kind):
        return [row["amount"] for row in self.rows(kind)]

    def _after_each_turn(self, key):
        """Along the ledger. Where a hero enters, the first figure is the HP after the entries."""
        return list({row["turn"]: row[key] for row in self["ledger"]}.values())


def exact(chance):
    return Fraction(chance["exact"])


def _named(slug):
    return {"slug": slug, "name": slug.capitalize()}


def loadout_of(catalogue, given):
    """A side as a request gives it, with its `skills` and any `uses` left."""
    resolver, uses = Resolver(catalogue, Suggester()), given.get("uses", {})
    side, skills = resolver.side(SideRequest.model_validate({k: v for k, v in given.items() if k != "uses"}), ())
    assert not resolver.faults
    return Loadout(side, skills, [uses.get(skill.slug, skill.uses) for skill in skills])
