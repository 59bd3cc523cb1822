"""Legal effects for each kind of entry, drawn so that they fire often and meet each other.

In this module, a repeated entry is a weight.
"""

from tests.oracle.brute_force import STATS
from tests.oracle.picks import is_wide, one_or_list, slugs

STAGED_STATS = STATS[1:]
TAGS = ("blade", "sound")
STATUSES = ("none", "poison", "burn")
CATEGORIES = ("physical", "special", "effect")
IMMUNITIES = ("poison", "burn", "burn_penalty", "hazards", "terrain", "attacks", "stage_drops", "indirect")
RESTRICTIONS = ("one_skill", "attacks")
MODIFIERS = ("scale_stat", "scale_dealt", "scale_taken") * 3 + ("immune",) * 6 + ("endure", "endure", "restrict")
MOMENTS = ("enter", "use", "struck", "hp_lost", "turn_end")
AIMED_ACTIONS = ("hurt", "heal", "stage", "status") * 2 + ("cure",)
STRIKE_MODIFIERS = ("scale_dealt", "scale_taken", "endure")

# What only a wide pack draws.
WIDE_IMMUNITIES = ("effect_skills", "healing", "buffs") * 2
WIDE_RESTRICTIONS = ("last_skill", "other_skills", "no_switch")
SKILL_MODIFIERS = ("shift_priority", "scale_chance", "most_strikes", "ignore_stages")
WIDE_MODIFIERS = (*SKILL_MODIFIERS, "invert_stages", "immune", "restrict") * 2
WIDE_MOMENTS = ("before_use", "before_use", "absorb", "stage_dropped", "status_gained", "leave")
WIDE_AIMED_ACTIONS = ("buff", "buff", "buff", "dispel", "shield", "shield", "remove_item", "reset_stages", "lose_uses")
FOE_ACTIONS = ("attack", "effect", "switched", "done")
SHARES = tuple(whose + what for whose in ("", "foe_") for what in ("max_hp", "hp", "missing_hp", *STAGED_STATS))


def random_effects(rng, pack, source):
    counts = (1, 2, 3) if source in ("skill", "hazard", "buff") else (0, 1, 2, 2, 3, 3, 4, 5, 8)
    effects = [random_effect(rng, pack, source) for _ in range(rng.choice(counts))]
    if any(effect.get("when") == "absorb" for effect in effects):
        # `absorb` fires only beside an immunity of the same entry.
        immunity = {"do": "immune", "to": "attacks", "only_if": random_conditions(rng, pack, sees_skill=True)}
        effects = [*effects[:7], immunity]
    return effects


def random_effect(rng, pack, source):
    if source == "hazard":
        actions = AIMED_ACTIONS + ("buff", "buff") * is_wide(pack)
        effect = random_trigger(rng, pack, "enter", actions, ("self",))
    elif rng.random() < (0.25 if source == "skill" else 0.4):
        effect = random_modifier(rng, pack, source)
    else:
        when = random_moment(rng, pack, source)
        targets = ("self",) if when in ("hp_lost", "leave") else ("self", "foe", "foe")
        effect = random_trigger(rng, pack, when, actions_at(pack, when, source), targets)

    may_be_once = effect["do"] in STRIKE_MODIFIERS or "when" in effect
    if source in ("passive", "item") and may_be_once and rng.random() < 0.3:
        effect["once"] = True
    # With no condition, these would make the rest of the case idle.
    blocks_skills = effect["do"] == "cancel" or (effect["do"], effect.get("to")) == ("immune", "attacks")
    if blocks_skills or rng.random() < 0.45:
        effect["only_if"] = random_conditions(rng, pack, sees_the_skill(effect))
    return effect


def sees_the_skill(effect):
    if effect["do"] == "immune":
        return effect["to"] in ("attacks", "effect_skills")
    moments = ("before_use", "use", "struck", "absorb")
    return effect["do"] in STRIKE_MODIFIERS + SKILL_MODIFIERS or effect.get("when") in moments


def random_moment(rng, pack, source):
    if source == "skill":
        return rng.choice(("use", "use", "before_use")) if is_wide(pack) else "use"
    if not is_wide(pack):
        return rng.choice(MOMENTS)
    return rng.choice(MOMENTS * 2 + WIDE_MOMENTS + ("expire",) * 8 * (source == "buff"))


def actions_at(pack, when, source):
    if when == "leave":
        return ["heal", "heal", "cure"]
    if when == "hp_lost":
        return ["heal", "heal", "stage", "cure"] + ["shield", "buff", "remove_item"] * is_wide(pack)
    actions = [*AIMED_ACTIONS, "clear_hazards"]
    actions += [action for action in ("terrain", "hazard") if pack.get(f"{action}s")]
    if when == "use":
        actions += ["drain", "recoil"] * 2
    if when == "enter" and pack.get("hazards"):
        # Only a layer laid on entry can be met during a count.
        actions += ["hazard"] * 2
    if is_wide(pack):
        actions += [*WIDE_AIMED_ACTIONS, "end_terrain", "stage"]
        actions += ["cancel"] * 5 * (when == "before_use")
        actions += ["switch"] * 5 * (when == "use" and source == "skill")
    return actions


