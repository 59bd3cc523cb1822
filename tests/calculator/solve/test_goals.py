"""Goals in the team editor. A Recruit has 100 Spe, and Braise 108."""

import json
import re

import pytest

from core.odds import Budget
from rules.engine.setup import Setup
from rules.engine.solve.goals import Goal, is_met
from tests.calculator.solve.games import Game
from tests.hard_requests import coins
from tests.rules.arena import arena_pack, side
from tests.teambuilder.player import Player, Screen, entry, no_braise, patch, saved
from tests.teambuilder.test_junk import spoil

RECRUIT = {"hero": "recrue", "skills": ["strike", "jab"]}
OUTSPEED = {"goal": "outspeed", "foe": "braise"}


def goals(team):
    return saved(team)["members"][0].get("goals")


def add(tab, aim, foe):
    """Against the bare hero, which may use any skill that it learns."""
    return tab.change({"goal.aim": aim, "goal.foe": f"{foe}~~~0.0.0.0.0.0~"})


def saved_picks(page, team):
    return re.findall(rf'<option value="([^"]*~{team.key}-\d)"', page.html.partition('id="goal-foe"')[2])


def standings(page):
    return [row["status"] for row in page["goals"]["rows"]]


def with_goals(owner, *kept, member=RECRUIT, pack="proving-ground"):
    team = {"game": "heroes", "pack": pack, "members": [member | {"goals": kept}]}
    owner.upload(json.dumps({"kind": "escouade-teams", "format": 1, "teams": [team]}).encode())
    return owner.teams.get()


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
    other = owner.make({"hero": "braise"} | build)
    tab = owner.edit(team)
    page = tab.change({"goal.aim": "outspeed", "goal.foe": saved_picks(tab.page, other)[0]})
    assert goals(team) == [OUTSPEED | build]
    assert page.text("solution-_none") == "24 Spe No trait 37 points left"  # 112 × 1.1 is 123


def test_from_a_threat(owner, team):
    tab = owner.edit(team)
    button = next(name for name in tab.page.attributes if name.startswith("aim-") and name.endswith("-outspeed"))
    tab.press(button)
    (goal,) = goals(team)
    assert (button.startswith(f"aim-{goal['foe']}-"), goal["goal"], goal["points"]["speed"]) == (True, "outspeed", 30)


def test_a_hero_alone_is_its_first_set(owner, team):
    owner.edit(team).change({"goal.aim": "outspeed", "goal.foe": "braise"})
    ours = {"item": "coal", "trait": "swift", "points": {"hp": 1, "sp_attack": 30, "speed": 30}}
    assert goals(team) == [OUTSPEED | ours]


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
    assert page.text("goal-conflict") == "No build meets “KO Braise (Jab, 1 hit)”."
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


def forgets(pack):
    entry(pack, "heroes", "braise")["skills"].remove("hex")


def reserves(pack):
    entry(pack, "items", "rations")["only_for"] = {"heroes": ["galet"]}


@pytest.mark.parametrize(
    ("change", "title", "reason"),
    [
        (forgets, "Survive Braise", "Braise does not learn Hex."),
        (reserves, "Survive Braise", "Braise may not hold Rations."),
        (no_braise, "Survive braise", "The pack has no hero “braise”."),
    ],
)
def test_a_goal_that_a_patch_makes_impossible_is_left_out_and_says_why(owner, change, title, reason):
    survive = {"goal": "survive", "foe": "braise", "item": "rations", "skill": "hex", "hits": 1}
    team = with_goals(owner, survive, {"goal": "outspeed", "foe": "voile"})
    assert standings(owner.edit(team).page) == ["met", "unmet"]
    patch(change)
    page = owner.edit(team).page
    assert page.text("goal0-text") == f"{title} {reason}"
    assert page.text("goals-summary") == "Goals 1 is not met, 1 is left out"
    assert f"A goal is left out: {title} (Hex, 1 hit). {reason}" in page.html


def test_a_survival_is_unmet_as_soon_as_a_ko_is_possible(owner):
    """Recoil and a heal keep many branches apart, so the turns after that are too many to check."""
    goal = {"goal": "survive", "foe": "amadou", "skill": "firecrackers", "hits": 8}
    team = with_goals(owner, goal, member={"hero": "sphaigne", "item": "hip-flask"}, pack="starter")
    assert standings(owner.edit(team).page) == ["unmet"]


