"""Serving Django's WSGI application over ASGI, so that no thread ever waits for a client.

The event loop receives a whole request, a thread makes the whole response, and the event loop sends it. Django's own
ASGI handler would start a thread and a database connection for each request; asgiref's adapter has no limits, and sends
from its one thread.
"""

import asyncio
import logging
import sys
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from io import BytesIO
from tempfile import SpooledTemporaryFile, TemporaryFile
from typing import IO, Any, NamedTuple
from wsgiref.types import WSGIApplication, WSGIEnvironment

from asgiref.typing import ASGIReceiveCallable, HTTPScope

from escouade.middleware import BODY_DROPPED, max_body_bytes

MEMORY_PER_BODY = 64 * 1024  # a larger body goes to a temporary file
DISK_PER_WORKER = 256 * 1024 * 1024

# A calculation holds the GIL, so threads add no speed: they only let short requests overtake a long one.
THREADS_PER_WORKER = 4
STALL_SECONDS = 30  # with no progress on a body; granian allows the same for the headers
TOTAL_SECONDS = 15 * 60  # to receive or send a whole body
# An oversized body is still read up to this size, because a client that is cut off while sending never sees the 413.
MAX_READ = 64 * 1024 * 1024
LARGE_RESPONSE = 512 * 1024  # a larger response waits on disk while the client reads it
_CHUNK = 128 * 1024

logger = logging.getLogger(__name__)


class Body:
    """The body of a request or a response, while a client sends or reads it."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file
        self.length = file.tell()  # for a request, the bytes received, even if they were dropped
        self.is_dropped = False
        self.waits_for_client = True  # false once Django is reading the body

    def drop(self) -> None:
        self.is_dropped = True
        with suppress(OSError):  # closing flushes, which fails on a full disk
            self.file.close()


class BodyStore:
    """Bounds the memory and disk that a worker's bodies take. Only the event loop uses it, so it needs no lock."""

    def __init__(self) -> None:
        self._bodies: list[Body] = []  # oldest first

    @contextmanager
    def hold(self, file: IO[bytes] | None = None) -> Iterator[Body]:
        """Track a body until the block ends: one already written to `file`, or else a new empty one."""
        self._bodies.append(body := Body(file or SpooledTemporaryFile(MEMORY_PER_BODY)))  # noqa: SIM115
        try:
            if file:
                self._make_room()
            yield body
        finally:
            self._bodies.remove(body)
            body.drop()

    def append(self, body: Body, chunk: bytes) -> None:
        body.length += len(chunk)
        if body.length > MEMORY_PER_BODY:
            self._make_room()
        if body.is_dropped:
            return
        try:
            body.file.write(chunk)
            body.file.flush()
        except OSError as error:
            logger.error("The temporary folder cannot be written to: %s", error.strerror)
            body.drop()

    def _make_room(self) -> None:
        """Drop the oldest bodies on disk, so that slow clients cannot keep a new one out."""
        on_disk = [body for body in self._bodies if body.length > MEMORY_PER_BODY and not body.is_dropped]
        excess = sum(body.length for body in on_disk) - DISK_PER_WORKER
        for body in on_disk:
            if excess > 0 and body.waits_for_client:
                excess -= body.length
                body.drop()


