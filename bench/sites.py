"""Real servers on either database, for the benchmarks of hosting."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from glob import glob
from pathlib import Path

from tests.hosting.conftest import Database
from tests.server import Site
from tests.services import PostgreSQL, Redis


def databases() -> Iterator[tuple[str, Callable[[], Database]]]:
    """Yield each kind of database, with a factory of empty ones. PostgreSQL has Redis and fsync, as in production."""
    with ExitStack() as stack:

        def home() -> Path:
            return Path(stack.enter_context(tempfile.TemporaryDirectory()))

        yield "SQLite", lambda: Database("sqlite", home(), {})
        if not (shutil.which("redis-server") and (shutil.which("initdb") or glob("/usr/lib/postgresql/*/bin/initdb"))):
            print("PostgreSQL or Redis is not installed, so that half is left out.")
            return
        stack.callback((postgresql := PostgreSQL(is_durable=True)).remove)
        stack.callback((redis := Redis()).stop)
        yield (
            "PostgreSQL",
            lambda: Database("postgresql", home(), {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url}),
        )


def worker_megabytes(site: Site, field: str) -> int:
    """Return the largest worker's memory, on Linux. `field` is `VmRSS` for now, or `VmHWM` for the peak."""
    statuses = [Path(f"/proc/{pid}/status").read_text() for pid in site.workers]
    return max(int(status.split(f"{field}:")[1].split()[0]) // 1024 for status in statuses)