def test_it_plays_no_turn_past_the_one_that_settles_it():
    game = Game(arena_pack(defender=side(*coins("turn_end", only_if={"hp_at_least": 1}))))
    scenario = game.scenario({"attacker": {"hero": "ann"}, "defender": {"hero": "bob"}, "skill": "hit"})
    budgets = {hits: Budget() for hits in (1, 8)}
    assert [is_met(Goal("survive", scenario, hits), Setup(scenario, budgets[hits])) for hits in budgets] == [False] * 2
    assert budgets[1].left == budgets[8].left


def test_to_survive_a_saved_member_is_to_survive_its_own_skills(owner, team):
    other = owner.make({"hero": "recrue", "skills": ["jab"]}, {"hero": "recrue"})
    tab = owner.edit(team)
    for pick in saved_picks(tab.page, other):
        tab.change({"goal.aim": "survive", "goal.foe": pick})
    own, any_learned = (goal["skill"] for goal in goals(team))
    assert own == "jab" != any_learned


def test_a_refusal_is_said_among_the_goals(owner, team, tab):
    assert add(tab, "outspeed", "braise").text("goal-refusal") == "That goal is already in the list."
    assert tab.change().text("goal-refusal") is None
    page = add(owner.edit(owner.make({"hero": "recrue"})), "ko", "braise")
    assert page.text("goal-refusal") == "No skill does any harm in that duel, so there is nothing to aim at."
    assert "open" in page.attributes["goals"]


def test_a_conflict_says_when_the_kept_points_bear_on_it(owner):
    tab = owner.edit(owner.make(RECRUIT | {"points": {"hp": 30, "attack": 30}}))
    assert add(tab, "outspeed", "voile").text("goal-conflict") is None
    assert tab.change(keep_points="1").text("goal-conflict") == (
        "No build that keeps the points already spent meets “Outspeed Veil”."
    )


@pytest.mark.parametrize(
    ("skill", "trait", "shown"),
    [
        ("strike", None, ["spares-attack", "_none"]),
        ("arc", None, ["spares-special", "_none"]),
        ("strike", "frail", ["frail"]),
        ("strike", "slow", ["spares-attack", "slow"]),
    ],
)
def test_the_short_list_has_the_cheapest_that_harms_least_and_the_present_trait(owner, skill, trait, shown):
    pairs = {
        "frail": ("speed", "hp"),
        "spares-special": ("speed", "attack"),
        "spares-attack": ("speed", "sp_attack"),
        "slow": ("attack", "speed"),
    }
    traits = [{"slug": slug, "name": slug, "up": up, "down": down} for slug, (up, down) in pairs.items()]
    patch(lambda pack: pack.update(traits=traits))
    page = add(owner.edit(owner.make({"hero": "recrue", "skills": [skill], "trait": trait})), "outspeed", "braise")
    assert [build["id"] for build in page["goals"]["solutions"]["builds"]] == shown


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
    assert page.text("goals-summary") == "Goals 1 is not met, 1 is too complex"
    assert "A goal is too complex to check: KO Braise (Strike, 3 hits)." in page.html


def test_a_copy_and_the_download_keep_them(owner, team, tab):
    add(tab, "survive", "galet")
    owner.post(f"/teams/{team.key}/duplicate")
    other = Player()
    other.upload(owner.get("/teams/download").getvalue())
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
        ({"goal": "survive", "foe": "braise", "skill": "hex"}, "met"),
        ({"goal": "survive", "foe": "braise", "skill": "mend"}, "lost"),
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
    spoil(tab.player.post, tab.path, tab.page.fields, ["goal.aim", "goal.foe", "goal1.skill", "goal1.hits"])


@pytest.mark.parametrize("skill", ["toss", "mirror-blow", "geyser", "beam", "halve", "disarm", "seed"])
def test_a_goal_on_a_rarer_skill_is_solved(arsenal, owner, skill):
    kept = [{"goal": aim, "foe": "recruit", "skill": skill, "hits": hits} for aim, hits in (("survive", 4), ("ko", 8))]
    team = with_goals(owner, *kept, member={"hero": "recruit", "skills": [skill]}, pack="arsenal")
    solutions = add(owner.edit(team), "outspeed", "medic")["goals"]["solutions"]
    assert solutions.keys() & {"builds", "conflict"}
