"""A terrain that is not modelled makes the analysis of the hero that starts it inexact. Flore starts Bloom."""

import pytest

from teambuilder.analysis import team_warnings
from tests.teambuilder.player import entry, lineup, patch

pytestmark = pytest.mark.django_db


@pytest.fixture
def flore():
    patch(lambda pack: entry(pack, "terrains", "bloom").update(unmodelled=True))
    return lineup({"hero": "flore", "skills": ["sap"]})


def test_its_duels_are_marked(owner, flore):
    page = owner.fill_in(owner.edit(owner.make_many(flore)[0]).page, "threats")
    assert {row["cells"][0]["is_exact"] for row in page["threats"]["rows"]} == {False}


def test_the_warnings_name_the_terrain(flore):
    assert (0, "Not modelled, so its figures are not exact: Bloom.") in team_warnings(flore, [])
