"""Sensible starting points for a build: the usual spreads, and four skills."""

from collections.abc import Mapping, Sequence
from typing import Literal, get_args

from rules.engine.builds import Points, find_trait
from rules.engine.entries import Hero, PackSkill, Skill, Trait
from rules.engine.terms import (
    ATTACKER,
    DAMAGE_DIVISOR,
    DAMAGE_FACTOR,
    DEFENDER,
    MAX_POINTS,
    MAX_SKILLS,
    MAX_STAT_POINTS,
    STAB_PERCENT,
    Stat,
)

Spread = Literal["fast_attacker", "bulky_attacker", "physical_wall", "special_wall", "none"]
SPREADS: tuple[Spread, ...] = get_args(Spread)
USUAL_SPREAD: Spread = "fast_attacker"

_OTHER_ATTACK: dict[Stat, Stat] = {"attack": "sp_attack", "sp_attack": "attack"}


def attacking_stat(hero: Hero) -> Stat:
    return "attack" if hero.stats.attack >= hero.stats.sp_attack else "sp_attack"


def mirrored(trait: Trait, traits: Sequence[Trait]) -> Trait:
    """The trait that does for one attacking stat what this one does for the other; failing that, itself."""
    found = find_trait(traits, _OTHER_ATTACK.get(trait.up, trait.up), _OTHER_ATTACK.get(trait.down, trait.down))
    return found if isinstance(found, Trait) else trait


def spread_build(spread: Spread, hero: Hero, traits: Sequence[Trait]) -> tuple[Points, Trait | None]:
    """Two stats in full and the last point in a third, with a trait that raises one and costs as little as it can."""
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
    points = {raised: MAX_STAT_POINTS, second: MAX_STAT_POINTS, third: MAX_POINTS - 2 * MAX_STAT_POINTS}
    fitting = [trait for trait in traits if trait.up == raised and trait.down not in (second, used, "hp")]
    return points, min(fitting, key=lambda trait: trait.down != unused, default=None)


def suggested_skills(hero: Hero, skills: Mapping[str, PackSkill]) -> list[PackSkill]:
    """Its strongest attack of each type, if that is not far behind its best; then the rest, in the pack's order."""
    known = [skills[slug] for slug in hero.skills or ()]
    by_strength = sorted(known, key=lambda skill: -strength(hero, skill))
    best_of_type: dict[str, PackSkill] = {}
    for skill in by_strength:
        if skill.is_attack and 4 * strength(hero, skill) >= strength(hero, by_strength[0]):
            best_of_type.setdefault(skill.type, skill)
    return list({skill.slug: skill for skill in (*best_of_type.values(), *known)}.values())[:MAX_SKILLS]


def strength(hero: Hero, skill: Skill) -> int:
    """In proportion to a use's mean damage on a neutral foe, effects aside."""
    if skill.damage:  # against a foe whose defence is like this hero's own
        per_strike = skill.damage * getattr(hero.stats, skill.stats[DEFENDER]) * DAMAGE_DIVISOR * 100 // DAMAGE_FACTOR
        return int(per_strike * sum(skill.strikes) // len(skill.strikes))
    stat: int = getattr(hero.stats, skill.stats[ATTACKER])
    bonus = STAB_PERCENT if skill.type == hero.type else 100
    return stat * (skill.power or 0) * bonus * sum(skill.strikes) // len(skill.strikes)
