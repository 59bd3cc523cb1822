"""Exact distributions as whole weights, for dice: plain integers are far quicker than Fractions."""

from fractions import Fraction
from math import gcd
from typing import TypeVar

from core.odds import Budget, Tally

T = TypeVar("T")
Weights = dict[T, int]


def in_lowest_terms(weights: Weights[T]) -> Weights[T]:
    common = gcd(*weights.values())
    return {outcome: weight // common for outcome, weight in weights.items()}


def chance_of(weight: int, total: int, budget: Budget) -> Fraction:
    """Raises `WorkLimit` for a fraction too long to print."""
    tally = Tally()
    tally.weight, tally.scale = weight, total
    return tally.report(budget)


def multiplying_steps(total: int) -> float:
    """The price of one multiplication and addition on weights that are out of `total`."""
    return 0.35 + total.bit_length() / 2500
