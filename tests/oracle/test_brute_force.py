import json
import random
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import pytest
import yaml

from tests.oracle.brute_force import TooBig, solve
from tests.oracle.random_games import random_pack, random_request

CONFORMANCE = Path(__file__).parent.parent / "conformance"
DOCUMENTS = [yaml.safe_load((CONFORMANCE / name).read_text("utf-8")) for name in ("pack.yaml", "oddities.yaml")]
PACKS = {pack["slug"]: pack for pack in DOCUMENTS}
CASES_USING_NAMES = {"names stand for slugs"}


def calc_cases(file_name):
    return [
        case
        for case in json.loads((CONFORMANCE / file_name).read_text("utf-8"))
        if case["route"] == "/calc" and case.get("status", 200) == 200 and case["name"] not in CASES_USING_NAMES
    ]


def trimmed(answer, expected):
    """The answer without the keys that a case does not speak of."""
    if isinstance(answer, dict) and isinstance(expected, dict):
        return {key: trimmed(value, expected[key]) for key, value in answer.items() if key in expected}
    return answer


# Every other random case, to keep the suite quick.
@pytest.mark.parametrize(("file_name", "stride"), [("calc.json", 1), ("calc-random.json", 2)])
def test_agrees_with_the_conformance_cases(file_name, stride):
    cases = calc_cases(file_name)[::stride]
    too_big = []
    for case in cases:
        try:
            answer = solve(PACKS[case["request"]["pack"]], case["request"])
        except TooBig:
            too_big.append(case["name"])
        else:
            assert trimmed(answer, case["expect"]) == case["expect"], case["name"]
    assert len(too_big) < len(cases) * 0.1, too_big


def test_gives_up_past_the_path_count():
    request = {"attacker": {"hero": "recrue"}, "defender": {"hero": "recrue"}, "skill": "flurry"}
    with pytest.raises(TooBig):
        solve(PACKS["proving-ground"], request, max_paths=10)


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
