"""The ceilings on what visitors store: one for each address, and one for the whole site."""

from datetime import timedelta

from django.conf import settings
from django.db.models import F, QuerySet
from django.db.models.functions import Greatest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from core.faults import Fault
from core.owners import disk
from core.owners.models import Usage
from core.owners.visitor import Visitor, current_visitor

PERIOD = timedelta(days=30)  # after which an address's usage is reset
ROW_BYTES = 150  # about what a row and its index entries take, beside its content


class StorageFull(Exception):
    def __init__(self, is_whole_site: bool) -> None:
        self.is_whole_site = is_whole_site

    @property
    def fault(self) -> Fault:
        if self.is_whole_site:
            return Fault("site_full")
        return Fault("address_full", details={"megabytes": settings.ADDRESS_CEILING >> 20, "days": PERIOD.days})


def charge_storage(size: int, even_on_a_full_site: bool = False) -> None:
    """Charge the visitor for `size` bytes (a refund if negative), in the transaction that stores them.

    Raises `StorageFull` past a ceiling.
    """
    if (visitor := current_visitor()) is None:  # the operator has no ceiling
        return
    if size > 0:
        if not (even_on_a_full_site or site_has_room()):
            raise StorageFull(is_whole_site=True)
        earlier = _usage_of(visitor).filter(since__gte=timezone.now() - PERIOD).values_list("size", flat=True).first()
        if (earlier or 0) + visitor.bytes_added + size > settings.ADDRESS_CEILING:
            raise StorageFull(is_whole_site=False)
    visitor.bytes_added += size


def record_usage(visitor: Visitor) -> None:
    """Add a request's bytes to its address's usage. Call it after the request's transactions, to avoid deadlocks."""
    _usage_of(visitor).filter(since__lt=timezone.now() - PERIOD).delete()
    Usage.objects.bulk_create([Usage(address=_digest(visitor))], ignore_conflicts=True)
    _usage_of(visitor).update(size=Greatest(F("size") + visitor.bytes_added, 0))


def site_has_room() -> bool:
    return not (disk.is_nearly_full() or disk.database_exceeds(settings.SITE_CEILING))


def _usage_of(visitor: Visitor) -> QuerySet[Usage]:
    return Usage.objects.filter(address=_digest(visitor))


def _digest(visitor: Visitor) -> str:
    """Hash the visitor's address with the secret key, so that neither the database nor a backup reveals it."""
    return salted_hmac("core.owners.storage", visitor.address, algorithm="sha256").hexdigest()[:32]
