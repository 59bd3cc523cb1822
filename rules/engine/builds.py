"""A hero as a player builds it: its stats, and the one statement of what is allowed."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from core.faults import Fault
from rules.engine.entries import Hero, Item, Skill, Trait
from rules.engine.terms import (
    MAX_POINTS,
    MAX_SKILLS,
    MAX_STAT_POINTS,
    STATS,
    TEAM_SIZE,
    TRAIT_DOWN_PERCENT,
    TRAIT_UP_PERCENT,
    Stat,
)

Points = Mapping[Stat, int]


def built_stats(hero: Hero, points: Points, trait: Trait | None) -> dict[Stat, int]:
    """Base plus points, then the trait: base 100 with 30 points and a raising trait is 143."""
    base = vars(hero.stats)
    stats = {stat: base[stat] + points.get(stat, 0) for stat in STATS}
    if trait:
        stats[trait.up] = _under_trait(stats[trait.up], TRAIT_UP_PERCENT)
        stats[trait.down] = _under_trait(stats[trait.down], TRAIT_DOWN_PERCENT)
    return stats


def figures_by_points(hero: Hero, stat: Stat, trait: Trait | None) -> tuple[int, ...]:
    """The built stat with no points, with one, and so on."""
    percent = (
        100
        if trait is None or stat not in (trait.up, trait.down)
        else TRAIT_UP_PERCENT
        if stat == trait.up
        else TRAIT_DOWN_PERCENT
    )
    return _figures(vars(hero.stats)[stat], percent)


def every_figure(hero: Hero, stat: Stat) -> range:
    """The range from the least that the built stat can be to the greatest."""
    base = vars(hero.stats)[stat]
    return range(_figures(base, TRAIT_DOWN_PERCENT)[0], _figures(base, TRAIT_UP_PERCENT)[-1] + 1)


def hp_at(max_hp: int, percent: int) -> int:
    return max(1, max_hp * percent // 100)


@lru_cache(maxsize=1024)
def _figures(base: int, percent: int) -> tuple[int, ...]:
    return tuple(_under_trait(base + spent, percent) for spent in range(MAX_STAT_POINTS + 1))


def _under_trait(figure: int, percent: int) -> int:
    return figure * percent // 100 or 1


def build_faults(hero: Hero | None, points: Points, item: Item | None, skills: Sequence[Skill | None]) -> list[Fault]:
    """Every rule that a build breaks. `None` stands for what the caller could not find, and is passed over."""
    faults = [
        Fault("points_stat", ("points", stat), {"stat": stat, "points": spent, "cap": MAX_STAT_POINTS})
        for stat, spent in points.items()
        if not 0 <= spent <= MAX_STAT_POINTS
    ]
    if (spent := sum(points.values())) > MAX_POINTS:
        faults.append(Fault("points_total", ("points",), {"points": spent, "cap": MAX_POINTS}))
    if hero and item and not may_hold(hero, item):
        faults.append(Fault("item_restricted", ("item",), {"hero": hero, "item": item}))
    faults += skill_count_faults(len(skills))
    for index, skill in enumerate(skills):
        if skill and any(skill is earlier for earlier in skills[:index]):
            faults.append(Fault("skill_repeated", ("skills", index), {"skill": skill}))
        elif skill and hero and not learns(hero, skill):
            faults.append(Fault("skill_not_learned", ("skills", index), {"hero": hero, "skill": skill}))
    return faults


def skill_count_faults(count: int) -> list[Fault]:
    return [Fault("skill_count", ("skills",), {"skills": count, "cap": MAX_SKILLS})] if count > MAX_SKILLS else []


def team_faults(size: int) -> list[Fault]:
    """Only too many heroes are a fault: a smaller team is just unfinished."""
    return [Fault("team_size", details={"heroes": size, "cap": TEAM_SIZE})] if size > TEAM_SIZE else []


def find_trait(traits: Sequence[Trait], up: Stat, down: Stat) -> Trait | Fault:
    """A pack's traits never name one stat twice, so this enforces that rule too."""
    found = (trait for trait in traits if trait.up == up and trait.down == down)
    return next(found, None) or Fault("trait", details={"up": up, "down": down})


def may_hold(hero: Hero, item: Item) -> bool:
    return item.only_for is None or hero.type in item.only_for.types or hero.slug in item.only_for.heroes


def learns(hero: Hero, skill: Skill) -> bool:
    """An inline hero with no list, or an inline skill with no slug, leaves nothing to check."""
    return hero.skills is None or skill.slug is None or skill.slug in hero.skills
