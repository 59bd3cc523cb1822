"""The limits on bodies that wait for a client, with the limits made small."""

import asyncio
import errno
import json
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from django.core.wsgi import get_wsgi_application

from escouade.server import gateway
from escouade.server.gateway import Gateway

KB = 1024


class Client:
    """One request. What it sends is queued with `send`."""

    def __init__(self, server, path="/api/v1/calc", headers=(), reads=True):
        self._inbox, self.messages, self._reads = asyncio.Queue(), [], reads
        scope = {"method": "POST", "path": path, "query_string": b"", "scheme": "http", "http_version": "1.1"}
        scope |= {"client": ("127.0.0.1", 1), "server": ("127.0.0.1", 80)}
        scope["headers"] = [(b"transfer-encoding", b"chunked"), *headers]
        self._task = asyncio.create_task(server(scope, self._inbox.get, self._read))

    async def _read(self, message):
        self.messages.append(message)
        if message.get("more_body") and not self._reads:
            await asyncio.Event().wait()

    async def send(self, body, more=False, kind="http.request"):
        self._inbox.put_nowait({"type": kind, "body": body, "more_body": more})
        await asyncio.sleep(0)
        return self

    async def answer(self):
        await asyncio.wait_for(self._task, 20)
        return self.messages[0]["status"], b"".join(message["body"] for message in self.messages[1:])


def echo(environ, start_response):
    start_response("200 OK", [])
    return BytesIO(environ["wsgi.input"].read())


def run(coroutine):
    """In a thread of its own: Playwright keeps an event loop running in the main one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


@pytest.mark.parametrize("limit", ["STALL_SECONDS", "TOTAL_SECONDS"])
def test_a_body_that_takes_too_long_gets_a_408(monkeypatch, limit):
    async def scenario():
        return await (await Client(Gateway(echo)).send(b"half", more=True)).answer()

    monkeypatch.setattr(gateway, limit, 0.01)
    assert run(scenario())[0] == 408


def test_half_a_body_never_reaches_the_site():
    async def scenario():
        client = await Client(Gateway(lambda *arguments: calls.append(arguments))).send(b"half", more=True)
        return await (await client.send(b"", kind="http.disconnect")).answer()

    calls = []
    assert (run(scenario())[0], calls) == (408, [])


def test_a_reader_that_stalls_is_given_up(monkeypatch):
    async def scenario():
        return await (await Client(Gateway(echo), reads=False).send(b"a" * 900 * KB)).answer()

    monkeypatch.setattr(gateway, "STALL_SECONDS", 0.05)
    assert run(scenario()) == (200, b"a" * 128 * KB)


def test_when_the_room_runs_out_the_oldest_upload_is_told_to_retry(monkeypatch):
    async def scenario():
        server = Gateway(get_wsgi_application())
        clients = [await Client(server, "/api/v1/nowhere").send(b" " * 100 * KB, more=True) for _ in range(3)]
        return [await (await client.send(b"")).answer() for client in clients]

    monkeypatch.setattr(gateway, "DISK_PER_WORKER", 250 * KB)
    answers = [(status, json.loads(content)["errors"][0]["code"]) for status, content in run(scenario())]
    assert answers == [(429, "rate_limit"), (404, "no_route"), (404, "no_route")]


def test_on_a_full_disk_small_forms_and_large_downloads_still_work(monkeypatch):
    def full(**options):
        raise OSError(errno.ENOSPC, "No space left on device")

    def download(environ, start_response):
        start_response("200 OK", [])
        return BytesIO(environ["wsgi.input"].read() * 900 * KB)

    async def scenario():
        return await (await Client(Gateway(download)).send(b"a")).answer()

    monkeypatch.setattr(gateway, "TemporaryFile", full)
    assert run(scenario()) == (200, b"a" * 900 * KB)


def test_repeated_headers_are_joined_and_an_underscore_forges_none():
    def show(environ, start_response):
        start_response("200 OK", [])
        return BytesIO(f"{environ['HTTP_COOKIE']} {environ['HTTP_X_FORWARDED_FOR']}".encode())

    async def scenario():
        headers = [(b"cookie", b"a=1"), (b"cookie", b"b=2")]
        headers += [(b"x-forwarded-for", b"127.0.0.2"), (b"x_forwarded_for", b"127.0.0.3")]
        return await (await Client(Gateway(show), headers=headers).send(b"")).answer()

    assert run(scenario()) == (200, b"a=1; b=2 127.0.0.2")
