"""Backing up a whole site to one file, and restoring it, on either kind of database.

The file is a zip of a JSON manifest and a SQLite database. docs/hosting.md describes it.
"""

import errno
import getpass
import hashlib
import json
import os
import shutil
import signal
import sys
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.db.utils import ConnectionHandler
from django.utils import timezone

from packs.prepare import prepare_database, setup_lock

# What counts as users' data: a table and a condition. Not models, since the database may be older, or empty.
_USERS_DATA = {
    "players": ("owners_owner", ""),
    "teams and warbands": ("teambuilder_team", ""),
    "shares": ("teambuilder_share", ""),
    "edits of packs": ("rules_publication", "WHERE origin <> 'bundled'"),
    "admin accounts": ("auth_user", ""),
}
# A session key would let whoever reads the backup into the admin, and usage is keyed by visitors' addresses.
_EXCLUDED_TABLES = frozenset({"django_session", "owners_usage"})
_SIZE_QUERIES = {
    "sqlite": "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
    "postgresql": "SELECT pg_database_size(current_database())",
}

FORMAT = 1
_MANIFEST, _DATABASE = "escouade-backup.json", "escouade.sqlite3"
# zipfile raises any of these for a damaged file, depending on where the damage is.
_ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, RuntimeError)

_FILE_ALIAS = "file"  # the database alias of the working copy, while it is open

Migration = tuple[str, str]

_BATCH_SIZE, _LARGE_ROW_BATCH_SIZE = 500, 4
_MODELS_WITH_LARGE_ROWS = ("chunk", "pendingupload", "revision", "sentfile")  # one row may be megabytes


def back_up(path: Path, force: bool = False) -> str:
    """Write a snapshot of the site, which may go on serving. Return a summary of the users' data in it."""
    if not path.parent.is_dir():
        raise CommandError(f"There is no folder {path.parent}.")
    if path.exists() and not (path.is_file() and (_is_backup(path) or not path.stat().st_size)):
        raise CommandError(f"{path} exists, and is not a backup: choose another name.")
    if "rules_pack" not in connection.introspection.table_names():
        raise CommandError(f"{connection.settings_dict['NAME']} holds no site: check ESCOUADE_HOME and DATABASE_URL.")
    # If the data folder's disk is full, make the working copy beside the backup.
    with _scratch_file(settings.ESCOUADE_HOME if _home_has_room() else path.parent) as copy:
        replaces_a_backup = path.exists() and path.stat().st_size
        earlier_times = _publication_times_in_backup(path, copy) if replaces_a_backup and not force else None
        if connection.vendor == "sqlite":
            connection.cursor().execute("VACUUM INTO %s", [str(copy)])
        else:
            _copy_postgresql(copy)
        with _connect_to_file(copy) as file:
            for table in _EXCLUDED_TABLES.intersection(file.introspection.table_names()):
                file.cursor().execute(f"DELETE FROM {table}")
            summary = _summarize_users_data(file)
            if earlier_times and earlier_times.isdisjoint(_publication_times(file)):
                raise CommandError(
                    f"{path} is a backup of another site, and was not changed. Check ESCOUADE_HOME and DATABASE_URL, "
                    "choose another name, or add --force to replace it."
                )
        write_archive(copy, path)
    return summary


def restore(path: Path) -> str:
    """Fill an empty site from a backup, in one transaction. Return a summary of the users' data restored."""
    with _scratch_file(settings.ESCOUADE_HOME) as copy:
        extract_archive(path, copy)
        with _connect_to_file(copy) as file:
            _check_migrations_are_known(file, path)
        _check_migrations_are_known(connection, "The site’s database")
        _refuse_a_site_in_use()
        models = _migrate_file(copy)
        with setup_lock(), _connect_to_file(copy):
            call_command("migrate", interactive=False, verbosity=0)
            with transaction.atomic(), connection.cursor() as cursor:
                if connection.vendor == "postgresql":
                    cursor.execute(f"LOCK {', '.join(model._meta.db_table for model in models)} IN EXCLUSIVE MODE")
                _refuse_a_site_in_use()  # again, now that nobody can write
                _replace_rows(models, _FILE_ALIAS, DEFAULT_DB_ALIAS)
                for statement in connection.ops.sequence_reset_sql(no_style(), models):
                    cursor.execute(statement)
    prepare_database()  # the backup may be older than this version's permissions and bundled packs
    return _summarize_users_data(connection)


