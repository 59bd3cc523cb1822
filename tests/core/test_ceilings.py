"""One visitor cannot fill the site, and a full site still lets its players delete."""

import secrets
from datetime import timedelta

import pytest
from django.utils import timezone

from core.owners.device import Device
from core.owners.models import Owner, Usage
from core.owners.recovery import make_recovery_token
from packs.models import Pack
from teambuilder.models import Share, Team
from tests.roster.edit.author import Author
from tests.teambuilder.player import RECRUIT

TEAM = {"text": "Tisonne\n- Cinder Lance", "do": "save"}


def new_pack(author, **headers):
    """Some kilobytes that no other pack shares."""
    text = f'{{"format": 1, "game": "heroes", "slug": "a", "name": "A", "description": "{secrets.token_hex(2400)}",'
    preview = author.post("/new-pack/upload", {"text": f'{text} "types": [], "skills": [], "heroes": []}}'}, **headers)
    if preview.status_code != 200:
        return preview
    return author.post("/new-pack/upload", {"apply": preview.context["code"]}, **headers)


@pytest.fixture
def small_ceiling(settings, db):
    settings.ADDRESS_CEILING = 30_000


def test_a_new_cookie_gets_no_new_room_but_another_address_does(small_ceiling):
    before = Pack.objects.count()
    statuses = [new_pack(Author(secrets.token_hex(20))).status_code for _ in range(12)]
    made = statuses.count(302)
    assert 2 <= made <= 8
    assert (statuses, Pack.objects.count()) == ([302] * made + [429] * (12 - made), before + made)
    assert "One internet connection may store" in new_pack(Author()).text
    assert new_pack(Author(), REMOTE_ADDR="127.0.0.2").status_code == 302
    assert "127.0.0" not in str(list(Usage.objects.values()))


def test_the_ceiling_starts_again_after_30_days(small_ceiling, owner):
    owner.post("/teams/import", TEAM)
    Usage.objects.update(size=30_000)
    assert owner.post("/teams/import", TEAM).status_code == 429
    Usage.objects.update(since=timezone.now() - timedelta(days=31))
    assert owner.post("/teams/import", TEAM).status_code == 302
    assert Usage.objects.get().size < 10_000


def test_new_cookies_that_store_nothing_else_count_too(settings, db):
    settings.ADDRESS_CEILING = 1000
    statuses = [Author(secrets.token_hex(20)).upload(b"not a file of teams").status_code for _ in range(5)]
    assert (statuses, Owner.objects.count()) == ([422] * 3 + [429] * 2, 3)


def test_a_recovery_link_works_on_a_full_site(settings, owner, team):
    link, other_device = make_recovery_token(Device(owner.token), once="", replaces=""), Author()
    settings.SITE_CEILING = 1000
    other_device.post("/recover", {"link": link})
    assert other_device.names == [team.name]


def test_erasing_a_pack_gives_its_room_back(small_ceiling):
    author = Author("a" * 40)
    pack = author.opened(new_pack(author).url)
    used = Usage.objects.get().size
    for action in ("delete", "erase"):
        pack.post(action)
    assert Usage.objects.get().size < used - 2400


def test_editing_a_team_again_and_again_uses_no_room(owner, team):
    tab = owner.edit(team)
    for name in "ABCDEFGH":
        tab.change(name=name * len(team.name))
    assert sum(Usage.objects.values_list("size", flat=True)) < 100


def test_a_full_site_stores_nothing_more_and_still_deletes(settings, owner, team, post):
    pack, tab = Author(owner.token).start(), owner.edit(team)
    owner.make(RECRUIT)
    settings.SITE_CEILING = 1000
    refused = [
        owner.post("/teams/import", TEAM),
        owner.post("/warbands/new"),
        tab.send(notes="A long note. " * 20),
        tab.send(do="share"),
        owner.post("/packs/starter/copy"),
        pack.form("new/items").send({"name": "Rope", "do": "save"}),
        pack.post("upload", {"text": "Name,Description\nRope,Long", "table": "items"}),
        api := post("/shares", {"members": [{"hero": "tisonne"}]}),
    ]
    assert [response.status_code for response in refused] == [507] * len(refused)
    assert (api.json()["errors"][0]["code"], "no room left" in refused[0].text) == ("site_full", True)
    assert (Team.objects.count(), Share.objects.count(), pack.slugs("items")) == (2, 0, [])
    assert owner.get("/").status_code == 200
    assert owner.post(f"/teams/{team.key}/delete").status_code == 302
    assert owner.post("/delete-my-data", {"sure": "on"}).status_code == 302
    assert (Team.objects.count(), Pack.objects.filter(slug=pack.slug).count()) == (0, 0)
