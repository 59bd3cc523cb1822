"""The engine against the oracle. For a longer run: `BRUTE_FORCE_SEEDS=5000 pytest` this file."""

import os

from packs.publish import publish
from tests.oracle.brute_force import TooBig
from tests.oracle.count import solve
from tests.rules.random_cases import met_the_work_limit, random_case

SEEDS = int(os.environ.get("BRUTE_FORCE_SEEDS", 250))


def shaped_like(expected, answer):
    """The answer without the keys that the oracle does not give."""
    if isinstance(expected, dict) and isinstance(answer, dict):
        return {key: shaped_like(value, answer[key]) for key, value in expected.items()}
    if isinstance(expected, list) and len(expected) == len(answer):
        return [shaped_like(*pair) for pair in zip(expected, answer, strict=True)]
    return answer


def test_the_engine_agrees_with_the_brute_force_on_random_games():
    skipped = []
    for case in map(random_case, range(SEEDS)):
        try:
            expected = solve(case.pack, case.request)
        except TooBig:
            skipped.append(case.seed)
            continue
        assert not met_the_work_limit(case.answer), case.seed
        assert shaped_like(expected, case.answer) == expected, case.seed
    print(f"{len(skipped)} of {SEEDS} were too big for the brute force")
    assert len(skipped) <= SEEDS * 0.12, skipped


def test_a_published_pack_answers_over_http_as_its_document_does(post):
    for case in map(random_case, range(15)):
        publish(case.pack)
        answer = post("/calc?lang=en", case.request).json()
        for key in ("attacker", "defender", "faster", "damage", "ko", "range", "steps", "ledger", "text"):
            assert answer[key] == case.answer[key], case.seed
