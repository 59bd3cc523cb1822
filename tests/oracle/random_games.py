"""Small legal packs and `/calc` requests, drawn so that effects fire often and meet each other."""

from itertools import permutations

from tests.oracle.brute_force import STATS, built_stats, find, traits_of
from tests.oracle.picks import is_wide, named, slugs, some
from tests.oracle.random_effects import STAGED_STATS, STATUSES, TAGS, random_effects, random_scale

POWER_SHARES = ("hp", "missing_hp", "foe_hp", "foe_missing_hp")


def random_pack(rng, wide=None):
    """A `wide` pack has buffs and the rest of the wider vocabulary. Left to chance, two packs in three are wide."""
    if wide is None:
        wide = rng.random() < 2 / 3
    # The slugs come first because effects refer to them. Hazards and buffs are out of order, since they run by slug.
    pack = {
        "format": 1,
        "game": "heroes",
        **named("random"),
        "types": [named(slug) for slug in ("ash", "brine", "clay")[: rng.randint(2, 3)]],
        "terrains": [named(slug) for slug in ("fog", "dusk")],
        "hazards": [named(slug) for slug in rng.sample(("caltrops", "mines", "tar"), 2)],
    }
    if wide:
        pack["buffs"] = [named(slug) for slug in rng.sample(("aura", "daze", "hex", "mark", "ward"), 4)]
    if rng.random() < 0.8:
        pack["rounding"] = rng.choice(("each_step", "once"))
    if rng.random() < 0.5:
        pairs = rng.sample(list(permutations(STATS, 2)), rng.randint(1, 12))
        pack["traits"] = [{**named(f"trait-{n}"), "up": up, "down": down} for n, (up, down) in enumerate(pairs)]
    for entry in pack["types"]:
        if takes := {slug: rng.choice((2, 0.5) * 8 + (0,)) for slug in slugs(pack, "types") if rng.random() < 0.5}:
            entry["takes"] = takes
    for terrain in pack["terrains"]:
        terrain.update(turns=rng.randint(1, 4), effects=random_effects(rng, pack, "terrain"))
    for hazard in pack["hazards"]:
        hazard.update(max_layers=rng.randint(1, 3), effects=random_effects(rng, pack, "hazard"))
    for buff in pack.get("buffs", []):
        options = (0.7, "turns", rng.randint(1, 3)), (0.5, "scope", rng.choice(("side", "side", "side", "hero")))
        buff.update(some_options(rng, options), effects=random_effects(rng, pack, "buff"))
    pack["skills"] = [{**named(f"skill-{n}"), **random_skill(rng, pack)} for n in range(6)]
    pack["heroes"] = [{**named(f"hero-{n}"), **random_hero(rng, pack)} for n in range(4)]
    pack["items"] = [{**named(f"item-{n}"), **random_item(rng, pack)} for n in range(4)]
    return pack


def random_request(rng, pack):
    skill = rng.choice(slugs(pack, "skills"))
    if rng.random() < 0.2:
        skill = inline(rng, "own-skill", random_skill(rng, pack), optional=("uses",))
    attacker, defender = random_side(rng, pack), random_side(rng, pack)
    maybe(rng, 0.2, attacker, "uses_left", rng.randint(1, find(pack["skills"], skill).get("uses", 10)))
    maybe(rng, 0.2, defender, "exhausted", rng.random() < 0.8)
    request = {"pack": pack["slug"], "attacker": attacker, "defender": defender, "skill": skill}

    if pack.get("terrains"):
        terrain = rng.choice(pack["terrains"])
        field = {"terrain": terrain["slug"]}
        maybe(rng, 0.5, field, "terrain_turns", rng.randint(1, terrain["turns"]))
        maybe(rng, 0.5, request, "field", field)

    adjust = {}
    maybe(rng, 0.4, adjust, "effectiveness", rng.choice((2, 1, 0.5) * 3 + (0,)))
    maybe(rng, 0.4, adjust, "stab", rng.random() < 0.5)
    maybe(rng, 0.6, adjust, "multipliers", [random_scale(rng) for _ in range(rng.choice((0, 1, 1, 2, 3, 8)))])
    maybe(rng, 0.25, request, "adjust", adjust)
    return request


def maybe(rng, chance, body, key, value):
    """Set an optional field of a request, or leave it out, now and then by an explicit null."""
    if rng.random() < chance:
        body[key] = value
    elif rng.random() < 0.05:
        body[key] = None


def some_options(rng, options):
    return {key: value for chance, key, value in options if rng.random() < chance}


def inline(rng, slug, entry, optional=()):
    entry = {key: value for key, value in entry.items() if key not in optional or rng.random() < 0.75}
    return {**named(slug), **entry} if rng.random() < 0.3 else entry


