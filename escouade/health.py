"""`/healthz`, for a load balancer or a monitor."""

import time
from threading import Lock

from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from core.owners.models import Usage
from core.owners.storage import site_has_room
from escouade.errors import log_outage
from escouade.middleware import Handler
from packs.models import Pack
from rules.catalogue import DEFAULT_PACK


class _WriteProbe:
    """Tries a write once a second at most, in one thread: `/healthz` has no rate limit, and a write may wait long."""

    def __init__(self) -> None:
        self._lock, self._fault, self._next_try = Lock(), "", 0.0

    def fault(self) -> str:
        if time.monotonic() >= self._next_try and self._lock.acquire(blocking=False):
            try:
                self._fault = _try_a_write()
                self._next_try = time.monotonic() + 1
            finally:
                self._lock.release()
        return self._fault


_probe = _WriteProbe()


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        fault = _probe.fault() if Pack.objects.filter(slug=DEFAULT_PACK).exists() else "not ready"
    except Error as error:
        log_outage(error)
        fault = "not ready"
    return HttpResponse(f"{fault or 'ok'}\n", status=503 if fault else 200, content_type="text/plain")


def _try_a_write() -> str:
    if not site_has_room():
        return "full"
    try:
        Usage.objects.update_or_create(address="healthz", defaults={"since": timezone.now()})
    except Error as error:
        log_outage(error)
        return "cannot write"
    return ""


def from_any_host(get_response: Handler) -> Handler:
    """A load balancer probes a server by its own address, which the check of `Host` would refuse."""
    path = reverse(healthz)

    def middleware(request: HttpRequest) -> HttpResponse:
        return healthz(request) if request.path_info == path else get_response(request)

    return middleware
