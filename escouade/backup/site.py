"""Backing up the site's database, and restoring it."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from escouade.backup import archive, rows
from packs.prepare import prepare_database, setup_lock

# As tables, since the database may be of any earlier version, or empty.
_USERS_DATA = {
    "players": ("owners_owner", ""),
    "teams and warbands": ("teambuilder_team", ""),
    "shares": ("teambuilder_share", ""),
    "edits of packs": ("rules_publication", "WHERE origin <> 'bundled'"),
    "admin accounts": ("auth_user", ""),
}
# A session's key would sign a reader in to the admin, and usage is counted by visitors' addresses.
_LEFT_OUT = frozenset({"django_session", "owners_usage"})
_SIZE = {
    "sqlite": "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
    "postgresql": "SELECT pg_database_size(current_database())",
}


def back_up(path: Path, force: bool = False) -> str:
    """The site as it was at one instant, while it goes on serving. Gives what the file holds."""
    if not path.parent.is_dir():
        raise CommandError(f"There is no folder {path.parent}.")
    if path.exists() and not (path.is_file() and (archive.is_backup(path) or not path.stat().st_size)):
        raise CommandError(f"{path} exists, and is not a backup: choose another name.")
    if "rules_pack" not in connection.introspection.table_names():
        raise CommandError(f"{connection.settings_dict['NAME']} holds no site: check ESCOUADE_HOME and DATABASE_URL.")
    # A disk that has filled up is a reason to back up to another one.
    with _scratch_file(settings.ESCOUADE_HOME if _home_has_room() else path.parent) as copy:
        earlier_history = (
            _history_in_backup(path, copy) if not force and path.exists() and path.stat().st_size else None
        )
        if connection.vendor == "sqlite":
            connection.cursor().execute("VACUUM INTO %s", [str(copy)])
        else:
            _copy_postgresql(copy)
        with rows.opened(copy) as file:
            for table in _LEFT_OUT.intersection(file.introspection.table_names()):
                file.cursor().execute(f"DELETE FROM {table}")
            held = _users_data(file)
            if earlier_history and earlier_history.isdisjoint(_history(file)):
                raise CommandError(
                    f"{path} is a backup of another site, and was not changed. Check ESCOUADE_HOME and DATABASE_URL, "
                    "choose another name, or add --force to replace it."
                )
        archive.pack(copy, path)
    return held


def restore(path: Path) -> str:
    """All or nothing. Gives what the site then holds."""
    with _scratch_file(settings.ESCOUADE_HOME) as copy:
        archive.unpack(path, copy)
        with rows.opened(copy) as file:
            if not rows.applied_migrations(file)[1]:
                raise archive.from_a_later_version(path)
        if not rows.applied_migrations(connection)[1]:
            raise archive.from_a_later_version("The site’s database")
        _refuse_a_site_in_use()
        models = rows.migrate_file(copy)
        with setup_lock(), rows.opened(copy):
            call_command("migrate", interactive=False, verbosity=0)
            with transaction.atomic(), connection.cursor() as cursor:
                if connection.vendor == "postgresql":
                    cursor.execute(f"LOCK {', '.join(model._meta.db_table for model in models)} IN EXCLUSIVE MODE")
                _refuse_a_site_in_use()  # again, now that nobody can write
                rows.replace_rows(models, rows.FILE, DEFAULT_DB_ALIAS)
                for statement in connection.ops.sequence_reset_sql(no_style(), models):
                    cursor.execute(statement)
    prepare_database()  # the backup may be older than this version's permissions and bundled packs
    return _users_data(connection)


def _history(file: BaseDatabaseWrapper) -> set[str]:
    """When each pack was published, to the microsecond. Only copies of one site have one of these times in common.

    Every site has some, from the bundled packs of its first start, and a restore keeps them on either database.
    """
    if "rules_publication" not in file.introspection.table_names():
        return set()
    with file.cursor() as cursor:
        cursor.execute("SELECT published_at FROM rules_publication")
        return {str(published_at) for (published_at,) in cursor.fetchall()}


def _history_in_backup(path: Path, scratch: Path) -> set[str]:
    try:
        archive.unpack(path, scratch)
    except CommandError as error:
        raise CommandError(f"{error} Choose another name, or add --force to replace it.") from None
    with rows.opened(scratch) as file:
        history = _history(file)
    scratch.unlink()
    return history


def _copy_postgresql(copy: Path) -> None:
    with setup_lock():  # no migration may run in between
        applied, is_known = rows.applied_migrations(connection)
        if not is_known:
            raise archive.from_a_later_version("The site’s database")
        models = rows.migrate_file(copy, applied)
        with rows.opened(copy), transaction.atomic(), transaction.atomic(rows.FILE):
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            rows.replace_rows(models, DEFAULT_DB_ALIAS, rows.FILE)


def _refuse_a_site_in_use() -> None:
    if held := _users_data(connection):
        raise CommandError(
            f"This site holds users’ data ({held}). Restore into a new ESCOUADE_HOME or an empty database. "
            "Nothing was changed."
        )


def _users_data(database: BaseDatabaseWrapper) -> str:
    tables, counts = database.introspection.table_names(), {}
    with database.cursor() as cursor:
        for label, (table, condition) in _USERS_DATA.items():
            if table in tables:
                cursor.execute(f"SELECT COUNT(*) FROM {table} {condition}")
                counts[label] = cursor.fetchone()[0]
    return ", ".join(f"{label}: {count}" for label, count in counts.items() if count)


def _home_has_room() -> bool:
    with connection.cursor() as cursor:
        cursor.execute(_SIZE[connection.vendor])
        return bool(shutil.disk_usage(settings.ESCOUADE_HOME).free > 2 * cursor.fetchone()[0])


@contextmanager
def _scratch_file(parent: Path) -> Iterator[Path]:
    """In a private folder, and not in /tmp, which may be in memory."""
    with tempfile.TemporaryDirectory(dir=parent, prefix="backup-") as folder:
        yield Path(folder) / "copy.sqlite3"