def random_side(rng, pack):
    side = {"hero": rng.choice(slugs(pack, "heroes"))}
    if rng.random() < 0.15:
        side["hero"] = inline(rng, "own-hero", random_hero(rng, pack), optional=("passive", "skills"))
    if rng.random() < 0.15:
        side["item"] = inline(rng, "own-item", random_item(rng, pack))
    elif pack.get("items"):
        maybe(rng, 0.8, side, "item", rng.choice(slugs(pack, "items")))
    if rng.random() < 0.5:
        side["points"] = {}
        for stat in some(rng, STATS, 4):
            side["points"][stat] = min(rng.choice((30, rng.randint(0, 30))), 61 - sum(side["points"].values()))
    if traits := traits_of(pack):
        trait = rng.choice(traits)
        maybe(rng, 0.5, side, "trait", rng.choice((trait["slug"], {"up": trait["up"], "down": trait["down"]})))

    hp = rng.choice((("hp", rng.randint(1, built_stats(pack, side)["hp"])), ("hp_percent", rng.randint(1, 100))))
    maybe(rng, 0.3, side, *hp)
    stages = {stat: rng.choice((-1, 1, rng.randint(-6, 6))) for stat in some(rng, STAGED_STATS, 3)}
    maybe(rng, 0.4, side, "stages", stages)
    maybe(rng, 0.4, side, "status", rng.choice(STATUSES))
    maybe(rng, 0.5, side, "entering", rng.random() < 0.9)
    if pack.get("hazards"):
        layers = {hazard["slug"]: rng.randint(1, hazard["max_layers"]) for hazard in some(rng, pack["hazards"], 2)}
        maybe(rng, 0.25, side, "hazards", layers)
    if is_wide(pack):
        buffs = {buff["slug"]: random_turns_left(rng, buff) for buff in some(rng, pack["buffs"], 3)}
        maybe(rng, 0.5, side, "buffs", buffs)
        maybe(rng, 0.2, side, "shield", rng.choice((1, 20, rng.randint(1, 90))))
    maybe(rng, 0.15, side, "spent", some(rng, ("item", "passive"), 2))
    maybe(rng, 0.1, side, "nickname", "Tison")
    if learned := find(pack["heroes"], side["hero"]).get("skills"):
        maybe(rng, 0.1, side, "skills", some(rng, learned, 4))
    return side


def random_turns_left(rng, buff):
    """`None` stands for the buff's full length."""
    return rng.randint(1, buff["turns"]) if "turns" in buff and rng.random() < 0.5 else None


def random_hero(rng, pack):
    # A tiny stat now and then reaches the "at least 1" floors, and shares of HP that round to 0.
    stats = {stat: rng.randint(1, 3) if rng.random() < 0.02 else rng.randint(40, 90) for stat in STATS}
    if rng.random() < 0.3:
        # Round figures make ties in speed, and HP that sits exactly on a condition's threshold.
        stats.update(hp=rng.choice((40, 60, 100)), speed=50)
    return {
        "type": rng.choice(slugs(pack, "types")),
        "stats": stats,
        "passive": {"name": "Gift", "effects": random_effects(rng, pack, "passive")},
        "skills": some(rng, slugs(pack, "skills"), 6),
    }


def random_item(rng, pack):
    item = {"effects": random_effects(rng, pack, "item")}
    if rng.random() < 0.1:
        item["only_for"] = {kind: some(rng, slugs(pack, kind), 2) for kind in some(rng, ("types", "heroes"), 2)}
    return item


def random_skill(rng, pack):
    skill = {
        "type": rng.choice(slugs(pack, "types")),
        "category": rng.choice(("physical", "special") * 5 + ("effect",) * (3 if is_wide(pack) else 1)),
        "uses": rng.randint(3, 7),
    }
    options = [(0.2, "priority", rng.randint(-1, 1)), (0.7, "tags", some(rng, TAGS, 2))]
    options.append((0.8, "effects", random_effects(rng, pack, "skill")))
    if skill["category"] != "effect":
        skill["power"] = rng.choice((50, 60, rng.randint(1, 60), rng.randint(40, 100)))
        options.append((0.35, "strikes", [rng.randint(1, 4) for _ in range(rng.randint(1, 3))]))
        options += [(0.15, key, rng.choice(STAGED_STATS)) for key in ("attack_stat", "defense_stat")]
    skill |= some_options(rng, options)
    return with_wide_fields(rng, skill) if is_wide(pack) and skill["category"] != "effect" else skill


def with_wide_fields(rng, attack):
    if rng.random() < 0.12:
        kept = {key: value for key, value in attack.items() if key not in ("power", "attack_stat", "defense_stat")}
        return kept | {"damage": rng.choice((1, 20, rng.randint(5, 40)))}
    foe_stat = f"foe_{rng.choice(STAGED_STATS)}"
    options = (0.2, "power_scales_with", rng.choice(POWER_SHARES)), (0.15, "attack_stat", foe_stat)
    return attack | some_options(rng, options)


def random_fighter(rng, pack):
    """A side in any state, with the pack's own entries only, and no explicit null."""
    side = {key: value for key, value in random_side(rng, pack).items() if value is not None and key != "skills"}
    side |= {"hero": rng.choice(slugs(pack, "heroes")), "item": rng.choice(slugs(pack, "items"))}
    side.pop("hp", None)
    return side | {"entering": rng.random() < 0.7}
