"""Requests that lean on the work limit, for its tests and its benchmark."""

STAGED = ("attack", "defense", "sp_attack", "sp_defense", "speed")


def hero(*effects, hp=9999):
    stats = {"hp": hp, **dict.fromkeys(STAGED, 100)}
    return {"type": "volt", "stats": stats, "passive": {"name": "Test", "effects": list(effects)}}


def skill(*effects, power=10, uses=64, strikes=(1,)):
    fields = {"power": power, "uses": uses, "strikes": list(strikes), "effects": list(effects)}
    return {"type": "plain", "category": "physical", **fields}


def request(attack, defender, attacker=None, **defender_state):
    sides = {"attacker": {"hero": attacker or hero()}, "defender": {"hero": defender, **defender_state}}
    return {"pack": "proving-ground", **sides, "skill": attack}


def coins(when, do="hurt", amounts=(1, 2, 4, 8, 16, 32, 64, 128), chance=50, **more):
    return [{"when": when, "do": do, "amount": amount, "chance": chance, **more} for amount in amounts]


def two_thousand_states(uses=64, strikes=(1,)):
    """Entry spreads the defender over 2,048 HP values, and then every turn plays them all."""
    item = {"effects": coins("enter", amounts=(256, 512, 1024))}
    power = 100 // max(strikes)
    return request(skill(power=3 * power, uses=uses, strikes=strikes), hero(*coins("enter")), item=item, entering=True)


def unread_state():
    """Stages that no strike reads: 13⁸ states, unless they are left out."""
    drops = [
        {"when": "struck", "do": "stage", "stat": stat, "by": -1, "chance": 50, "target": target}
        for target, read in (("self", "defense"), ("foe", "attack"))
        for stat in STAGED
        if stat != read
    ]
    return request(skill(power=100, strikes=(5,)), hero(*drops))


def endless_turns():
    """Both heroes' HP spread a little further each turn."""
    spread = (1, 3, 17)
    return request(skill(*coins("use", amounts=spread), power=1), hero(*coins("turn_end", amounts=spread), hp=150))


def endless_first_use():
    item = {"effects": coins("struck", target="foe")}
    return request(skill(strikes=range(1, 11)), hero(*coins("struck")), item=item)


def endless_entry():
    amounts = (1, 3, 9, 27, 81, 243, 729, 2187)
    asked = request(skill(), hero(*coins("enter", target="foe")), hero(*coins("enter", amounts=amounts)), entering=True)
    asked["attacker"] |= {"entering": True, "item": {"effects": coins("enter", amounts=amounts, target="foe")}}
    asked["defender"]["item"] = {"effects": coins("enter")}
    return asked


def long_fractions():
    """Few states, but each strike makes every denominator 32 digits longer."""
    heals = coins("struck", "heal", amounts=[9999] * 8, chance=1)
    return request(skill(power=100, strikes=(10,)), hero(*heals, hp=600), item={"effects": heals})


def many_events():
    """One branch, with 2,000 events a turn."""
    hurts, heals = coins("struck", amounts=[8] * 8, chance=100), coins("hp_lost", "heal", [1] * 8, chance=100)
    return request(skill(strikes=(10,)), hero(*hurts), item={"effects": heals})


def many_conditions():
    """Every strike judges sixteen conditions on HP, on thousands of states."""
    scales = [{"do": "scale_taken", "percent": 99, "only_if": {"hp_at_most": 99 - 7 * n}} for n in range(8)]
    dealt = [scale | {"do": "scale_dealt", "only_if": {"foe_hp_at_least": 5 + 9 * n}} for n, scale in enumerate(scales)]
    attack = skill(*coins("use", target="foe", amounts=(1, 7, 31, 97)), power=40, strikes=range(1, 11))
    return request(attack, hero(*scales), hero(*dealt))


def many_stages():
    """Both stages that the strike reads wander, so damage is worked out afresh for most states."""
    moves = [
        {"when": "struck", "do": "stage", "stat": stat, "by": by, "chance": 50, "target": target}
        for target, stat in (("self", "defense"), ("foe", "attack"))
        for by in (-1, 1)
    ]
    return request(skill(power=30), hero(*moves))


def many_spent():
    """Sixteen one-use effects, each spent or not."""
    once = coins("turn_end", "heal", [1] * 8, chance=3, once=True)
    return request(skill(), hero(*once), hero(*once))


def wide_then_busy():
    """One use makes 512 states, and then runs fifteen more effects on each."""
    stages = [{"when": "use", "do": "stage", "stat": "attack", "by": (1, -1)[n % 2]} for n in range(15)]
    effects = coins("use", amounts=[2**n for n in range(9)], target="foe") + stages
    asked = request(skill(*effects[:8], power=1), hero(), hero(*effects[8:16]))
    asked["attacker"]["item"] = {"effects": effects[16:]}
    return asked


