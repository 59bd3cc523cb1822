import json
import random
from contextlib import suppress
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest
import yaml

from tests.oracle.battle import Game
from tests.oracle.brute_force import TooBig
from tests.oracle.count import exact, solve
from tests.oracle.duel import ExhaustiveDuel
from tests.oracle.random_games import random_pack, random_request
from tests.oracle.sequence import solve_sequence

CONFORMANCE = Path(__file__).parent.parent / "conformance"
CASES_USING_NAMES = {"names stand for slugs"}


@cache
def packs():
    documents = [yaml.safe_load(path.read_text("utf-8")) for path in CONFORMANCE.glob("*.yaml")]
    return {pack["slug"]: pack for pack in documents}


def cases_of(file_name, route):
    return [
        case
        for case in json.loads((CONFORMANCE / file_name).read_text("utf-8"))
        if case["route"] == route and case.get("status", 200) == 200 and case["name"] not in CASES_USING_NAMES
    ]


def trimmed(answer, expected):
    """The answer without the keys that a case does not speak of."""
    if isinstance(answer, dict) and isinstance(expected, dict):
        return {key: trimmed(value, expected[key]) for key, value in answer.items() if key in expected}
    if isinstance(answer, list) and isinstance(expected, list) and len(answer) == len(expected):
        return [trimmed(*pair) for pair in zip(answer, expected, strict=True)]
    return answer


def sequence_answer(pack, request):
    steps = [
        {"attacker_down": exact(attacker), "defender_down": exact(defender), "defender_hp": {"min": low, "max": high}}
        for attacker, defender, (low, high) in solve_sequence(pack, request)
    ]
    return {"steps": steps}


def battle_answer(pack, request):
    """The cases' battles leave nothing to chance."""
    game = Game(pack, request["teams"])
    state = game.save()
    for pair in (None, *request["choices"]):
        (state,) = game.outcomes(state, pair, 100)
    return game.shown(state)


def duel_answer(pack, request):
    value = pytest.approx(float(ExhaustiveDuel(pack, request).value()), abs=1e-9)
    return {"low": value, "high": value}


ORACLES = {"/calc": solve, "/calc/sequence": sequence_answer, "/battles/play": battle_answer, "/duel": duel_answer}


# `stride` skips some of the cases, to keep the suite quick. `within_reach` is the share that must not be too big.
@pytest.mark.parametrize(
    ("file_name", "route", "stride", "within_reach"),
    [
        ("calc.json", "/calc", 1, 0.9),
        ("calc-random.json", "/calc", 2, 0.9),
        ("battles-random.json", "/battles/play", 1, 1),
        ("sequences.json", "/calc/sequence", 1, 0.9),
        ("effects.json", "/calc", 1, 1),
        ("effects.json", "/battles/play", 1, 1),
        ("effects.json", "/duel", 1, 0.5),
        ("effects-random.json", "/calc", 1, 0.9),
        ("effects-random.json", "/battles/play", 1, 1),
        ("effects-random.json", "/calc/sequence", 1, 0.9),
        ("effects-random.json", "/duel", 1, 0.2),
    ],
)
def test_agrees_with_the_conformance_cases(file_name, route, stride, within_reach):
    cases = cases_of(file_name, route)[::stride]
    too_big = []
    for case in cases:
        try:
            answer = ORACLES[route](packs()[case["request"]["pack"]], case["request"])
        except TooBig:
            too_big.append(case["name"])
        else:
            assert trimmed(answer, case["expect"]) == case["expect"], case["name"]
    assert len(cases) - len(too_big) >= max(1, len(cases) * within_reach), too_big


def test_gives_up_past_the_path_count():
    request = {"attacker": {"hero": "recrue"}, "defender": {"hero": "recrue"}, "skill": "flurry"}
    with pytest.raises(TooBig):
        solve(packs()["proving-ground"], request, max_paths=10)


def test_most_random_games_are_small_enough_to_solve():
    answers = []
    for seed in range(60):
        rng = random.Random(seed)
        pack = random_pack(rng)
        with suppress(TooBig):
            answers.append(solve(pack, random_request(rng, pack)))
    assert len(answers) >= 50
    assert {answer["ko"]["stopped"] for answer in answers} == {None, "attacker_down", "out_of_uses"}
    for answer in answers:
        assert sum(Fraction(outcome["chance"]["exact"]) for outcome in answer["damage"]["outcomes"]) == 1
