"""A random legal team, drawn from a pack's sets."""

from collections.abc import Sequence
from random import Random

from rules.catalogue import Catalogue
from rules.engine.terms import TEAM_SIZE
from rules.sets import Build, our_set, sets_of
from teambuilder.lineup import Lineup, Member


def random_lineup(catalogue: Catalogue, random: Random) -> Lineup:
    """Draw six heroes, or all of a smaller pack, each with one of its sets. An item is repeated only if it must be."""
    heroes = random.sample(list(catalogue.heroes.values()), min(TEAM_SIZE, len(catalogue.heroes)))
    choices = [[each.build for each in sets_of(catalogue, hero)] for hero in heroes if hero.sets]
    for builds in choices:
        random.shuffle(builds)
    chosen = {build.hero.slug: build for build in _with_different_items(choices)}
    for hero in heroes:
        if not hero.sets:
            chosen[hero.slug] = our_set(catalogue, hero, {build.item.slug for build in chosen.values() if build.item})
    return Lineup(catalogue, None, None, tuple(Member.of(chosen[hero.slug]) for hero in heroes))


def _with_different_items(choices: Sequence[Sequence[Build]]) -> list[Build]:
    """Take one build from each list, with as few repeated items as can be. This is a bipartite matching."""
    chosen, holders = [builds[0] for builds in choices], dict[str, int]()

    def settle(index: int, asked: set[str]) -> bool:
        """Give that hero a build whose item is free, or whose holder can change to another."""
        for build in choices[index]:
            if build.item:
                if (item := build.item.slug) in asked:
                    continue
                asked.add(item)
                if item in holders and not settle(holders[item], asked):
                    continue
                holders[item] = index
            chosen[index] = build
            return True
        return False

    for index in range(len(choices)):
        settle(index, set())
    return chosen
