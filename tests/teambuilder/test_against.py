"""Against whom a team is analysed, on `proving-ground`."""

import pytest

from teambuilder.against import Against, pasted_reference
from tests.teambuilder.player import BRAISE, RECRUIT, lineup, share

pytestmark = pytest.mark.django_db


def test_the_choice_reads_back_from_its_own_parameters(rf, post):
    pasted = lineup(RECRUIT, BRAISE)
    params = {"against": f"{pasted_reference(pasted)},{share(post, BRAISE)}"}
    against = Against.read(rf.get("/"), pasted.catalogue, params)
    assert [foe.build.key for foe in against.foes] == [pasted.members[n].build.key for n in (0, 1, 1)]
    assert (dict(against.pairs), against.label, against.warnings) == (params, "2 teams", [])
