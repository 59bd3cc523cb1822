"""Random teams on the oracle's random packs. `SEEDS_TIMES=30 pytest tests/battles` tries 30 times as many seeds."""

import os
import random
from functools import lru_cache

from tests.battles.ground import Lineups
from tests.oracle.brute_force import STATS, find, traits_of
from tests.oracle.picks import is_wide, slugs, some
from tests.oracle.random_effects import RESTRICTIONS, WIDE_RESTRICTIONS
from tests.oracle.random_games import random_pack


def seeds(count):
    return range(count * int(os.environ.get("SEEDS_TIMES", "1")))


@lru_cache(maxsize=300)
def random_lineups(seed):
    rng = random.Random(seed)
    pack = random_pack(rng)
    if rng.random() < 0.5:
        # Few uses bring passes, and the loss for having none, within a battle's length.
        for skill in pack["skills"]:
            skill["uses"] = rng.randint(1, 3)
    if rng.random() < 0.4:
        restrictions = RESTRICTIONS + WIDE_RESTRICTIONS * is_wide(pack)
        holder = rng.choice(pack["items"] + pack["terrains"])
        holder["effects"] = [{"do": "restrict", "to": rng.choice(restrictions)}, *holder["effects"][:7]]
    if is_wide(pack) and rng.random() < 0.6:
        # Pauses and forced switches, also both in one use or in one turn.
        for skill in some(rng, pack["skills"], 3):
            targets = some(rng, ("self", "foe"), 2)
            switches = [{"when": "use", "do": "switch", "target": target} for target in targets]
            skill["effects"] = switches + skill.get("effects", [])
    return Lineups(pack, [[random_member(rng, pack) for _ in range(rng.randint(1, 6))] for _side in range(2)])


def random_member(rng, pack):
    hero = rng.choice(slugs(pack, "heroes"))
    member = {"hero": hero, "skills": [] if rng.random() < 0.05 else some(rng, find(pack["heroes"], hero)["skills"], 4)}
    if rng.random() < 0.8:
        member["item"] = rng.choice(slugs(pack, "items"))
    if rng.random() < 0.4:
        member["points"] = {stat: rng.randint(0, 30) for stat in some(rng, STATS, 2)}
    if rng.random() < 0.4:
        member["trait"] = rng.choice(traits_of(pack))["slug"]
    return member


def random_pairs(match, seed):
    """Until the battle ends: the caller plays each. A switch is rarer than a skill, or little else would happen."""
    rng = random.Random(f"choices {seed}")
    while not match.position.over:
        yield tuple(rng.choices(legal, [1 if isinstance(c, int) else 5 for c in legal])[0] for legal in match.legal)
