"""Error responses: an HTML page for the site, and a JSON problem for the API."""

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
from core.pages.responses import Gone, error_page
from core.wording.faults import fault_message

_OUTAGE_RETRY_SECONDS = 10
_FULL_RETRY_SECONDS = 3600

_OWNER_ONLY_PATHS = re.compile(r"/(teams|warbands)/")

logger = logging.getLogger(__name__)


def is_api(request: HttpRequest) -> bool:
    return f"{request.path_info}/".startswith("/api/")


def _retry_later(request: HttpRequest, status: int, reason: str, fault: Fault, seconds: int) -> HttpResponse:
    if is_api(request):
        response = problem_response(status, [fault])
    else:
        hint = fault_message(fault)
        if request.method == "POST":
            hint += " " + _("Keep this page open, and reload it then: that sends your form again.")
        response = error_page(request, status, reason, hint)
    response["Retry-After"] = seconds
    add_never_cache_headers(response)
    return response


def too_many_requests(request: HttpRequest, seconds: int) -> HttpResponse:
    return _retry_later(
        request, 429, _("Too many requests"), Fault("rate_limit", details={"seconds": seconds}), seconds
    )


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedRedirect):  # a page keeps its state in its URL, and Django limits a redirect
        return error_page(request, 400, _("A field is far too long"), _("Go back, and shorten it."))
    return error_page(request, 400, _("This request cannot be read"), _("Go back, reload the page and try again."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 403, _("You may not do this"), _("Nothing was changed."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    hint = _("The form did not come with this site’s cookies. Allow them, go back, reload the page and try again.")
    return error_page(request, 403, _("Nothing was saved"), hint)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    hint = _(
        "A team or a warband opens only on its owner’s devices. If it is yours, use your recovery link; if not, ask for"
        " a share link."
    )
    is_owner_only = _OWNER_ONLY_PATHS.match(request.path_info)
    return error_page(request, 404, _("There is no page at this address"), hint if is_owner_only else "")


def server_error(request: HttpRequest) -> HttpResponse:
    hint = _("The fault is ours, and is in the site’s log. What you had saved is safe.")
    return error_page(request, 500, _("Something went wrong"), hint)


def _is_outage(error: BaseException) -> bool:
    """Tell whether the database is down, locked, full or read-only. Its other errors are bugs in our code."""
    is_bug = isinstance(error, IntegrityError | DataError | ProgrammingError)
    return isinstance(error, DatabaseError | InterfaceError) and not is_bug


def log_outage(error: BaseException) -> None:
    logger.error("The database cannot be used: %s", " ".join(str(error).split()))


def _storage_full(request: HttpRequest, error: StorageFull) -> HttpResponse:
    if error.is_whole_site:
        logger.error("Nothing more can be stored: the disk is nearly full, or the site is past ESCOUADE_SITE_MB.")
    status = 507 if error.is_whole_site else 429
    response = _retry_later(request, status, _("Nothing was saved"), error.fault, _FULL_RETRY_SECONDS)
    response["No-Room"] = quote(fault_message(error.fault))  # shown by a page that saves in the background
    return response


class ExpectedErrorMiddleware(MiddlewareMixin):
    """Answers the exceptions that are not bugs: a removed pack, full storage and a database outage."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Gone):
            if is_api(request):
                return problem_response(410, [Fault("pack_erased")])
            return error_page(request, 410, str(error))
        if isinstance(error, StorageFull):
            return _storage_full(request, error)
        if not _is_outage(error):
            return None
        log_outage(error)
        fault = Fault("database_unavailable")
        return _retry_later(request, 503, _("The site is unavailable for now"), fault, _OUTAGE_RETRY_SECONDS)
