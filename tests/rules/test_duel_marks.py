"""The mark in a duel's cell."""

import pytest
from django.utils.html import strip_tags

from rules.display.duels import chance_mark
from rules.engine.duel.solve import Bounds


@pytest.mark.parametrize(
    ("bounds", "shown"),
    [
        ((1, 1, 1), "✓"),
        ((0, 0, 0), "✕"),
        ((0.999, 1, 1), "&gt;99%"),
        ((0.99, 1, 1), "99%"),
        ((0, 0.001, 0), "&lt;1%"),
        ((0, 0.01, 0), "1%"),
        ((0.365, 0.375, 0.365), "37%"),
        ((0.5, 1, 1), "≈95%"),
        ((0, 1, 0), "≈5%"),
    ],
)
def test_only_a_proven_result_looks_sure(bounds, shown):
    assert strip_tags(chance_mark(Bounds(*bounds), is_exact=True)) == shown
