"""Random legal teams for measures and tests. They go beyond a pack's sets, to every skill and item."""

from random import Random

from rules.catalogue import Catalogue
from rules.engine.builds import may_hold
from rules.engine.effects.modifiers import ScaleStat
from rules.engine.entries import PackHero, PackItem
from rules.engine.suggest import Spread, attacking_stat, spread_build, suggested_skills
from rules.engine.terms import MAX_SKILLS, TEAM_SIZE
from teambuilder.lineup import Lineup, Member

_SPREADS: tuple[Spread, ...] = ("fast_attacker",) * 3 + ("bulky_attacker",) * 3 + ("physical_wall", "special_wall")
_BEST_SKILLS = 2


def varied_lineup(catalogue: Catalogue, random: Random) -> Lineup:
    """Draw six heroes, or all of a smaller pack. Each gets its two best attacks, and random skills for the rest."""
    members, free, skills = [], list(catalogue.items.values()), catalogue.skills
    for hero in random.sample(list(catalogue.heroes.values()), min(TEAM_SIZE, len(catalogue.heroes))):
        best = suggested_skills(hero, skills)[:_BEST_SKILLS]
        others = [skills[slug] for slug in hero.skills if skills[slug] not in best]
        brought = best + random.sample(others, min(len(others), MAX_SKILLS - len(best)))
        fitting = [item for item in free if may_hold(hero, item) and not _boosts_the_other_attack(hero, item)]
        if item := random.choice(fitting) if fitting else None:
            free.remove(item)
        points, trait = spread_build(random.choice(_SPREADS), hero, catalogue.trait_pairs)
        members.append(Member(hero, None, item, trait, points, tuple(brought)))
    return Lineup(catalogue, None, None, tuple(members))


def _boosts_the_other_attack(hero: PackHero, item: PackItem) -> bool:
    scaled = {effect.stat for effect in item.effects if isinstance(effect, ScaleStat)} & {"attack", "sp_attack"}
    return bool(scaled) and attacking_stat(hero) not in scaled
