"""Only `publish` writes a pack's rows. Any other write would set them apart from the revision that the engine reads."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.db import models

_publishing = ContextVar("publishing", default=False)


class WriteOutsidePublish(RuntimeError):
    pass


@contextmanager
def publishing() -> Iterator[None]:
    token = _publishing.set(True)
    try:
        yield
    finally:
        _publishing.reset(token)


class OnlyWhilePublishing:
    """A database router. Every ORM write asks it first: saves, deletes, updates and bulk writes alike."""

    def db_for_write(self, model: type[models.Model], **hints: Any) -> None:
        # Assigning a related object asks too, with that other object as the hint, and writes nothing.
        assigning = not isinstance(hints.get("instance"), model | None)
        if issubclass(model, Published) and not assigning and not _publishing.get():
            raise WriteOutsidePublish(f"{model.__name__} rows are written by rules.packs.publish.publish() alone.")


class Published(models.Model):
    class Meta:
        abstract = True
