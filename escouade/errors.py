"""The answers to a request that cannot be served: a page for a person, a problem for a program."""

import logging
import re
from urllib.parse import quote

from django.core.exceptions import DisallowedRedirect
from django.db import DatabaseError, DataError, IntegrityError, InterfaceError, ProgrammingError
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from core.api import problem_response
from core.faults import Fault
from core.owners.storage import StorageFull
from core.pages.dead_ends import Gone, dead_end
from core.pages.games import game_at
from core.wording.faults import fault_message
from packs.quota import no_room_fault

OUTAGE_RETRY_SECONDS = 10
_FULL_RETRY_SECONDS = 3600

_OWNED = re.compile(r"/(teams|warbands)/")

logger = logging.getLogger(__name__)


def is_api(request: HttpRequest) -> bool:
    return f"{request.path_info}/".startswith("/api/")


def error_page(request: HttpRequest, status: int, reason: str, advice: str = "") -> HttpResponse:
    return dead_end(request, status, reason, advice, game_at(request.path_info))


def come_back_later(request: HttpRequest, status: int, reason: str, fault: Fault, seconds: int) -> HttpResponse:
    if is_api(request):
        response = problem_response(status, [fault])
    else:
        kept = _("Keep this page open, and reload it then: that sends your form again.") * (request.method == "POST")
        response = error_page(request, status, reason, f"{fault_message(fault)} {kept}".strip())
    response["Retry-After"] = seconds
    add_never_cache_headers(response)
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedRedirect):  # a page's state is its address, whose length Django limits
        return error_page(request, 400, _("A field is far too long"), _("Go back, and shorten it."))
    return error_page(request, 400, _("This request cannot be read"), _("Go back, reload the page and try again."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 403, _("You may not do this"), _("Nothing was changed."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _("The form did not come with this site’s cookies. Allow them, go back, reload the page and try again.")
    return error_page(request, 403, _("Nothing was saved"), advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _(
        "A team or a warband opens only on its owner’s devices. If it is yours, use your recovery link; if not, ask for"
        " a share link."
    )
    return error_page(
        request, 404, _("There is no page at this address"), advice * bool(_OWNED.match(request.path_info))
    )


def server_error(request: HttpRequest) -> HttpResponse:
    advice = _("The fault is ours, and is in the site’s log. What you had saved is safe.")
    return error_page(request, 500, _("Something went wrong"), advice)


def is_outage(error: BaseException) -> bool:
    """The database is down, locked, full or read-only. Any other error of its is a fault in our code."""
    is_ours = isinstance(error, IntegrityError | DataError | ProgrammingError)
    return isinstance(error, DatabaseError | InterfaceError) and not is_ours


def log_outage(error: BaseException) -> None:
    logger.error("The database cannot be used: %s", " ".join(str(error).split()))


def _no_room(request: HttpRequest, error: StorageFull) -> HttpResponse:
    if error.is_whole_site:
        logger.error("Nothing more can be stored: the disk is nearly full, or the site is past ESCOUADE_SITE_MB.")
    status, fault = 507 if error.is_whole_site else 429, no_room_fault(error)
    response = come_back_later(request, status, _("Nothing was saved"), fault, _FULL_RETRY_SECONDS)
    response["No-Room"] = quote(fault_message(fault))  # for a page that is saving in the background
    return response


class ExpectedErrors(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Gone):
            is_call = is_api(request)
            return problem_response(410, [Fault("pack_erased")]) if is_call else error_page(request, 410, str(error))
        if isinstance(error, StorageFull):
            return _no_room(request, error)
        if not is_outage(error):
            return None
        log_outage(error)
        fault = Fault("database_unavailable")
        return come_back_later(request, 503, _("The site is unavailable for now"), fault, OUTAGE_RETRY_SECONDS)
