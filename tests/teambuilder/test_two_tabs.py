import pytest

from tests.teambuilder.player import Screen, heroes, saved


@pytest.fixture
def stale(owner, team):
    """A tab that was opened before another renamed the team."""
    tab = owner.edit(team)
    owner.edit(team).change(name="Theirs")
    return tab


def test_a_stale_edit_is_not_saved_and_both_versions_are_shown(team, stale):
    for name in ("Mine", "Mine again"):
        page = stale.change(name=name)
        assert (saved(team)["name"], page.fields["name"]) == ("Theirs", name)
        assert page.text("save-state").startswith("Not saved: changed elsewhere")
        assert name in page.text("both-versions")
        assert "Theirs" in page.text("both-versions")


@pytest.mark.parametrize(("button", "names"), [("keep-mine", ["Mine"]), ("keep-both", ["Mine (copy)", "Theirs"])])
def test_the_player_settles_a_conflict(owner, stale, button, names):
    stale.change(name="Mine")
    page = stale.press(button)
    assert (owner.names, page.fields["name"], page.text("conflict")) == (names, names[0], None)


def test_keeping_mine_does_not_overwrite_a_third_version(owner, team, stale):
    stale.change(name="Mine")
    owner.edit(team).change(name="Third")
    assert "Third" in stale.press("keep-mine").text("conflict")
    assert owner.names == ["Third"]


def test_a_stale_tab_with_no_edit_catches_up(owner, stale):
    page = stale.press("place-2")
    assert (page.fields["name"], page.fields["m.hero"], page.text("conflict")) == ("Theirs", "braise", None)
    assert "changed elsewhere" in page.text("messages")
    stale.change(name="Mine")
    assert owner.names == ["Mine"]


def test_the_same_edit_in_both_tabs_is_no_conflict(stale):
    assert stale.change(name="Theirs").text("conflict") is None


def test_having_saved_earlier_gives_no_right_to_overwrite(owner, team):
    tab = owner.edit(team)
    tab.change(name="First", number=1)
    owner.edit(team).change(name="Theirs", number=1)
    assert tab.change(name="Second", number=2).text("conflict")
    assert owner.names == ["Theirs"]


def test_a_tab_whose_answer_was_lost_does_not_conflict_with_itself(owner, team):
    tab = owner.edit(team)
    tab.send(name="Lost", number=1)
    assert tab.change(name="Next", number=2).text("conflict") is None
    assert owner.names == ["Next"]


def test_an_edit_that_was_overtaken_is_dropped(owner, team):
    tab = owner.edit(team)
    tab.send(name="Later", number=10)
    tab.send(name="Earlier", number=9)
    assert owner.names == ["Later"]


@pytest.mark.parametrize(
    ("action", "left", "teams"),
    [("remove", ["braise"], 1), ("later", ["braise", "recrue"], 1), ("duplicate", ["recrue", "braise"], 2)],
)
def test_a_form_sent_twice_acts_once(owner, team, action, left, teams):
    tab = owner.edit(team)
    assert [Screen(tab.send(do=action)).text("conflict") for _ in range(2)] == [None, None]
    assert (heroes(team), owner.teams.count()) == (left, teams)


def test_an_old_form_of_the_same_page_does_not_overwrite_a_newer_save(owner, team):
    """As Back does without JavaScript, where requests are not numbered."""
    tab = owner.edit(team)
    tab.send(name="Newer")
    assert tab.change(name="Older").text("conflict")
    assert owner.names == ["Newer"]


def test_the_version_that_was_overruled_is_in_the_bin(owner, stale):
    stale.change(name="Mine")
    stale.press("keep-mine")
    assert "Theirs" in owner.see("/teams").text("bin")
