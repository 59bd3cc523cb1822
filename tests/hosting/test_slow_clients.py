"""Clients that stall, crawl or leave, on a real server with one worker."""

import json
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPResponse

import pytest

from tests.server import running_site

CLIENTS = 24
CALCULATION = json.dumps({"attacker": {"hero": "tisonne"}, "defender": {"hero": "grondin"}, "skill": "cinder-lance"})
BODY = CALCULATION.encode().ljust(100_000)
POST = b"POST /api/v1/calc HTTP/1.1\r\nHost: localhost\r\n"
# What each client sends before it stalls, and the rest.
REQUESTS = {
    "headers": (POST, b"Content-Length: %d\r\n\r\n%b" % (len(BODY), BODY)),
    "no body": (POST + b"Content-Length: %d\r\n\r\n" % len(BODY), BODY),
    "half a body": (POST + b"Content-Length: %d\r\n\r\n%b" % (len(BODY), BODY[:70_000]), BODY[70_000:]),
    "chunked": (POST + b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%b\r\n" % (len(BODY), BODY), b"0\r\n\r\n"),
}
LARGE_FILE = bytes(range(256)) * 32_000  # more than the kernel's buffers take


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    (static := tmp_path_factory.mktemp("home") / "static").mkdir()
    (static / "large.bin").write_bytes(LARGE_FILE)
    with running_site(static.parent, workers=1, ESCOUADE_RATE_LIMIT="write=1/hour") as running:
        yield running
        assert "Traceback" not in running.log


def connect(site):
    return socket.create_connection(("127.0.0.1", int(site.url.rpartition(":")[2])), timeout=20)


def answer_on(client):
    (response := HTTPResponse(client)).begin()
    return response.status, response.read()


def assert_others_are_served(site):
    with closing(HTTPConnection(site.url.removeprefix("http://"), timeout=20)) as connection:
        for _ in range(3):
            connection.request("POST", "/api/v1/calc", CALCULATION)
            assert "damage" in json.load(connection.getresponse())


@pytest.mark.parametrize("stall", REQUESTS)
def test_stalled_senders_delay_nobody_and_are_answered_when_they_finish(site, stall):
    start, rest = REQUESTS[stall]
    with ExitStack() as stack:
        clients = [stack.enter_context(connect(site)) for _ in range(CLIENTS)]
        for client in clients:
            client.sendall(start)
        assert_others_are_served(site)
        for client in clients:
            client.sendall(rest)
        assert [answer_on(client)[0] for client in clients] == [200] * CLIENTS


def test_stalled_readers_of_a_large_download_delay_nobody_and_get_it_whole(site):
    with ExitStack() as stack:
        clients = [stack.enter_context(connect(site)) for _ in range(CLIENTS)]
        for client in clients:
            client.sendall(b"GET /static/large.bin HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert_others_are_served(site)
        assert [answer_on(client) == (200, LARGE_FILE) for client in clients[:3]] == [True] * 3
    assert_others_are_served(site)


def test_past_the_rate_limit_each_post_on_one_connection_gets_its_429(site):
    with closing(HTTPConnection(site.url.removeprefix("http://"), timeout=20)) as connection:
        statuses = []
        for _ in range(20):
            connection.request("POST", "/teams/import", b"text=" + b"a" * 900_000)
            response = connection.getresponse()
            response.read()
            statuses.append((response.status, response.will_close))
    assert statuses[1:] == [(429, False)] * 19


def test_text_that_is_not_ascii_in_an_address_or_a_header_is_served(site):
    with connect(site) as client:
        client.sendall(b"GET /api/v1/packs?lang=\xc3\xa9 HTTP/1.1\r\nHost: localhost\r\nCookie: a=\xe9\r\n\r\n")
        assert answer_on(client)[0] == 200
