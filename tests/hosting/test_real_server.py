"""What Django's test client cannot show: how bodies are framed, and several processes."""

import json
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.api.problems import request
from tests.packs.samples import as_json, revision, small
from tests.server import escouade, running_site

BODY = json.dumps(request()).encode()


@pytest.fixture
def connection(site):
    with closing(HTTPConnection(site.url.removeprefix("http://"), timeout=60)) as opened:
        yield opened


def send(connection, method, path, body=None, **headers):
    connection.request(method, path, body, headers)
    response = connection.getresponse()
    return response, response.read()


def chunks(body):
    return (body[start : start + 50_000] for start in range(0, len(body), 50_000))


@pytest.mark.parametrize("frame", [bytes, chunks])
@pytest.mark.parametrize(("size", "status"), [(1000, 200), (2**20, 200), (2**20 + 1, 413), (8 * 2**20, 413)])
def test_a_body_is_bounded_however_it_is_framed(connection, frame, size, status):
    response, content = send(connection, "POST", "/api/v1/calc", frame(BODY.ljust(size)))
    assert (response.status, "errors" in json.loads(content)) == (status, status != 200)
    assert send(connection, "GET", "/healthz")[0].status == 200


def test_a_post_with_no_length_and_no_body(connection):
    connection.putrequest("POST", "/api/v1/calc")
    connection.endheaders()
    response = connection.getresponse()
    assert (response.status, json.load(response)["errors"][0]["code"]) == (400, "empty_body")


def test_head_is_get_without_the_body(connection):
    head, nothing = send(connection, "HEAD", "/api/v1/packs/starter")
    get, content = send(connection, "GET", "/api/v1/packs/starter")
    assert (head.status, nothing, head.headers["ETag"]) == (200, b"", get.headers["ETag"])
    assert int(head.headers["Content-Length"]) == len(content)


@pytest.mark.parametrize("path", ["%00", "%ff", "%ed%a0%80", "a%2Fb", "..", "starter/heroes/%00", "x" * 5000], ids=len)
def test_an_odd_path_is_a_404(connection, path):
    response, _ = send(connection, "GET", f"/api/v1/packs/{path}")
    assert (response.status, response.headers["Content-Type"]) == (404, "application/problem+json")


def test_an_accented_name_in_the_path(connection):
    _, content = send(connection, "GET", "/api/v1/packs/proving-ground/heroes/C%C5%93ur-de-Lion")
    assert json.loads(content)["slug"] == "coeur-de-lion"


def test_a_public_site_checks_the_host_and_sees_a_new_revision_at_once(tmp_path):
    def ask(host):
        with closing(HTTPConnection(site.url.removeprefix("http://"), timeout=60)) as connection:
            body = json.dumps(request({"hero": "braise"}, {"hero": "braise"}, pack="small", skill="flame-jet"))
            return json.loads(send(connection, "POST", "/api/v1/calc", body, Host=host)[1])

    with running_site(tmp_path, ESCOUADE_URL="https://escouade.test") as site:
        assert ask("other.test")["errors"][0]["code"] == "bad_request"
        for document in (small(), small({"skills.0.power": 10})):
            (tmp_path / "small.json").write_text(as_json(document), "utf-8")
            escouade(tmp_path, "loadpack", tmp_path / "small.json").check_returncode()
            answers = [ask("escouade.test") for _ in range(8)]
            assert {answer["revision"] for answer in answers} == {revision(document)}
        assert answers[0]["url"].startswith("https://escouade.test/?")
