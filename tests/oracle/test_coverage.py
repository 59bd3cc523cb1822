"""The random games put the whole vocabulary to the test.

For each part of it, the oracle must give another answer on some compared game once that part is taken out. So an engine
that ignored the part would be caught, and a new effect fails here until `random_effects.py` draws it.
"""

import random
from contextlib import suppress
from functools import cache
from typing import get_args

import pytest

from rules.engine.effects.base import EFFECTS, MOMENTS
from rules.engine.effects.conditions import CONDITIONS
from rules.engine.effects.modifiers import Immunity, Restriction
from tests.battles.following import Disagreement, followed
from tests.battles.random_battles import random_lineups
from tests.battles.test_against_oracle import BATTLES
from tests.oracle.brute_force import TooBig, without_nulls
from tests.oracle.count import Count, count_hits
from tests.oracle.random_games import random_pack, random_request
from tests.rules.test_against_brute_force import SEEDS


def without_effects(**fields):
    def change(part):
        kept = [effect for effect in part.get("effects", []) if not fields.items() <= effect.items()]
        return part | {"effects": kept} if "effects" in part else part

    return change


def without_condition(key):
    return lambda part: part | {"only_if": without(key)(part["only_if"])} if "only_if" in part else part


def without(key, beside=None):
    """`beside` is another key of the same object, where `key` alone is ambiguous."""
    return lambda part: {k: v for k, v in part.items() if k != key} if beside is None or beside in part else part


def replacing(key, change):
    return lambda part: part | {key: change(part[key])} if key in part else part


PARTS = {
    **{f"do {do}": without_effects(do=do) for do in EFFECTS},
    **{f"when {when}": without_effects(when=when) for when in MOMENTS},
    **{f"immune {to}": without_effects(do="immune", to=to) for to in get_args(Immunity)},
    **{f"restrict {to}": without_effects(do="restrict", to=to) for to in get_args(Restriction)},
    **{f"only_if {key}": without_condition(key) for key in CONDITIONS},
    "switch the foe": without_effects(do="switch", target="foe"),
    "side buffs": without("scope"),
    "starting buffs": without("buffs", beside="hero"),
    "starting shield": without("shield"),
    "decimals": replacing("percent", int),
    "of": without("of"),
    "only": without("only"),
    "fixed damage": replacing("damage", lambda damage: damage + 1),
    "power_scales_with": without("power_scales_with"),
    "the foe's stat": replacing("attack_stat", lambda stat: stat.removeprefix("foe_")),
}


def changed(value, change):
    """With `change` made to every object within."""
    if isinstance(value, list):
        return [changed(item, change) for item in value]
    if isinstance(value, dict):
        return change({key: changed(item, change) for key, item in value.items()})
    return value


def counted(pack, request):
    with suppress(TooBig):
        return count_hits(Count(pack, request), iter(range(100)))
    return None


@cache
def small_count(seed):
    rng = random.Random(seed)
    pack = random_pack(rng)
    game = [pack, without_nulls(random_request(rng, pack))]
    return game, counted(*game)


def changes_a_count(seed, change):
    game, answer = small_count(seed)
    return answer and (other := changed(game, change)) != game and counted(*other) not in (None, answer)


def changes_a_battle(seed, change):
    pack = random_lineups(seed).pack
    try:
        if (other := changed(pack, change)) != pack:
            list(followed(seed, other))
    except Disagreement:
        return True
    return False


@pytest.mark.parametrize("name", PARTS)
def test_each_part_of_the_vocabulary_decides_some_compared_game(name):
    change = PARTS[name]
    only_in_battle = any(word in name for word in ("restrict", "switch", "leave", "priority", "side buffs"))
    in_a_count = not only_in_battle and any(changes_a_count(seed, change) for seed in range(SEEDS))
    assert in_a_count or any(changes_a_battle(seed, change) for seed in BATTLES)
