"""Large packs, for the tests and the benchmarks."""

import random

from packs.canonical import pack_as_dict
from packs.repository import PackRepository
from rules.catalogue import DEFAULT_PACK, Catalogue


def large(heroes):
    """`starter`'s entries, over and over under new names. Each hero learns eight of twice as many skills."""
    rng, starter = random.Random(0), pack_as_dict(PackRepository().require(Catalogue, DEFAULT_PACK).pack)

    def copies(kind, noun, number):
        return [
            starter[kind][n % len(starter[kind])]
            | {"slug": f"{noun}-{n:04}", "name": f"{noun.title()} {n:04}", "description": None}
            for n in range(number)
        ]

    skills = copies("skills", "skill", 2 * heroes)
    roster = [
        hero | {"skills": [s["slug"] for s in rng.sample(skills, 8)], "sets": []}
        for hero in copies("heroes", "hero", heroes)
    ]
    items = [item | {"only_for": None} for item in starter["items"]]
    return starter | {"slug": "large", "skills": skills, "heroes": roster, "items": items}
