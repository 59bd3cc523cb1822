"""The sentence says whatever decides the odds."""

from copy import deepcopy
from random import Random

import pytest

from tests.oracle.skirmish_requests import whole_count
from tests.skirmish.calculator.asking import TIMES, answer_to, ask, send

pytestmark = pytest.mark.django_db


def description(answer):
    return answer["text"].rpartition("): ")[0] + ")"


def test_everything_at_once():
    attacker = {"luck": 1, "renews_luck": True, "criticals": True, "critical_points": 1, "reactions": 3}
    weapon = {"mod": "double-charge", "area": True, "critical": {"meter": 2, "damage": 4, "damage_type": "energy"}}
    suit = {"endurance": 4, "armor": {"physical": 3}, "strong_armor": {"energy": 1}}
    target = {"armor": {"energy": 2}, "power_armor": suit, "full_cover": True, "luck": 1}
    target |= {"conditions": ["on_fire"], "fights_fire": 2, "agility": 6}
    luck = {"accurate": False, "dodge": False, "tough": False, "extra_critical": True}
    assert description(ask(attacker, weapon, target, luck=luck, actions=1)) == (
        "Attacker (skill 5, luck 1, back to 1 each round, no luck to hit, luck for critical points, criticals 1/2, "
        "3 reactions a round), Weapon (Double Charge, 3 physical, area, critical [5 energy]) vs Target (health 30, "
        "armor 0 physical / 2 energy, power armor 4/4 [armor 3 physical / 0+1 energy, degraded 0 physical / 0 energy], "
        "full cover, luck 1, no luck to dodge, no luck on damage, on fire, fights fire with 2 actions at Agility 6)"
    )


def test_a_primed_weapon_has_its_tokens():
    assert "(2 physical, primed 1/3)" in description(ask({"tokens": 1}, {"primed": 3}))


def variants(value):
    """The value with one field left out, or one figure raised, at any depth."""
    if type(value) is int:
        yield value + 1
    elif isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            less = deepcopy(value)
            del less[key]
            yield less
            for part in variants(value[key]):
                other = deepcopy(value)
                other[key] = part
                yield other


@pytest.mark.parametrize("seed", range(8 * TIMES))
def test_a_field_that_changes_the_odds_changes_the_description(seed):
    def odds(answer):
        return answer["hit"], answer["damage"], answer["ko"]

    request = {name: part for name, part in whole_count(Random(seed)).items() if name not in ("actions", "others")}
    first = answer_to(request | {"actions": 3})
    responses = [(other, send(other | {"actions": 3})) for other in variants(request)]
    changed = [(other, r.json()) for other, r in responses if r.status_code == 200 and odds(r.json()) != odds(first)]
    assert changed
    assert [other for other, answer in changed if description(answer) == description(first)] == [], request
