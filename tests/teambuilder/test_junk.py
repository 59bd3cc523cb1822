"""Junk in any parameter is answered, and stores no team that cannot be opened."""

from urllib.parse import quote

import pytest
from django.db import connection

from teambuilder.models import Team
from teambuilder.store import store
from tests.teambuilder.player import PACK, share

JUNK = ["", "a\0b", "-1", "9" * 5000, "²\u202e%s{}'\"<\r\n@-", "[null]"]
SIDE = {"pack": PACK, "a.hero": "galet", "side": "a"}
BUILD = "galet~~~0.0.0.0.0.0~ram"
ADVICE = {"pack": PACK, "members": BUILD, "team": "{key}"}


@pytest.fixture(autouse=True)
def _no_nul_in_a_query(db):
    """SQLite takes one, but PostgreSQL does not."""

    def check(execute, sql, params, many, context):
        assert not any(isinstance(value, str) and "\0" in value for value in params or ()), sql
        return execute(sql, params, many, context)

    with connection.execute_wrapper(check):
        yield


def spoil(send, path, fields, names=()):
    for name in names or fields:
        for junk in JUNK:
            assert send(path, fields | {name: junk}).status_code in (200, 302, 400, 404, 422), (name, junk)
    for team in Team.objects.all():
        assert store.stored(team).snapshot.legal_on(store.current_catalogue(team))


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/teams", {"q": "", "page": "1", "deleted": "{key}"}),
        ("/teams/{key}", {"member": "1", "spread": "none"}),
        ("/teams/import", {"into": "", "pack": PACK, "text": "Galet", "do": "", "once": ""}),
        ("/t/{code}", {"spread": "none", "revision": "current"}),
        ("/versus", {"ours": "{key}", "theirs": "{code}", "link": "", "terrain": "", "set": "", "duels": "1"}),
        ("/threats", {"pack": PACK, "member": "galet~~~0.0.0.0.0.0~~", "spread": "none", "team": "", "goals": "1"}),
        ("/threats", {"pack": PACK, "member": "galet~~~0.0.0.0.0.0~~", "against": "", "against.add": ""}),
        ("/teams/{key}", {"against": "{key},{code}", "against.text": "Galet", "against.paste": "1"}),
        ("/suggest/set", ADVICE | {"member": "1", "hero": "", "lock": "item", "stop": ""}),
        ("/suggest/hero", ADVICE | {"member": "1", "against": "{code}", "spread": ""}),
        ("/save-set", {"pack": PACK, "build": BUILD}),
        (f"/my-builds/{PACK}/en.json", {"but": "{key}"}),
        ("/load", SIDE | {"q": "", "page": "1", "pick": "", "a.from": "{key}-1"}),
        ("/save", SIDE | {"a.skill1": "ram", "a.item": "", "a.trait": ""}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_in_a_query(owner, post, path, fields):
    known = {"key": owner.make({"hero": "galet"}).key, "code": share(post, {"hero": "galet"})}
    spoil(owner.get, path.format(**known), {name: value.format(**known) for name, value in fields.items()})


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/teams/new", {"pack": PACK, "once": "", "hero": "galet", "set": ""}),
        ("/teams/import", {"pack": PACK, "text": "Galet", "do": "save", "once": ""}),
        ("/teams/import?into={key}", {"text": "Galet", "do": "save", "once": "", "base": ""}),
        (f"/save?pack={PACK}&a.hero=galet", {"to": "{key} 1 x", "once": ""}),
        ("/teams/load", {"file": ""}),
        ("/devices", {"do": "link", "once": "", "replaces": ""}),
        ("/links/withdraw", {"code": "", "team": "{key}"}),
        ("/recover", {"link": ""}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_in_a_form(owner, team, path, fields):
    spoil(owner.post, path.format(key=team.key), {name: value.format(key=team.key) for name, value in fields.items()})


@pytest.mark.parametrize("place", range(6))
def test_in_a_part_of_a_builds_key(owner, place):
    for junk in [*JUNK, "ram." * 5, "0." * 6 + "0"]:
        parts = [*BUILD.split("~"), ""]
        key = "~".join([*parts[:place], junk, *parts[place + 1 :]])
        for path, query in (
            ("/", {"was.pack": PACK, "was.a.hero": "galet", "a.hero": key}),
            ("/suggest/set", {"members": key}),
        ):
            assert owner.get(path, {"pack": PACK} | query, follow=True).status_code in (200, 400), (path, junk)


def test_in_the_editors_form(owner):
    tab = owner.edit(owner.make({"hero": "galet"}))
    alike = {"csrfmiddlewaretoken", "m.skill2", "m.skill3", "m.skill4"}
    names = [name for name in tab.page.fields if name not in alike and not name.startswith("m.points.")]

    def update(path, fields):
        return owner.post(path, fields, headers={"HX-Request": "true", "Edit-Number": "-²"})

    spoil(update, tab.path, tab.page.fields, [*names, "m.points.hp", "open", "set", "do"])
    spoil(update, tab.path, tab.page.fields | {"do": "undo"}, ["undo_steps"])


@pytest.mark.parametrize("path", ["/teams/{}", "/teams/{}.txt", "/t/{}", "/t/{}.txt", "/api/v1/shares/{}"])
def test_in_an_address(owner, team, path):
    assert {owner.get(path.format(quote(junk))).status_code for junk in JUNK} == {404}
