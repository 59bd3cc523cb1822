"""The oracle's random games, each with the engine's answer."""

import random
from functools import lru_cache
from typing import NamedTuple

from rules.catalogue import Catalogue
from tests.oracle.random_games import random_pack, random_request
from tests.rules.arena import Answer, ask, catalogue_of


class Case(NamedTuple):
    seed: int
    pack: dict
    catalogue: Catalogue
    request: dict
    answer: Answer


@lru_cache(maxsize=1000)
def random_case(seed):
    rng = random.Random(seed)
    pack = random_pack(rng)
    request, catalogue = random_request(rng, pack), catalogue_of(pack)
    return Case(seed, pack, catalogue, request, ask(catalogue, request))


def finished_cases(count):
    """Those of the first seeds that the work limit left alone, which must be nearly all."""
    cases = [random_case(seed) for seed in range(count)]
    finished = [case for case in cases if not met_the_work_limit(case.answer)]
    assert len(finished) >= count * 0.97
    return finished


def met_the_work_limit(answer):
    return any(warning["code"] == "too_complex" for warning in answer["warnings"])
