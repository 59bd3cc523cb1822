"""The answers to a request that cannot be served: a page for a person, a problem for a program."""

import logging
import re

from django.db import DatabaseError, DataError, IntegrityError, InterfaceError, ProgrammingError
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from pages.dead_ends import Gone, dead_end
from rules.api.answers import problem_response
from rules.faults import Fault
from rules.wording.faults import fault_message

OUTAGE_RETRY_SECONDS = 10

_OF_THE_SKIRMISH_GAME = re.compile(r"/(skirmish|warbands|w)(/|$)")
_OWNED = re.compile(r"/(teams|warbands)/")

logger = logging.getLogger(__name__)


def is_api(request: HttpRequest) -> bool:
    return f"{request.path_info}/".startswith("/api/")


def error_page(request: HttpRequest, status: int, reason: str, advice: str = "") -> HttpResponse:
    game = "skirmish" if _OF_THE_SKIRMISH_GAME.match(request.path_info) else "heroes"
    return dead_end(request, status, reason, advice, game)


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


class ExpectedErrors(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Gone):
            return error_page(request, 410, str(error))
        if not is_outage(error):
            return None
        log_outage(error)
        fault = Fault("database_unavailable")
        return come_back_later(request, 503, _("The site is unavailable for now"), fault, OUTAGE_RETRY_SECONDS)
