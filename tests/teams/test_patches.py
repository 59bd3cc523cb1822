"""Saved teams, when their pack changes."""

import pytest

from teambuilder.models import Team
from tests.teams.player import BRAISE, RECRUIT, entry, faster_recruit, no_braise, no_jab_for_recruit, patch, saved


def no_rations(pack):
    pack["items"].remove(entry(pack, "items", "rations"))


def no_fierce(pack):
    pack["traits"].remove(entry(pack, "traits", "fierce"))


def coal_for_leaves(pack):
    entry(pack, "items", "coal")["only_for"] = {"types": ["leaf"]}


def without(member, key):
    return {name: value for name, value in member.items() if name != key}


def test_a_team_that_stays_legal_follows_the_patch(owner, team):
    patch(faster_recruit)
    page = owner.edit(team).page
    assert (page.text("speed-summary"), page.text("patch")) == ("Speed order 180 · 108", None)


@pytest.mark.parametrize(
    ("change", "reason", "loss", "repaired"),
    [
        (no_jab_for_recruit, "does not learn Jab", "without Jab", [RECRUIT | {"skills": ["strike"]}, BRAISE]),
        (no_braise, "Braise is not in this revision", "Braise is left out", [RECRUIT]),
        (no_rations, "Rations is not in this revision", "without Rations", [without(RECRUIT, "item"), BRAISE]),
        (no_fierce, "Fierce is not in this revision", "without Fierce", [without(RECRUIT, "trait"), BRAISE]),
        (coal_for_leaves, "may not hold Coal", "without Coal", [RECRUIT, without(BRAISE, "item")]),
    ],
)
def test_a_team_made_illegal_stays_whole_until_it_is_repaired(owner, team, change, reason, loss, repaired):
    current = patch(faster_recruit, change)
    assert len(owner.see("/teams")["rows"][0]["members"]) == 2
    tab = owner.edit(team)
    page = tab.change(name="Still editable")
    assert reason in page.text("patch")
    assert loss in page.text("patch")
    assert page.text("speed-summary") == "Speed order 130 · 108"
    assert (saved(team)["name"], saved(team)["members"]) == ("Still editable", [RECRUIT, BRAISE])
    assert tab.press("repair").text("patch") is None
    assert (saved(team)["members"], Team.objects.get().revision.digest) == (repaired, current.revision)


def test_a_tab_opened_before_a_patch_still_saves_and_tells_of_it(owner, team):
    tab = owner.edit(team)
    patch(faster_recruit)
    assert "The pack has changed." in tab.change(name="Saved").text("patch")
    assert owner.names == ["Saved"]


def test_a_stale_tab_does_not_undo_a_repair(owner, team):
    patch(no_braise)
    stale = owner.edit(team)
    owner.edit(team).press("repair")
    assert stale.change().text("patch") is None
    assert saved(team)["members"] == [RECRUIT]
