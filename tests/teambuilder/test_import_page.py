import socket

import pytest

from teambuilder.common.text import MAX_TEXT
from tests.teambuilder.player import BRAISE, PACK, RECRUIT, Tab, heroes, no_jab_for_recruit, patch, saved, share


@pytest.fixture
def tab(owner):
    return Tab(owner, "/teams/import", {"pack": PACK})


def into(owner, team):
    return Tab(owner, f"/teams/import?into={team.key}")


def test_a_preview_saves_nothing_and_a_double_click_saves_once(owner, tab):
    page = tab.change(text="Bleu (Recrue) @ Gilet \r\nPoints : 30 PV\r\n- Pique\r\nGalet\r\n")
    assert (page.text("announcement"), owner.names) == ("Heroes read: 2. Faults: 0. Warnings: 0.", [])
    tab.send(do="save")
    tab.send(do="save")
    first = {"hero": "recrue", "nickname": "Bleu", "item": "vest", "points": {"hp": 30}, "skills": ["jab"]}
    assert saved(owner.teams.get())["members"] == [first, {"hero": "galet"}]


def test_a_mistyped_name_has_its_line_and_is_mended_in_one_press(tab):
    page = tab.change(text="Strke (Recruit)\n- Jab\n- Strke")
    assert page.text("faults").startswith("Line 3 - Strke")
    assert "Use Strike" in page.text("faults")
    assert page.text("save") == "Save only what the preview shows"
    page = tab.change(do="fix 0 0")
    assert (page.fields["text"], page.text("faults")) == ("Strke (Recruit)\n- Jab\n- Strike", "")
    assert page.text("save") == "Save as a new team"


def test_each_repair_is_named_before_it_is_saved(owner, tab):
    page = tab.change(text="Recruit @ Coal\nPoints: 40 HP / 30 Atk / 9 Spe\n- Torrent\n- Jab")
    assert page["changes"] == [
        "Recruit goes without Coal.",
        "Recruit goes without Torrent.",
        "Recruit’s points become 30 HP / 30 Atk / 1 Spe.",
    ]
    assert all(change in page.text("changes") for change in page["changes"])
    tab.press("save")
    points = {"hp": 30, "attack": 30, "speed": 1}
    assert saved(owner.teams.get())["members"] == [{"hero": "recrue", "points": points, "skills": ["jab"]}]


@pytest.mark.parametrize("link", ["http://testserver/t/{}", "Look: <https://TESTSERVER/t/{}.txt>!", "testserver/t/{}"])
def test_a_link_to_this_site_brings_its_team_and_its_pack(owner, post, link):
    code = share(post, RECRUIT, name="Theirs", notes="Notes")
    owner.post("/teams/import", {"pack": "starter", "text": link.format(code), "do": "save"})
    assert saved(owner.teams.get()) == {"pack": PACK, "name": "Theirs", "notes": "Notes", "members": [RECRUIT]}


@pytest.mark.parametrize("host", ["other.example", "testserver.other.example", "testserver@other.example"])
def test_a_link_to_another_site_is_not_fetched(owner, tab, post, monkeypatch, host):
    for name in ("socket", "getaddrinfo"):
        monkeypatch.setattr(socket, name, lambda *_, **__: pytest.fail("The network was used."))
    page = tab.change(text=f"https://{host}/t/{share(post, RECRUIT)}", do="save")
    assert "other sites are never fetched" in page.text("faults")
    assert owner.names == []


def test_a_paste_that_is_too_long_is_refused_and_kept(owner, tab):
    longest = "Galet".ljust(MAX_TEXT)
    assert tab.change(text=longest).text("save")
    page = tab.change(text=f"{longest}x", do="save")
    assert "characters at most" in page.text("faults")
    assert (page.fields["text"], owner.names) == (f"{longest}x", [])


def test_heroes_join_a_team_while_there_is_room(owner, team):
    tab = into(owner, team)
    assert "Veil is left out." in tab.change(text="Galet\n\nRonce\n\nFlore\n\nOndée\n\nVeil").text("changes")
    tab.press("save")
    assert heroes(team) == ["recrue", "braise", "galet", "ronce", "flore", "ondee"]
    assert (saved(team)["name"], saved(team)["notes"]) == ("Night watch", "Lead with Rookie")


@pytest.mark.parametrize("count", [1, 4])
def test_a_double_click_adds_them_once_and_ends_in_the_editor(owner, team, count):
    tab = into(owner, team)
    ends = [tab.send(text="Galet\n\n" * count, do="save").request["PATH_INFO"] for _ in range(2)]
    assert (ends, len(heroes(team))) == ([f"/teams/{team.key}"] * 2, 2 + count)


def test_a_team_that_changed_since_the_preview_is_not_added_to_unseen(owner, team):
    tab = into(owner, team)
    owner.edit(team).press("remove")
    assert "changed elsewhere" in tab.change(text="Galet", do="save").remark("text")
    assert heroes(team) == ["braise"]
    tab.press("save")
    assert heroes(team) == ["braise", "galet"]


def test_a_link_from_before_a_patch_says_what_it_loses_on_joining_a_team(owner, post):
    code = share(post, RECRUIT)
    patch(no_jab_for_recruit)
    page = into(owner, owner.make(BRAISE)).change(text=f"http://testserver/t/{code}")
    assert page["changes"] == ["Recruit does not learn Jab.", "Rookie goes without Jab."]


def test_the_summary_counts_faults_and_warnings_apart(tab):
    page = tab.change(text="# For Friday\nGalet\n- Nonsense\n- More nonsense")
    assert page.text("announcement") == "Heroes read: 1. Faults: 2. Warnings: 1."
