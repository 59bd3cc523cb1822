"""A player deletes all their data."""

import pytest
from django.apps import apps

from core.owners.device import Device
from core.owners.models import Usage
from core.owners.recovery import make_recovery_token
from packs.canonical import pack_as_dict
from packs.models import Access
from packs.repository import PackRepository
from skirmish.packs.catalogue import SkirmishCatalogue
from teambuilder.models import Share
from tests.conftest import read_pack
from tests.roster.edit.author import Author
from tests.skirmish.warbands.bands import CHIEF
from tests.skirmish.warbands.recruiter import Recruiter
from tests.teambuilder.player import RECRUIT, Player, Screen, share

PAGE = "/delete-my-data"


def row_counts():
    return {
        model: model._base_manager.count() for model in apps.get_models(include_auto_created=True) if model is not Usage
    }


def link_of(player, team):
    player.edit(team).press("share")
    return f"/t/{Share.objects.latest('id').code}"


@pytest.fixture
def pack(owner):
    return Author(owner.token).start(read_pack("pack.yaml"))


def test_nothing_is_left_and_nothing_else_is_touched(owner, outsider):
    before, author = row_counts(), Author(owner.token)
    pack = author.start(read_pack("pack.yaml"))
    pack.save("new/items", {"name": "Gift"})
    pack.preview("Name\tType\tCategory\tPower\tUses\nPoke\tPlain\tPhysical\t5\t9")
    cards = author.start(pack_as_dict(PackRepository().require(SkirmishCatalogue, "frontier").pack))
    link = link_of(owner, owner.make(RECRUIT, pack=pack.slug))
    owner.post(f"/teams/{owner.make(RECRUIT).key}/delete")
    Recruiter(owner.token).make(CHIEF)
    recovery, token = make_recovery_token(Device(owner.token), once="", replaces=""), owner.token
    assert owner.see(PAGE).text("held").split(" Download first ") == [
        "2 My teams",
        "1 My warbands",
        "2 My packs, with their history 1 My links",
    ]

    assert Screen(owner.post(PAGE, {"sure": "on"}, follow=True)).text("messages") == "Your data is deleted."
    assert row_counts() == before
    assert owner.token != token
    assert [outsider.get(path).status_code for path in (link, pack.path, cards.path)] == [404] * 3
    assert Player().post("/recover", {"link": recovery}).status_code == 422


def test_it_must_be_confirmed(owner, team):
    assert owner.post(PAGE).status_code == 422
    assert Player(owner.token, enforce_csrf_checks=True).post(PAGE, {"sure": "on"}).status_code == 403
    assert (Player().post(PAGE, {"sure": "on"}).status_code, owner.names) == (200, ["Night watch"])


def test_a_pack_that_another_team_rests_on_stays_with_no_owner(owner, outsider, pack):
    theirs = outsider.make(RECRUIT, pack=pack.slug)
    assert "1 pack stays" in Screen(owner.post(PAGE, {"sure": "on"}, follow=True)).text("messages")
    assert outsider.get(f"/teams/{theirs.key}").status_code == 200
    assert Access.objects.values_list("owner", "listed").get(pack__slug=pack.slug) == (None, False)


def test_share_links_can_be_left_working(owner, pack):
    link = link_of(owner, owner.make(RECRUIT, pack=pack.slug))
    owner.post(PAGE, {"sure": "on", "keep_shares": "on"})
    assert Player().get(link).status_code == 200


def test_those_who_shared_the_same_team_later_keep_links_of_their_own(owner, outsider, post):
    mine, theirs = (link_of(player, player.make(RECRUIT)) for player in (owner, outsider))
    code = share(post, RECRUIT)
    owner.post(PAGE, {"sure": "on"})
    assert [Player().get(link).status_code for link in (mine, theirs, f"/t/{code}")] == [404, 200, 200]
    assert share(post, RECRUIT) == code
    assert outsider.edit(outsider.make(RECRUIT)).page.text("share-url").endswith(theirs)


def test_a_link_that_the_api_made_first_stays(owner, post):
    code = share(post, RECRUIT)
    owner.edit(owner.make(RECRUIT)).change(do="share")
    owner.post(PAGE, {"sure": "on"})
    assert Share.objects.get().code == code
