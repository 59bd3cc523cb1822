"""The database's files: how much room they take, how much is left, and wiping what was erased."""

import shutil
from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite

MEGABYTE = 1024 * 1024
# SQLite writes to its log before it frees anything, so deleting needs free space too.
_KEPT_FREE = 256 * MEGABYTE
_SPARE_FILE_BYTES = 16 * MEGABYTE


def holds_more_than(limit: int) -> bool:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(
                "SELECT (page_count - freelist_count) * page_size"
                " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
            )
            return bool(cursor.fetchone()[0] > limit)
        cursor.execute(
            "SELECT SUM(pg_total_relation_size(oid)) FROM pg_class"
            " WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace"
        )
        if cursor.fetchone()[0] <= limit:
            return False
        # PostgreSQL's files do not shrink when rows are deleted, so only adding up the rows shows that room was made.
        sums = (
            f"(SELECT COALESCE(SUM(pg_column_size(t.*)), 0) FROM {connection.ops.quote_name(table)} t)"
            for table in connection.introspection.django_table_names(only_existing=True)
        )
        cursor.execute(f"SELECT {' + '.join(sums)}")
        return bool(cursor.fetchone()[0] > limit)


def is_nearly_full() -> bool:
    """The disk of a SQLite file. That of a PostgreSQL server cannot be seen from here."""
    if not _is_a_file():
        return False
    total, _used, free = shutil.disk_usage(_folder())
    return free < min(_KEPT_FREE, total // 5)


def keep_spare_room() -> None:
    """Fills a file with nothing, so that there is room to give back if another program fills the disk."""
    if _is_a_file() and not _spare_file().exists() and not is_nearly_full():
        _spare_file().write_bytes(bytes(min(_SPARE_FILE_BYTES, shutil.disk_usage(_folder()).total // 10)))


def free_spare_room_if_needed() -> None:
    """Only deletions can use it, since the site stores nothing more on a nearly full disk."""
    if _is_a_file() and shutil.disk_usage(_folder()).free < _SPARE_FILE_BYTES and is_nearly_full():
        _spare_file().unlink(missing_ok=True)


def wipe_erased_data() -> None:
    """SQLite overwrites what is deleted (`secure_delete`), but earlier copies stay in its log until that is emptied.

    Writers wait while this waits for readers, so it soon gives up on a long one, such as a backup. The next
    clean-up tries again.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    with connection.cursor() as cursor:
        [usual_wait] = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute("PRAGMA busy_timeout = 250")
        try:
            for _attempt in range(8):
                is_blocked, _pages, _copied = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                if not is_blocked:
                    break
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual_wait}")


def _is_a_file() -> bool:
    return isinstance(database := connections[DEFAULT_DB_ALIAS], SQLite) and not database.is_in_memory_db()


def _folder() -> Path:
    return Path(settings.DATABASES["default"]["NAME"]).parent


def _spare_file() -> Path:
    return _folder() / "escouade.spare"
