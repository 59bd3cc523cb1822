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
    maintained_packs: set[int] | None = None  # their ids, once `packs.maintainers` has looked them up


_current: ContextVar[Visitor | None] = ContextVar("visitor", default=None)


def current_visitor() -> Visitor | None:
    """Return the visitor whose request is running, or `None` for the operator: see `is_operator`."""
    return _current.get()


def is_operator() -> bool:
    """Return whether the code runs with the operator's rights: every pack opens, and no storage ceiling applies.

    That is so wherever no visitor is set: in a command, in the admin, and in a background thread such as the clean-up.
    """
    return _current.get() is None


@contextmanager
def acting_for(visitor: Visitor) -> Iterator[None]:
    token = _current.set(visitor)
    try:
        yield
    finally:
        _current.reset(token)
