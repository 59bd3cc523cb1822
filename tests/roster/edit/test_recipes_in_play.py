"""Each recipe, taken through the form and played, does what its name says.

Every hero has 200 HP and 100 in each stat, but for side 0's speed, so it acts first. A power of 100 deals 42.
"""

import copy

import pytest

from core.odds import Budget
from packs.canonical import pack_as_dict
from rules.engine.battle.battle import Battle, Opening
from rules.engine.scenario import Loadout, Side
from rules.engine.terms import PASS, SWITCH
from rules.forms.entry import HeroForm
from rules.forms.recipes import RECIPES
from tests.conftest import read_pack
from tests.roster.edit.author import HERO_STATS
from tests.rules.arena import catalogue_of

# Side 0's skills, and side 1's. NEW is the skill under test, and otherwise a second Strike.
NEW, STRIKE, IDLE, OTHER = range(4)
GLARE = NEW
BENCH = SWITCH + 1
FIELDS = {
    "skills": {"type": "plain", "category": "physical", "uses": "20"},
    "heroes": {"type": "water", **HERO_STATS, "stats.hp": "200"},
    "terrains": {"turns": "5"},
    "hazards": {"max_layers": "1"},
    "buffs": {"turns": "2"},
    "items": {},
}


@pytest.fixture(scope="module")
def base():
    document = read_pack("arsenal.yaml")
    document["skills"].append({"slug": "idle", "name": "Idle", "type": "plain", "category": "effect", "uses": 64})
    document["types"].sort(key=lambda entry: entry["slug"] != "water")  # the type that recipes then take
    return catalogue_of(document)


def with_recipe(base, kind, key):
    """The pack with one more entry, `novelty`, as the form would save it."""
    form = HeroForm(base, kind, None, {}, {"name": "Novelty", **FIELDS[kind], "effects.add": key})
    if kind == "heroes":  # a recipe takes the hero's own type, and that would bring STAB into every figure
        form = HeroForm(base, kind, None, {}, form.data | {"type": "iron"})
    if kind == "skills" and form.data["category"] != "effect" and not form.data.get("damage"):
        form = HeroForm(base, kind, None, {}, form.data | {"power": "100"})
    assert (form.fields_in_error(), form.warnings()) == ([], [])
    form.write(document := pack_as_dict(base.pack), kind, copy.deepcopy(form.entry), base)
    return catalogue_of(document)


class Game:
    def __init__(self, catalogue, kind):
        self.catalogue, self.kind = catalogue, kind

    def play(self, *pairs, me=None, foe=None, other="splash", foe_other="splash", seed=0):
        """`me` and `foe` are how the sides start. A lone choice is side 0's, against a foe that idles."""
        pack, kind = self.catalogue, self.kind
        recruit = pack.heroes["recruit"]
        mine = Side.fresh(pack.heroes["novelty"] if kind == "heroes" else recruit, {"speed": 1})
        mine = mine._replace(
            item=pack.items.get("novelty"),
            hazards={"novelty": 1} if kind == "hazards" else {},
            buffs={"novelty": 2} if kind == "buffs" else {},
        )._replace(**me or {})
        theirs = Side.fresh(recruit)
        skills = (
            [pack.skills[slug] for slug in ("novelty" if kind == "skills" else "strike", "strike", "idle", other)],
            [pack.skills[slug] for slug in ("glare", "strike", "idle", foe_other)],
        )
        teams = [
            [Loadout(side, own), Loadout(Side.fresh(recruit), own)]
            for side, own in zip((mine, theirs._replace(**foe or {})), skills, strict=True)
        ]
        battle = Battle(pack, teams, seed, Budget(), opening=Opening("novelty" if kind == "terrains" else None))
        for pair in pairs:
            battle.play(pair if isinstance(pair, tuple) else (pair, IDLE))
        self.me, self.foe, self.state, self.legal = battle.state.first, battle.state.second, battle.state, battle.legal
        return self

    def hp(self, *pairs, **options):
        self.play(*pairs, **options)
        return self.me.hp, self.foe.hp


