"""`/healthz`, for a load balancer or a monitor."""

import time
from threading import Lock

from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from core.owners.models import Usage
from core.owners.storage import site_has_room
from escouade.errors import log_outage
from escouade.middleware import Middleware
from packs.models import Pack
from rules.catalogue import DEFAULT_PACK


class _WriteProbe:
    """Tries a write once a second at most, in one thread: `/healthz` has no rate limit, and a write may wait long."""

    def __init__(self) -> None:
        self._lock, self._status, self._next_try = Lock(), "ok", 0.0

    def status(self) -> str:
        if time.monotonic() >= self._next_try and self._lock.acquire(blocking=False):
            try:
                self._status = _try_a_write()
                self._next_try = time.monotonic() + 1
            finally:
                self._lock.release()
        return self._status


_probe = _WriteProbe()


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        status = _probe.status() if Pack.objects.filter(slug=DEFAULT_PACK).exists() else "not ready"
    except Error as error:
        log_outage(error)
        status = "not ready"
    return HttpResponse(f"{status}\n", status=200 if status == "ok" else 503, content_type="text/plain")


def _try_a_write() -> str:
    if not site_has_room():
        return "full"
    try:
        Usage.objects.update_or_create(address="healthz", defaults={"since": timezone.now()})
    except Error as error:
        log_outage(error)
        return "cannot write"
    return "ok"


class HealthCheckMiddleware(Middleware):
    """Answers `/healthz` before `Host` is checked, since a load balancer probes a server by its IP address."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return healthz(request) if request.path_info == "/healthz" else self.get_response(request)
