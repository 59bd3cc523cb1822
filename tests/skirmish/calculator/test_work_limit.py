"""An attack that is too large to count gives nothing, or less, and never a wrong figure."""

import pytest

from core.faults import InvalidInput
from core.odds import Budget
from packs.repository import PackRepository
from skirmish.calculator.calculate import calculate
from skirmish.calculator.resolve import resolve
from skirmish.calculator.schemas import AttackRequest
from skirmish.engine.factors import contributions
from tests import hard_requests as hard
from tests.api.problems import errors
from tests.skirmish.calculator.asking import answer_to, damage, plain, removal, send

pytestmark = pytest.mark.django_db


def resolved(request):
    return resolve(AttackRequest.model_validate(request), PackRepository())


def test_a_first_action_that_is_too_large_is_refused():
    (row,) = errors(send(hard.endless_first_action()))
    assert (row["path"], row["code"], "first action" in row["message"]) == ("", "too_complex", True)


def test_a_count_that_is_cut_short_keeps_its_exact_rows_and_says_so():
    """Each action makes the fractions over a hundred digits longer."""
    weapon = {"damage": 0, "dice": {"black": 4, "green": 4, "yellow": 4}, "shots": 10}
    request = plain({}, weapon, {"health": 2, "strong_armor": {"physical": 11}}, actions=20)
    answer = answer_to(request)
    rows, (warning,) = removal(answer), answer["warnings"]
    assert (answer["ko"]["stopped"], warning["code"]) == ("work_limit", "too_complex")
    assert 1 < len(rows) < 20
    assert f"after action {len(rows)}." in warning["message"]
    # Actions are alike and independent here, so the model stands after n of them if they deal 0, or 1 just once.
    none, one = damage(answer)[0], damage(answer)[1]
    assert rows == [1 - none**n - n * one * none ** (n - 1) for n in range(1, len(rows) + 1)]


def test_wherever_the_limit_falls_the_figures_given_are_exact():
    model = {"health": 3, "luck": 1, "conditions": ["on_fire"]}
    asked = resolved(plain({"luck": 1}, {"area": True, "dice": {"black": 1}}, model, others=[model]))
    whole, seen = calculate(asked, Budget()), set()
    for steps in range(100, 20000, 197):
        try:
            result = calculate(asked, Budget(steps))
        except InvalidInput:
            seen.add("refused")
            continue
        for count, full in zip(result.counts, whole.counts, strict=True):
            assert (count.damage, count.rows) == (full.damage, full.rows[: len(count.rows)])
            assert count.cut_short == (len(count.rows) < 6)
        assert result.removed in (None, whole.removed)
        assert bool(result.warnings) == any(count.cut_short for count in result.counts)
        seen.add(sum(len(count.rows) for count in result.counts))
    assert {"refused", 2 * 6} < seen


def test_wherever_the_limit_falls_the_factors_given_are_exact():
    (count,) = calculate(resolved(plain({"luck": 2}, {}, {"health": 4, "luck": 1}, cover=1)), Budget()).counts
    whole, seen = contributions(count, Budget()), set()
    for steps in range(0, 12000, 200):
        part = contributions(count, Budget(steps))
        assert (part.added, part.is_whole) == (whole.added[: len(part.added)], len(part.added) == 4)
        seen.add(len(part.added))
    assert seen == {0, 1, 2, 3, 4}
