"""A player decides what is public: what a share link holds, and for how long."""

import pytest
from django.utils import timezone

from core.owners.device import Device
from teambuilder.models import Share
from tests.api.problems import codes
from tests.roster.edit.author import Author
from tests.teambuilder.player import Player, Screen, Tab

WITH_NOTES = {"share_notes": "on"}


def link_of(player, team, **more):
    return player.edit(team).change(do="share", **more).text("share-url")


def code_of(link):
    return link.rpartition("/")[2]


def status(link):
    return Player().get(link).status_code


def withdraw(player, link):
    return player.post("/links/withdraw", {"code": code_of(link)})


def without_notes(game, team):
    return {field: value for field, value in game.saved(team).items() if field != "notes"}


def test_a_link_holds_the_notes_only_if_the_box_is_ticked(owner, team):
    tab = owner.edit(team)
    assert "checked" not in tab.page.attributes["share-notes"]
    plain = tab.press("share").text("share-url")
    assert "Secret plan" not in Player().get(plain).text + Share.objects.get().text
    assert "does not hold your notes" in tab.page.text("share-terms")
    assert tab.change(WITH_NOTES).text("share-url") is None
    assert "Secret plan" in Player().get(tab.press("share").text("share-url")).text
    assert "This link holds your notes." in tab.page.text("share-terms")
    assert owner.edit(team).page.text("share-url") == plain


def test_my_links_lists_each_with_its_team_its_date_and_whether_it_holds_notes(game, owner, outsider, team):
    plain, noted = link_of(owner, team), link_of(owner, team, **WITH_NOTES)
    owner.edit(team).change(name="Renamed")
    Share.objects.update(created_at="2026-03-04T05:06Z")
    page = owner.see(owner.see(game.list_path).attributes["tool-links"]["href"])
    rows = [page.text(f"link-{code_of(link)}") for link in (plain, noted)]
    assert rows[0].startswith("Night watch without notes")
    assert rows[1].startswith("Night watch with notes")
    assert f"03/04/2026, 05:06 UTC · made from “Renamed” {plain}" in rows[0]
    assert owner.edit(team).page.text("to-links") == "My links (2)"
    assert "Night watch" not in outsider.see("/links").html


def test_a_withdrawn_link_stays_dead_and_the_others_work(owner, team):
    plain, noted = link_of(owner, team), link_of(owner, team, **WITH_NOTES)
    assert [withdraw(owner, noted).status_code for _tap in range(2)] == [302, 302]
    again = link_of(owner, team, **WITH_NOTES)
    assert [status(link) for link in (noted, f"{noted}.txt", plain, again)] == [404, 404, 200, 200]


def test_nobody_else_withdraws_a_link(owner, outsider, team):
    link = link_of(owner, team)
    for stranger in (outsider, Player()):
        assert withdraw(stranger, link).status_code == 404
        assert stranger.post("/links/withdraw", {"team": team.key}).status_code == 404
    assert withdraw(Player(owner.token, enforce_csrf_checks=True), link).status_code == 403
    assert status(link) == 200


def test_deleting_a_team_offers_to_withdraw_its_links(game, owner, team):
    links = [link_of(owner, team), link_of(owner, team, **WITH_NOTES), link_of(owner, owner.make(game.members[0]))]
    page = owner.edit(team).press("delete")
    assert page.text("links-left-text") == "Its 2 share links still work."
    button = page.attributes["withdraw-links"]
    page = Screen(owner.post(button["formaction"], {button["name"]: button["value"]}, follow=True))
    assert ([status(link) for link in links], page.text("links-left")) == ([404, 404, 200], None)
    assert "Undo" in page.text("deleted")


def test_each_player_and_the_api_have_their_own_link_to_the_same_team(game, owner, outsider, team, post):
    first = post(game.api_path, without_notes(game, team)).json()["code"]
    mine, theirs = link_of(owner, team), link_of(outsider, outsider.make(*game.members, name="Night watch"))
    assert len({first, code_of(mine), code_of(theirs)}) == 3
    assert post(game.api_path, without_notes(game, team)).json()["code"] == first


def test_a_link_left_by_an_erased_player_is_given_to_nobody(game, owner, outsider, team, post):
    left, document = link_of(owner, team), without_notes(game, team)
    owner.post("/delete-my-data", {"sure": "on", "keep_shares": "on"})
    theirs = link_of(outsider, outsider.make(*game.members, name="Night watch"))
    assert status(left) == 200
    assert code_of(left) not in (code_of(theirs), post(game.api_path, document).json()["code"])


def test_withdrawing_does_not_undo_the_operators_removal_and_keeps_no_text(game, owner, team, post):
    link = link_of(owner, team, **WITH_NOTES)
    Share.objects.update(removed_at=timezone.now())
    Device(owner.token).owner.shares.withdraw()
    assert Share.objects.values_list("text", "maker", "team", "revision").get() == ("", None, None, None)
    assert (status(link), link_of(owner, team, **WITH_NOTES)) == (410, None)
    assert [code for _path, code in codes(post(game.api_path, game.saved(team)))] == ["share_removed"]


def test_the_operator_cannot_bring_a_withdrawn_link_back(owner, team, admin_client):
    link = link_of(owner, team)
    Share.objects.update(removed_at=timezone.now())
    withdraw(owner, link)
    row = Share.objects.get().pk
    assert admin_client.get(f"/admin/teambuilder/share/{row}/change/").status_code == 200
    admin_client.post("/admin/teambuilder/share/", {"action": "restore", "_selected_action": row})
    assert [status(link), status(link_of(owner, team))] == [404, 200]


def test_links_follow_when_two_owners_merge(game, owner, outsider, team):
    links = [link_of(owner, team), link_of(outsider, outsider.make(*game.members, name="Night watch"))]
    outsider.post("/recover", {"link": Tab(owner, "/devices").change(do="link").text("recovery-link")})
    assert [link in owner.see("/links").text("links") for link in links] == [True, True]
    withdraw(owner, links[1])
    assert [status(link) for link in links] == [200, 404]


@pytest.mark.parametrize(("edit", "shared"), [({}, "Night watch"), ({"name": "Mine"}, "Mine")])
def test_a_stale_page_shares_what_it_showed(owner, team, edit, shared):
    tab = owner.edit(team)
    owner.edit(team).change(name="Theirs")
    page = tab.change(edit, do="share")
    assert Player().see(page.text("share-url")).meta["og:title"] == shared
    assert bool(page.text("share-is-earlier")) == (not edit)
    assert owner.names == ["Theirs"]


def test_sharing_with_a_field_at_fault_says_why_there_is_no_link(owner, team):
    page = owner.edit(team).change(name="x" * 61, do="share")
    assert (page.text("share-refusal").startswith("No link was made"), Share.objects.count()) == (True, 0)


def test_a_shared_pack_is_listed_and_made_private_again(owner):
    pack = Author(owner.token).start()
    pack.post("share", {"shared": "yes"})
    page = owner.see("/links")
    assert (pack.path in page.text("packs"), status(pack.path)) == (True, 200)
    page = Screen(owner.post(page.attributes["withdraw-pack-1"]["formaction"], page.fields, follow=True))
    assert ("You share no pack." in page.text("packs"), status(pack.path)) == (True, 404)
