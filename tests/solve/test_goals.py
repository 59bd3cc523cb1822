"""Goals in the team editor. A Recruit has 100 Spe, and Braise 108."""

import json

import pytest

from tests.hard_requests import coins
from tests.teams.player import Player, Screen, entry, no_braise, patch, saved
from tests.teams.test_junk import spoil

RECRUIT = {"hero": "recrue", "skills": ["strike", "jab"]}
OUTSPEED = {"goal": "outspeed", "foe": "braise"}


def goals(team):
    return saved(team)["members"][0].get("goals")


def add(tab, aim, foe):
    return tab.change({"goal.aim": aim, "goal.foe": foe, "spread": "none"})


def standings(page):
    return [row["standing"] for row in page["goals"]["rows"]]


@pytest.fixture
def team(owner):
    return owner.make(RECRUIT | {"points": {"attack": 5}})


@pytest.fixture
def tab(owner, team):
    tab = owner.edit(team)
    add(tab, "outspeed", "braise")
    return tab


def test_from_the_roster_a_goal_starts_at_what_holds_today(team, tab):
    """Strike takes 21 × 105 × 100 // (78 × 50) = 56 of Braise's 153 HP."""
    page = add(tab, "ko", "braise")
    assert goals(team) == [OUTSPEED, {"goal": "ko", "foe": "braise", "skill": "strike", "hits": 3}]
    assert standings(page) == ["unmet", "met"]
    assert standings(add(tab, "survive", "galet")) == ["unmet", "met", "met"]


def test_from_a_saved_team_it_has_that_build(owner, team):
    build = {"item": "coal", "trait": "swift", "points": {"speed": 4}}
    other = owner.make(RECRUIT, {"hero": "braise"} | build)
    tab = owner.edit(team)
    assert f'value="{other.key}-2"' in tab.page.html
    page = tab.change({"goal.aim": "outspeed", "goal.saved": f"{other.key}-2"})
    assert goals(team) == [OUTSPEED | build]
    assert page.text("solution-_none") == "24 Spe No trait 37 points left"  # 112 × 1.1 is 123


def test_from_a_threat(owner, team):
    tab = owner.edit(team)
    button = next(name for name in tab.page.attributes if name.startswith("aim-") and name.endswith("-outspeed"))
    tab.press(button)
    (goal,) = goals(team)
    assert (f"aim-{goal['foe']}-{goal['goal']}", goal["points"]["speed"]) == (button, 30)


def test_an_outsiders_team_is_neither_offered_nor_read(owner, outsider, team):
    key, tab = outsider.teams.get().key, owner.edit(team)
    tab.change({"goal.aim": "outspeed", "goal.saved": f"{key}-1"})
    assert (goals(team), key in tab.page.html) == (None, False)
    query = {"pack": "proving-ground", "foe": "recrue", "o1.seen": "dealt", "o1.hero": "voile", "o1.saved": f"{key}-1"}
    assert outsider.see("/reveal", query).fields["o1.hero"] == "galet"
    page = owner.see("/reveal", query)
    assert (page.fields["o1.hero"], "Elsewhere" in page.html) == ("voile", False)


def test_apply_then_undo(team, tab):
    page = tab.press("solution-_none")
    assert (saved(team)["members"][0]["points"], standings(page)) == ({"speed": 9}, ["met"])
    assert page.attributes["solution-_none"]["aria-pressed"] == "true"
    assert standings(tab.change(do="undo")) == ["unmet"]
    assert (saved(team)["members"][0]["points"], goals(team)) == ({"attack": 5}, [OUTSPEED])


def test_the_points_already_spent_can_be_kept(tab):
    assert tab.change(keep_points="1").text("solution-_none") == "5 Atk / 9 Spe No trait 47 points left"


def test_a_goal_is_changed_and_dropped_and_never_doubled(team, tab):
    add(tab, "outspeed", "braise")
    add(tab, "ko", "braise")
    page = tab.change({"goal1.skill": "jab", "goal1.hits": "1"})
    assert page.text("goal-conflict") == "No build meets “KO Braise”."
    tab.press("goal0-drop")
    assert goals(team) == [{"goal": "ko", "foe": "braise", "skill": "jab", "hits": 1}]


