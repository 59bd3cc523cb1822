import json

import pytest
from django.db import DatabaseError

from escouade.wsgi import without_charset
from packs.models import Pack
from packs.repository import PackRepository
from tests.api.problems import codes, errors, request

pytestmark = pytest.mark.django_db
BODY = json.dumps(request())


@pytest.mark.parametrize("route", ["calc", "calc/batch"])
@pytest.mark.parametrize(
    ("body", "status", "path", "code"),
    [
        ("", 400, "", "empty_body"),
        (" ", 400, "", "json"),
        ('{"a": ', 400, "", "json"),
        ('{"a": 1,}', 400, "", "json"),
        ("{} {}", 400, "", "json"),
        ("a=1&b=2", 400, "", "json"),
        ('{"a": NaN}', 400, "a", "not_json_number"),
        (b'{"a": "\xe9"}', 400, "", "encoding"),
        ('{"a": "\\ud800"}', 400, "a", "encoding"),
        ('{"\\udc00": 1, "\\udc00": 2}', 400, "", "encoding"),
        ("null", 422, "", "not_object"),
        ("[]", 422, "", "not_object"),
        ('"text"', 422, "", "not_object"),
        ('{"a": {"b": 1, "b": 2}}', 422, "a.b", "repeated_key"),
        ("[" * 200_000, 422, "", "too_deep"),
        ('{"a":' * 100_000, 422, "", "too_deep"),
        ("[" + "0," * 200_000 + "0]", 422, "", "too_many_values"),
        ('"' + '\\",' * 200_000, 400, "", "json"),
        ('[{"a": 1, "a": 1}, "' + '\\"' * 400_000, 400, "", "json"),
        ('[{"a": 1, "a": 1}]', 422, "0.a", "repeated_key"),
        ("9" * 5000, 422, "", "number_too_long"),
        (" " * (2**20 + 1), 413, "", "body_size"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_body_that_cannot_be_read(client, route, body, status, path, code):
    assert codes(client.post(f"/api/v1/{route}", body, "application/json"), status) == [(path, code)]


@pytest.mark.parametrize("depth", [40, 300, 900])
def test_nesting_that_json_can_read_is_an_ordinary_fault(client, depth):
    nested = "[" * depth + "]" * depth
    for field in ('"status": %s', '"item": {"effects": [{"do": %s}]}'):
        body = BODY.replace('"hero": "recrue"', '"hero": "recrue", ' + field % nested, 1)
        assert len(errors(client.post("/api/v1/calc", body, "application/json"))) == 1


@pytest.mark.parametrize(
    "kind",
    [
        "",
        "text/plain",
        "application/x-www-form-urlencoded",
        "multipart/form-data; boundary=x",
        "application/json; charset=latin-1",
    ],
)
def test_the_body_is_utf8_json_whatever_its_content_type(client, kind):
    response = client.generic("POST", "/api/v1/calc?lang=fr", BODY, CONTENT_TYPE=kind)
    assert (response.status_code, response["Content-Language"]) == (200, "fr")


@pytest.mark.parametrize("parameter", ["charset=utf-16", "charset=hex", "a*=nothing'en'%41"])
def test_no_parameter_of_a_content_type_reaches_django_but_the_boundary(parameter):
    seen = without_charset(lambda environ, _: environ["CONTENT_TYPE"])
    assert seen({"CONTENT_TYPE": f"multipart/form-data; {parameter}; boundary=x"}, None) == (
        "multipart/form-data; boundary=x"
    )


def test_a_body_of_exactly_one_megabyte_or_with_a_bom_is_read(client):
    for body in (BODY.ljust(2**20), "\ufeff" + BODY):
        assert client.post("/api/v1/calc", body, "application/json").status_code == 200


@pytest.mark.parametrize("path", ["/api", "/api/", "/api/v1/", "/api/v2/calc", "/api/v1/calc/", "/api/v1/%00%ff"])
def test_an_unknown_route(client, path):
    assert codes(client.get(path), 404) == [("", "no_route")]


@pytest.mark.parametrize(
    ("method", "route", "allowed"),
    [("GET", "calc", "POST"), ("PUT", "calc", "POST"), ("OPTIONS", "calc", "POST"), ("DELETE", "packs", "GET, HEAD")],
)
def test_a_wrong_method(client, method, route, allowed):
    response = client.generic(method, f"/api/v1/{route}")
    assert (codes(response, 405), response["Allow"]) == ([("", "method")], allowed)


def test_a_host_that_is_not_the_public_one(client, settings):
    settings.ALLOWED_HOSTS = ["escouade.test"]
    assert codes(client.get("/api/v1/packs", headers={"Host": "other.test"}), 400) == [("", "bad_request")]


def test_a_query_with_too_many_fields(client, settings):
    assert codes(client.get("/api/v1/packs?" + "a=1&" * (settings.DATA_UPLOAD_MAX_NUMBER_FIELDS + 1)), 400) == [
        ("", "bad_request")
    ]


def test_a_crash_is_a_problem_too_and_tells_nothing(client, monkeypatch):
    monkeypatch.setattr(PackRepository, "find_any", lambda *_: 1 / 0)
    client.raise_request_exception = False
    response = client.get("/api/v1/packs/starter")
    assert codes(response, 500) == [("", "server")]
    assert b"division" not in response.content


def test_a_flood_of_faults_gets_an_answer_of_bounded_size(client, post):
    rows = errors(post("/calc", request(**{f"f{i}": 0 for i in range(1500)})))
    assert (len(rows), rows[-1]["code"]) == (1001, "more_faults")
    assert "500" in rows[-1]["message"]
    keys = {f"f{i}": 0 for i in range(30_000)}
    assert codes(post("/calc", request(keys, {"hazards": keys}))) == [
        ("attacker", "too_many"),
        ("defender.hazards", "too_many"),
    ]
    repeats = ",".join(f'"k{i}": 0, "k{i}": 0' for i in range(100))
    response = client.post("/api/v1/calc", f'{{"{"a" * 500_000}": {{{repeats}}}}}', "application/json")
    assert len(errors(response)) == 100
    assert len(response.content) < 100_000


@pytest.mark.parametrize(
    ("query", "accepted", "language"),
    [
        ("", "", "en"),
        ("", "fr-CA,en;q=0.5", "fr"),
        ("", "de,fr;q=0.8,en;q=0.2", "fr"),
        ("", "fr;q=0", "en"),
        ("", ";;=", "en"),
        ("?lang=en", "fr", "en"),
        ("?lang=FR", "en", "fr"),
        ("?lang=de", "fr", "fr"),
    ],
)
def test_the_language(post, query, accepted, language):
    response = post(f"/calc{query}", request(), headers={"Accept-Language": accepted})
    assert response["Content-Language"] == language
    assert {"en": "Strike", "fr": "Frappe"}[language] in response.json()["text"]
    assert "Accept-Language" in response["Vary"]


def test_no_cookie_is_set_or_read(client, post):
    assert not post("/calc?lang=fr", request()).cookies
    client.cookies["lang"] = "fr"
    assert post("/calc", request())["Content-Language"] == "en"


def test_cors_is_open_on_answers_and_on_errors(client):
    origin = {"Origin": "https://fans.test"}
    asked = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
    preflight = client.options("/api/v1/calc", headers=origin | asked)
    assert preflight.status_code == 200
    assert "content-type" in preflight["Access-Control-Allow-Headers"]
    posts = [client.post("/api/v1/calc", body, "application/json", headers=origin) for body in ("{", " " * 2**21)]
    for response in (preflight, *posts, *(client.get(f"/api/v1/{r}", headers=origin) for r in ("packs", "nothing"))):
        assert response["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in response


def test_healthz_says_whether_the_database_answers(client, monkeypatch):
    def fail(**_):
        raise DatabaseError

    response = client.get("/healthz")
    assert (response.status_code, "no-store" in response["Cache-Control"]) == (200, True)
    monkeypatch.setattr(Pack.objects, "filter", fail)
    assert client.get("/healthz").status_code == 503
