"""Whole builds of a pack's heroes: the pack's sets, or one of ours for a hero that has none."""

from collections.abc import Container, Iterable, Iterator
from itertools import islice, zip_longest
from math import sqrt
from statistics import median_low
from threading import Lock
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from cachetools import cached

from core.faults import Fault
from rules.build_keys import write_key
from rules.catalogue import Catalogue
from rules.engine.builds import Points
from rules.engine.entries import HeroSet, PackHero, PackItem, PackSkill, Trait
from rules.engine.scenario import Loadout, Side
from rules.engine.suggest import (
    Spread,
    is_plain_boost,
    spread_build,
    suggested_item,
    suggested_skills,
    suggested_spread,
)

T = TypeVar("T")

MAX_POOL = 96
_MOST_ITEMS = 40  # to choose from for a set of ours, so that a very large pack is still quick


class Build(NamedTuple):
    hero: PackHero
    item: PackItem | None
    trait: Trait | None
    points: Points
    skills: tuple[PackSkill, ...]

    @property
    def loadout(self) -> Loadout:
        return Loadout(Side.fresh(self.hero, self.points, self.trait, self.item), self.skills)

    @property
    def key(self) -> str:
        """The same text for equal builds of one pack."""
        item, trait = (entry.slug if entry else "" for entry in (self.item, self.trait))
        return write_key(self.hero.slug, item, trait, self.points, [skill.slug for skill in self.skills])


class NamedBuild(NamedTuple):
    build: Build
    source: HeroSet | None = None  # `None` for a set of ours, and for a team's member


def sets_of(catalogue: Catalogue, hero: PackHero) -> list[NamedBuild]:
    """Return the hero's sets in the pack's order, or else one of ours."""
    if not hero.sets:
        return [NamedBuild(our_set(catalogue, hero))]
    return [NamedBuild(build_of(catalogue, hero, each), each) for each in hero.sets]


def find_set(catalogue: Catalogue, hero: PackHero, slug: str) -> NamedBuild | None:
    """Return the hero's set that has this slug. An empty slug means its first."""
    sets = sets_of(catalogue, hero)
    return next((each for each in sets if not slug or (each.source and each.source.slug == slug)), None)


def build_of(catalogue: Catalogue, hero: PackHero, given: HeroSet) -> Build:
    item, trait = catalogue.items.get(given.item or ""), catalogue.traits.get(str(given.trait))
    return Build(hero, item, trait, given.points.by_stat(), tuple(catalogue.skills[slug] for slug in given.skills))


def our_set(catalogue: Catalogue, hero: PackHero, taken: Container[str] = ()) -> Build:
    """Make a sensible build from the hero's stats and skills, with none of the `taken` items."""
    usual_speed, items = _median_speed_and_items(catalogue)
    skills = suggested_skills(hero, catalogue.skills)
    points, trait = spread_for(catalogue, suggested_spread(hero, skills, usual_speed), hero, skills)
    item = suggested_item(hero, skills, [item for item in items if item.slug not in taken])
    return Build(hero, item, trait, points, tuple(skills))


def spread_for(
    catalogue: Catalogue, spread: Spread, hero: PackHero, skills: Iterable[PackSkill]
) -> tuple[Points, Trait | None]:
    """A spread favours the hero's higher attacking stat, unless these skills use only the other."""
    unused = {"attack", "sp_attack"} - {stat for skill in skills for stat in skill.stats_read(of_target=False)}
    if len(unused) == 1:
        hero = hero.model_copy(update={"stats": hero.stats.model_copy(update=dict.fromkeys(unused, 0))})
    return spread_build(spread, hero, catalogue.trait_pairs)


@cached(WeakKeyDictionary(), lambda catalogue: catalogue, Lock())
def _median_speed_and_items(catalogue: Catalogue) -> tuple[int, list[PackItem]]:
    """Return the pack's median speed, and the items that our sets may hold."""
    items = [item for item in catalogue.pack.items if is_plain_boost(item)]
    return median_low(hero.stats.speed for hero in catalogue.pack.heroes), items[:_MOST_ITEMS]


class SetPool(NamedTuple):
    sets: list[NamedBuild]
    heroes: int  # how many heroes they cover: fewer than the pack's, if it has too many


@cached(WeakKeyDictionary(), lambda catalogue: catalogue, Lock())
def set_pool(catalogue: Catalogue) -> SetPool:
    """Return the pack's sets. If there are too many, take the first sets of each type's strongest heroes."""
    by_type: dict[str, list[PackHero]] = {}
    for hero in sorted(catalogue.pack.heroes, key=_rough_strength, reverse=True):
        by_type.setdefault(hero.type, []).append(hero)
    heroes = list(islice(_round_robin(by_type.values()), MAX_POOL))
    return SetPool(list(islice(_round_robin(sets_of(catalogue, hero) for hero in heroes), MAX_POOL)), len(heroes))


def pool_warnings(catalogue: Catalogue) -> list[Fault]:
    """Say so if only some of the pack's sets are used."""
    pool = set_pool(catalogue)
    everything = sum(len(hero.sets) or 1 for hero in catalogue.pack.heroes)
    details = {"sets": len(pool.sets), "heroes": pool.heroes}
    return [Fault("narrowed", details=details)] if len(pool.sets) < everything else []


def _rough_strength(hero: PackHero) -> float:
    stats = hero.stats
    return max(stats.attack, stats.sp_attack) * stats.hp * (stats.defense + stats.sp_defense) * sqrt(stats.speed)


def _round_robin(lists: Iterable[list[T]]) -> Iterator[T]:
    """Yield the first of each list, then the second of each, and so on."""
    return (each for row in zip_longest(*lists) for each in row if each is not None)