class Response(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    content: bytes
    spooled_file: IO[bytes] | None = None  # the start of a large response, which `content` ends


_TIMED_OUT = Response(
    408, [(b"content-type", b"text/plain"), (b"connection", b"close")], b"The request is incomplete.\n"
)


class Gateway:
    """The ASGI application that granian serves."""

    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._threads = ThreadPoolExecutor(THREADS_PER_WORKER)
        self._bodies = BodyStore()

    async def __call__(self, scope: HTTPScope, receive: ASGIReceiveCallable, send: Any) -> None:
        response = await self._respond(_environ(scope), receive)
        await send({"type": "http.response.start", "status": response.status, "headers": response.headers})
        if response.spooled_file:
            with self._bodies.hold(response.spooled_file) as body:
                if not await _send_in_chunks(body, send):
                    return  # the response is shorter than its Content-Length, which tells the client
        await send({"type": "http.response.body", "body": response.content})

    async def _respond(self, environ: WSGIEnvironment, receive: ASGIReceiveCallable) -> Response:
        with self._bodies.hold() as body:
            try:
                await self._receive(body, environ, receive)
            except (TimeoutError, ConnectionError):
                return _TIMED_OUT
            body.waits_for_client = False
            environ["CONTENT_LENGTH"] = str(body.length)  # a chunked body states none, and Django would read nothing
            environ[BODY_DROPPED] = body.is_dropped
            environ["wsgi.input"] = BytesIO() if body.is_dropped else body.file
            environ["wsgi.input"].seek(0)
            return await asyncio.get_running_loop().run_in_executor(self._threads, self._run, environ)

    async def _receive(self, body: Body, environ: WSGIEnvironment, receive: ASGIReceiveCallable) -> None:
        limit, stated = max_body_bytes(environ["PATH_INFO"], environ.get("CONTENT_TYPE", "")), _stated_length(environ)
        deadline = time.monotonic() + TOTAL_SECONDS
        # Stopping at the stated length saves a call to `receive`, which is most of what a small request costs here.
        while str(body.length) != stated and body.length <= MAX_READ:
            async with _time_limit(deadline):
                message = await receive()
            if message["type"] != "http.request":
                raise ConnectionError
            if body.length + len(message["body"]) > limit:
                body.drop()
            self._bodies.append(body, message["body"])
            if not message["more_body"]:
                break

    def _run(self, environ: WSGIEnvironment) -> Response:
        started: list[Any] = []

        def start_response(*arguments: Any) -> Any:
            started.extend(arguments)

        chunks: Any = self._application(environ, start_response)
        try:
            spooled_file, content = _spool(chunks)
        finally:
            chunks.close()  # in this thread, since Django then checks the thread's database connection
        status, headers = started
        encoded = [(name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]
        return Response(int(status[:3]), encoded, content, spooled_file)


def _spool(chunks: Iterable[bytes]) -> tuple[IO[bytes] | None, bytes]:
    """Return a file with the start of a large response, and the remaining bytes. On a full disk, more remain."""
    file, rest = None, bytearray()
    for chunk in chunks:
        rest += chunk
        if len(rest) > LARGE_RESPONSE:
            with suppress(OSError):
                file = file or TemporaryFile(buffering=0)  # noqa: SIM115  (`BodyStore` closes it)
                del rest[: file.write(rest)]
    return file, bytes(rest)


async def _send_in_chunks(body: Body, send: Any) -> bool:
    """Send a spooled body, and return whether all of it was sent."""
    deadline, sent = time.monotonic() + TOTAL_SECONDS, 0
    with suppress(TimeoutError):
        while sent < body.length and not body.is_dropped:
            body.file.seek(sent)
            chunk = body.file.read(_CHUNK)
            async with _time_limit(deadline):
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
            sent += len(chunk)
    return sent == body.length


def _time_limit(deadline: float) -> asyncio.Timeout:
    return asyncio.timeout(min(STALL_SECONDS, deadline - time.monotonic()))


def _stated_length(environ: WSGIEnvironment) -> str | None:
    """Return Content-Length, or `None` if the protocol does not rely on it to end the body."""
    if "HTTP_TRANSFER_ENCODING" in environ or not environ["SERVER_PROTOCOL"].startswith("HTTP/1"):
        return None
    return str(environ.get("CONTENT_LENGTH", "0"))


def _environ(scope: HTTPScope) -> WSGIEnvironment:
    host, port = scope["server"] or ("", 0)
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
    }
    for raw_name, raw_value in scope["headers"]:
        if b"_" in raw_name:  # X_Forwarded_For would pass for the proxy's X-Forwarded-For
            continue
        name, value = raw_name.decode("latin-1").upper().replace("-", "_"), raw_value.decode("latin-1")
        key = name if name in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{name}"
        environ[key] = environ[key] + ("; " if name == "COOKIE" else ",") + value if key in environ else value
    return environ
