"""A pack's heroes as foes, each with one of the usual spreads, and a quick guess at the most dangerous."""

import heapq
from collections.abc import Hashable, Sequence
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from rules.catalogue import Catalogue
from rules.engine.entries import BaseStats, Hero
from rules.engine.explain import speeds
from rules.engine.scenario import Side
from rules.engine.suggest import Spread, spread_build, strength, usual_stat
from rules.engine.terms import DEFENDER, NO_TYPE, STATS, Stat

MAX_COUNTED = 48
_MOST_RIVALS = 800
NOBODY = Side.fresh(Hero(type=NO_TYPE, stats=BaseStats(**dict.fromkeys(STATS, 100))))


class Rival(NamedTuple):
    side: Side
    speed: int  # after its own effects
    strengths: dict[tuple[str, Stat], int]  # the strength of its best attack, by skill type and defending stat
    fixed: dict[str, float]  # by skill type, that of its best attack with a fixed damage, over the stat that it assumes


# The cache is sized in heroes, at about 8 kB each. A pack with more than `_MOST_RIVALS` has it to itself.
_RIVALS = LRUCache[Hashable, list[Rival]](_MOST_RIVALS, lambda found: min(max(len(found), 50), _MOST_RIVALS))


@cached(_RIVALS, lambda catalogue, spread: (catalogue.pinned, spread), Lock())
def heroes_as_rivals(catalogue: Catalogue, spread: Spread) -> list[Rival]:
    """Return every hero of the pack with that spread, fastest first."""
    found = []
    for hero in catalogue.heroes.values():
        side = Side.fresh(hero, *spread_build(spread, hero, catalogue.trait_pairs)).arriving()
        strengths: dict[tuple[str, Stat], int] = {}
        fixed: dict[str, float] = {}
        for skill in (catalogue.skills[slug] for slug in hero.skills):
            if skill.damage:
                fixed[skill.type] = max(fixed.get(skill.type, 0), strength(hero, skill) / usual_stat(hero))
            else:
                key = (skill.type, skill.stats[DEFENDER])
                strengths[key] = max(strengths.get(key, 0), strength(hero, skill))
        found.append(Rival(side, speed_of(catalogue, side), strengths, fixed))
    return sorted(found, key=lambda rival: -rival.speed)


def speed_of(catalogue: Catalogue, side: Side) -> int:
    """Return a side's speed after its own effects, against a neutral foe."""
    return speeds(catalogue, (side, NOBODY))[0]


def by_danger(catalogue: Catalogue, spread: Spread, targets: Sequence[Side], count: int) -> list[Rival]:
    """Return at most `count` rivals, starting with the one that an estimate rates most dangerous to the targets."""
    everyone = heroes_as_rivals(catalogue, spread)
    totals = [sum(each) for each in zip(*(threat_scores(catalogue, spread, side) for side in targets), strict=True)]
    return [everyone[index] for index in heapq.nlargest(count, range(len(totals)), key=totals.__getitem__)]


def build_key(side: Side) -> Hashable:
    """Return a cache key for a pack's hero at full HP."""
    return side.hero.slug, side.item and side.item.slug, side.entering, tuple(side.stats.values())


@cached(LRUCache(32), lambda catalogue, spread, target: (catalogue.pinned, spread, build_key(target)), Lock())
def threat_scores(catalogue: Catalogue, spread: Spread, target: Side) -> list[float]:
    """Score each rival in proportion to the share of the target's HP that it would take before it goes down."""
    takes, stats = catalogue.types[target.hero.type].takes, target.stats
    return [
        max(
            [0]
            + [power * takes.get(kind, 1) / stats[stat] for (kind, stat), power in strengths.items()]
            + [damage for kind, damage in fixed.items() if takes.get(kind, 1)]
        )
        * side.stats["hp"]
        * (side.stats["defense"] + side.stats["sp_defense"])
        / stats["hp"]
        for side, _, strengths, fixed in heroes_as_rivals(catalogue, spread)
    ]
