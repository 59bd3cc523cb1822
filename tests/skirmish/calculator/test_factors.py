"""`explain`: what each rule and luck token adds."""

from copy import deepcopy
from fractions import Fraction as F
from typing import get_args

import pytest

from core.odds import Budget
from packs.repository import PackRepository
from skirmish.calculator.calculate import calculate, explain
from skirmish.calculator.resolve import resolve
from skirmish.calculator.schemas import AttackRequest
from skirmish.engine.factors import FactorKind
from tests.skirmish.calculator.asking import answer_to, ask, exact, hit, plain, removal

pytestmark = pytest.mark.django_db

EVERYTHING = plain(
    {"skill": 14, "strength": 9, "luck": 1, "criticals": True, "quick": True, "conditions": ["injured_arm"]}
    | {"charge": "black"},
    {"melee": True, "dice": {"yellow": 1}, "shots": 2, "critical": {"meter": 1, "damage": 4}}
    | {"specials": [{"do": "damage", "by": 1, "bottles": 1}], "other_damage": {"energy": 1, "radiation": 1}},
    {"health": 9, "luck": 1, "armor": {"physical": 3}, "strong_armor": {"physical": 1}, "conditions": ["on_fire"]}
    | {"agility": 5, "fights_fire": 1, "power_armor": {"endurance": 2, "armor": {"physical": 4}}}
    | {"outnumbered": True, "immune": ["radiation"]},
)
# The field that brings each factor of that request.
FIELDS = {
    ("attacker_luck", 1): "attacker.luck",
    ("target_luck", 1): "target.luck",
    ("criticals", None): "attacker.criticals",
    ("special", 0): "weapon.specials",
    ("die", "yellow"): "weapon.dice",
    ("strength", None): "attacker.strength",
    ("charge", None): "attacker.charge",
    ("outnumbered", None): "target.outnumbered",
    ("immunity", "radiation"): "target.immune",
    ("quick", None): "attacker.quick",
    ("attacker_condition", "injured_arm"): "attacker.conditions",
    ("target_condition", "on_fire"): "target.conditions",
    ("fights_fire", None): "target.fights_fire",
    ("power_armor", None): "target.power_armor",
    ("armor", None): "target.armor",
    ("strong_armor", None): "target.strong_armor",
}


def factors(answer):
    return {
        (row["kind"], row["subject"]): tuple(exact(row[name]) for name in ("hit", "mean_damage", "removal"))
        for row in answer["factors"]["rows"]
    }


def test_they_come_only_when_asked_for():
    assert (ask(cover=1)["factors"], ask(explain=True)["factors"]["rows"]) == (None, [])


def test_each_is_the_difference_from_the_request_without_it():
    def figures(answer):
        return hit(answer), exact(answer["damage"]["mean"]), removal(answer)[whole["factors"]["actions"] - 1]

    def difference(path):
        request, (part, _, name) = deepcopy(EVERYTHING), path.rpartition(".")
        del request.get(part, request)[name]
        return tuple(a - b for a, b in zip(figures(whole), figures(answer_to(request)), strict=True))

    whole = answer_to(EVERYTHING | {"explain": True})
    found = factors(whole)
    assert {kind for kind, _ in found} == set(get_args(FactorKind)) - {
        "cover",
        "engaged",
        "slow",
        "primed",
        "attacker_card",
        "target_card",
    }
    assert {factor: found[factor] for factor in FIELDS} == {factor: difference(path) for factor, path in FIELDS.items()}
    assert not any(found.pop(("other_damage", "radiation")))  # it is immune
    assert whole["factors"]["whole"]


def test_being_engaged():
    # Skill 3 in place of 5 hits on 2 faces fewer, for 2 damage each. On the 7 left, cover blocks 1 one time in 3.
    answer = ask({"engaged": True}, {}, {"health": 1}, actions=1, explain=True)
    assert factors(answer) == {("engaged", None): (F(-2, 20), F(-4, 20) - F(7, 60), F(-2, 20))}


def test_walked_fire_is_set_against_as_many_separate_shots():
    # After two hits, the second passes armor 1 always in place of 2 times in 3. Removal needs the first to pass too.
    target = {"health": 2, "armor": {"physical": 1}}
    answer = ask({}, {"damage": 1, "shots": 2}, target, actions=1, explain=True)
    assert factors(answer)["walked_fire", None] == (0, F(9, 20) ** 2 / 3, F(9, 20) ** 2 / 3 * F(2, 3))


