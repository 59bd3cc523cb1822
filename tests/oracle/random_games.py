"""Small legal packs and `/calc` requests, drawn so that effects fire often and meet each other."""

from itertools import permutations

from tests.oracle.brute_force import STATS, built_stats, find, traits_of

STAGED_STATS = STATS[1:]
TAGS = ("blade", "sound")
STATUSES = ("none", "poison", "burn")
CATEGORIES = ("physical", "special", "effect")
IMMUNITIES = ("poison", "burn", "burn_penalty", "hazards", "terrain", "attacks", "stage_drops", "indirect")
# In this module, a repeated entry is a weight.
MODIFIERS = ("scale_stat", "scale_dealt", "scale_taken") * 3 + ("immune",) * 6 + ("endure", "endure", "restrict")
MOMENTS = ("enter", "use", "struck", "hp_lost", "turn_end")
AIMED_ACTIONS = ("hurt", "heal", "stage", "status") * 2 + ("cure",)


def random_pack(rng):
    # The slugs come first because effects refer to them. Hazards are out of order, since they run by slug.
    pack = {
        "format": 1,
        "game": "heroes",
        **named("random"),
        "types": [named(slug) for slug in ("ash", "brine", "clay")[: rng.randint(2, 3)]],
        "terrains": [named(slug) for slug in ("fog", "dusk")],
        "hazards": [named(slug) for slug in rng.sample(("caltrops", "mines", "tar"), 2)],
    }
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


def named(slug):
    return {"slug": slug, "name": slug.replace("-", " ").capitalize()}


def slugs(pack, kind):
    return [entry["slug"] for entry in pack.get(kind, [])]


def some(rng, values, most):
    return rng.sample(values, rng.randint(1, min(most, len(values))))


def one_or_list(rng, values):
    chosen = some(rng, values, 2)
    return chosen[0] if len(chosen) == 1 and rng.random() < 0.7 else chosen


def maybe(rng, chance, body, key, value):
    """Set an optional field of a request, or leave it out, now and then by an explicit null."""
    if rng.random() < chance:
        body[key] = value
    elif rng.random() < 0.05:
        body[key] = None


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
    maybe(rng, 0.15, side, "spent", some(rng, ("item", "passive"), 2))
    maybe(rng, 0.1, side, "nickname", "Tison")
    if learned := find(pack["heroes"], side["hero"]).get("skills"):
        maybe(rng, 0.1, side, "skills", some(rng, learned, 4))
    return side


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
        "category": rng.choice(("physical", "special") * 5 + ("effect",)),
        "uses": rng.randint(3, 7),
    }
    options = [(0.2, "priority", rng.randint(-1, 1)), (0.7, "tags", some(rng, TAGS, 2))]
    options.append((0.8, "effects", random_effects(rng, pack, "skill")))
    if skill["category"] != "effect":
        skill["power"] = rng.choice((50, 60, rng.randint(1, 60), rng.randint(40, 100)))
        options.append((0.35, "strikes", [rng.randint(1, 4) for _ in range(rng.randint(1, 3))]))
        options += [(0.15, key, rng.choice(STAGED_STATS)) for key in ("attack_stat", "defense_stat")]
    return skill | {key: value for chance, key, value in options if rng.random() < chance}


def random_effects(rng, pack, source):
    counts = (1, 2, 3) if source in ("skill", "hazard") else (0, 1, 2, 2, 3, 3, 4, 5, 8)
    return [random_effect(rng, pack, source) for _ in range(rng.choice(counts))]


def random_effect(rng, pack, source):
    if source == "hazard":
        effect = random_trigger(rng, pack, "enter", AIMED_ACTIONS, ("self",))
    elif rng.random() < (0.25 if source == "skill" else 0.4):
        effect = random_modifier(rng, source)
    elif (when := "use" if source == "skill" else rng.choice(MOMENTS)) == "hp_lost":
        effect = random_trigger(rng, pack, when, ("heal", "heal", "stage", "cure"), ("self",))
    else:
        actions = [*AIMED_ACTIONS, "clear_hazards"]
        actions += [action for action in ("terrain", "hazard") if pack.get(f"{action}s")]
        if when == "use":
            actions += ["drain", "recoil"] * 2
        if when == "enter" and pack.get("hazards"):
            # Only a layer laid on entry can be met during a count.
            actions += ["hazard"] * 2
        effect = random_trigger(rng, pack, when, actions, ("self", "foe", "foe"))

    on_strike = effect["do"] in ("scale_dealt", "scale_taken", "endure")
    if source in ("passive", "item") and (on_strike or "when" in effect) and rng.random() < 0.3:
        effect["once"] = True
    blocks_attacks = effect["do"] == "immune" and effect["to"] == "attacks"
    # Unconditional immunity to attacks would make the rest of the case idle.
    if blocks_attacks or rng.random() < 0.45:
        sees_skill = on_strike or blocks_attacks or effect.get("when") in ("use", "struck")
        effect["only_if"] = random_conditions(rng, pack, sees_skill)
    return effect