ENDLESS = (endless_turns, endless_first_use, endless_entry, long_fractions, many_conditions, many_stages, many_spent)


def _mirror_duel(side):
    return {"pack": "proving-ground", "sides": [side, side]}


def stalling_duel():
    """Both heal more than they can be hurt, for 256 turns, and no two orders of skills leave the same uses."""
    heal = {"when": "use", "do": "heal", "percent": 50}
    skills = [skill(heal, power=power) for power in (10, 20, 30, 40)]
    return _mirror_duel({"hero": hero({"when": "turn_end", "do": "heal", "percent": 26}), "skills": skills})


def branching_duel():
    """Each use spreads the foe's HP 16 ways, and each turn ends on more coins."""
    skills = [skill(*coins("use", amounts=(n, 7 * n, 31 * n, 97 * n), target="foe")) for n in (1, 2, 3, 5)]
    return _mirror_duel({"hero": hero(*coins("turn_end", amounts=(1, 3))), "skills": skills})


def duel_with_an_endless_turn():
    """Even the first turn has too many outcomes."""
    item = {"effects": coins("struck", target="foe")}
    skills = [skill(strikes=range(1, 11), power=power) for power in (10, 20, 30, 40)]
    return _mirror_duel({"hero": hero(*coins("struck")), "item": item, "skills": skills})


def branching_sequence():
    """Both heroes' HP spread further on each of 16 steps."""
    attack = skill(*coins("use", amounts=(1, 7, 31, 97), target="foe"))
    sides = {role: {"hero": hero()} for role in ("attacker", "defender")}
    return {"pack": "proving-ground", **sides, "steps": [{"skill": attack, "reply": attack}] * 16}


DUELS = (stalling_duel, branching_duel, duel_with_an_endless_turn)


BUFF_COUNT = 1000


def buff_pack():
    """The pack of the requests below, since a request cannot define a buff."""

    def family(name, effects, count=BUFF_COUNT, **fields):
        """`effects` is a list, or makes one from the buff's number."""
        lists = [effects(n) if callable(effects) else effects for n in range(count)]
        return [{"slug": f"{name}-{n}", "name": f"{name} {n}", "effects": lists[n], **fields} for n in range(count)]

    def heirs(n):
        return [gives("expire", f"heir-{(8 * n + k) % BUFF_COUNT}", target=("self", "foe")[k % 2]) for k in range(8)]

    def lamps(n):
        return [{"when": "struck", "do": "dispel", "buff": f"lamp-{n}"}, gives("struck", f"lamp-{n}")]

    absent = [f"idle-{n}" for n in range(900, 964)]
    watch = {"do": "scale_taken", "percent": 99, "only_if": {"not_buff": absent, "foe_buff": absent, "hp_at_least": 1}}
    tenfold = [{"do": "scale_stat", "stat": stat, "percent": 1000} for stat in ("attack", "speed")] * 4
    drops = [{"when": "stage_dropped", "do": "hurt", "amount": 1, "target": target} for target in ("self", "foe")] * 2
    mends = [{"when": "hp_lost", "do": "heal", "amount": 1}] * 2
    pokes = [{"when": "struck", "do": "stage", "stat": "speed", "by": by, "target": "foe"} for by in (-1, 1)]
    buffs = [
        *family("idle", [], turns=64),
        *family("lasting", [{"do": "restrict", "to": "no_switch"}] * 2),
        *family("heir", heirs, turns=1),
        *family("lamp", lamps),
        *family("watcher", [watch] * 8, count=60),
        *family("damper", [{"do": "scale_taken", "percent": 99.99}] * 8, count=60),
        *family("giant", tenfold, count=100),
        *family("echo", drops + mends + pokes, count=60),
        *family("coin", lambda n: [gives("turn_end", f"idle-{8 * n + k}", chance=50) for k in range(8)], count=2),
    ]
    learner = hero() | {"slug": "dummy", "name": "Dummy", "skills": ["poke"]}
    spreader = hero(*(gives("enter", f"heir-{n}") for n in range(8))) | {"slug": "spreader", "name": "Spreader"}
    return {
        "format": 1,
        "game": "heroes",
        "slug": "hard-buffs",
        "name": "Hard buffs",
        "rounding": "once",
        "types": [{"slug": slug, "name": slug} for slug in ("plain", "volt")],
        "buffs": buffs,
        "skills": [skill() | {"slug": "poke", "name": "Poke"}],
        "heroes": [learner, spreader | {"skills": ["poke"]}],
    }


def gives(when, buff, **more):
    return {"when": when, "do": "buff", "buff": buff, **more}


