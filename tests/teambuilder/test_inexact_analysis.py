"""A terrain that is not modelled makes the analysis of the hero that starts it inexact. Flore starts Bloom."""

import pytest

from teambuilder.analysis import advise, threats
from tests.teambuilder.player import entry, lineup, patch

pytestmark = pytest.mark.django_db


@pytest.fixture
def flore():
    patch(lambda pack: entry(pack, "terrains", "bloom").update(unmodelled=True))
    return lineup({"hero": "flore", "skills": ["sap"]})


def test_its_duels_are_marked(flore):
    assert {threat.races[0].is_exact for threat in threats(flore, "none")} == {False}


def test_the_warnings_name_the_terrain(flore):
    assert (0, "Not modelled, so its figures are not exact: Bloom.") in advise(flore, [])
