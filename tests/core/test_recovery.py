import hashlib

import pytest

from core.owners.models import Key, Owner
from tests.teambuilder.player import Player, Screen, Tab


def new_link(player):
    tab = Tab(player, "/devices")
    if tab.change(do="link").text("question"):
        tab.press("confirm")
    return tab.page.text("recovery-link")


def recovered(link, player=None):
    player = player or Player()
    assert player.post("/recover", {"link": link}).url == "/mine"
    return player


def test_a_link_brings_the_teams_to_any_number_of_devices(owner, outsider, team):
    link = new_link(owner)
    phone, tablet = recovered(link), recovered(link)
    phone.edit(team).change(name="From the phone")
    assert owner.names == tablet.names == ["From the phone"]
    assert len({owner.token, phone.token, tablet.token}) == 3
    assert outsider.names == ["Elsewhere"]


def test_only_digests_are_stored_and_a_link_is_shown_once(owner, team):
    address, _, token = new_link(owner).partition("#")
    assert address == "http://testserver/recover"
    digests = {hashlib.sha256(secret.encode()).hexdigest() for secret in (token, owner.token)}
    assert set(Key.objects.values_list("digest", flat=True)) == digests
    assert token not in owner.see("/devices").html


def test_an_untidy_paste_of_the_link_is_read(owner, team):
    link = new_link(owner)
    for pasted in (f" <{link}>.\r\n", link.upper(), link[-40:], f"{link[:-9]}\n {link[-9:]}"):
        assert recovered(pasted).names == ["Night watch"]


def test_nothing_but_the_latest_link_opens_the_teams(owner, team):
    replaced, link, visitor = new_link(owner), new_link(owner), Player()
    tries = {replaced: "opens nothing", owner.token: "opens nothing", link[:-1]: "not a whole", "": "not a whole"}
    for pasted, reason in tries.items():
        response = visitor.post("/recover", {"link": pasted})
        assert (response.status_code, reason in response.text) == (422, True)
    visitor.get("/recover", {"link": link})
    assert (visitor.names, recovered(link).names) == ([], ["Night watch"])


def test_a_recovery_token_is_no_cookie(owner, team):
    link = new_link(owner)
    visitor = Player(link[-40:])
    assert visitor.get(f"/teams/{team.key}").status_code == 404
    visitor.post("/teams/new")
    assert (visitor.names, recovered(link).names) == ([""], ["Night watch"])


def test_a_device_with_teams_is_warned_then_merged_with_all_its_keys(owner, outsider, team):
    own_link = new_link(outsider)
    tablet = recovered(own_link)
    assert "will join what the link holds" in outsider.see("/recover").html
    assert "will join what the link holds" not in Player().see("/recover").html
    recovered(new_link(owner), outsider)
    for device in (owner, outsider, tablet, recovered(own_link)):
        assert sorted(device.names) == ["Elsewhere", "Night watch"]
    assert Owner.objects.count() == 1
    new_link(owner)
    assert Player().post("/recover", {"link": own_link}).status_code == 422


def test_using_ones_own_link_changes_nothing(owner, team):
    assert recovered(new_link(owner), owner).names == ["Night watch"]
    assert Key.objects.count() == 2


def test_the_other_devices_can_be_shut_out(owner, outsider, team):
    phone = recovered(new_link(owner))
    assert "1 other device has access." in owner.see("/devices").html
    owner.post("/devices", {"do": "others", "sure": "1"})
    assert (owner.names, phone.names, outsider.names) == (["Night watch"], [], ["Elsewhere"])


def test_a_device_forgets_and_its_old_cookie_opens_nothing(owner, team):
    link, old = new_link(owner), owner.token
    phone = recovered(link)
    owner.post("/devices", {"do": "forget", "sure": "1"})
    assert owner.token != old
    assert (owner.names, Player(old).names, phone.names) == ([], [], ["Night watch"])
    assert recovered(link, owner).names == ["Night watch"]


def test_a_device_does_not_forget_teams_that_no_link_could_bring_back(owner, team):
    owner.post("/devices", {"do": "forget", "sure": "1"})
    assert owner.names == ["Night watch"]


@pytest.mark.parametrize("action", ["others", "forget"])
def test_a_visitor_with_nothing_changes_nothing(owner, team, action):
    assert Player().post("/devices", {"do": action}).status_code == 200
    assert (Owner.objects.count(), owner.names) == (1, ["Night watch"])


def test_the_list_asks_for_a_link_until_there_is_one(owner, team):
    assert owner.see("/teams").text("no-recovery-link")
    new_link(owner)
    assert owner.see("/teams").text("no-recovery-link") is None


def test_a_reload_shows_the_same_link_and_leaves_it_working(owner, team):
    tab = Tab(owner, "/devices")
    link, again = (Screen(tab.send(do="link")).text("recovery-link") for _ in range(2))
    assert (again, recovered(link).names) == (link, ["Night watch"])


def test_replacing_a_link_asks_first_and_a_reload_replaces_no_other(owner, team):
    first, tab = new_link(owner), Tab(owner, "/devices")
    assert "Replace your recovery link?" in tab.change(do="link").text("question")
    assert recovered(first).names == ["Night watch"]
    second, again = (Screen(tab.send(do="link")).text("recovery-link") for _ in range(2))
    assert (again, Player().post("/recover", {"link": first}).status_code) == (second, 422)
    third = new_link(owner)
    assert Screen(tab.send(do="link")).text("question")
    assert recovered(third).names == ["Night watch"]


@pytest.mark.parametrize(("action", "left"), [("forget", [0, 1]), ("others", [1, 0])])
def test_a_device_loses_access_only_after_a_question(owner, team, action, left):
    phone, tab = recovered(new_link(owner)), Tab(owner, "/devices")
    tab.change(do=action)
    assert [len(device.names) for device in (owner, phone)] == [1, 1]
    tab.press("confirm")
    assert [len(device.names) for device in (owner, phone)] == left