HURT, LOW = {"hp": 100}, {"hp": 50}
SEEDS = range(30)
REGENERATES = (lambda g: g.hp(IDLE, me=HURT)[0], 112)
WEARS = (lambda g: g.hp(IDLE)[0], 188)
STRONG = (lambda g: g.hp(STRIKE), (200, 137))
PIERCES = (lambda g: g.hp(NEW, foe={"stages": {"defense": 2}}), (200, 158))
PASSIVES = {
    "regenerate": REGENERATES,
    "desperate": (lambda g: (g.hp(STRIKE)[1], g.hp(STRIKE, me=LOW)[1]), (158, 137)),
    "specialist": (lambda g: (g.hp(STRIKE)[1], g.hp(OTHER)[1]), (158, 150)),
    "reckless": (lambda g: g.hp(STRIKE, IDLE), (180, 146)),
    "strong": STRONG,
    "committed": (lambda g: (g.hp(STRIKE)[1], g.legal[0]), (137, [STRIKE, BENCH])),
    "resistant": (lambda g: g.hp((IDLE, STRIKE), (IDLE, OTHER))[0], 200 - 42 - 21),
    "untouchable": (lambda g: g.hp((IDLE, STRIKE), (IDLE, OTHER))[0], 158),
    "absorb": (lambda g: g.hp((IDLE, STRIKE), (IDLE, OTHER), me=HURT)[0], 100 - 42 + 50),
    "healthy": (lambda g: g.play((IDLE, OTHER), foe_other="venom").me.status, "none"),
    "sturdy": (lambda g: g.hp((IDLE, STRIKE), foe={"stages": {"attack": 6}}, me={"stages": {"defense": -6}})[0], 1),
    "snack": (lambda g: g.hp((IDLE, STRIKE), (IDLE, STRIKE), me=HURT)[0], 100 - 42 + 50 - 42),
    "retreat": (lambda g: g.play(BENCH, me=HURT).me.hero(0).hp, 166),
    "shield": (lambda g: g.hp((IDLE, STRIKE))[0], 188),
    "thorny": (lambda g: g.hp((IDLE, STRIKE)), (158, 176)),
    "imposing": (lambda g: g.play().foe.stage("attack"), -1),
    "snowball": (lambda g: [g.play(STRIKE, foe={"hp": hp}).me.stage("attack") for hp in (42, 43)], [1, 0]),
    "defiant": (lambda g: g.play((IDLE, GLARE)).me.stage("attack"), 2),
    "pierce": PIERCES,
    "contrary": (lambda g: g.play((IDLE, GLARE)).me.stage("defense"), 1),
    "prankster": (lambda g: g.hp((OTHER, STRIKE), other="rest", me={"hp": 9, "stages": {"speed": -6}})[0], 67),
    "lucky": (  # 60% of 200, and not 30%
        lambda g: 100 < sum(g.play(OTHER, other="sear", seed=seed).foe.status == "burn" for seed in range(200)) < 140,
        True,
    ),
    "relentless": (lambda g: {g.hp(OTHER, other="flurry", seed=seed)[1] for seed in SEEDS}, {140}),
    "herald": (lambda g: g.play().state.terrain, "bloom"),
}
CHECKS = {
    "heroes": PASSIVES,
    "items": PASSIVES
    | {"berry": (lambda g: (g.hp(*[(IDLE, STRIKE)] * 4)[0], g.me.has_item), (200 - 4 * 42 + 50, False))},
    "skills": {
        "burn": (lambda g: {g.play(NEW, seed=seed).foe.status for seed in SEEDS}, {"none", "burn"}),
        "poison": (lambda g: g.play(NEW).foe.status, "poison"),
        "boost": (lambda g: g.play(NEW).me.stage("attack"), 1),
        "weaken": (lambda g: g.play(NEW).foe.stage("defense"), -1),
        "heal": (lambda g: g.hp(NEW, me=LOW)[0], 150),
        "drain": (lambda g: g.hp(NEW, me=LOW), (71, 158)),
        "recoil": (lambda g: g.hp(NEW), (187, 158)),
        "finisher": (lambda g: (g.hp(NEW)[1], g.hp(NEW, foe={"status": "poison"})[1]), (158, 200 - 84 - 24)),
        "guard": (
            lambda g: [g.hp(*[(NEW, STRIKE)] * n, me={"stages": {"speed": -6}})[0] for n in (1, 2, 3)],
            [200, 158, 158],
        ),
        "screen": (lambda g: g.hp(NEW, (BENCH, STRIKE), (IDLE, OTHER))[0], 200 - 21 - 42),
        "veil": (lambda g: g.hp(NEW, (BENCH, OTHER), (IDLE, OTHER), (IDLE, STRIKE))[0], 200 - 21 - 21 - 42),
        "tailwind": (lambda g: g.hp(NEW, BENCH, (STRIKE, STRIKE), foe={"hp": 9, "stages": {"speed": 1}}), (200, 0)),
        "shield": (lambda g: g.hp((NEW, STRIKE), (IDLE, STRIKE))[0], 200 - 84 + 50),
        "flinch": (lambda g: {g.hp((NEW, STRIKE), (IDLE, STRIKE), seed=seed)[0] for seed in SEEDS}, {158, 116}),
        "stun": (
            lambda g: [g.hp((NEW, STRIKE), (IDLE, STRIKE), me={"stages": {"speed": by}})[0] for by in (1, -1)],
            [158, 158],
        ),
        "charge": (lambda g: (g.hp(NEW)[1], g.legal[0], g.hp(NEW, NEW)[1]), (200, [NEW], 158)),
        "recharge": (lambda g: [g.hp(*[NEW] * turns)[1] for turns in (1, 2, 3)], [158, 158, 116]),
        "seed": (lambda g: g.hp(NEW, IDLE, me=HURT), (150, 150)),
        "wish": (lambda g: (g.hp(NEW, me=LOW)[0], g.hp(NEW, IDLE, me=LOW)[0]), (50, 150)),
        "taunt": (lambda g: (g.play((NEW, GLARE)).me.stage("defense"), g.legal[1]), (0, [STRIKE, OTHER, BENCH])),
        "encore": (lambda g: g.play((NEW, STRIKE)).legal[1], [STRIKE, BENCH]),
        "torment": (lambda g: g.play((NEW, STRIKE)).legal[1], [GLARE, IDLE, OTHER, BENCH]),
        "trap": (lambda g: g.play(NEW).legal[1], [GLARE, STRIKE, IDLE, OTHER]),
        "heal-block": (lambda g: g.hp((NEW, OTHER), foe_other="rest")[1], 158),
        "hit-and-run": (lambda g: (g.hp((NEW, STRIKE), (BENCH, PASS)), g.me.member), ((158, 158), 1)),
        "force-out": (lambda g: g.play(NEW).foe.member, 1),
        "ambush": (
            lambda g: (g.hp(NEW), g.hp((NEW, STRIKE), foe={"hp": 9, "stages": {"speed": 6}})),
            ((200, 200), (200, 0)),
        ),
        "knock-off": (
            lambda g: [g.play(skill, foe={"item": g.catalogue.items["herb"]}).foe.has_item for skill in (STRIKE, NEW)],
            [True, False],
        ),
        "snowball": (lambda g: [g.play(NEW, foe={"hp": hp}).me.stage("attack") for hp in (42, 43)], [2, 0]),
        "fixed": (lambda g: g.hp(NEW, foe={"stages": {"defense": 6}})[1], 150),
        "eruption": (lambda g: g.hp(NEW, me=LOW)[1], 190),
        "reversal": (lambda g: g.hp(NEW, me=LOW)[1], 169),
        "foul-play": (lambda g: g.hp(NEW, foe={"stages": {"attack": 2}})[1], 116),
        "halve": (lambda g: g.hp(NEW, NEW)[1], 50),
        "pierce": PIERCES,
        "spite": (lambda g: g.play((IDLE, GLARE), (NEW, IDLE)).foe.uses_left(GLARE), 6),
        "haze": (
            lambda g: (
                g.play((IDLE, GLARE), NEW, foe={"stages": {"speed": -2}}).me.stage("defense"),
                g.foe.stage("speed"),
            ),
            (0, 0),
        ),
        "dispel": (lambda g: g.play(NEW, foe={"buffs": {"screened": 3}}).foe.buffs, ()),
        "terrain": (lambda g: g.play(NEW).state.terrain, "bloom"),
        "hazard": (lambda g: g.hp(NEW, (IDLE, BENCH))[1], 175),
        "spin": (lambda g: g.hp(NEW, BENCH, me={"hazards": {"mines": 1}})[0], 200),
    },
    "terrains": {
        "regenerate": REGENERATES,
        "wear": WEARS,
        "specialist": (lambda g: g.hp((STRIKE, OTHER)), (146, 158)),
    },
    "hazards": {
        "hurt": (lambda g: g.hp()[0], 176),
        "poison": (lambda g: g.play().me.status, "poison"),
        "slow": (lambda g: g.play().me.stage("speed"), -1),
    },
    "buffs": {
        "regenerate": REGENERATES,
        "wear": WEARS,
        "strong": STRONG,
        "guard": (lambda g: (g.hp((IDLE, STRIKE), (IDLE, GLARE))[0], g.me.stage("defense")), (200, 0)),
        "screen": (lambda g: g.hp((IDLE, STRIKE))[0], 179),
        "stun": (lambda g: g.hp(STRIKE, STRIKE, STRIKE)[1], 158),
        "trap": (lambda g: BENCH in g.play().legal[0], False),
        "heal-block": (lambda g: g.hp(OTHER, other="rest", me=LOW)[0], 50),
        "wish": (lambda g: (g.hp(IDLE, me=LOW)[0], g.hp(IDLE, IDLE, me=LOW)[0]), (50, 150)),
    },
}


@pytest.mark.parametrize(("kind", "key"), [(kind, key) for kind, recipes in RECIPES.items() for key in recipes])
def test_a_recipe_does_what_its_name_says(base, kind, key):
    observe, expected = CHECKS[kind][key]
    assert observe(Game(with_recipe(base, kind, key), kind)) == expected
