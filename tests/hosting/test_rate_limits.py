"""Allowances, who is counted, and where."""

import signal
from ipaddress import ip_network
from itertools import count

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import RequestFactory
from django.urls import get_resolver
from limits import parse

from escouade import rate_limits
from escouade.api import api
from escouade.environment import read_environment
from escouade.middleware import client_address
from escouade.rate_limits import Counters

SHARE = {"members": [{"hero": "tisonne"}]}


@pytest.fixture
def limit(settings, monkeypatch, db):
    def set_to(text):
        monkeypatch.setenv("ESCOUADE_RATE_LIMIT", text)
        settings.RATE_LIMITS = read_environment().ESCOUADE_RATE_LIMIT

    return set_to


def test_the_api_says_how_long_to_wait(limit, client):
    limit("read=2/hour")
    *allowed, refused = (client.get("/api/v1/packs?lang=fr", headers={"Origin": "https://a.test"}) for _ in range(3))
    assert [response.status_code for response in (*allowed, refused)] == [200, 200, 429]
    assert 3500 < int(wait := refused["Retry-After"]) <= 3600
    assert "Retry-After" in refused["Access-Control-Expose-Headers"]
    [fault] = refused.json()["errors"]
    assert (refused["Content-Type"], fault["code"]) == ("application/problem+json", "rate_limit")
    assert f"réessayez dans {wait}\N{NO-BREAK SPACE}s" in fault["message"]
    assert client.get("/api/v1/packs", REMOTE_ADDR="192.0.2.1").status_code == 200
    assert client.get("/healthz").status_code == 200


def test_each_kind_has_its_own_allowance(limit, client, post):
    limit("write=1/hour, heavy=1/hour")
    assert [post("/shares", SHARE).status_code for _ in range(2)] == [201, 429]
    page = client.post("/teams/new")
    assert (page.status_code, b"<h1>Too many requests</h1>" in page.content) == (429, True)
    assert [post(route, {}).status_code for route in ("/solve/spread", "/solve/reveal")] == [422, 429]
    assert (post("/teams/validate", SHARE).status_code, client.get("/").status_code) == (200, 200)


def test_guessing_the_admins_password_is_stopped(limit, client, admin_user):
    limit("")

    def sign_in(password, path="/admin/login/"):
        return client.post(path, {"username": "admin", "password": password}).status_code

    assert [sign_in("") for _ in range(10)] == [200] * 10
    assert sign_in("password") == 429
    assert (sign_in("password", "/admin/"), "sessionid" in client.cookies) == (302, False)


def test_a_slow_request_counts_for_its_share_of_the_period(limit, client, monkeypatch):
    limit("read=60/minute")
    monkeypatch.setattr(rate_limits.time, "thread_time", count(step=20).__next__)
    assert [client.get("/api/v1/packs").status_code for _ in range(4)] == [200, 200, 200, 429]


def test_a_forged_header_gains_nothing(limit, client):
    limit("read=1/hour")
    forged = [{"X-Forwarded-For": f"192.0.2.{number}", "X-Real-IP": f"192.0.2.{number}"} for number in range(2)]
    assert [client.get("/api/v1/packs", headers=headers).status_code for headers in forged] == [200, 429]


def test_every_route_that_the_limits_name_exists():
    site = get_resolver()
    _prefix, api_routes = site.namespace_dict["api"]
    names = {*site.reverse_dict, *(f"api:{name}" for name in api_routes.reverse_dict)}
    assert (rate_limits.HEAVY_ROUTES | rate_limits.API_WRITE_ROUTES) - names == set()


def test_the_api_routes_that_make_something_count_as_writes():
    operations = [each for route in api.get_openapi_schema()["paths"].values() for each in route.values()]
    assert {
        f"api:{each['operationId']}" for each in operations if 201 in each["responses"]
    } == rate_limits.API_WRITE_ROUTES


@pytest.mark.parametrize(
    ("peer", "forwarded", "visitor"),
    [
        ("192.0.2.7", "198.51.100.1", "192.0.2.7"),
        ("10.0.0.1", "", "10.0.0.1"),
        ("10.0.0.1", "192.0.2.7", "192.0.2.7"),
        ("10.0.0.1", "198.51.100.1, 192.0.2.7", "192.0.2.7"),
        ("10.0.0.1", "10.0.0.9, 192.0.2.7:4711,10.0.0.2", "192.0.2.7"),
        ("::ffff:10.0.0.1", "nonsense, ::ffff:192.0.2.7", "192.0.2.7"),
        ("10.0.0.1", "192.0.2.7, nonsense", "10.0.0.1"),
        ("10.0.0.1", "[2001:db8:1:2:3::4]:80", "2001:db8:1:2::/64"),
        ("2001:db8:1:2:ffff::1", "", "2001:db8:1:2::/64"),
    ],
)
def test_the_visitor_is_the_nearest_address_that_is_not_a_proxy(peer, forwarded, visitor):
    request = RequestFactory().get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)
    assert client_address(request, [ip_network("10.0.0.0/8")]) == visitor


@pytest.mark.parametrize("failure", [signal.SIGKILL, signal.SIGSTOP], ids=["dead", "hung"])
def test_workers_count_together_in_redis_and_alone_without_it(redis, failure, monkeypatch, caplog):
    monkeypatch.setattr(rate_limits, "_REDIS_RETRY_SECONDS", 0)
    monkeypatch.setattr(rate_limits, "_REDIS_TIMEOUT_SECONDS", 1)  # for a busy machine
    workers, limit = (Counters(redis.url), Counters(redis.url)), parse("2/hour")

    def allowed(*order):
        return [not workers[number].count(limit, "read/visitor") for number in order]

    assert allowed(0, 1, 0, 1) == [True, True, False, False]
    redis.process.send_signal(failure)
    assert allowed(0, 0, 0, 1) == [True, True, False, True]
    redis.stop()
    redis.start()
    assert allowed(0, 1, 0) == [True, True, False]
    assert [message[:20] for message in caplog.messages] == ["Redis cannot be used"] * 2 + ["Redis is in use agai"] * 2


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *(("ESCOUADE_RATE_LIMIT", t) for t in ("100", "reads=1/hour", "read=many", "read=0/hour")),
        ("ESCOUADE_PROXIES", "127.0.0.1, nginx"),
        ("REDIS_URL", "http://:hush@localhost"),
        ("REDIS_URL", "redis://:hush@localhost:port"),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, name, text):
    monkeypatch.setenv(name, text)
    with pytest.raises(ImproperlyConfigured, match=f"{name} must") as refusal:
        read_environment()
    assert "hush" not in str(refusal.value)
