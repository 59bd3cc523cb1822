"""Copying every row between the site's database and a SQLite file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.db.utils import ConnectionHandler

FILE = "file"  # the alias of the file's connection, while it is open

Migration = tuple[str, str]

_BATCH, _FEW = 500, 4
_WITH_LARGE_ROWS = ("chunk", "pendingupload", "revision")  # one row may be megabytes


@contextmanager
def opened(database: Path, alias: str = FILE) -> Iterator[BaseDatabaseWrapper]:
    """Under the default alias, it stands in for the site's database: migrations write to no other."""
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


def applied_migrations(database: BaseDatabaseWrapper) -> tuple[set[Migration], bool]:
    """Also whether this version knows them all."""
    loader = MigrationLoader(database)
    return set(loader.applied_migrations), loader.applied_migrations.keys() <= loader.disk_migrations.keys()


def migrate_file(database: Path, applied: set[Migration] | None = None) -> list[type[Model]]:
    """Up to those migrations, or else to the latest. Gives its models as they then are."""
    with opened(database, DEFAULT_DB_ALIAS) as file:
        executor = MigrationExecutor(file)
        latest = list(dict(sorted(applied)).items()) if applied else executor.loader.graph.leaf_nodes()
        return list(executor.migrate(latest).apps.get_models(include_auto_created=True))


def replace_rows(models: Sequence[type[Model]], source: str, target: str) -> None:
    """Within a transaction of the target, which checks foreign keys at its end. Every value is kept, keys included."""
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
            size = _FEW if model._meta.model_name in _WITH_LARGE_ROWS else _BATCH
            stored = model._base_manager.using(source).order_by("pk").values_list(*(field.attname for field in fields))
            rows = stored.iterator(size)
            while batch := list(islice(rows, size)):
                values = [[f.get_db_prep_save(v, database) for f, v in zip(fields, row, strict=True)] for row in batch]
                cursor.executemany(insert, values)
