"""Whole counts, against the same game played with real rolls."""

from math import inf, log
from random import Random

import pytest

from skirmish.calculator import schemas as shapes
from tests.oracle.skirmish import simulate
from tests.oracle.skirmish_requests import whole_count
from tests.skirmish.calculator.asking import TIMES, answer_to, damage, exact, hit

pytestmark = pytest.mark.django_db

SEEDS, RUNS = range(48 * TIMES), 1500
# By Chernoff's bound, a true chance shows a surprise above s less often than 2·exp(−s): here, once in 10 million.
# A request has about 25 chances, so a right engine fails one choice of 48 seeds in 8,000. The bound allows 7 points
# at even odds and 2 at 1%; an event that is called impossible or sure is allowed no exception.
MOST_SURPRISE = log(2e7)
NAME_CARDS = {"pack", "unit", "heroic", "leader", "wears", "armor_mod", "suit_mod", "items", "faction", "allies"}
NAME_CARDS |= {"card", "mod", "no_faction"}


def surprise(times, chance):
    """The runs, times the relative entropy of the frequency seen to the chance claimed."""
    sides = ((times, chance), (RUNS - times, 1 - chance))
    return sum(seen * log(seen / (RUNS * share)) if share else inf for seen, share in sides if seen)


def claims(answer):
    found = {("action_point",): exact(answer["action_point"])}
    found |= {("removed", models): exact(chance) for models, chance in enumerate(answer["removed"] or ())}
    for n, model in enumerate((answer, *answer["others"])):
        found[n, "hit"] = hit(model)
        found |= {(n, "damage", amount): chance for amount, chance in damage(model).items()}
        found |= {(n, "condition", name): exact(chance) for name, chance in model["conditions"].items()}
        found |= {(n, "ko", row["actions"], row["activation"]): exact(row["chance"]) for row in model["ko"]["odds"]}
    return found


@pytest.mark.parametrize("seed", SEEDS)
def test_a_count_agrees_with_real_rolls(seed):
    rng = Random(seed)
    request = whole_count(rng)
    answer = answer_to(request)
    assert answer["warnings"] == []
    claimed, seen = claims(answer), simulate(request, rng, RUNS)
    events = claimed.keys() | {event for event in seen if {"ko", "damage"} & set(event)}
    if request["attacker"].get("tokens", inf) < request["weapon"].get("primed", 0):
        # The answer's first shot leaves out the fire and poison of the wait, and the simulation's does not.
        events = {event for event in events if "ko" in event}
    figures = {event: (seen[event], claimed.get(event, 0)) for event in events}
    wrong = {event: (n / RUNS, float(p)) for event, (n, p) in figures.items() if surprise(n, p) > MOST_SURPRISE}
    assert not wrong, request


def test_the_random_requests_use_every_field_that_is_not_a_card():
    requests = [whole_count(Random(seed)) for seed in SEEDS]
    parts = {
        shapes.AttackRequest: requests,
        shapes.AttackerRequest: [request["attacker"] for request in requests],
        shapes.WeaponRequest: [request["weapon"] for request in requests],
        shapes.TargetRequest: [request["target"] for request in requests],
        shapes.BystanderRequest: [other for request in requests for other in request.get("others", ())],
        shapes.LuckRequest: [request["luck"] for request in requests],
    }
    unused = {
        shape: shape.model_fields.keys() - NAME_CARDS - {name for part in given for name in part if part[name]}
        for shape, given in parts.items()
    }
    # None of these changes a count by its typed figures.
    assert {shape: names for shape, names in unused.items() if names} == {
        shapes.AttackRequest: {"explain"},
        shapes.AttackerRequest: {"power_armor", "suit_damage"},
        shapes.WeaponRequest: {"kind"},  # a class matters to cards, or else says the same as `melee`
        shapes.TargetRequest: {"name"},
    }