def _publication_times(file: BaseDatabaseWrapper) -> set[str]:
    """Return when each pack was published, to the microsecond. Two databases that share a time are the same site.

    Every site has such times, from the bundled packs of its first start, and a restore keeps them.
    """
    if "rules_publication" not in file.introspection.table_names():
        return set()
    with file.cursor() as cursor:
        cursor.execute("SELECT published_at FROM rules_publication")
        return {str(published_at) for (published_at,) in cursor.fetchall()}


def _publication_times_in_backup(path: Path, scratch: Path) -> set[str]:
    try:
        extract_archive(path, scratch)
    except CommandError as error:
        raise CommandError(f"{error} Choose another name, or add --force to replace it.") from None
    with _connect_to_file(scratch) as file:
        times = _publication_times(file)
    scratch.unlink()
    return times


def _copy_postgresql(copy: Path) -> None:
    with setup_lock():  # no migration may run in between
        applied = _check_migrations_are_known(connection, "The site’s database")
        models = _migrate_file(copy, applied)
        with _connect_to_file(copy), transaction.atomic(), transaction.atomic(_FILE_ALIAS):
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            _replace_rows(models, DEFAULT_DB_ALIAS, _FILE_ALIAS)


def _refuse_a_site_in_use() -> None:
    if summary := _summarize_users_data(connection):
        raise CommandError(
            f"This site holds users’ data ({summary}). Restore into a new ESCOUADE_HOME or an empty database. "
            "Nothing was changed."
        )


def _summarize_users_data(database: BaseDatabaseWrapper) -> str:
    tables, counts = database.introspection.table_names(), {}
    with database.cursor() as cursor:
        for label, (table, condition) in _USERS_DATA.items():
            if table in tables:
                cursor.execute(f"SELECT COUNT(*) FROM {table} {condition}")
                counts[label] = cursor.fetchone()[0]
    return ", ".join(f"{label}: {count}" for label, count in counts.items() if count)


def _home_has_room() -> bool:
    with connection.cursor() as cursor:
        cursor.execute(_SIZE_QUERIES[connection.vendor])
        return bool(shutil.disk_usage(settings.ESCOUADE_HOME).free > 2 * cursor.fetchone()[0])


@contextmanager
def _scratch_file(parent: Path) -> Iterator[Path]:
    """Give a path for a working copy of the database, in a private folder. /tmp will not do: it may be in memory."""
    with tempfile.TemporaryDirectory(dir=parent, prefix="backup-") as folder:
        yield Path(folder) / "copy.sqlite3"


@contextmanager
def command_file(file: Path, verb: str) -> Iterator[Path]:
    """Wrap a command, so that a disk error names the file and SIGTERM leaves no copy of the database behind."""
    path = Path(os.path.expanduser(file)).absolute()
    earlier = signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        yield path
    except OSError as error:
        hint = ""
        if isinstance(error, PermissionError):  # root's commands run as the service's user
            hint = f" as the user {getpass.getuser()}: use a file of that user’s, in {settings.ESCOUADE_HOME} say"
        raise CommandError(f"Cannot {verb} {path} ({error.strerror or error}){hint}.") from error
    finally:
        signal.signal(signal.SIGTERM, earlier)


def _is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return _MANIFEST in archive.namelist()
    except _ZIP_ERRORS:
        return False


