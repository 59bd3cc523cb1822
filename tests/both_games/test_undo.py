"""Removing a member, and taking that back."""

from tests.teambuilder.player import Screen


def test_remove_pressed_again_on_the_answer_removes_nobody_else(game, owner, team):
    before, tab = game.saved(team)[game.field], owner.edit(team)
    label = tab.page.attributes["remove"].get("aria-label") or tab.page.text("remove")
    assert label == f"Remove {game.member_names.split(',')[0]}"
    tab.press("remove")
    tab.change(do="remove")
    assert game.saved(team)[game.field] == before[1:]
    tab.press("undo")
    assert game.saved(team)[game.field] == before


def test_removals_are_undone_one_by_one_after_a_reload(game, owner, team):
    before = game.saved(team)[game.field]
    for place in (2, 1):
        owner.edit(team, place).press("remove")
    owner.edit(team).change(name="Renamed")
    owner.edit(team).press("undo")
    assert game.saved(team)[game.field] == [before[0], before[2]]
    assert owner.edit(team).press("undo").text("undo-notice") is None
    assert (game.saved(team)[game.field], owner.names) == (before, ["Renamed"])
    assert owner.edit(team).page.text("undo-notice") is None


def test_an_undo_that_is_sent_twice_acts_once(game, owner, team):
    for _removal in range(2):
        owner.edit(team).press("remove")
    tab = owner.edit(team)
    assert [Screen(tab.send(do="undo")).text("conflict") for _ in range(2)] == [None, None]
    assert len(game.saved(team)[game.field]) == 2


def test_a_removed_member_comes_back_after_other_edits_which_stay(game, owner, team):
    first, second, third = game.saved(team)[game.field]
    owner.edit(team).press("remove")
    owner.edit(team).press("later")
    owner.edit(team).press("undo")
    assert game.saved(team)[game.field] == [first, third, second]


def test_undo_can_be_dismissed(owner, team):
    owner.edit(team).press("remove")
    assert owner.edit(team).press("dismiss-undo").text("undo-notice") is None
    assert owner.edit(team).page.text("undo-notice") is None
