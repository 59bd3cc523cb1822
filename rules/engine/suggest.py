"""Sensible starting points for a build: the usual spreads, four skills and an item."""

from collections.abc import Mapping, Sequence
from typing import Literal, get_args

from rules.engine.builds import Points, may_hold
from rules.engine.effects.base import Effect
from rules.engine.effects.hero import Cancel
from rules.engine.effects.hp import Heal
from rules.engine.effects.modifiers import ScaleDealt, ScaleStat
from rules.engine.entries import Hero, Item, PackItem, PackSkill, Skill, Trait
from rules.engine.terms import (
    ATTACKER,
    DAMAGE_DIVISOR,
    DAMAGE_FACTOR,
    MAX_POINTS,
    MAX_SKILLS,
    MAX_STAT_POINTS,
    STAB_PERCENT,
    STAGED_STATS,
    Stat,
)

Spread = Literal["fast_attacker", "bulky_attacker", "physical_wall", "special_wall", "none"]
SPREADS: tuple[Spread, ...] = get_args(Spread)
USUAL_SPREAD: Spread = "fast_attacker"

_OTHER_ATTACK: dict[Stat, Stat] = {"attack": "sp_attack", "sp_attack": "attack"}
# The share of its printed power that an attack usually has over a fight, by what that power follows.
_USUAL_POWER = {None: 1, "hp": 0.75, "foe_hp": 0.75, "missing_hp": 0.25, "foe_missing_hp": 0.25}
_USUAL_TURNS = 3  # that a hero stays on the field


def attacking_stat(hero: Hero) -> Stat:
    return "attack" if hero.stats.attack >= hero.stats.sp_attack else "sp_attack"


def full_points(first: Stat, second: Stat, third: Stat) -> Points:
    """Two stats in full, and the last point in a third."""
    return {first: MAX_STAT_POINTS, second: MAX_STAT_POINTS, third: MAX_POINTS - 2 * MAX_STAT_POINTS}


def spread_build(spread: Spread, hero: Hero, traits: Sequence[Trait]) -> tuple[Points, Trait | None]:
    """The spread's points, with a trait that raises its main stat and costs as little as it can."""
    if spread == "none":
        return {}, None
    used = attacking_stat(hero)
    unused = _OTHER_ATTACK[used]
    plans: dict[Spread, tuple[Stat, Stat, Stat]] = {
        "fast_attacker": ("speed", used, "hp"),
        "bulky_attacker": (used, "hp", "speed"),
        "physical_wall": ("defense", "hp", "sp_defense"),
        "special_wall": ("sp_defense", "hp", "defense"),
    }
    raised, second, third = plans[spread]
    fitting = [trait for trait in traits if trait.up == raised and trait.down not in (second, used, "hp")]
    return full_points(raised, second, third), min(fitting, key=lambda trait: trait.down != unused, default=None)


def suggested_skills(hero: Hero, skills: Mapping[str, PackSkill]) -> list[PackSkill]:
    """The hero's strongest attack of each type, unless far behind its best; then the rest, in the pack's order."""
    known = [skills[slug] for slug in hero.skills or ()]
    by_strength = sorted(known, key=lambda skill: -strength(hero, skill))
    best_of_type: dict[str, PackSkill] = {}
    for skill in by_strength:
        if skill.is_attack and 4 * strength(hero, skill) >= strength(hero, by_strength[0]):
            best_of_type.setdefault(skill.type, skill)
    return list({skill.slug: skill for skill in (*best_of_type.values(), *known)}.values())[:MAX_SKILLS]


def suggested_spread(hero: Hero, skills: Sequence[Skill], usual_speed: int) -> Spread:
    """Speed is worth its points only to a hero that is already as fast as most."""
    if not any(skill.is_attack for skill in skills):
        return "physical_wall" if hero.stats.defense >= hero.stats.sp_defense else "special_wall"
    return "fast_attacker" if hero.stats.speed >= usual_speed else "bulky_attacker"


def suggested_item(hero: Hero, skills: Sequence[Skill], items: Sequence[PackItem]) -> PackItem | None:
    """The item that helps most. Each of `items` must be `is_plain_boost`."""
    best = max(skills, key=lambda skill: strength(hero, skill), default=None)
    gains = [(sum(_gain(effect, best) for effect in item.effects), item) for item in items if may_hold(hero, item)]
    return max((pair for pair in gains if pair[0] > 0), key=lambda pair: pair[0], default=(0, None))[1]


def is_plain_boost(item: Item) -> bool:
    """Whether it only raises damage or a stat, or heals each turn, so that its worth is clear without a duel."""
    return bool(item.effects) and not item.is_unmodelled and all(map(_is_plain_boost, item.effects))


def _is_plain_boost(effect: Effect) -> bool:
    conditions = effect.only_if.model_fields_set if effect.only_if else set()
    if effect.once or not conditions <= {"skill_type", "category"}:
        return False
    if isinstance(effect, Heal):
        return effect.target == "self" and effect.when == "turn_end"
    return isinstance(effect, ScaleDealt | ScaleStat) and effect.percent > 100


def _gain(effect: Effect, best: Skill | None) -> float:
    """Roughly what the effect adds, in percent, to the worth of a hero whose strongest skill is `best`."""
    if isinstance(effect, Heal):
        return effect.change.percent * _USUAL_TURNS
    if best is None or not best.power:
        return 0
    if isinstance(effect, ScaleStat):
        return effect.percent - 100 if effect.stat in best.stats_read(of_target=False) else 0
    types, categories = (effect.only_if.skill_type, effect.only_if.category) if effect.only_if else (None, None)
    applies = (not types or best.type in types) and (not categories or best.category in categories)
    return effect.percent - 100 if applies and isinstance(effect, ScaleDealt) else 0


def strength(hero: Hero, skill: Skill) -> int:
    """A score in proportion to a turn's mean damage on a neutral foe with `usual_stat`. It ignores most effects."""
    if skill.damage:
        per_strike: float = skill.damage * usual_stat(hero) * DAMAGE_DIVISOR * 100 / DAMAGE_FACTOR
    else:
        stat = usual_stat(hero) if skill.uses_foes_stat else getattr(hero.stats, skill.stats[ATTACKER])
        bonus = STAB_PERCENT if skill.type == hero.type else 100
        per_strike = stat * (skill.power or 0) * bonus * _USUAL_POWER[skill.power_scales_with]
    return int(per_strike * _share_of_turns_used(skill) * sum(skill.strikes) / len(skill.strikes))


def usual_stat(hero: Hero) -> int:
    """A stand-in for an unknown foe's stat, on the scale of this hero's pack: the mean of its own."""
    return int(sum(getattr(hero.stats, stat) for stat in STAGED_STATS)) // len(STAGED_STATS)


def _share_of_turns_used(skill: Skill) -> float:
    """A skill that cancels itself under a condition, as a charge does, is taken to do so every other turn."""
    share = 1.0
    for effect in skill.effects:
        if isinstance(effect, Cancel):
            share *= 1 - effect.chance / (200 if effect.only_if else 100)
    return share
