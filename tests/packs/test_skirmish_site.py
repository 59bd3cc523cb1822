"""A skirmish pack in the repository, the API, the hero game's pages and the admin."""

import json
import re

import jsonschema_rs
import pytest
from django.contrib.auth.models import User

from escouade.api import api
from packs.menus import pack_options
from packs.models import Pack
from packs.publish import publish
from packs.repository import PackRepository
from rules import models
from rules.catalogue import Catalogue
from skirmish.engine.entries import KINDS
from skirmish.models import cards
from skirmish.packs.catalogue import SkirmishCatalogue
from tests.admin.visitor import Operator, address
from tests.packs.samples import read, revision, small
from tests.packs.skirmish_samples import YAML, outpost
from tests.roster.edit.author import Author, file

PACK = "/api/v1/packs/outpost"
REVISION = revision(outpost())
NOT_HERE = "This pack is for the skirmish game"


@pytest.fixture(autouse=True)
def _published(db):
    publish(outpost())


def first_error(response):
    error = response.json()["errors"][0]
    return response.status_code, error["path"], error["code"]


@pytest.mark.parametrize("name", ["outpost", f"outpost@{REVISION}", "avant poste", f"The Outpost@{REVISION}"])
def test_each_game_finds_its_own_packs_only(name):
    repository = PackRepository()
    assert repository.find(Catalogue, name).code == repository.find(SkirmishCatalogue, "starter").code == "other_game"
    assert repository.find(SkirmishCatalogue, name).pinned == repository.find_any(name).pinned == f"outpost@{REVISION}"


def test_suggestions_and_shared_names_keep_to_the_game():
    assert (
        PackRepository().find(Catalogue, "outpst").suggestions,
        PackRepository().find(SkirmishCatalogue, "outpst").suggestions,
    ) == ((), ("outpost",))
    publish(small({"name": "The Outpost"}))
    assert (
        PackRepository().find(Catalogue, "The Outpost").slug,
        PackRepository().find(SkirmishCatalogue, "The Outpost").slug,
    ) == ("small", "outpost")


def test_finding_a_pack_costs_one_query(django_assert_num_queries):
    repository = PackRepository()
    with django_assert_num_queries(1):
        assert repository.require(SkirmishCatalogue, "outpost") is repository.find(SkirmishCatalogue, "outpost")


def test_a_picker_offers_one_game(client):
    request = client.get("/packs").wsgi_request
    assert "outpost" not in dict(pack_options(request, "outpost"))
    offered = dict(pack_options(request, game="skirmish"))
    assert (offered["outpost"], "starter" in offered) == ("The Outpost", False)


def test_every_hero_route_refuses_it(post):
    posts = {path: each["post"] for path, each in api.get_openapi_schema()["paths"].items() if "post" in each}
    for path in (path for path in posts if "skirmish" not in path and "batch" not in path):
        body = next(iter(posts[path]["requestBody"]["content"]["application/json"]["examples"].values()))["value"]
        response = post(path.removeprefix("/api/v1"), body | {"pack": "outpost"})
        assert first_error(response)[1:] == ("pack", "other_game"), path


def test_a_hero_page_says_why_it_cannot_use_it(client):
    response = client.get("/?pack=outpost")
    assert (response.status_code, NOT_HERE in response.text) == (200, True)


@pytest.mark.parametrize("path", ["/roster", "/reveal", "/versus", "/new-battle", "/simulate", "/teams/import"])
def test_no_other_hero_page_fails_on_it(client, path):
    assert client.get(path, {"pack": "outpost"}).status_code < 500


def test_it_has_no_hero_assets_and_starts_no_team(client):
    assert client.get("/assets/outpost/types.css").status_code == 404
    assert client.get("/assets/outpost/choices.en.json").status_code == 404
    assert NOT_HERE in client.post("/teams/new", {"pack": "outpost"}, follow=True).text


@pytest.mark.parametrize("path", ["/", "/packs", "/teams", "/new-pack"])
def test_no_hero_page_offers_it(client, path):
    page = client.get(path).text
    assert "proving-ground" in page
    assert "outpost" not in page


def test_the_workshop_takes_its_file():
    response = Author("a" * 40).post("/new-pack/upload", file("outpost.yaml", YAML.encode()))
    assert (response.status_code, 'id="apply"' in response.text, "Scout" in response.text) == (200, True, True)


