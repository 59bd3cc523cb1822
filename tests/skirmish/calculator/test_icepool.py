"""Single shots, against icepool to the last digit."""

from random import Random

import pytest

from tests.oracle.skirmish_icepool import SingleShot
from tests.oracle.skirmish_requests import add_area, single_shot
from tests.skirmish.calculator.asking import TIMES, answer_to, damage, distances, exact, hit

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("seed", range(60 * TIMES))
def test_a_shot_with_luck_cover_armor_and_specials(seed):
    request = single_shot(Random(seed), dice=4)
    answer, peer = answer_to(request), SingleShot(request)
    assert (hit(answer), damage(answer)) == (peer.hit(), peer.damage(request["target"])), request


@pytest.mark.parametrize("seed", range(20 * TIMES))
def test_each_model_of_an_area_and_how_many_fall_together(seed):
    rng = Random(f"area {seed}")
    request = single_shot(rng, dice=2)
    request["weapon"]["damage"] += 1
    add_area(rng, request, (1, 2, 3))
    answer, peer = answer_to(request), SingleShot(request)
    models = (request["target"], *request["others"])
    assert [damage(each) for each in (answer, *answer["others"])] == [peer.damage(model) for model in models], request
    assert {n: exact(chance) for n, chance in enumerate(answer["removed"]) if exact(chance)} == peer.removed(), request


@pytest.mark.parametrize("seed", range(20 * TIMES))
def test_where_a_miss_lands(seed):
    rng = Random(f"scatter {seed}")
    request = single_shot(rng)
    request["weapon"] |= {"scatter": rng.randint(2, 12), "area": rng.random() < 0.5}
    assert distances(answer_to(request)) == SingleShot(request).scatter(), request
