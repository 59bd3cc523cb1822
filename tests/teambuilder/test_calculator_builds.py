"""/load and /save, between the calculator and my teams."""

import pytest

from tests.calculator.page.conftest import parameters
from tests.teambuilder.player import BRAISE, PACK, RECRUIT, Tab, heroes, no_braise, no_jab_for_recruit, patch, saved

GALET = f"pack={PACK}&a.hero=galet&a.skill1=ram&a.skill2=&a.skill3=&a.skill4=&side=a"


def target(tab, team, place):
    row = next(row for row in tab.page["rows"] if row["team"] == team)
    assert f'value="{team.key} {place} {row["base"]}"' in tab.page.html
    return f"{team.key} {place} {row['base']}"


def test_loading_replaces_one_side_only(owner, team):
    state = {"pack": PACK, "a.hero": "galet", "a.item": "vest", "d.hero": "ronce", "d.points.hp": "9"}
    fields = owner.see("/load", state | {"side": "d", "pick": f"{team.key}-1"}).fields
    expected = {"a.hero": "galet", "a.item": "vest", "d.hero": "recrue", "d.item": "rations", "d.trait": "fierce"}
    expected |= {"d.points.hp": "0", "d.points.speed": "30", "d.skill2": "jab", "d.skill3": ""}
    assert {name: fields[name] for name in expected} == expected


def test_only_this_packs_teams_are_offered_and_the_origin_comes_first(owner, team):
    owner.make(name="Newer")
    owner.make(name="Other pack", pack="starter")
    owner.post(f"/teams/{owner.make(name='Binned').key}/delete")
    rows = owner.see(f"/load?{GALET}&a.from={team.key}-1")["rows"]
    assert [row["team"].name for row in rows] == ["Night watch", "Newer"]


def test_loading_says_what_is_gone(owner, team):
    patch(no_jab_for_recruit, no_braise)
    told = [owner.see(f"/load?{GALET}&pick={team.key}-{place}").text("messages") for place in (1, 2, 3)]
    assert told == [
        "Recruit does not learn Jab.",
        "Braise is not in this revision of the pack.",
        "That hero is no longer in the team.",
    ]


def test_a_build_goes_back_to_its_place_and_keeps_its_nickname(owner, team):
    link = owner.edit(team).page.attributes["to-calculator"]["href"]
    assert parameters(link)["a.item"] == "rations"
    tab = Tab(owner, f"/save?{link.partition('?')[2].replace('a.item=rations', 'a.item=vest')}&a.stages.attack=2")
    assert tab.press("save-back").text("messages") == "Rookie is saved in this team."
    assert saved(team)["members"] == [RECRUIT | {"item": "vest"}, BRAISE]


@pytest.mark.parametrize(("place", "before", "after"), [(1, [], [BRAISE]), (3, [RECRUIT, BRAISE], [])])
def test_a_build_takes_the_chosen_place_once(owner, team, place, before, after):
    tab = Tab(owner, f"/save?{GALET}")
    ends = [tab.send(to=target(tab, team, place)).redirect_chain[-1][0] for _ in range(2)]
    assert ends == [f"/teams/{team.key}?member={place}"] * 2
    assert saved(team)["members"] == [*before, {"hero": "galet", "skills": ["ram"]}, *after]


def test_a_build_starts_one_new_team(owner):
    tab = Tab(owner, f"/save?{GALET}")
    tab.send()
    tab.send()
    assert heroes(owner.teams.get()) == ["galet"]


def test_a_team_that_changed_meanwhile_is_not_overwritten(owner, team):
    tab = Tab(owner, f"/save?{GALET}")
    owner.edit(team).press("later")
    assert "changed elsewhere" in tab.change(to=target(tab, team, 1)).text("messages")
    assert heroes(team) == ["braise", "recrue"]


def test_a_full_team_takes_no_seventh(owner):
    team, tab = owner.make(*[RECRUIT] * 6), Tab(owner, f"/save?{GALET}")
    assert "6" in tab.change(to=target(tab, team, 6).replace(" 6 ", " 7 ")).text("messages")
    assert heroes(team) == ["recrue"] * 6


@pytest.mark.parametrize(
    ("more", "reason"),
    [
        ("a.item=coal", "Galet may not hold Coal."),
        ("a.skill2=arc", "Galet does not learn Arc."),
        ("a.skill2=_custom", "this build has a custom one"),
        ("a.points.hp=31", "This build has an error."),
    ],
)
def test_a_build_that_a_team_may_not_hold_is_refused(owner, more, reason):
    assert reason in owner.post(f"/save?{GALET}&{more}").text
    assert owner.names == []