def random_scale(rng):
    return rng.choice((0, 1000)) if rng.random() < 0.04 else rng.choice((50, 75, 130, 150, rng.randint(30, 220)))


def with_decimals(rng, pack, percent):
    """In a wide pack, now and then, the percent with some hundredths added."""
    if is_wide(pack) and percent < 1000 and rng.random() < 0.3:
        return (100 * percent + rng.choice((25, 50, 80, rng.randint(1, 99)))) / 100
    return percent


def random_modifier(rng, pack, source):
    wide = is_wide(pack)
    if source == "skill":
        do = rng.choice(("scale_dealt", "scale_dealt", *SKILL_MODIFIERS)) if wide else "scale_dealt"
    else:
        do = rng.choice(MODIFIERS + WIDE_MODIFIERS * wide)
    effect = {"do": do}
    if do == "scale_stat":
        effect["stat"] = rng.choice(STAGED_STATS)
    if do.startswith("scale_"):
        effect["percent"] = with_decimals(rng, pack, random_scale(rng))
    if do == "immune":
        effect["to"] = rng.choice([to for to in IMMUNITIES + WIDE_IMMUNITIES * wide if not (to == source == "terrain")])
        if effect["to"] == "buffs":
            effect["buff"] = one_or_list(rng, slugs(pack, "buffs"))
    if do == "restrict":
        effect["to"] = rng.choice(RESTRICTIONS + WIDE_RESTRICTIONS * wide)
    if do == "shift_priority":
        effect["by"] = rng.choice((-2, -1, -1, 0, 1, 1, 2))
    return effect


def random_trigger(rng, pack, when, actions, targets):
    do = rng.choice(actions)
    effect = {"when": when, "do": do, **action_fields(rng, pack, do)}
    is_aimed = do in (*AIMED_ACTIONS, *WIDE_AIMED_ACTIONS, "switch") or (do == "clear_hazards" and is_wide(pack))
    if is_aimed and ((target := rng.choice(targets)) == "foe" or rng.random() < 0.3):
        effect["target"] = target
    if rng.random() < 0.25:
        effect["chance"] = rng.choice((30, 50, 75, 100, rng.randint(1, 99)))
    return effect


def action_fields(rng, pack, do):
    match do:
        case "hurt" | "heal" | "shield":
            size = rng.choice((0, 100, 1000)) if rng.random() < 0.05 else rng.randint(1, 25)
            if rng.choice(("percent", "amount")) == "amount":
                return {"amount": size}
            share = {"of": rng.choice(SHARES)} if is_wide(pack) and rng.random() < 0.5 else {}
            return {"percent": with_decimals(rng, pack, size), **share}
        case "stage":
            return {"stat": rng.choice(STAGED_STATS), "by": rng.choice((-2, -1, -1, 1, 2, rng.randint(-12, 12)))}
        case "status":
            return {"status": rng.choice(("poison", "burn"))}
        case "drain" | "recoil":
            return {"percent": with_decimals(rng, pack, rng.choice((25, 33, 50, rng.randint(0, 150))))}
        case "terrain" | "hazard" | "buff":
            return {do: rng.choice(slugs(pack, f"{do}s"))}
        case "dispel":
            return rng.choice(({}, {"buff": one_or_list(rng, slugs(pack, "buffs"))}))
        case "reset_stages":
            return rng.choice(({}, {"only": "drops"}, {"only": "raises"}))
        case "lose_uses":
            return {"amount": rng.choice((1, 1, 2, 64))}
    return {}


def random_conditions(rng, pack, sees_skill):
    types = slugs(pack, "types")
    conditions = {"type": one_or_list(rng, types), "not_type": rng.choice((rng.choice(types), [rng.choice(types)]))}
    conditions["foe_type"] = one_or_list(rng, types)
    for whose in ("", "foe_"):
        conditions[f"{whose}hp_at_most"] = rng.choice((0, 50, 50, 75, 75, 99, 100, rng.randint(0, 100)))
        conditions[f"{whose}hp_at_least"] = rng.choice((25, 50, 50, 100, rng.randint(0, 100)))
        conditions[f"{whose}status"] = one_or_list(rng, STATUSES)
        if is_wide(pack):
            conditions[f"{whose}buff"] = one_or_list(rng, slugs(pack, "buffs"))
            conditions[f"{whose}not_buff"] = one_or_list(rng, slugs(pack, "buffs"))
            conditions[f"{whose}has_item"] = rng.random() < 0.6
    if pack.get("terrains"):
        conditions["terrain"] = one_or_list(rng, slugs(pack, "terrains"))
    if sees_skill:
        conditions["skill_type"] = one_or_list(rng, types)
        conditions["category"] = one_or_list(rng, CATEGORIES)
        conditions["tag"] = one_or_list(rng, TAGS)
        conditions["power_at_most"] = rng.choice((50, 60, rng.randint(20, 100)))
        conditions["effectiveness"] = one_or_list(rng, (2, 1, 0.5))
        if is_wide(pack) and rng.random() < 0.2:
            return {"foe_action": one_or_list(rng, FOE_ACTIONS)}
    return dict(rng.sample(list(conditions.items()), rng.choice((1, 1, 1, 2))))
