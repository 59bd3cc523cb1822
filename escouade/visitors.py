"""Tells the rest of the code whose request it is running, and records what that request stored."""

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse

from core.owners.device import device_of
from core.owners.disk import free_spare_room_if_needed
from core.owners.storage import record_usage
from core.owners.visitor import Visitor, acting_for
from escouade.errors import is_api, log_outage
from escouade.middleware import Handler
from escouade.proxies import visitor_of


def set_visitor(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith("/admin/"):
            return get_response(request)
        if request.method == "POST" and not is_api(request):
            free_spare_room_if_needed()
        visitor = Visitor(visitor_of(request, settings.TRUSTED_PROXIES), lambda: _owner_id(request))
        with acting_for(visitor):
            response = get_response(request)
        # What a failed request deleted was rolled back, so it earns no room.
        if visitor.bytes_added > 0 or (visitor.bytes_added < 0 and response.status_code < 400):
            try:
                record_usage(visitor)
            except DatabaseError as error:  # what the visitor sent is saved, so the answer stands
                log_outage(error)
        return response

    return middleware


def _owner_id(request: HttpRequest) -> int | None:
    """The API takes no cookie."""
    owner = None if is_api(request) else device_of(request).owner
    return owner.pk if owner else None
