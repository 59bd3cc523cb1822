import pytest

from tests.calculator.page.conftest import parameters
from tests.teambuilder.player import BRAISE, PACK, RECRUIT, everything, heroes, saved


def test_each_edit_is_saved_and_comes_back(owner, team):
    changes = {"name": "Day watch", "notes": "One\ntwo", "m.nickname": "Bleu", "m.item": "vest", "m.trait": "swift"}
    changes |= {"m.points.hp": "1", "m.skill2": "ram"}
    assert owner.edit(team).change(changes).text("save-state").startswith("Saved")
    built = {"nickname": "Bleu", "item": "vest", "trait": "swift", "skills": ["strike", "ram"]}
    built["points"] = {"hp": 1, "attack": 30, "speed": 30}
    assert saved(team) == {"pack": PACK, "name": "Day watch", "notes": "One\ntwo", "members": [RECRUIT | built, BRAISE]}
    assert owner.edit(team).page.fields.items() >= changes.items()


def test_opening_another_member_keeps_the_last_edit(owner, team):
    page = owner.edit(team).change({"m.nickname": "Bleu"}, set="open=1")
    assert (page.fields["m.hero"], page.fields["m.nickname"]) == ("braise", "")
    assert saved(team)["members"] == [RECRUIT | {"nickname": "Bleu"}, BRAISE]


@pytest.mark.parametrize(
    ("field", "typed", "reason"),
    [
        ("m.points.hp", "2", "62 points are spent; the cap is 61."),
        ("m.points.speed", "31", "takes 0 to 30 points, not 31."),
        ("m.points.hp", "-1", "takes 0 to 30 points, not -1."),
        ("m.points.hp", "many", "Enter a whole number"),
        ("m.item", "coal", "Recruit may not hold Coal."),
        ("m.skill4", "torrent", "Recruit does not learn Torrent."),
        ("m.skill3", "jab", "Jab is listed twice."),
        ("m.hero", "nobody", "nobody"),
        ("m.nickname", "n" * 61, "60 characters at most"),
        ("name", "n" * 61, "60 characters at most"),
        ("notes", "n" * 5001, "characters at most"),
    ],
    ids=lambda value: value[:16],
)
def test_a_refused_edit_says_why_and_keeps_what_was_typed(owner, team, field, typed, reason):
    before, changes = everything(), {"name": "Typed too", "notes": "And this", field: typed}
    page = owner.edit(team).change(changes)
    assert page.text("save-state").startswith("Not saved")
    assert reason in page.text("save-state")
    assert page.fields.items() >= changes.items()
    assert everything() == before


def test_mending_a_refused_edit_saves_all_that_was_typed_meanwhile(owner, team):
    tab = owner.edit(team)
    assert tab.change({"m.points.hp": "2", "m.nickname": "Bleu"}, name="New", set="open=1").fields["m.hero"] == "recrue"
    tab.change({"m.points.hp": "0"})
    assert (saved(team)["name"], saved(team)["members"][0]["nickname"]) == ("New", "Bleu")


def test_the_longest_texts_are_kept_and_a_windows_line_end_counts_once(owner, team):
    owner.edit(team).change(name="é" * 60, notes="a\r\n" * 2499 + "ab")
    assert (saved(team)["name"], saved(team)["notes"]) == ("é" * 60, "a\n" * 2499 + "ab")


def test_a_new_member_comes_with_a_whole_build(owner, team):
    tab = owner.edit(team)
    tab.press("add-next")
    tab.change({"m.hero": "ondee"})
    # Torrent is its one strong attack; the rest follow the pack's order.
    added = saved(team)["members"][2]
    assert (added["skills"], sum(added["points"].values())) == (["torrent", "acid-rain", "mend", "venom"], 61)
    assert (tab.page.text("m-sets"), tab.page.attributes["m-set-1"]["aria-pressed"]) == ("Our set", "true")


def test_there_is_no_seventh_place(owner):
    team = owner.make(*[{"hero": "recrue"}] * 6)
    tab = owner.edit(team, member=7)
    assert (tab.page.fields["editing"], tab.page.text("add-next")) == ("5", None)
    tab.change({"m.hero": "galet"}, editing="6")
    assert len(heroes(team)) == 6


def test_a_new_hero_brings_its_own_build_and_the_change_can_be_undone(owner):
    before = BRAISE | {"trait": "keen", "points": {"hp": 9}, "skills": ["hex", "jab"]}
    tab = owner.edit(team := owner.make(before))
    page = tab.change({"m.hero": "ondee"})
    assert (heroes(team), page.attributes["m-set-1"]["aria-pressed"]) == (["ondee"], "true")
    assert "Ondée takes the place of Braise" in page.text("undo-notice")
    tab.press("undo")
    assert saved(team)["members"] == [before]


def test_a_member_moves_with_its_build_and_stays_open(owner, team):
    tab = owner.edit(team)
    page = tab.press("later")
    assert (saved(team)["members"], page.fields["m.hero"]) == ([BRAISE, RECRUIT], "recrue")
    tab.press("later")
    assert heroes(team) == ["braise", "recrue"]
    tab.press("earlier")
    tab.press("earlier")
    assert saved(team)["members"] == [RECRUIT, BRAISE]


def test_a_removal_can_be_undone(owner, team):
    tab = owner.edit(team)
    assert "Rookie was removed." in tab.press("remove").text("undo-notice")
    assert saved(team)["members"] == [BRAISE]
    tab.press("undo")
    assert saved(team)["members"] == [RECRUIT, BRAISE]


@pytest.mark.parametrize(("change", "name"), [({"do": "restore"}, "Night watch"), ({"name": "Late"}, "Late")])
def test_a_team_deleted_in_another_tab_comes_back_when_restored_or_edited(owner, team, change, name):
    tab = owner.edit(team)
    assert "Night watch" in owner.edit(team).press("delete").text("deleted")
    assert "This team was deleted." in tab.change().text("in-bin")
    assert owner.names == []
    assert tab.change(change).text("in-bin") is None
    assert owner.names == [name]


def test_deleting_saves_the_last_edit_first(owner, team):
    owner.edit(team).change(name="Last words", do="delete")
    assert (owner.names, saved(team)["name"]) == ([], "Last words")


def test_a_spread_can_be_undone_even_from_another_member(owner, team):
    before, tab = saved(team), owner.edit(team)
    tab.press("m-physical_wall")
    assert saved(team)["members"][0]["points"] == {"hp": 30, "defense": 30, "sp_defense": 1}
    tab.press("place-2")
    assert (tab.press("undo").fields["m.hero"], saved(team)) == ("recrue", before)


def test_no_points_keeps_the_trait(owner, team):
    owner.edit(team).press("m-none")
    assert (saved(team)["members"][0].get("points"), saved(team)["members"][0]["trait"]) == (None, "fierce")


def test_a_member_opens_in_the_calculator(owner, team):
    link = parameters(owner.edit(team).page.attributes["to-calculator"]["href"])
    expected = {"hero": "recrue", "item": "rations", "trait": "fierce", "skill2": "jab"}
    assert {name: link[f"a.{name}"] for name in expected} == expected
    assert link["a.from"].startswith(f"{team.key}-1-")


@pytest.mark.parametrize(
    "hidden", [{"members": '[{"hero": "recrue", "points": {"hp": 31}}]'}, {"members": "{"}, {"revision": "0" * 12}]
)
def test_hidden_fields_cannot_bring_in_a_rule_break(owner, team, hidden):
    before = everything()
    assert owner.edit(team).send(hidden).status_code == 400
    assert everything() == before
