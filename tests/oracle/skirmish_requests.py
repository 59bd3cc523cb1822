"""Random requests for `POST /skirmish/attack` that are valid, with every figure typed in."""

COLOURS = ("black", "green", "yellow", "blue")
DAMAGE_TYPES = ("physical", "energy", "radiation")
CONDITIONS = ("on_fire", "poisoned", "frozen", "injured_arm", "injured_leg", "slow", "stunned")


def sometimes(rng, chance, **fields):
    return fields if rng.random() < chance else {}


def pool(rng, most):
    colours = rng.choices((*COLOURS, "blue"), k=rng.randint(0, most))
    return {colour: colours.count(colour) for colour in COLOURS if colour in colours}


def specials(rng):
    def special():
        effect = rng.choice(
            [
                {"do": "damage", "by": rng.randint(1, 2)},
                {"do": "armor_reduction", "by": rng.randint(1, 3)},
                {"do": "ignore_armor"},
                {"do": "condition", "condition": rng.choice(CONDITIONS)},
                {"do": "condition", "condition": rng.choice(CONDITIONS[:3])},
            ]
        )
        prices = [{}, {"bottles": 1}, {"bottles": 1}, {"bottles": 2}, {"stars": 1}, {"blasts": 1}]
        return effect | rng.choice([*prices, {"bottles": 1, "stars": 1}])

    return [special() for _ in range(rng.choice((0, 1, 2, 3)))]


def protection(rng):
    return {
        "armor": {name: rng.randint(0, 4) if rng.random() < 0.93 else "X" for name in DAMAGE_TYPES},
        **sometimes(rng, 0.4, strong_armor={name: rng.randint(0, 1) for name in DAMAGE_TYPES}),
    }


def luck(rng):
    return sometimes(rng, 0.7, luck=rng.randint(1, 3), **sometimes(rng, 0.3, renews_luck=True))


def victim(rng, health):
    model = {"health": health, **protection(rng), **luck(rng), **sometimes(rng, 0.3, wounds=rng.randrange(health))}
    model |= sometimes(rng, 0.2, radiation_wounds=rng.randrange(health - model.get("wounds", 0)))
    if rng.random() < 0.4:
        endurance = rng.randint(0, 3)
        model["power_armor"] = {"endurance": endurance, **protection(rng)}
        model["power_armor"] |= sometimes(rng, 0.6, degraded=protection(rng))
        model |= sometimes(rng, 0.5, suit_damage=rng.randint(0, endurance))
    conditions = [rng.choice(("on_fire", "on_fire", "frozen")), "poisoned", "injured_arm", "stunned"]
    model["conditions"] = [condition for condition in conditions if rng.random() < 0.35]
    model["immune"] = [name for name in CONDITIONS[:3] if name not in model["conditions"] and rng.random() < 0.2]
    model["immune"] += [name for name in DAMAGE_TYPES if rng.random() < 0.05]
    return model | sometimes(rng, 0.4, fights_fire=rng.randint(1, 2), agility=rng.randint(1, 8))


def single_shot(rng, dice=3):
    weapon = {"damage": rng.randint(1, 3), "damage_type": rng.choice(DAMAGE_TYPES)}
    return {
        "attacker": {"skill": rng.randint(2, 10), **luck(rng)},
        "weapon": weapon | {"dice": pool(rng, dice), "specials": specials(rng)},
        "target": victim(rng, rng.randint(1, 4)),
        "cover": rng.choice((0, 0, 1, 1, 2)),
        "luck": {use: rng.random() < 0.8 for use in ("accurate", "dodge", "tough", "extra_critical")},
        "actions": 1,
    }


def add_area(rng, request, healths):
    request["weapon"]["area"] = True
    request["others"] = [
        victim(rng, rng.choice(healths))
        | sometimes(rng, 0.4, partial_cover=True)
        | sometimes(rng, 0.1, full_cover=True)
        for _ in range(rng.randint(1, 2))
    ]
    request["target"] |= sometimes(rng, 0.1, full_cover=True)


def whole_count(rng):
    request = single_shot(rng) | {"target": victim(rng, rng.randint(3, 8)), "actions": rng.randint(4, 7)}
    attacker, weapon = request["attacker"], request["weapon"]
    attacker["skill"] = rng.randint(6, 12)
    attacker["conditions"] = [name for name in ("frozen", "injured_arm", "stunned", "on_fire") if rng.random() < 0.2]
    if "frozen" in attacker["conditions"]:
        attacker["conditions"] = [name for name in attacker["conditions"] if name != "on_fire"]
    else:
        attacker |= sometimes(rng, 0.15, reaction=True)
    attacker |= sometimes(rng, 0.15, quick=True) | sometimes(rng, 0.15, engaged=True)
    attacker |= sometimes(rng, 0.15, reactions=rng.randint(1, 3))
    others = [name for name in DAMAGE_TYPES if name != weapon["damage_type"]]
    weapon |= sometimes(rng, 0.3, other_damage={name: rng.randint(1, 2) for name in others[rng.randint(0, 1) :]})
    kind = rng.choice(("gun", "gun", "gun", "gun", "melee", "melee", "primed", "mine"))
    if kind == "mine" or rng.random() < 0.25:
        add_area(rng, request, range(2, 7))
    if kind == "mine":
        weapon["mine"] = True
        return request
    weapon |= sometimes(rng, 0.35, shots=rng.randint(2, 3)) | sometimes(rng, 0.2, slow=True)
    if kind == "melee":
        weapon["melee"], attacker["strength"] = True, rng.randint(6, 9)
        attacker |= sometimes(rng, 0.5, charge=rng.choice(("black", "green")))
        request["target"] |= sometimes(rng, 0.4, outnumbered=True)
        if "others" in request:  # their counts do not follow a stun that the model aimed at gets on the way
            request["target"]["immune"] += ["stunned"] * ("stunned" not in request["target"]["conditions"])
    elif rng.random() < 0.3:
        weapon |= {"long_dice": pool(rng, 3), "scatter": rng.randint(1, 6)}
        request["band"] = rng.choice(("long", "long", "short"))
    if kind == "primed":
        weapon["primed"] = rng.randint(1, 2)
        attacker |= sometimes(rng, 0.6, tokens=rng.randint(0, 4))
    elif rng.random() < 0.75:
        critical = {"meter": rng.randint(1, 3), "damage": rng.randint(2, 5), "dice": pool(rng, 2)}
        weapon["critical"] = critical | {"specials": specials(rng)}
        weapon["critical"] |= sometimes(rng, 0.3, damage_type=rng.choice(DAMAGE_TYPES))
        attacker["criticals"] = rng.random() < 0.9
        attacker |= sometimes(rng, 0.3, critical_points=rng.randint(0, critical["meter"]))
    return request
