"""Nobody but its owner reads or changes a team, and no other site acts in the owner's name."""

import pytest
from django.urls import get_resolver, resolve

from teambuilder.models import Share
from teambuilder.store import store
from tests.teambuilder.player import PACK, Player, everything, share

SIDE = f"pack={PACK}&a.hero=galet&side=a"
PRIVATE = ("Night watch", "Rookie")
READS = [
    ("/teams", 200),
    ("/teams?q=rookie", 200),
    ("/teams/download", 200),
    ("/teams/{key}", 404),
    ("/teams/{key}.txt", 404),
    ("/teams/import?into={key}", 404),
    ("/versus?ours={key}", 200),
    ("/versus?theirs={key}", 200),
    (f"/load?{SIDE}&a.from={{key}}-1", 200),
    (f"/load?{SIDE}&pick={{key}}-1", 404),
    (f"/save?{SIDE}&a.from={{key}}-1", 200),
]
WRITES = [
    ("/teams/{key}", {"name": "Taken"}),
    ("/teams/{key}", {"do": "delete"}),
    ("/teams/{key}", {"do": "duplicate"}),
    ("/teams/{key}", {"do": "share"}),
    ("/teams/{key}/duplicate", {}),
    ("/teams/{key}/delete", {}),
    ("/teams/{key}/restore", {}),
    ("/teams/{key}/take", {"member": "3", "take": "galet~~~0.0.0.0.0.0~ram", "seen": "{seen}"}),
    ("/teams/import?into={key}", {"text": "Galet", "do": "save"}),
    (f"/save?{SIDE}", {"to": "{key} 1 {base}"}),
]
# These name no team, and each has an outsider's test of its own below.
MAKERS = ["/teams/new", "/teams/load"]


def test_every_team_route_is_tried_by_an_outsider():
    routes = {
        str(route.pattern)
        for included in get_resolver().url_patterns
        if not str(included.pattern).startswith("api/")  # which knows no owner
        for route in getattr(included, "url_patterns", [included])
        if str(route.pattern).startswith("teams") or str(route.pattern) in ("versus", "load", "save")
    }
    tried = [path for path, _ in READS + WRITES] + MAKERS
    assert {resolve(path.partition("?")[0]).route for path in tried} == routes


@pytest.mark.parametrize(("path", "status"), READS)
def test_only_the_owner_reads_a_team(owner, outsider, team, path, status):
    path = path.format(key=team.key)
    own = owner.get(path)
    assert team.name in own.getvalue().decode() or "a.hero=recrue" in own.url
    assert "no-store" in own["Cache-Control"]
    for stranger in (outsider, Player()):
        response = stranger.get(path)
        assert response.status_code == status
        text = response.getvalue().decode()
        assert [word for word in PRIVATE if word in text] == []


@pytest.mark.parametrize(("path", "fields"), WRITES)
def test_only_the_owner_changes_a_team_even_with_the_owners_form(owner, outsider, team, path, fields):
    form = owner.edit(team).page.fields
    seen = owner.see(owner.edit(team).page.attributes["complete"]["href"])["seen"]
    form |= {name: value.format(key=team.key, base=form["base"], seen=seen) for name, value in fields.items()}
    if path.endswith("restore"):
        store.delete_team(team)
    path, before = path.format(key=team.key), everything()
    assert [stranger.post(path, form).status_code for stranger in (outsider, Player())] == [404, 404]
    assert (everything(), Share.objects.count()) == (before, 0)
    assert owner.post(path, form).status_code in (200, 302)
    assert everything() != before


def test_the_bin_is_private(owner, outsider, team):
    store.delete_team(team)
    assert team.name in owner.see("/teams", {"deleted": team.key}).text("deleted")
    assert team.name not in outsider.see("/teams", {"deleted": team.key}).html


def test_the_same_new_team_form_gives_each_their_own(owner, outsider):
    own, other = (player.post("/teams/new", {"once": "same"}).url for player in (owner, outsider))
    assert [outsider.get(address).status_code for address in (own, other)] == [404, 200]


def test_loading_anothers_file_makes_copies_and_leaves_theirs(owner, outsider, team):
    outsider.upload(owner.get("/teams/download").getvalue())
    assert outsider.names == ["Night watch", "Elsewhere"]
    assert list(owner.teams) == [team]


def test_a_teams_key_is_no_share_code(outsider, team):
    paths = (f"/t/{team.key}", f"/t/{team.key}.txt", f"/api/v1/shares/{team.key}")
    assert [outsider.get(path).status_code for path in paths] == [404] * 3


@pytest.mark.parametrize("path", [*dict(WRITES), *MAKERS, "/t/{code}/copy", "/devices", "/recover"])
def test_a_post_without_the_csrf_token_is_refused(owner, team, post, path):
    strict, before = Player(owner.token, enforce_csrf_checks=True), everything()
    path = path.format(key=team.key, code=share(post))
    form = strict.edit(team).page.fields | {"name": "Forged"}
    assert strict.post(path, form | {"csrfmiddlewaretoken": ""}).status_code == 403
    assert strict.post(path, form, headers={"Origin": "https://other.example"}).status_code == 403
    assert everything() == before
    assert strict.post(path, form).status_code != 403


@pytest.mark.parametrize("path", ["new", "{key}/duplicate", "{key}/delete", "{key}/restore"])
def test_following_a_link_changes_nothing(owner, team, path):
    assert owner.get(f"/teams/{path.format(key=team.key)}").status_code == 405
