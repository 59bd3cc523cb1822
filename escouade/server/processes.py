"""Starting and stopping granian's workers, whether they are forked or spawned (as on macOS and Python 3.14)."""

import atexit
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from multiprocessing import resource_tracker
from threading import Thread
from typing import Any

from django.core.servers.basehttp import get_internal_wsgi_application
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from escouade.environment import LOCK_SECONDS

# A terminal sends these to the workers too. The workers block them, and are stopped by their parent's SIGTERM.
_TERMINAL_SIGNALS = () if sys.platform == "win32" else (signal.SIGINT, signal.SIGHUP)
# How long open requests, stalled ones included, may delay a stop: by a service manager, and by a person at a terminal.
_GRACE_SECONDS, _TERMINAL_GRACE_SECONDS = 5, 1
_LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}

QUERY_SECONDS = LOCK_SECONDS + 2  # longer than the lock timeout, so that a lock is reported as a lock


class Server(Granian):  # type: ignore[valid-type, misc]  # granian picks the class as it is imported
    def __init__(self, address: str, port: int, workers: int, on_ready: Callable[[], None]) -> None:
        super().__init__(
            "escouade",
            address=address,
            port=port,
            interface=Interfaces.ASGINL,
            workers=workers,
            websockets=False,
            log_level=LogLevels.error,
            respawn_failed_workers=True,
            workers_kill_timeout=_GRACE_SECONDS,
        )
        self._own_address = _LOOPBACK.get(address, address), port
        self._on_ready = on_ready

    def run(self) -> None:
        # Both granian's own loader and a spawned Python would import modules from the current folder.
        os.environ["PYTHONSAFEPATH"] = "1"
        if multiprocessing.get_start_method() == "fork":
            get_internal_wsgi_application()  # once, for all the workers
        self.serve(target_loader=load_worker, wrap_loader=False)

    def startup(self, *arguments: Any) -> None:
        if sys.platform == "win32":
            super().startup(*arguments)
        else:
            self._start_workers_with_signals_blocked(*arguments)
        Thread(target=self._report_when_ready, daemon=True).start()

    def signal_handler_interrupt(self, number: int, *arguments: Any) -> None:
        if number != signal.SIGTERM:
            self.workers_kill_timeout = _TERMINAL_GRACE_SECONDS
        super().signal_handler_interrupt(number, *arguments)

    def _start_workers_with_signals_blocked(self, *arguments: Any) -> None:
        """Block the terminal's signals while workers start, so that an early Ctrl+C prints no traceback."""
        under_nohup = signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
        if multiprocessing.get_start_method() != "fork":
            resource_tracker.ensure_running()  # the first spawn would start it, which unblocks SIGINT
        signal.pthread_sigmask(signal.SIG_BLOCK, _TERMINAL_SIGNALS)
        super().startup(*arguments)
        # granian takes a hang-up for "reload": closing the terminal would leave the port held by an unseen server.
        signal.signal(signal.SIGHUP, signal.SIG_IGN if under_nohup else self.signal_handler_interrupt)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _TERMINAL_SIGNALS)

    def _report_when_ready(self) -> None:
        while not self.interrupt_signal:
            with suppress(OSError, HTTPException), closing(HTTPConnection(*self._own_address)) as connection:
                connection.request("HEAD", "/healthz")
                connection.getresponse()
                break
            time.sleep(0.02)
        if not self.interrupt_signal:
            self._on_ready()


def load_worker() -> Callable[..., Any]:
    """Set up a worker, and return its application. All set-up is here, since a spawned worker inherits none."""
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, _TERMINAL_SIGNALS)  # for a worker that replaces a dead one
    # Exit as a forked worker does: granian's threads can panic while Python tears a spawned one down.
    atexit.register(os._exit, 0)
    application = get_internal_wsgi_application()
    connection_created.connect(add_query_timeout)

    # These import models, so Django must be set up first.
    from escouade.cleanup import start_hourly_clean_up
    from escouade.server.gateway import Gateway

    start_hourly_clean_up()
    return Gateway(application)


def add_query_timeout(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """Give up on a PostgreSQL that hangs. Its host still acknowledges every packet, so libpq's timeouts miss it.

    Only workers connect this receiver: a migration or a restore may rightly take longer.
    """
    driver = connection.connection
    if wait := getattr(driver, "wait", None):  # every exchange of psycopg 3 goes through it
        driver.wait = lambda steps, *args, **options: wait(_with_deadline(steps, connection), *args, **options)


def _with_deadline(steps: Generator[Any, Any, Any], connection: Any) -> Generator[Any, Any, Any]:
    """Wrap a psycopg generator, which is resumed several times a second even if the server has not answered."""
    deadline = time.monotonic() + QUERY_SECONDS
    try:
        awaited = next(steps)
        while (ready := (yield awaited)) or time.monotonic() < deadline:
            awaited = steps.send(ready)
    except StopIteration as end:
        return end.value
    connection.connection.pgconn.finish()  # or the late answer would be taken for the next query's
    raise connection.Database.OperationalError(f"no answer for {QUERY_SECONDS} s")
