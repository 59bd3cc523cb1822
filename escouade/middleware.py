"""What every request goes through: its language, and for the API, a bounded body and errors in JSON."""

from collections.abc import Callable
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.exceptions import TooManyFieldsSent
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.translation import gettext as _
from django.utils.translation.trans_real import parse_accept_lang_header

from escouade.errors import error_page, is_api
from rules.api.answers import PROBLEM_JSON, problem_response
from rules.faults import Fault

Handler = Callable[[HttpRequest], HttpResponse]

# An oversized body is read and dropped up to this size: a client cut off in mid-send never sees the 413.
_MAX_DRAINED = 64 * 1024 * 1024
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
        if not _take_body(request):
            megabytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE >> 20
            return problem_response(413, [Fault("body_size", details={"megabytes": megabytes})])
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
        is_file = request.content_type == "multipart/form-data"
        limit, stated = (
            _MAX_UPLOAD if is_file else settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
            request.META.get("CONTENT_LENGTH", ""),
        )
        if not (str(stated).isdecimal() and int(stated) > limit):
            return get_response(request)
        _drain(request)
        reason = _("This is far too large, so nothing was changed. Go back, and send something smaller.")
        return error_page(request, 413, reason)

    return middleware


def _primary(tag: str) -> str:
    return tag.strip().lower().replace("_", "-").partition("-")[0]


def _take_body(request: HttpRequest) -> bool:
    """Whether the body is within the limit. Django reads a chunked one, which states no length, as empty."""
    limit, stated = settings.DATA_UPLOAD_MAX_MEMORY_SIZE, request.META.get("CONTENT_LENGTH")
    if stated or request.method != "POST":
        stream, fits = request, not str(stated).isdecimal() or int(stated or 0) <= limit
    else:
        stream, body = request.META["wsgi.input"], BytesIO()
        if "HTTP_TRANSFER_ENCODING" in request.META or request.META.get("SERVER_PROTOCOL") != "HTTP/1.1":
            while body.tell() <= limit and (chunk := stream.read(65536)):
                body.write(chunk)
        request._body, fits = body.getvalue(), body.tell() <= limit
    if not fits:
        _drain(stream)
    return fits


def _drain(stream: Any) -> None:
    for _chunk in range(_MAX_DRAINED // 65536):
        if not stream.read(65536):
            break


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
