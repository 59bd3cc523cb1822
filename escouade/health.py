from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from rules.models import Pack
from rules.packs.shelf import DEFAULT_PACK


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Ready means that the database answers and holds the default pack."""
    try:
        ready = Pack.objects.filter(slug=DEFAULT_PACK).exists()
    except DatabaseError:
        ready = False
    return HttpResponse("ok\n" if ready else "not ready\n", status=200 if ready else 503, content_type="text/plain")
