"""Long work on many rows, in short steps: SQLite has one write lock for the whole site."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.db import connection
from django.db.models import Exists, ForeignObjectRel, Model, OuterRef, QuerySet

M = TypeVar("M", bound=Model)


def in_batches(rows: QuerySet[M], size: int) -> Iterator[QuerySet[M]]:
    """Split `rows` into batches, in order. Each keeps the filter, so a row that has stopped matching is left out."""
    keys = list(rows.values_list("pk", flat=True))
    return (rows.filter(pk__in=keys[start : start + size]) for start in range(0, len(keys), size))


def batches_to_write(rows: QuerySet[M], size: int) -> Iterator[QuerySet[M]]:
    """Like `in_batches`, with a pause after each batch so that other writers get the lock."""
    for batch in in_batches(rows, size):
        with yield_write_lock():
            yield batch


@contextmanager
def yield_write_lock() -> Iterator[None]:
    """Sleep for as long as the block took. SQLite has no queue for its lock, so other writers would starve."""
    start = time.monotonic()
    yield
    if not connection.in_atomic_block:
        time.sleep(time.monotonic() - start)


def unreferenced(rows: QuerySet[M], relations: Iterable[ForeignObjectRel]) -> QuerySet[M]:
    """Return the rows that nothing points to through any of these reverse relations."""
    for relation in relations:
        pointing = relation.field.model._default_manager.filter(**{relation.field.name: OuterRef("pk")})
        rows = rows.exclude(Exists(pointing))
    return rows
