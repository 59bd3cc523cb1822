"""What a hero's page says that it takes from each type. The Recruit is weak to Stone, by the chart."""

import pytest

from tests.teambuilder.player import PACK, Player, entry, patch

pytestmark = pytest.mark.django_db


def taken(*effects, **passive):
    patch(
        lambda pack: entry(pack, "types", "volt").update(takes={"stone": 2}),
        lambda pack: entry(pack, "heroes", "recrue").update(passive={"name": "Hide", "effects": effects, **passive}),
    )
    return Player().see(f"/packs/{PACK}/heroes/recrue").text("chart-1").removeprefix("Damage taken ")


def scale(percent, **only_if):
    return {"do": "scale_taken", "percent": percent, "only_if": only_if}


@pytest.mark.parametrize(
    ("effect", "shown"),
    [
        (scale(50, skill_type="stone"), "×1 Stone Type chart ×2 · Hide ×0.5"),
        (scale(75, effectiveness=2), "×1.5 Stone Type chart ×2 · Hide ×0.75"),
        (scale(125, skill_type="fire"), "×2 Stone ×1.25 Fire Type chart ×1 · Hide ×1.25"),
        ({"do": "immune", "to": "attacks", "only_if": {"skill_type": "stone"}}, "×0 Stone Type chart ×2 · Hide ×0"),
        (scale(50, skill_type="stone", category=["physical", "special"]), "×1 Stone Type chart ×2 · Hide ×0.5"),
        (scale(50, skill_type="stone", type="fire"), "×2 Stone"),
    ],
)
def test_the_net_multiplier_comes_with_its_sources(effect, shown):
    assert taken(effect) == shown


def test_a_multiplier_that_needs_a_condition_is_told_apart():
    assert taken(scale(50, skill_type="stone", hp_at_least=100)) == (
        "×2 Stone Only under a condition Hide · Takes ×0.5 damage from Stone attacks at full HP. "
        "×1 Stone Type chart ×2 · Hide ×0.5"
    )


def test_a_passive_that_is_only_described_makes_the_multipliers_inexact():
    assert taken(description="Halves Stone.") == "×2 Stone Not exact: its passive is not modelled."