def write_archive(database: Path, path: Path) -> None:
    """Write a backup that only its owner can read. It replaces an earlier file only once it is complete."""
    manifest = {
        "format": FORMAT,
        "version": version("escouade"),
        "made_at": timezone.now().isoformat(timespec="seconds"),
        "sha256": _sha256(database),
    }
    descriptor, partial = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with open(descriptor, "w+b") as file:
            with ZipFile(file, "w", ZIP_DEFLATED) as archive:
                archive.writestr(_MANIFEST, json.dumps(manifest, indent=2))
                archive.write(database, _DATABASE)
            file.flush()
            os.fsync(file.fileno())
        os.replace(partial, path)
    finally:
        Path(partial).unlink(missing_ok=True)


def extract_archive(path: Path, database: Path) -> None:
    damaged = CommandError(f"{path} is damaged, or is not a backup of Escouade. Nothing was changed.")
    with path.open("rb") as file:
        try:
            with ZipFile(file) as archive:
                manifest = json.loads(archive.read(_MANIFEST))
                if manifest["format"] > FORMAT:
                    raise _later_version_error(path)
                with archive.open(_DATABASE) as packed, database.open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
                expected = manifest["sha256"]
        except _ZIP_ERRORS:
            raise damaged from None
        except OSError as error:
            raise (damaged if error.errno in (None, errno.EINVAL) else error) from None  # a seek to a damaged offset
    if _sha256(database) != expected:
        raise damaged


def _later_version_error(label: Path | str) -> CommandError:
    return CommandError(f"{label} comes from a later version of Escouade: upgrade this one first. Nothing was changed.")


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def _connect_to_file(database: Path, alias: str = _FILE_ALIAS) -> Iterator[BaseDatabaseWrapper]:
    """Register a SQLite file as a Django database. To migrate it, pass the default alias: migrations use no other."""
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": database}
    config["OPTIONS"] = {"init_command": "PRAGMA synchronous=OFF; PRAGMA secure_delete=ON"}  # a scratch file
    site = connections[DEFAULT_DB_ALIAS]
    connections[alias] = file = ConnectionHandler({DEFAULT_DB_ALIAS: config, alias: config})[alias]
    try:
        yield file
    finally:
        file.close()
        del connections[alias]
        connections[DEFAULT_DB_ALIAS] = site


def _check_migrations_are_known(database: BaseDatabaseWrapper, label: Path | str) -> set[Migration]:
    """Return the database's applied migrations, or refuse it if a later version of Escouade has migrated it."""
    loader = MigrationLoader(database)
    if not loader.applied_migrations.keys() <= loader.disk_migrations.keys():
        raise _later_version_error(label)
    return set(loader.applied_migrations)


def _migrate_file(database: Path, applied: set[Migration] | None = None) -> list[type[Model]]:
    """Migrate a SQLite file up to `applied`, or else fully, and return its models at that point."""
    with _connect_to_file(database, DEFAULT_DB_ALIAS) as file:
        executor = MigrationExecutor(file)
        latest = list(dict(sorted(applied)).items()) if applied else executor.loader.graph.leaf_nodes()
        return list(executor.migrate(latest).apps.get_models(include_auto_created=True))


def _replace_rows(models: Sequence[type[Model]], source: str, target: str) -> None:
    """Copy all rows exactly, keys included. Call it in a transaction of `target`, which defers foreign key checks."""
    database = connections[target]
    quoted = database.ops.quote_name
    with database.cursor() as cursor:
        for model in models:
            cursor.execute(f"DELETE FROM {quoted(model._meta.db_table)}")
        # Not `bulk_create`, which would give each row today's date.
        for model in models:
            fields = model._meta.concrete_fields
            columns, marks = ", ".join(quoted(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
            insert = f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ({marks})"
            size = _LARGE_ROW_BATCH_SIZE if model._meta.model_name in _MODELS_WITH_LARGE_ROWS else _BATCH_SIZE
            stored = model._base_manager.using(source).order_by("pk").values_list(*(field.attname for field in fields))
            rows = stored.iterator(size)
            while batch := list(islice(rows, size)):
                values = [[f.get_db_prep_save(v, database) for f, v in zip(fields, row, strict=True)] for row in batch]
                cursor.executemany(insert, values)
