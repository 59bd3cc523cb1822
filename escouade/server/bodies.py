"""Holding bodies while a client sends or reads them, within a bounded amount of memory and disk."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import IO

MEMORY_PER_BODY = 64 * 1024  # a larger body goes to a temporary file
DISK_PER_WORKER = 256 * 1024 * 1024

logger = logging.getLogger(__name__)


class Body:
    def __init__(self, file: IO[bytes]) -> None:
        self.file = file
        self.length = file.tell()  # of a request, the bytes received, whether or not they were kept
        self.is_dropped = False
        self.waits_for_client = True  # false once Django has it

    def drop(self) -> None:
        self.is_dropped = True
        with suppress(OSError):  # closing flushes, which fails on a full disk
            self.file.close()


class BodyStore:
    """The bodies of one worker. Only its event loop calls these methods, so they need no lock."""

    def __init__(self) -> None:
        self._bodies: list[Body] = []  # oldest first

    @contextmanager
    def hold(self, file: IO[bytes] | None = None) -> Iterator[Body]:
        """A body that has been written to `file`, or else an empty one."""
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
        """Drops the oldest bodies on disk, so that slow clients cannot keep a new one out."""
        on_disk = [body for body in self._bodies if body.length > MEMORY_PER_BODY and not body.is_dropped]
        excess = sum(body.length for body in on_disk) - DISK_PER_WORKER
        for body in on_disk:
            if excess > 0 and body.waits_for_client:
                excess -= body.length
                body.drop()
