"""Refuses any write to a pack's rows outside `publishing()`, since the rows would then differ from the revision."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, ClassVar, Self, TypeVar

from django.db import models

M = TypeVar("M", bound=models.Model)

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


def _check(model: type[models.Model]) -> None:
    if issubclass(model, Published) and not _publishing.get():
        raise WriteOutsidePublish(f"{model.__name__} rows are written by packs.publish.publish() alone.")


class OnlyWhilePublishing:
    """A database router. It refuses a write before a transaction is opened for it."""

    def db_for_write(self, model: type[models.Model], **hints: Any) -> None:
        # Django also asks when a related object is assigned, with that object as the hint. That writes nothing.
        if isinstance(hints.get("instance"), model | None):
            _check(model)


class GuardedQuerySet(models.QuerySet[M]):
    """Guards the writes that skip the router: those of related managers, such as `hero.skills`, and `using()`."""

    def update(self, **values: Any) -> int:
        _check(self.model)
        return super().update(**values)

    def delete(self) -> tuple[int, dict[str, int]]:
        _check(self.model)
        return super().delete()

    def bulk_create(self, *args: Any, **options: Any) -> list[M]:
        _check(self.model)
        return super().bulk_create(*args, **options)


class GuardedManager(models.Manager[M]):
    def get_queryset(self) -> GuardedQuerySet[M]:
        return GuardedQuerySet(self.model, using=self._db, hints=self._hints)  # type: ignore[attr-defined]


class Published(models.Model):
    """The base of every model that may be written only inside `publishing()`."""

    objects: ClassVar[GuardedManager[Self]] = GuardedManager()

    class Meta:
        abstract = True

    def save(self, *args: Any, **options: Any) -> None:
        _check(type(self))
        super().save(*args, **options)

    def delete(self, *args: Any, **options: Any) -> tuple[int, dict[str, int]]:
        _check(type(self))
        return super().delete(*args, **options)