def test_goals_stay_with_their_member(owner):
    team = owner.make(RECRUIT, {"hero": "galet", "skills": ["boulder"]})
    tab = owner.edit(team)
    add(tab, "ko", "braise")
    tab.change(open="1")
    add(tab, "ko", "ronce")
    before = saved(team)["members"]
    assert [member["goals"][0]["foe"] for member in before] == ["braise", "ronce"]
    tab.change(do="earlier")
    tab.change()
    assert saved(team)["members"] == before[::-1]


def test_an_edit_that_breaks_a_goal_flags_it(tab):
    assert "A goal is not met" not in tab.press("solution-_none").html
    page = tab.change({"m.points.speed": "8"})
    assert (standings(page), "A goal is not met: Outspeed Braise." in page.html) == (["unmet"], True)
    add(tab, "ko", "braise")
    assert standings(tab.change({"m.skill1": "arc"})) == ["unmet", "lost"]


def test_so_does_a_patch(owner, team, tab):
    tab.press("solution-_none")
    patch(lambda pack: entry(pack, "heroes", "braise")["stats"].update(speed=110))
    page = owner.edit(team).page
    assert (standings(page), page.text("solution-_none")) == (["unmet"], "11 Spe No trait 50 points left")
    patch(no_braise)
    page = owner.edit(team).change(name="Still saved")
    assert (standings(page), page.text("solutions"), goals(team)) == (["lost"], None, [OUTSPEED])


def test_at_the_work_limit_no_build_is_offered(owner, team, tab):
    def endless(pack):
        entry(pack, "heroes", "braise")["passive"]["effects"] = coins("struck")
        entry(pack, "heroes", "recrue")["passive"]["effects"] = coins("use", amounts=(1, 3, 9, 27))
        entry(pack, "skills", "strike").update(power=5, strikes=list(range(1, 11)))

    add(tab, "ko", "braise")
    patch(endless)
    page = owner.edit(team).page
    assert (standings(page), page.text("solution-_none")) == (["unmet", "too_complex"], None)
    assert "work limit" in page.text("solutions")


def test_a_copy_and_the_download_keep_them(owner, team, tab):
    add(tab, "survive", "galet")
    owner.post(f"/teams/{team.key}/duplicate")
    other = Player()
    other.upload(owner.get("/teams/download").content)
    assert [goals(each) for each in (*owner.teams, *other.teams)] == [goals(team)] * 4
    assert len(goals(team)) == 2


def test_a_share_and_the_text_leave_them_out(owner, team, tab):
    code = tab.change(do="share").text("share-url").rpartition("/")[2]
    for path in (f"/api/v1/shares/{code}", f"/t/{code}.txt", f"/teams/{team.key}.txt"):
        text = owner.get(path).content.decode().lower()
        assert ("strike" in text, "braise" in text, "goal" in text) == (True, False, False)
    assert goals(team) == [OUTSPEED]


@pytest.mark.parametrize(
    ("goal", "standing"),
    [
        ({"goal": "ko", "foe": "braise"}, "lost"),
        ({"goal": "survive", "foe": "braise", "skill": "mend"}, "met"),
        (OUTSPEED | {"skill": "x", "hits": 2}, "unmet"),
        (OUTSPEED | {"item": "x"}, "lost"),
        (OUTSPEED | {"points": {"hp": 31}}, None),
        (OUTSPEED | {"hits": 9}, None),
    ],
)
def test_an_odd_goal_in_a_file_opens_or_is_refused(owner, goal, standing):
    team = {"game": "heroes", "pack": "proving-ground", "members": [RECRUIT | {"goals": [goal]}]}
    Screen(owner.upload(json.dumps({"kind": "escouade-teams", "format": 1, "teams": [team]}).encode()))
    assert [standings(owner.edit(each).change()) for each in owner.teams] == [[standing]] * bool(standing)


def test_junk_in_a_goals_fields(team, tab):
    add(tab, "ko", "braise")
    fields = tab.page.fields | {"goal.saved": f"{team.key}-1"}
    spoil(tab.player.post, tab.path, fields, ["goal.aim", "goal.foe", "goal.saved", "goal1.skill", "goal1.hits"])
    for choice in (f"{team.key}-0", f"{team.key}-9", f"{team.key}-²", "é-1"):
        assert tab.send({"goal.saved": choice}).status_code == 200
