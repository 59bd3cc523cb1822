"""A legal team drawn by lot, of builds that a player might bring."""

from collections.abc import Mapping, Sequence
from random import Random

from rules.heroes.builds import may_hold
from rules.heroes.effects import ScaleStat
from rules.heroes.entries import PackHero, PackItem, PackSkill, Trait
from rules.heroes.scenario import Loadout, Side
from rules.heroes.suggest import Spread, attacking_stat, spread_build, suggested_skills
from rules.heroes.terms import MAX_SKILLS, TEAM_SIZE

_SPREADS: tuple[Spread, ...] = ("fast_attacker",) * 3 + ("bulky_attacker",) * 3 + ("physical_wall", "special_wall")
_BEST_SKILLS = 2


def random_team(
    heroes: Sequence[PackHero],
    skills: Mapping[str, PackSkill],
    items: Sequence[PackItem],
    traits: Sequence[Trait],
    random: Random,
) -> list[Loadout]:
    """Each hero has its two best attacks, and the rest by lot. It is smaller than six only if the pack is."""
    team, free = [], list(items)
    for hero in random.sample(heroes, min(TEAM_SIZE, len(heroes))):
        best = suggested_skills(hero, skills)[:_BEST_SKILLS]
        others = [skills[slug] for slug in hero.skills if skills[slug] not in best]
        brought = best + random.sample(others, min(len(others), MAX_SKILLS - len(best)))
        fitting = [item for item in free if may_hold(hero, item) and not _boosts_the_other_attack(hero, item)]
        if item := random.choice(fitting) if fitting else None:
            free.remove(item)
        team.append(Loadout(Side.fresh(hero, *spread_build(random.choice(_SPREADS), hero, traits), item), brought))
    return team


def _boosts_the_other_attack(hero: PackHero, item: PackItem) -> bool:
    scaled = {effect.stat for effect in item.effects if isinstance(effect, ScaleStat)} & {"attack", "sp_attack"}
    return bool(scaled) and attacking_stat(hero) not in scaled