def random_scale(rng):
    return rng.choice((0, 1000)) if rng.random() < 0.04 else rng.choice((50, 75, 130, 150, rng.randint(30, 220)))


def random_modifier(rng, source):
    do = "scale_dealt" if source == "skill" else rng.choice(MODIFIERS)
    effect = {"do": do}
    if do == "scale_stat":
        effect["stat"] = rng.choice(STAGED_STATS)
    if do.startswith("scale_"):
        effect["percent"] = random_scale(rng)
    if do == "immune":
        effect["to"] = rng.choice([to for to in IMMUNITIES if not (to == source == "terrain")])
    if do == "restrict":
        effect["to"] = rng.choice(("one_skill", "attacks"))
    return effect


def random_trigger(rng, pack, when, actions, targets):
    do = rng.choice(actions)
    effect = {"when": when, "do": do}
    match do:
        case "hurt" | "heal":
            size = rng.choice((0, 100, 1000)) if rng.random() < 0.05 else rng.randint(1, 25)
            effect[rng.choice(("percent", "amount"))] = size
        case "stage":
            effect.update(stat=rng.choice(STAGED_STATS), by=rng.choice((-2, -1, -1, 1, 2, rng.randint(-12, 12))))
        case "status":
            effect["status"] = rng.choice(("poison", "burn"))
        case "drain" | "recoil":
            effect["percent"] = rng.choice((25, 33, 50, rng.randint(0, 150)))
        case "terrain" | "hazard":
            effect[do] = rng.choice(slugs(pack, f"{do}s"))
    if do in AIMED_ACTIONS and ((target := rng.choice(targets)) == "foe" or rng.random() < 0.3):
        effect["target"] = target
    if rng.random() < 0.25:
        effect["chance"] = rng.choice((30, 50, 75, 100, rng.randint(1, 99)))
    return effect


def random_conditions(rng, pack, sees_skill):
    types = slugs(pack, "types")
    conditions = {"type": one_or_list(rng, types), "not_type": rng.choice((rng.choice(types), [rng.choice(types)]))}
    conditions["foe_type"] = one_or_list(rng, types)
    for whose in ("", "foe_"):
        conditions[f"{whose}hp_at_most"] = rng.choice((0, 50, 50, 75, 75, 99, 100, rng.randint(0, 100)))
        conditions[f"{whose}hp_at_least"] = rng.choice((25, 50, 50, 100, rng.randint(0, 100)))
        conditions[f"{whose}status"] = one_or_list(rng, STATUSES)
    if pack.get("terrains"):
        conditions["terrain"] = one_or_list(rng, slugs(pack, "terrains"))
    if sees_skill:
        conditions["skill_type"] = one_or_list(rng, types)
        conditions["category"] = one_or_list(rng, CATEGORIES)
        conditions["tag"] = one_or_list(rng, TAGS)
        conditions["power_at_most"] = rng.choice((50, 60, rng.randint(20, 100)))
        conditions["effectiveness"] = one_or_list(rng, (2, 1, 0.5))
    return dict(rng.sample(list(conditions.items()), rng.choice((1, 1, 1, 2))))


def random_fighter(rng, pack):
    """A side in any state, with the pack's own entries only, and no explicit null."""
    side = {key: value for key, value in random_side(rng, pack).items() if value is not None and key != "skills"}
    side |= {"hero": rng.choice(slugs(pack, "heroes")), "item": rng.choice(slugs(pack, "items"))}
    side.pop("hp", None)
    return side | {"entering": rng.random() < 0.7}
