import pytest

from packs.publish import publish
from rules.catalogue import KINDS
from tests.api.problems import codes, errors
from tests.conftest import read_pack
from tests.packs.samples import read, revision, small

pytestmark = pytest.mark.django_db
PACK = "/api/v1/packs/proving-ground"
REVISION = revision(read_pack("pack.yaml"))


def test_the_list_of_one_games_packs(client):
    page = client.get("/api/v1/packs?game=skirmish").json()
    assert ([pack["slug"] for pack in page["items"]], page["count"]) == (["frontier"], 1)
    assert {pack["game"] for pack in client.get("/api/v1/packs?game=heroes").json()["items"]} == {"heroes"}
    assert codes(client.get("/api/v1/packs?game=chess"), 422) == [("game", "not_a_choice")]


def test_the_list_of_packs(client):
    page = client.get("/api/v1/packs?lang=fr&offset=2&limit=1").json()
    assert page["count"] == 4
    assert [(p["slug"], p["label"], p["revision"]) for p in page["items"]] == [
        ("proving-ground", "Terrain d’essai", REVISION)
    ]


def test_the_whole_pack_loads_as_the_revision_in_its_etag(client):
    response = client.get(PACK)
    assert response["ETag"] == f'"{REVISION}"'
    assert revision(read(response.content, "pack.json")) == REVISION


@pytest.mark.parametrize("held", [f'"{REVISION}"', f'W/"{REVISION}"', f'"other", "{REVISION}"'])
def test_a_pack_is_not_sent_again_until_it_changes(client, held):
    response = client.get(PACK, headers={"If-None-Match": held})
    assert (response.status_code, response.content, response["ETag"]) == (304, b"", f'"{REVISION}"')
    publish(small({"slug": "proving-ground"}))
    assert client.get(PACK, headers={"If-None-Match": held}).status_code == 200
    assert client.get(f"{PACK}@{REVISION}", headers={"If-None-Match": held}).status_code == 304


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "buffs"])  # this pack has none
def test_pages_give_each_entry_once_in_the_order_of_the_pack(client, kind):
    slugs = [entry["slug"] for entry in read_pack("pack.yaml")[kind]]
    pages = [client.get(f"{PACK}/{kind}?limit=3&offset={start}").json() for start in range(0, len(slugs) + 3, 3)]
    items = [item for page in pages for item in page["items"]]
    assert [item["slug"] for item in items] == slugs
    assert {(page["count"], page["revision"]) for page in pages} == {(len(slugs), REVISION)}
    assert client.get(f"{PACK}/{kind}/{slugs[-1]}").json() == items[-1]


def test_an_entry_is_found_by_name_and_labelled_in_the_language_asked(client):
    skill = client.get("/api/v1/packs/Terrain d'essai/skills/coup d'EPEE?lang=fr").json()
    assert (skill["slug"], skill["label"], skill["power"]) == ("sword-blow", "Coup d’épée", 90)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("limit=0&offset=-1", [("limit", "too_small"), ("offset", "too_small")]),
        ("limit=ten", [("limit", "not_integer")]),
        ("limit=2.5", [("limit", "not_integer")]),
        ("limit=%00", [("limit", "not_integer")]),
        ("offset=" + "9" * 30, [("offset", "too_large")]),
        ("offset=" + "9" * 5000, [("offset", "not_integer")]),
    ],
    ids=lambda value: str(value)[:20],
)
@pytest.mark.parametrize("route", ["/api/v1/packs", f"{PACK}/heroes"])
def test_wrong_paging(client, route, query, expected):
    assert codes(client.get(f"{route}?{query}")) == expected


@pytest.mark.parametrize(
    ("route", "path", "suggestions"),
    [
        ("proving-grund", "pack", ["proving-ground"]),
        ("proving-grund/heroes", "pack", ["proving-ground"]),
        ("proving-ground@0/heroes/braise", "pack", ["proving-ground"]),
        ("%00", "pack", []),
        ("%ed%a0%80", "pack", []),
        ("proving-ground/heroes/braize", "entry", ["braise"]),
        ("proving-ground/heroes/%00%0a", "entry", []),
    ],
)
def test_a_missing_resource(client, route, path, suggestions):
    [row] = errors(client.get(f"/api/v1/packs/{route}"), 404)
    assert (row["path"], row["code"], row["suggestions"]) == (path, "unknown", suggestions)
