"""Every way to change a stored team goes through the one conflict check, from the version that its author saw."""

import ast
import re

import pytest

from tests.conftest import PACKAGES, ROOT
from tests.teambuilder.player import BRAISE, PACK, RECRUIT, Screen, Tab, heroes, no_braise, patch, saved

STORES = {"teambuilder/common/store.py", "teambuilder/store.py", "skirmish/warbands/store.py"}
TABLES = re.compile(
    r"\b(Team|Member|MemberRow|Warband|WarbandUnit)\.objects\b|\bteams\b|\bteams_of\b|\b(team|warband)$"
)
WRITES = {"save", "update", "create", "bulk_create", "bulk_update", "update_or_create", "get_or_create"}


def calculator_tab(owner, team, place=1, item="vest"):
    """The member is opened in the calculator now. Gives a function that then presses “Save back to the team”."""
    query = owner.edit(team, place).page.attributes["to-calculator"]["href"].partition("?")[2]
    return lambda: Tab(owner, f"/save?{query}&a.item={item}")


def from_the_editor(owner, team):
    tab = owner.edit(team)
    return lambda: tab.change({"m.item": "vest"})


def from_a_goal(owner, team):
    tab = owner.edit(team)
    return lambda: tab.change({"goal.aim": "outspeed", "goal.foe": "galet"})


def from_a_repair(owner, team):
    patch(no_braise)
    tab = owner.edit(team)
    return lambda: tab.press("repair")


def from_an_import(owner, team):
    tab = Tab(owner, f"/teams/import?into={team.key}")
    return lambda: tab.change(text="Galet", do="save")


def from_advice(owner, team):
    page = owner.see(owner.edit(team).page.attributes["complete"]["href"])
    fields = {"seen": page["seen"], "member": 3, "take": "galet~~~0.0.0.0.0.0~ram"}
    return lambda: Screen(owner.post(f"/teams/{team.key}/take", fields, follow=True))


def from_the_calculator(owner, team):
    save_page = calculator_tab(owner, team)
    return lambda: save_page().press("save-back")


def from_a_loaded_member(owner, team):
    address = owner.get("/load", {"pack": PACK, "a.hero": "galet", "side": "a", "pick": f"{team.key}-1"}).url
    return lambda: Tab(owner, f"/save?{address.partition('?')[2]}").press("save-back")


# By the module that calls `save_edit`. Each opens a page, and gives a function that saves from it.
WRITE_PATHS = {
    "teambuilder/common/views/editor.py": [from_the_editor, from_a_goal, from_a_repair],
    "teambuilder/views/importer.py": [from_an_import],
    "teambuilder/advice/taking.py": [from_advice],
    "calculator/views/saved_builds.py": [from_the_calculator, from_a_loaded_member],
}


def modules_calling(is_wanted):
    """`is_wanted` takes a method's name, and the source of what it is called on."""
    return {
        path.relative_to(ROOT).as_posix()
        for package in PACKAGES
        for path in (ROOT / package).rglob("*.py")
        if "migrations" not in path.parts
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)
        if is_wanted(node.func.attr, node.func.value)
    }


def test_only_the_stores_write_a_teams_rows():
    def writes(method, target):
        is_private = method in ("_overwrite", "_insert", "_replace_members") and "store" in ast.unparse(target)
        return is_private or (method in WRITES and TABLES.search(ast.unparse(target)))

    assert modules_calling(writes) == STORES


def test_each_module_that_saves_an_edit_is_tried_from_a_stale_page():
    assert modules_calling(lambda method, _target: method == "save_edit") == set(WRITE_PATHS)


@pytest.mark.parametrize("open_page", [path for paths in WRITE_PATHS.values() for path in paths])
def test_a_stale_page_overwrites_nothing(owner, team, open_page):
    save = open_page(owner, team)
    owner.edit(team).change({"m.points.hp": "1"})
    theirs = saved(team)
    assert re.search("changed elsewhere", save().html)
    assert saved(team) == theirs


def binned_members(owner):
    return [saved(row["team"])["members"][0] for row in owner.see("/teams")["binned"]]


def test_a_build_that_changed_elsewhere_is_compared_and_the_loser_is_kept(owner, team):
    save_page = calculator_tab(owner, team)
    owner.edit(team).change({"m.skill2": ""})
    tab = save_page()
    assert re.findall("<mark>(.*?)</mark>", tab.press("save-back").html) == [
        "Rookie (Recruit) @ Vest",
        "- Jab",
        "Rookie (Recruit) @ Rations",
    ]
    assert binned_members(owner) == [RECRUIT | {"item": "vest"}]
    tab.press("keep-mine")
    assert saved(team)["members"] == [RECRUIT | {"item": "vest"}, BRAISE]
    assert binned_members(owner) == [RECRUIT | {"skills": ["strike"]}]


def test_a_change_to_the_rest_of_the_team_is_no_conflict_and_stays(owner, team):
    save_page = calculator_tab(owner, team)
    owner.edit(team).change({"name": "Renamed", "m.nickname": "Vet"}, do="later")
    save_page().press("save-back")
    assert (owner.names, binned_members(owner)) == (["Renamed"], [])
    assert saved(team)["members"] == [BRAISE, RECRUIT | {"item": "vest", "nickname": "Vet"}]


def test_a_build_that_the_calculator_never_showed_is_kept_when_it_is_replaced(owner, team):
    Tab(owner, f"/save?pack={PACK}&a.hero=recrue&a.from={team.key}-1").press("save-back")
    assert binned_members(owner) == [RECRUIT]


def test_a_repair_keeps_the_team_as_it_was(owner, team):
    patch(no_braise)
    owner.edit(team).press("repair")
    assert [heroes(row["team"]) for row in owner.see("/teams")["binned"]] == [["recrue", "braise"]]


def test_a_conflict_of_goals_shows_both_goals(owner, team):
    tab = owner.edit(team)
    owner.edit(team).change({"goal.aim": "outspeed", "goal.foe": "ronce"})
    marked = re.findall("<mark>(.*?) ·", tab.change({"goal.aim": "outspeed", "goal.foe": "galet"}).html)
    assert marked == ["Goal: Outspeed Galet", "Goal: Outspeed Ronce"]
    assert [goal["foe"] for goal in binned_members(owner)[0]["goals"]] == ["galet"]


def test_a_removed_goal_can_be_brought_back(owner, team):
    tab = owner.edit(team)
    tab.change({"goal.aim": "outspeed", "goal.foe": "galet"})
    before = saved(team)
    assert tab.press("goal0-drop").text("undo-notice") == "A goal of Rookie was removed. Undo ✕"
    owner.edit(team).press("undo")
    assert saved(team) == before


def test_undo_is_not_offered_for_a_hero_that_the_pack_has_lost(owner, team):
    owner.edit(team, 2).press("remove")
    patch(no_braise)
    assert owner.edit(team).change(name="Renamed").text("undo-notice") is None
    assert owner.names == ["Renamed"]
