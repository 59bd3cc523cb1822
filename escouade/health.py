from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache

from escouade.errors import log_outage
from escouade.middleware import Handler
from rules.models import Pack
from rules.packs.shelf import DEFAULT_PACK


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Ready means that the database answers and holds the default pack."""
    try:
        ready = Pack.objects.filter(slug=DEFAULT_PACK).exists()
    except Error as error:
        log_outage(error)
        ready = False
    return HttpResponse("ok\n" if ready else "not ready\n", status=200 if ready else 503, content_type="text/plain")


def from_any_host(get_response: Handler) -> Handler:
    """A load balancer probes a server by its own address, which the check of `Host` would refuse."""
    path = reverse(healthz)

    def middleware(request: HttpRequest) -> HttpResponse:
        return healthz(request) if request.path_info == path else get_response(request)

    return middleware
