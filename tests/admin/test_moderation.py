"""Listing, removing and restoring packs and shares."""

import pytest
from django.contrib.admin import site
from django.utils import timezone

from core.owners.models import Owner
from packs.models import Access, Pack, Publication, Revision
from packs.revise import create_pack
from rules.models import Hero
from skirmish.admin import CardAdmin
from teambuilder.common.erasure import erase_owner
from teambuilder.models import Share
from tests.admin.visitor import address
from tests.packs.samples import small


@pytest.fixture
def personal(db):
    pack = Pack.objects.get(slug=create_pack(Owner.objects.create(), small()).slug)
    Access.objects.filter(pack=pack).update(shared_at=timezone.now())
    return pack


def listed(client):
    return {pack["slug"] for pack in client.get("/api/v1/packs").json()["items"]}


def test_a_personal_pack_is_found_listed_and_unlisted(operator, client, personal):
    link = f"https://example.test/?pack={personal.slug}%400123456789ab&a.hero=braise"
    for query in ({"personal": "yes"}, {"access__listed__exact": 0}, {"q": link}):
        assert operator.found(Pack, **query) == [personal.slug]
    operator.act("list_packs", [personal])
    assert personal.slug in listed(client)
    operator.act("unlist", [personal])
    assert personal.slug not in listed(client)


def test_a_removed_pack_is_gone_until_it_is_restored(operator, client, personal):
    operator.act("remove", [personal, Pack.objects.get(slug="starter")])
    assert operator.found(Pack, removed="yes") == [personal.slug]
    assert client.get(f"/api/v1/packs/{personal.slug}").status_code == 410
    assert not Hero.objects.filter(pack=personal).exists()
    assert len(operator.found(Hero, pack=personal.slug)) == 1
    errors = operator.open(Hero.objects.get(pack=personal))(stats_hp="1")
    assert errors == {"__all__": "The site’s operator has removed this pack."}
    operator.act("restore", [personal])
    assert client.get(f"/api/v1/packs/{personal.slug}").status_code == 200


def test_a_private_pack_is_not_listed_but_the_operator_can_view_it(operator, client, personal):
    Access.objects.filter(pack=personal).update(shared_at=None)
    operator.act("list_packs", [personal])
    assert not Access.objects.get(pack=personal).listed
    assert client.get(site.get_model_admin(Pack).view_on_site(Pack.objects.get(pk=personal.pk))).status_code == 200


def test_only_a_removed_pack_is_erased(operator, personal):
    operator.act("erase", [personal])
    assert Pack.objects.filter(pk=personal.pk).exists()
    operator.act("remove", [personal])
    operator.act("erase", [personal])
    assert not Pack.objects.filter(pk=personal.pk).exists()


def test_erasing_a_players_data_does_not_undo_the_removal_of_a_pack(operator, client, post, personal):
    post("/shares", {"pack": personal.slug, "members": [{"hero": "braise"}]})
    pinned = f"{personal.slug}@{personal.current.digest}"
    operator.act("remove", [personal])
    assert erase_owner(Access.objects.get(pack=personal).owner, keep_shares=False) == 1
    assert client.get(f"/api/v1/packs/{pinned}").status_code == 410


def test_a_share_is_found_by_its_link_removed_and_restored(operator, client, post):
    code, _other = (post("/shares", {"members": [{"hero": hero}]}).json()["code"] for hero in ("tisonne", "grondin"))
    for text in (code, f"https://example.test/t/{code.upper()}.txt?lang=fr", "tisonne"):
        assert operator.found(Share, q=text) == [code]
    share = Share.objects.get(code=code)
    operator.act("remove", [share])
    assert (client.get(f"/t/{code}").status_code, operator.found(Share, removed="yes")) == (410, [code])
    operator.act("restore", [share])
    assert client.get(f"/t/{code}").status_code == 200


def test_a_warbands_share_is_found_viewed_and_removed(operator, client, post):
    made, _other = (post("/skirmish/warbands/shares", {"units": [{"unit": u}]}).json() for u in ("bosun", "dowser"))
    code = made["code"]
    for text in (code, made["url"], f"{made['url']}/print", "bosun"):
        assert operator.found(Share, q=text) == [code]
    share = Share.objects.get(code=code)
    assert site.get_model_admin(Share).view_on_site(share) == f"/w/{code}"
    operator.act("remove", [share])
    gone = client.get(f"/api/v1/skirmish/warbands/shares/{code}")
    assert (gone.status_code, client.get(f"/w/{code}").status_code) == (410, 410)
    assert "shared warband" in gone.json()["errors"][0]["message"]


@pytest.mark.parametrize("model", [Pack, Publication, Revision])
def test_packs_and_their_history_are_read_only(operator, client, model):
    pk = model.objects.last().pk
    assert operator.found(model, q="small") == [str(model.objects.get(pk=pk))]
    assert client.get(address(model, f"{pk}/change/")).status_code == 200
    paths = [address(model, rest) for rest in ("add/", f"{pk}/change/", f"{pk}/delete/")]
    assert [client.post(path, {"post": "yes"}).status_code for path in paths] == [403] * 3


def test_each_skirmish_row_leads_to_its_page_on_the_site(client, db):
    admins = [each for each in site._registry.values() if isinstance(each, CardAdmin)]
    assert len(admins) == 9
    for each in admins:
        row = each.model.objects.first()
        assert row.name_en in client.get(each.view_on_site(row)).text


def test_a_visitor_is_asked_to_sign_in_in_english(client, db):
    for path in ("/admin", address(Pack), address(Hero, "delete/")):
        page = client.get(path, follow=True, headers={"Accept-Language": "fr"})
        assert (page.request["PATH_INFO"], "Password:" in page.text) == ("/admin/login/", True)


def test_the_api_costs_a_signed_in_operator_no_query_and_no_cookie(operator, client, django_assert_num_queries):
    with django_assert_num_queries(1):
        response = client.get("/api/v1/packs/small")
    assert (response.status_code, dict(response.cookies), "Cookie" in response["Vary"]) == (200, {}, False)
