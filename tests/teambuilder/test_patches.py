"""Saved teams, when their pack changes."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.teambuilder.player import (
    BRAISE,
    RECRUIT,
    entry,
    faster_recruit,
    lineup,
    no_braise,
    no_jab_for_recruit,
    patch,
    saved,
)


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
    assert (saved(team)["members"], owner.teams.get().revision.digest) == (repaired, current.revision)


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


def flagged(owner):
    page = owner.see("/teams")
    return {team.name for team in owner.teams if page.text(f"broken-{team.key}")}


def coal_for_nobody(pack):
    entry(pack, "items", "coal")["only_for"] = {}


def coal_for_braise(pack):
    entry(pack, "items", "coal")["only_for"] = {"heroes": ["braise"]}


def coal_for_fires(pack):
    entry(pack, "items", "coal")["only_for"] = {"types": ["fire"]}


@pytest.mark.parametrize(
    ("change", "names"),
    [
        (faster_recruit, set()),
        (coal_for_braise, set()),
        (coal_for_fires, set()),
        (no_jab_for_recruit, {"Recruit"}),
        (no_rations, {"Recruit"}),
        (no_fierce, {"Recruit"}),
        (no_braise, {"Braise"}),
        (coal_for_leaves, {"Braise"}),
        (coal_for_nobody, {"Braise"}),
    ],
)
def test_the_list_flags_the_teams_that_the_editor_offers_to_repair(owner, change, names):
    owner.make({"hero": "galet"}, RECRUIT, name="Recruit")
    owner.make(BRAISE, name="Braise")
    owner.make({"hero": "recrue"}, name="Bare")
    patch(change)
    assert flagged(owner) == names
    assert {team.name for team in owner.teams if "repair" in owner.edit(team).page.attributes} == names


def test_the_flag_goes_with_a_repair_or_when_the_pack_mends_it(owner):
    first, _second = (owner.make(RECRUIT, name=name) for name in ("First", "Second"))
    patch(no_rations)
    owner.edit(first).press("repair")
    assert flagged(owner) == {"Second"}
    patch(faster_recruit)
    assert flagged(owner) == set()


def test_flagging_thirty_teams_takes_as_many_queries_as_one(owner):
    counts = []
    for more in (1, 29):
        patch()
        owner.make_many(*[lineup(RECRUIT, BRAISE)] * more)
        patch(no_rations)
        with CaptureQueriesContext(connection) as captured:
            flags = owner.get("/teams").text.count("A patch made this team illegal.")
        counts.append((flags, len(captured)))
    assert counts == [(1, counts[0][1]), (30, counts[0][1])]
