"""What every request goes through: its language, a bounded body, and for the API, errors in JSON."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import TooManyFieldsSent
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.translation import gettext as _
from django.utils.translation.trans_real import parse_accept_lang_header

from core.api import PROBLEM_JSON, problem_response
from core.faults import Fault
from escouade.errors import come_back_later, error_page, is_api

Handler = Callable[[HttpRequest], HttpResponse]

BODY_DROPPED = "escouade.body_dropped"  # in a request's META: true if the server did not keep its body
_RETRY_SECONDS = 10
_MAX_UPLOAD = 50 * 1024 * 1024  # each page that takes a file has a lower limit of its own


def language(get_response: Handler) -> Handler:
    """`?lang=`, else on pages the last such choice, else `Accept-Language`, else English. The admin is in English."""
    offered = dict(settings.LANGUAGES)

    def middleware(request: HttpRequest) -> HttpResponse:
        is_page = not is_api(request)
        try:
            asked = _primary(request.GET.get("lang", ""))
        except TooManyFieldsSent:
            asked = ""
        remembered = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME) if is_page else None
        accepted = parse_accept_lang_header(request.META.get("HTTP_ACCEPT_LANGUAGE", ""))
        wanted = (asked, remembered, *(_primary(tag) for tag, quality in accepted if quality))
        is_admin = request.path_info.startswith("/admin/")
        code = next((code for code in wanted if code in offered and not is_admin), settings.LANGUAGE_CODE)
        with translation.override(code):
            response = get_response(request)
        response.headers.setdefault("Content-Language", code)
        patch_vary_headers(response, ["Accept-Language", "Cookie"] if is_page else ["Accept-Language"])
        if is_page and asked == code:
            response.set_cookie(
                settings.LANGUAGE_COOKIE_NAME,
                code,
                max_age=settings.LANGUAGE_COOKIE_AGE,
                secure=settings.LANGUAGE_COOKIE_SECURE,
                samesite="Lax",
            )
        return response

    return middleware


def api_manners(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not is_api(request):
            return get_response(request)
        if request.method == "HEAD":
            request.method = "GET"  # ninja answers only the methods that it documents; the server drops the body
        response = get_response(request)
        if response.status_code < 400 or response.get("Content-Type") == PROBLEM_JSON:
            return response
        return _as_problem(response)

    return middleware


def bounded_uploads(get_response: Handler) -> Handler:
    """Django would write an upload of any size to disk, and says only “Bad Request” of a form that is too long."""

    def middleware(request: HttpRequest) -> HttpResponse:
        limit = body_limit(request.path_info, request.content_type or "")
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > limit:
            if is_api(request):
                return problem_response(413, [Fault("body_size", details={"megabytes": limit >> 20})])
            reason = _("This is far too large, so nothing was changed. Go back, and send something smaller.")
            return error_page(request, 413, reason)
        if request.META.get(BODY_DROPPED):
            fault = Fault("rate_limit", details={"seconds": _RETRY_SECONDS})
            return come_back_later(request, 429, _("Too many requests"), fault, _RETRY_SECONDS)
        return get_response(request)

    return middleware


def body_limit(path: str, content_type: str) -> int:
    """In bytes. Only pages take files."""
    is_file = content_type.strip().lower().startswith("multipart/form-data") and not path.startswith("/api/")
    return _MAX_UPLOAD if is_file else int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


def _primary(tag: str) -> str:
    return tag.strip().lower().replace("_", "-").partition("-")[0]


def _as_problem(response: HttpResponse) -> HttpResponse:
    """Django and ninja answer some errors themselves, in HTML."""
    status, allowed = response.status_code, response.get("Allow")
    if allowed == "GET":
        allowed = "GET, HEAD"
    code = {404: "no_route", 405: "method"}.get(status, "bad_request" if status < 500 else "server")
    problem = problem_response(status, [Fault(code, details={"allowed": allowed})])
    if allowed:
        problem["Allow"] = allowed
    return problem