def test_it_is_listed_and_sent_whole(client):
    games = {pack["slug"]: pack["game"] for pack in client.get("/api/v1/packs").json()["items"]}
    assert (games["outpost"], games["starter"]) == ("skirmish", "heroes")
    response = client.get(PACK)
    assert (response["ETag"], revision(read(response.content, "pack.json"))) == (f'"{REVISION}"', REVISION)
    assert client.get(PACK, headers={"If-None-Match": response["ETag"]}).status_code == 304


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_has_its_pages_and_entries_as_documented(client, kind):
    slugs, document = [entry["slug"] for entry in outpost()[kind]], client.get("/api/v1/openapi.json").json()
    page = client.get(f"{PACK}/{kind}?limit=1&offset={len(slugs) - 1}").json()
    assert (page["count"], [item["slug"] for item in page["items"]]) == (len(slugs), slugs[-1:])
    assert client.get(f"{PACK}/{kind}/{slugs[-1]}").json() == page["items"][0]
    content = document["paths"][f"/api/v1/packs/{{slug}}/{kind}"]["get"]["responses"]["200"]["content"]
    jsonschema_rs.validate(content["application/json"]["schema"] | {"components": document["components"]}, page)


def test_items_have_the_shape_of_their_game(client):
    ours, theirs = client.get(f"{PACK}/items/baume").json(), client.get("/api/v1/packs/starter/items").json()
    assert (ours["heals"], ours["cost"], ours["text"]) == (2, 10, ["Heals 2 damage", "Cures: poisoned"])
    assert "cost" not in theirs["items"][0]


@pytest.mark.parametrize("path", ["outpost/heroes", "outpost/types/fire", "starter/units", "starter/dice/black"])
def test_a_kind_of_the_other_game_is_not_found(client, path):
    assert first_error(client.get(f"/api/v1/packs/{path}")) == (404, "pack", "other_game")


def test_each_game_has_its_schema(client):
    heroes, skirmish = (client.get(f"/api/v1/schemas/pack{query}").json() for query in ("", "?game=skirmish"))
    document = client.get(PACK).json()
    assert [jsonschema_rs.is_valid(schema, document) for schema in (heroes, skirmish)] == [False, True]
    assert first_error(client.get("/api/v1/schemas/pack?game=chess")) == (422, "game", "not_a_choice")


def test_no_two_shapes_of_the_api_share_a_name():
    """ninja would describe both as the last that it met."""
    operations = [
        operation
        for _prefix, router in api._routers
        for view in router.path_operations.values()
        for operation in view.operations
    ]
    shapes = [shape for each in operations for shape in (*each.models, *each.response_models.values())]
    found = {}
    for shape in (shape for shape in shapes if isinstance(shape, type)):
        for name, schema in shape.model_json_schema().get("$defs", {}).items():
            found.setdefault(name, set()).add(json.dumps(sorted(schema.get("properties", ()))))
    assert {"PackItem", "Item"} <= found.keys()
    assert [name for name, forms in found.items() if len(forms) > 1 or "__" in name] == []


@pytest.fixture
def operator(client):
    client.force_login(User.objects.create_superuser("operator"))
    return Operator(client)


def test_the_admin_searches_and_filters(operator):
    assert operator.found(cards.Unit, pack="outpost", q="claireuse") == ["Scout"]
    assert operator.found(cards.Unit, pack="outpost", faction="wardens") == ["Scout"]
    assert operator.found(cards.Unit, pack="outpost", kind="dog") == ["Hound"]
    assert operator.found(cards.Weapon, pack="outpost", slow__exact=1) == ["44"]


def test_the_admin_shows_each_kind_and_changes_none(operator, client):
    pack = Pack.objects.get(slug="outpost")
    page = client.get(address(Pack, f"{pack.pk}/change/")).text
    lists = [client.get(link) for link in re.findall(r'href="(/admin/[^"]+\?pack=outpost)"', page)]
    assert len(lists) == len(KINDS) + 2
    for response in lists:
        row = response.context["cl"].result_list[0]
        path = address(type(row), f"{row.pk}/change/")
        assert (client.get(path).status_code, client.post(path).status_code) == (200, 403)
    assert f'href="/packs/outpost@{REVISION}"' in lists[-1].text


def test_the_admin_adds_no_hero_entry_to_it(operator):
    assert NOT_HERE in operator.add(models.Item, pack="outpost")["pack"]
