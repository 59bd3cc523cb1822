"""The visitor of the current request. Like Django's active language, it is set once and can be read anywhere."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass
class Visitor:
    address: str
    find_owner_id: Callable[[], int | None]  # lazy: it costs a query, and most requests never need it
    bytes_added: int = 0  # to the database, by this request


_current: ContextVar[Visitor | None] = ContextVar("visitor", default=None)


def current_visitor() -> Visitor | None:
    """Return the visitor, or `None` in a command or the admin, where no ceiling applies and every pack opens."""
    return _current.get()


@contextmanager
def acting_for(visitor: Visitor) -> Iterator[None]:
    token = _current.set(visitor)
    try:
        yield
    finally:
        _current.reset(token)
