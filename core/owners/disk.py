"""The database's files: how much room they take, how much is left, and wiping what was erased."""

import shutil
import time
from pathlib import Path
from threading import Condition, Lock
from typing import NamedTuple

from cachetools import TLRUCache, cached
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite

from core.owners.batches import yield_write_lock

MEGABYTE = 1024 * 1024
# SQLite writes to its log before it frees anything, so deleting needs free space too.
_MIN_FREE_BYTES = 256 * MEGABYTE
_SPARE_FILE_BYTES = 16 * MEGABYTE
_MAX_IMMEDIATE_VACUUM = 16 * MEGABYTE  # a file of this size is rewritten in well under a second
_VACUUM_LOCK = Lock()


def database_exceeds(limit: float) -> bool:
    if connection.vendor == "postgresql":
        return _postgresql_size(limit) > limit
    pragmas = "pragma_page_count, pragma_freelist_count, pragma_page_size"
    return _query_number(f"SELECT (page_count - freelist_count) * page_size FROM {pragmas}") > limit


def _postgresql_size(limit: float) -> int:
    """Return the size of the tables' files, or past `limit` that of the rows: deleting does not shrink the files."""
    files = _query_number(
        "SELECT SUM(pg_total_relation_size(oid)) FROM pg_class"
        " WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace"
    )
    return files if files <= limit else _measure_rows().size


class _Measurement(NamedTuple):
    size: int
    seconds: float  # how long measuring took


# Measuring reads every table whole, so the result is cached for ten times as long as it took.
@cached(TLRUCache(1, lambda key, measure, now: now + 10 * measure.seconds), condition=Condition())
def _measure_rows() -> _Measurement:
    start, tables = time.monotonic(), connection.introspection.django_table_names(only_existing=True)
    size = sum(_query_number(f'SELECT SUM(pg_column_size(t.*)) FROM "{table}" t') for table in tables)
    return _Measurement(size, time.monotonic() - start)


def _query_number(query: str) -> int:
    with connection.cursor() as cursor:
        cursor.execute(query)
        return int(cursor.fetchone()[0] or 0)


def is_nearly_full() -> bool:
    """Tell whether the SQLite file's disk is nearly full. A PostgreSQL server's disk cannot be seen from here."""
    if not _is_sqlite_file():
        return False
    total, _used, free = shutil.disk_usage(_folder())
    return free < min(_MIN_FREE_BYTES, total // 5)


def keep_spare_room() -> None:
    """Write the spare file: zeros, to be deleted if another program fills the disk."""
    if _is_sqlite_file() and not _spare_file().exists() and not is_nearly_full():
        _spare_file().write_bytes(bytes(min(_SPARE_FILE_BYTES, shutil.disk_usage(_folder()).total // 10)))


def free_spare_room_if_needed() -> None:
    """If the disk is full, delete the spare file, so that deletions have room to run."""
    if _is_sqlite_file() and shutil.disk_usage(_folder()).free < _SPARE_FILE_BYTES and is_nearly_full():
        _spare_file().unlink(missing_ok=True)


def note_erasure() -> None:
    """Wipe, now or in the next clean-up, what a player has just erased. Call it outside any transaction."""
    _measure_rows.cache_clear()
    if _is_sqlite_file():
        _erasure_mark().touch()
        wipe_erased_data(rewrite_up_to=_MAX_IMMEDIATE_VACUUM)


def wipe_erased_data(rewrite_up_to: float) -> None:
    """Remove the copies of erased rows that SQLite keeps even with `secure_delete`.

    Some are in its log, and some in pages from which a row was once moved. Only rewriting the file removes those, and
    writers wait meanwhile, so a file of more than `rewrite_up_to` bytes is left for a later call.
    """
    if not _is_sqlite_file():
        return
    can_rewrite = _erasure_mark().exists() and not (is_nearly_full() or database_exceeds(rewrite_up_to))
    if can_rewrite and _VACUUM_LOCK.acquire(blocking=False):
        try:
            _erasure_mark().unlink(missing_ok=True)  # first, so that an erasure from now on leaves a new mark
            with yield_write_lock(), connection.cursor() as cursor:
                cursor.execute("VACUUM")
        except DatabaseError:
            _erasure_mark().touch()
        finally:
            _VACUUM_LOCK.release()
    _truncate_wal()


def _truncate_wal() -> None:
    """Empty SQLite's write-ahead log. That blocks writers, so give up soon on a long reader, such as a backup."""
    with connection.cursor() as cursor:
        [usual_wait] = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute("PRAGMA busy_timeout = 250")
        try:
            for _attempt in range(4):
                with yield_write_lock():
                    is_blocked, _pages, _copied = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                if not is_blocked:
                    break
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual_wait}")


def _is_sqlite_file() -> bool:
    return isinstance(database := connections[DEFAULT_DB_ALIAS], SQLite) and not database.is_in_memory_db()


def _folder() -> Path:
    return Path(settings.DATABASES["default"]["NAME"]).parent


def _spare_file() -> Path:
    return _folder() / "escouade.spare"


def _erasure_mark() -> Path:
    """Return the path of an empty file that exists from an erasure until the database is next rewritten."""
    return _folder() / "escouade.erased"
