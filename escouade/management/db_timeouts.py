"""Giving up on a PostgreSQL that hangs. Its host still acknowledges every packet, so no timeout of libpq's sees it."""

import time
from collections.abc import Generator
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper

from escouade.environment import LOCK_SECONDS

SECONDS = LOCK_SECONDS + 2  # so that a lock is reported as a lock


def limit_waits(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """For `connection_created`, in a server only: a migration or a restore may rightly take longer."""
    driver = connection.connection
    if wait := getattr(driver, "wait", None):  # every exchange of psycopg 3 goes through it
        driver.wait = lambda steps, *args, **options: wait(_in_time(steps, connection), *args, **options)


def _in_time(steps: Generator[Any, Any, Any], connection: Any) -> Generator[Any, Any, Any]:
    """psycopg resumes the steps several times a second, whether or not the server has answered."""
    deadline = time.monotonic() + SECONDS
    try:
        awaited = next(steps)
        while (ready := (yield awaited)) or time.monotonic() < deadline:
            awaited = steps.send(ready)
    except StopIteration as end:
        return end.value
    connection.connection.pgconn.finish()  # or the late answer would be taken for the next query's
    raise connection.Database.OperationalError(f"no answer for {SECONDS} s")
