import json

import pytest

from teambuilder.common import archive_file
from teambuilder.store import store
from tests.teambuilder.player import BRAISE, PACK, RECRUIT, Player, Screen, no_braise, patch, saved

GOOD = {"game": "heroes", "pack": PACK, "name": "Équipe", "members": [RECRUIT]}


def file_of(*teams, **more):
    return json.dumps({"kind": "escouade-teams", "format": 1, "teams": teams} | more).encode()


def test_teams_come_back_the_same_and_in_order_without_the_bin(owner, team):
    owner.make({"hero": "tisonne", "nickname": '水 "\\'}, pack="starter", notes="One\n\ttwo 🔥")
    owner.make()
    owner.make()
    store.delete_team(owner.make(name="Binned"))
    response, other = owner.get("/teams/download"), Player()
    assert response["Content-Disposition"].startswith('attachment; filename="escouade-teams-')
    content = response.getvalue()
    assert "My teams · 4 added" in Screen(other.upload(content)).text("loaded")
    assert [saved(each) for each in other.teams] == [saved(each) for each in owner.teams]
    assert "0 added See the list 4 were already here." in Screen(other.upload(content)).text("loaded")


def test_loading_an_older_file_overwrites_nothing(owner, team):
    content = owner.get("/teams/download").getvalue()
    owner.edit(team).change(name="Edited")
    owner.upload(content)
    assert owner.names == ["Night watch", "Edited"]


def test_a_team_that_a_patch_broke_comes_back_whole(owner, outsider, team):
    patch(no_braise)
    outsider.upload(owner.get("/teams/download").getvalue())
    assert saved(outsider.teams.first())["members"] == [RECRUIT, BRAISE]


def test_a_revision_from_another_server_is_read_on_the_current_one(owner):
    owner.upload(file_of(GOOD | {"pack": f"{PACK}@{'0' * 12}"}))
    assert owner.names == ["Équipe"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_on_windows_is_read(owner, encoding):
    text = json.dumps(json.loads(file_of(GOOD)), indent=2, ensure_ascii=False)
    owner.upload(text.replace("\n", "\r\n").encode(encoding))
    assert owner.names == ["Équipe"]


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (GOOD | {"members": [RECRUIT | {"points": {"hp": 31}}]}, "members.0.points.hp HP takes 0 to 30"),
        (GOOD | {"members": [RECRUIT] * 7}, "members"),
        (GOOD | {"members": [{"hero": "recru"}]}, "members.0.hero"),
        (GOOD | {"pack": "nowhere"}, "nowhere"),
        (GOOD | {"game": "other"}, "“other” is not one of: heroes, skirmish."),
        (GOOD | {"game": [{}]}, "is not one of: heroes, skirmish."),
        (GOOD | {"name": "a\0b"}, "name"),
        (GOOD | {"name": ["a"]}, "name"),
        (None, "No. 1"),
        ([], "No. 1"),
    ],
)
def test_a_bad_team_is_named_and_the_rest_are_loaded(owner, bad, reason):
    told = Screen(owner.upload(file_of(bad, GOOD))).text("loaded")
    assert "1 added See the list 1 could not be loaded No. 1" in told
    assert reason in told
    assert owner.names == ["Équipe"]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "The file is empty."),
        (b"Recruit @ Rations", "use “Import”"),
        (b"[]", "not a file made by"),
        (b"\x89PNG\r\n\x1a\n\0\0\xff", "not valid Unicode text"),
        (file_of(GOOD)[:-9], "line 1"),
        (file_of(GOOD, kind="other"), "not a file made by"),
        (file_of(teams={}), "not a file made by"),
        (file_of(GOOD, format=2), "this is format 2."),
        (file_of(GOOD, format="1"), "not a file made by"),
        (file_of(*[{}] * 10_001), "teams at most"),
        (b'{"teams":' + b"[" * 5000 + b"]" * 5000 + b"}", "nested"),
    ],
    ids=range(11),
)
def test_a_bad_file_is_refused_with_its_reason(owner, content, reason):
    response = owner.upload(content)
    assert (response.status_code, owner.names) == (422, [])
    assert reason in response.context["faults"][0]


@pytest.mark.parametrize("junk", ["\ud800", "\0"], ids=ascii)
def test_text_that_cannot_be_stored_is_refused_anywhere_in_a_file(owner, junk):
    teams = [GOOD | {key: junk} for key in ("name", "notes", "pack", "game", junk)]
    teams += [GOOD | {"members": [RECRUIT | {key: junk}]} for key in ("hero", "nickname", "item", "trait", junk)]
    for content in (*map(file_of, teams), file_of(GOOD, format=junk)):
        assert 'class="remark error"' in owner.upload(content).text
    assert owner.names == []


def test_a_file_too_large_or_missing_is_refused(owner, monkeypatch):
    monkeypatch.setattr(archive_file, "MAX_BYTES", 1 << 20)
    assert "1 MB at most" in owner.upload(file_of(GOOD) + b" " * (1 << 20)).text
    assert "Choose a file first." in owner.post("/teams/load").text
    assert owner.names == []