def _with_buffs(family, count, attack=None, more=()):
    """Both sides start with the first `count` buffs of that family."""
    buffs = dict.fromkeys([*(f"{family}-{n}" for n in range(count)), *more])
    sides = {role: {"hero": "dummy", "buffs": buffs} for role in ("attacker", "defender")}
    return {"pack": "hard-buffs", **sides, "skill": attack or skill()}


def reaction_chains():
    """Each buff's drop fires every buff's `stage_dropped`, and each of those every buff's `hp_lost`."""
    return _with_buffs("echo", 60, skill(strikes=(10,)))


def buffs_that_give_each_other():
    """Each buff gives eight more as it expires, so that hundreds end and start on every turn."""
    return _with_buffs("heir", 8)


def every_set_of_buffs():
    """Sixteen buffs a side each come by a coin."""
    return _with_buffs("coin", 2)


def sets_of_buffs_on_a_full_side():
    """Each set of buffs makes a new list of hundreds of effects."""
    return _with_buffs("watcher", 60, more=["coin-0", "coin-1"])


def most_starting_buffs():
    """Thousands of states each carry them all."""
    return _with_buffs("lasting", BUFF_COUNT, skill(*coins("use", amounts=(1, 7, 31, 97), target="foe")))


def many_conditions_on_buffs():
    """Each strike judges a thousand conditions, each on lists of 64 buffs."""
    return _with_buffs("watcher", 60, skill(*coins("use", amounts=(1, 7), target="foe"), strikes=(10,)))


def endless_product():
    """480 multipliers, in a pack that rounds only once."""
    return _with_buffs("damper", 60, skill(power=999))


def endless_stats():
    """Attack and speed would have 400 digits."""
    return _with_buffs("giant", 100)


def most_countdowns():
    return _with_buffs("idle", BUFF_COUNT, skill(*coins("use", amounts=(1, 7), target="foe")))


def flickering_buffs():
    """Each strike ends every buff and gives it again."""
    return _with_buffs("lamp", BUFF_COUNT, skill(strikes=(10,)))


def cancelled_by_chance():
    """For 64 turns, each with more numbers of uses left and more figures of HP."""
    cancel = {"when": "before_use", "do": "cancel", "chance": 37}
    attack = skill(cancel, *coins("before_use", amounts=(1, 7, 31), target="foe"), power=100)
    return _with_buffs("idle", 0, attack)


WITH_BUFFS = (
    reaction_chains,
    buffs_that_give_each_other,
    every_set_of_buffs,
    sets_of_buffs_on_a_full_side,
    most_starting_buffs,
    many_conditions_on_buffs,
    endless_product,
    endless_stats,
    most_countdowns,
    flickering_buffs,
    cancelled_by_chance,
)


def as_duel(count):
    sides = [count[role] | {"skills": [count["skill"]]} for role in ("attacker", "defender")]
    return {"pack": count["pack"], "sides": sides}


def as_sequence(count):
    steps = [{"skill": count["skill"], "reply": count["skill"]}] * 16
    return {key: count[key] for key in ("pack", "attacker", "defender")} | {"steps": steps}


def battle_of_buffs_that_give_each_other():
    teams = [[{"hero": "spreader", "skills": ["poke"]}]] * 2
    return {"pack": "hard-buffs", "teams": teams, "seed": 1, "choices": [[{"skill": "poke"}] * 2] * 64}


def skirmish(shots, conditions=()):
    """Ten tokens a side and a long meter, on a model that takes 60 damage to remove."""
    icons = ("bottles", "stars", "blasts")
    specials = [{"do": "condition", "condition": name, icons[n % 3]: 1} for n, name in enumerate(conditions)]
    weapon = {"damage": 1, "damage_type": "physical", "dice": dict.fromkeys(("black", "green", "yellow", "blue"), 1)}
    suit = {"endurance": 30, "armor": {"physical": 4}, "degraded": {"armor": {"physical": 2}}}
    target = {"health": 30, "luck": 10, "armor": {"physical": 3}, "power_armor": suit, "agility": 5, "fights_fire": 2}
    return {
        "attacker": {"skill": 7, "luck": 10, "criticals": True},
        "weapon": weapon | {"shots": shots, "specials": specials, "critical": {"meter": 30, "damage": 3}},
        "target": target,
        "actions": 20,
        "luck": {"extra_critical": True},
        "explain": True,
    }


_INFLICTED = ("on_fire", "poisoned", "frozen", "injured_arm", "stunned", "slow", "injured_leg", "on_fire")


def ten_lucky_shots():
    return skirmish(10)


def every_condition():
    return skirmish(1, _INFLICTED)


def endless_first_action():
    return skirmish(10, _INFLICTED)


SKIRMISHES = (ten_lucky_shots, every_condition, endless_first_action)
