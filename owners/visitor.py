"""Who the running request is for. Like Django's active language, it is set once and can be read anywhere."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from django.http import HttpRequest

from owners.device import Device, device_of


@dataclass
class Visitor:
    request: HttpRequest
    address: str
    has_cookies: bool = True
    bytes_added: int = 0  # to the database, by this request

    @property
    def owner_id(self) -> int | None:
        owner = (device_of(self.request) if self.has_cookies else Device("")).owner
        return owner.pk if owner else None


_current: ContextVar[Visitor | None] = ContextVar("visitor", default=None)


def current_visitor() -> Visitor | None:
    """`None` for the operator, in a command or in the admin: no ceiling applies, and every pack opens."""
    return _current.get()


@contextmanager
def acting_for(visitor: Visitor) -> Iterator[None]:
    token = _current.set(visitor)
    try:
        yield
    finally:
        _current.reset(token)