def test_a_token_is_set_against_one_token_fewer():
    # Skill 1 misses twice 15 × 15 times in 400. With a token: a clear miss (13) then 14, or a lost flip (1) then 15.
    # With two: 14 × 14. Only the first token helps the first shot.
    answer = ask({"skill": 1, "luck": 2}, {}, {"health": 1}, actions=2, explain=True)
    assert factors(answer) == {
        ("attacker_luck", 1): (F(1, 20), F(2, 20), F(225 - 197, 400)),
        ("attacker_luck", 2): (0, 0, F(197 - 196, 400)),
    }


@pytest.mark.parametrize(("health", "action"), [(1, 1), (4, 3), (30, 6)])
def test_removal_is_compared_where_it_is_nearest_to_even(health, action):
    # One hit: 45% at once. Two: 20%, 43% and 61% by actions 2, 3 and 4. Fifteen: never, so the last.
    assert ask({}, {}, {"health": health}, explain=True)["factors"]["actions"] == action


def test_slow_firing_is_compared_over_as_many_activations():
    # One shot in place of two, which would both miss 11 × 11 times in 400.
    answer = ask({}, {"slow": True}, {"health": 1}, actions=1, explain=True)
    assert factors(answer) == {("slow", None): (0, 0, F(9, 20) - F(400 - 121, 400))}


def test_priming():
    # Two hits are needed. In three actions it fires twice, in place of three times.
    answer = ask({}, {"primed": 1}, {"health": 4}, actions=3, explain=True)
    assert factors(answer) == {("primed", None): (0, 0, -2 * F(9, 20) ** 2 * F(11, 20))}


def test_armor_against_a_critical_of_another_type():
    # The critical attack deals 3, less 1 of strong armor, and less 1 more one time in three.
    weapon = {"critical": {"meter": 1, "damage": 3, "damage_type": "energy"}}
    target = {"health": 2, "armor": {"physical": 2, "energy": 1}, "strong_armor": {"energy": 1}}
    found = factors(ask({"criticals": True, "critical_points": 1}, weapon, target, actions=1, explain=True))
    assert (found["armor", "energy"], found["armor", None]) == ((0, F(-1, 3), F(-1, 3)), (0, 0, 0))
    assert found["strong_armor", "energy"] == (0, -1, F(-1, 3))


CARDS = {
    "attacker": {"unit": "beachcomber", "heroic": True, "leader": "gunners-eye", "items": ["spyglass"]},
    "weapon": {"card": "customs-carbine", "mod": "sextant-sight"},
    "target": {"health": 3, "heroic": True, "wears": "oilskins", "armor_mod": "rope-fenders"}
    | {"allies": [{"leader": "breakwater", "in_aura": True}]},
    "actions": 2,
}


@pytest.mark.parametrize(
    ("kind", "subject", "path"),
    [
        ("attacker_card", "heroic", "attacker.heroic"),
        ("attacker_card", "gunners-eye", "attacker.leader"),
        ("attacker_card", "spyglass", "attacker.items"),
        ("attacker_card", "sextant-sight", "weapon.mod"),
        ("target_card", "heroic", "target.heroic"),
        ("target_card", "oilskins", "target.wears"),
        ("target_card", "rope-fenders", "target.armor_mod"),
        ("target_card", "breakwater", "target.allies"),
    ],
)
def test_a_card_is_set_against_the_request_without_it(kind, subject, path):
    def figures(answer):
        return hit(answer), exact(answer["damage"]["mean"]), removal(answer)[whole["factors"]["actions"] - 1]

    whole, request, (part, name) = answer_to(CARDS | {"explain": True}), deepcopy(CARDS), path.split(".")
    del request[part][name]
    expected = tuple(a - b for a, b in zip(figures(whole), figures(answer_to(request)), strict=True))
    assert factors(whole)[kind, subject] == expected


def test_only_a_card_that_changes_this_attack_has_a_row():
    def labels(damage_type):
        # The Haulers' Strength is of no use to a rifle. The Icehouse has armor against energy.
        answer = ask({"faction": "haulers"}, {"damage_type": damage_type}, {"faction": "icehouse"}, explain=True)
        return [row["label"] for row in answer["factors"]["rows"]]

    assert (labels("energy"), labels("physical")) == (["Armor", "Target: The Icehouse"], [])


def test_a_card_without_which_the_target_is_already_removed_has_no_row():
    assert factors(ask({}, {}, {"health": 2, "wounds": 2, "heroic": True}, explain=True)) == {}


def test_the_cards_are_paid_for_from_the_same_budget():
    # This card changes nothing, so only resolving again can meet the limit.
    request = AttackRequest.model_validate(plain({"leader": "shanty-caller"}))
    result = calculate(resolve(request, PackRepository()), Budget())
    assert [explain(result, budget).is_whole for budget in (Budget(0), Budget())] == [False, True]
