"""A pack's heroes as foes, each with one of the usual spreads, and how a build fares against them.

Results are cached, as an edit to a team changes only one member of six.
"""

import heapq
from collections.abc import Hashable, Sequence
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from core.odds import REQUEST_STEPS, Budget
from rules.catalogue import Catalogue
from rules.engine.entries import BaseStats, Hero
from rules.engine.explain import speeds
from rules.engine.race import Race, race
from rules.engine.ranking import harmful_skills
from rules.engine.scenario import Loadout, Side
from rules.engine.suggest import Spread, spread_build, strength
from rules.engine.terms import DEFENDER, NO_TYPE, STATS, TEAM_SIZE, Stat

MAX_COUNTED = 60
_MOST_RIVALS = 800
# Each duel has its own budget, so that its result does not depend on which others were cached.
_PAIR_STEPS = 2 * REQUEST_STEPS // (MAX_COUNTED * TEAM_SIZE)
NOBODY = Side.fresh(Hero(type=NO_TYPE, stats=BaseStats(**dict.fromkeys(STATS, 100))))


class Rival(NamedTuple):
    side: Side
    speed: int  # after its own effects
    strengths: dict[tuple[str, Stat], int]  # the strength of its best attack, by skill type and defending stat


# The cache is sized in heroes, at about 8 kB each. A pack with more than `_MOST_RIVALS` has it to itself.
_RIVALS = LRUCache[Hashable, list[Rival]](_MOST_RIVALS, lambda found: min(max(len(found), 50), _MOST_RIVALS))


@cached(_RIVALS, lambda catalogue, spread: (catalogue.pinned, spread), Lock())
def heroes_as_rivals(catalogue: Catalogue, spread: Spread) -> list[Rival]:
    """Return every hero of the pack with that spread, fastest first."""
    found = []
    for hero in catalogue.heroes.values():
        side = Side.fresh(hero, *spread_build(spread, hero, catalogue.trait_pairs)).arriving()
        strengths: dict[tuple[str, Stat], int] = {}
        for skill in (catalogue.skills[slug] for slug in hero.skills):
            key = (skill.type, skill.stats[DEFENDER])
            strengths[key] = max(strengths.get(key, 0), strength(hero, skill))
        found.append(Rival(side, speed_of(catalogue, side), strengths))
    return sorted(found, key=lambda rival: -rival.speed)


def speed_of(catalogue: Catalogue, side: Side) -> int:
    """Return a side's speed after its own effects, against a neutral foe."""
    return speeds(catalogue, (side, NOBODY))[0]


def most_dangerous(
    catalogue: Catalogue, spread: Spread, targets: Sequence[Side], count: int = MAX_COUNTED
) -> list[Rival]:
    """Return the `count` rivals that an estimate rates most dangerous to the targets, or all of a small pack's."""
    everyone = heroes_as_rivals(catalogue, spread)
    if len(everyone) <= count:
        return everyone
    totals = [sum(each) for each in zip(*(threat_scores(catalogue, spread, side) for side in targets), strict=True)]
    return [everyone[index] for index in heapq.nlargest(count, range(len(totals)), key=totals.__getitem__)]


def _build_key(side: Side) -> Hashable:
    return side.hero.slug, side.item and side.item.slug, side.entering, tuple(side.stats.values())


@cached(LRUCache(32), lambda catalogue, spread, target: (catalogue.pinned, spread, _build_key(target)), Lock())
def threat_scores(catalogue: Catalogue, spread: Spread, target: Side) -> list[float]:
    """Score each rival in proportion to the share of the target's HP that it would take before it goes down."""
    takes, stats = catalogue.types[target.hero.type].takes, target.stats
    return [
        max((power * takes.get(kind, 1) / stats[stat] for (kind, stat), power in strengths.items()), default=0)
        * side.stats["hp"]
        * (side.stats["defense"] + side.stats["sp_defense"])
        / stats["hp"]
        for side, _, strengths in heroes_as_rivals(catalogue, spread)
    ]


def _pair_key(catalogue: Catalogue, ours: Loadout, foe: Side) -> Hashable:
    return catalogue.pinned, _build_key(ours.side), tuple(skill.slug for skill in ours.skills), _build_key(foe)


@cached(LRUCache(3000), _pair_key, Lock())
def race_against(catalogue: Catalogue, ours: Loadout, foe: Side) -> Race:
    """Judge a duel between two heroes of the pack at full HP. The foe may use any skill that it learns."""
    attacks = harmful_skills(catalogue, foe.hero, catalogue.skills, ours.side)
    return race(catalogue, ours, Loadout(foe, attacks), Budget(_PAIR_STEPS))
