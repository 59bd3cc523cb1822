"""The site's own middleware, in the order of `settings.MIDDLEWARE`."""

import logging
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from django.conf import settings
from django.core.exceptions import TooManyFieldsSent
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.translation import gettext as _
from django.utils.translation.trans_real import parse_accept_lang_header

from core.api import PROBLEM_JSON, problem_response
from core.faults import Fault
from core.owners.device import device_of
from core.owners.disk import free_spare_room_if_needed
from core.owners.storage import record_usage
from core.owners.visitor import Visitor, acting_for
from core.pages.responses import error_page
from escouade.errors import is_api, log_outage, too_many_requests

# Keys of `request.META`
CLIENT_ADDRESS = "escouade.client_address"  # what the rate limits and the storage ceiling count by
BODY_DROPPED = "escouade.body_dropped"  # true if the server did not keep the request's body

_DROPPED_BODY_RETRY_SECONDS = 10
_MAX_UPLOAD_BYTES = 50 * 1024 * 1024  # each page that takes a file has a lower limit of its own

logger = logging.getLogger(__name__)


class Middleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response


class ProxyMiddleware(Middleware):
    """Reads the client's address and scheme from a reverse proxy's headers."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        request.META[CLIENT_ADDRESS] = client_address(request, settings.TRUSTED_PROXIES)
        if settings.SECURE_SSL_REDIRECT:
            # Assume TLS unless the proxy says "http". With Django's SECURE_PROXY_SSL_HEADER, a proxy that sends no
            # such header would cause an endless redirect. Forging the header gains nothing.
            scheme = request.META.get("HTTP_X_FORWARDED_PROTO", "").partition(",")[0].strip().lower()
            request.META["wsgi.url_scheme"] = "http" if scheme == "http" else "https"
        return self.get_response(request)


def client_address(request: HttpRequest, proxies: Sequence[IPv4Network | IPv6Network]) -> str:
    """Return the nearest address that is not a trusted proxy's. Earlier ones in X-Forwarded-For may be forged.

    django-ipware would believe the header without checking that a trusted proxy sent it.
    """
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "")
    if (client := _parse_address(request.META.get("REMOTE_ADDR", ""))) is None:
        return "unknown"
    if forwarded and not proxies and client.is_private:
        _warn_once_of_untrusted_proxy()
    for hop in reversed(forwarded.split(",") if forwarded else ()):
        if not any(client in network for network in proxies) or (earlier := _parse_address(hop[:60])) is None:
            break
        client = earlier
    # One home or one phone has a whole IPv6 /64 to pick from, so that counts as one address.
    return str(client if client.version == 4 else ip_network((int(client) >> 64 << 64, 64)))


@lru_cache(4096)
def _parse_address(text: str) -> IPv4Address | IPv6Address | None:
    text = text.strip()
    if text.startswith("["):  # some proxies add the port
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


@cache
def _warn_once_of_untrusted_proxy() -> None:
    logger.warning(
        "A request came through a proxy, but ESCOUADE_PROXIES is not set: its visitors share one rate limit."
    )


class LanguageMiddleware(Middleware):
    """Takes the language from `?lang=`, else from a page's cookie, else from Accept-Language. The admin is in English.

    Django's `LocaleMiddleware` has no `?lang=`, would read the cookie in the API too, and accepts `fr;q=0`.
    """

    def __call__(self, request: HttpRequest) -> HttpResponse:
        is_page = not is_api(request)
        try:
            from_query = _base_language(request.GET.get("lang", ""))
        except TooManyFieldsSent:
            from_query = ""
        from_cookie = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME) if is_page else None
        accepted = parse_accept_lang_header(request.META.get("HTTP_ACCEPT_LANGUAGE", ""))
        wanted = (from_query, from_cookie, *(_base_language(tag) for tag, quality in accepted if quality))
        offered = {} if _is_admin(request) else dict(settings.LANGUAGES)
        language = next((code for code in wanted if code in offered), settings.LANGUAGE_CODE)
        with translation.override(language):
            response = self.get_response(request)
        response.headers.setdefault("Content-Language", language)
        patch_vary_headers(response, ["Accept-Language", "Cookie"] if is_page else ["Accept-Language"])
        if is_page and from_query == language:
            response.set_cookie(
                settings.LANGUAGE_COOKIE_NAME,
                language,
                max_age=settings.LANGUAGE_COOKIE_AGE,
                secure=settings.LANGUAGE_COOKIE_SECURE,
                samesite="Lax",
            )
        return response


def _base_language(tag: str) -> str:
    return tag.strip().lower().replace("_", "-").partition("-")[0]


def _is_admin(request: HttpRequest) -> bool:
    return request.path_info.startswith("/admin/")


class ApiMiddleware(Middleware):
    """Lets the API answer HEAD, and turns the HTML errors of Django and ninja into JSON problems."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not is_api(request):
            return self.get_response(request)
        if request.method == "HEAD":
            request.method = "GET"  # ninja answers only the methods that it documents; the server drops the body
        response = self.get_response(request)
        status, allowed = response.status_code, response.get("Allow")
        if status < 400 or response.get("Content-Type") == PROBLEM_JSON:
            return response
        if allowed == "GET":
            allowed = "GET, HEAD"
        code = {404: "no_route", 405: "method"}.get(status, "bad_request" if status < 500 else "server")
        problem = problem_response(status, [Fault(code, details={"allowed": allowed})])
        if allowed:
            problem["Allow"] = allowed
        return problem


class BodyLimitMiddleware(Middleware):
    """Refuses an oversized body. Django would write any upload to disk, and call a long form only “Bad Request”."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        limit = max_body_bytes(request.path_info, request.content_type or "")
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > limit:
            if is_api(request):
                return problem_response(413, [Fault("body_size", details={"megabytes": limit >> 20})])
            reason = _("This is far too large, so nothing was changed. Go back, and send something smaller.")
            return error_page(request, 413, reason)
        if request.META.get(BODY_DROPPED):
            return too_many_requests(request, _DROPPED_BODY_RETRY_SECONDS)
        return self.get_response(request)


def max_body_bytes(path: str, content_type: str) -> int:
    """Return the limit on a request's body. Only pages take uploads, which may be larger than other bodies."""
    is_upload = content_type.strip().lower().startswith("multipart/form-data") and not path.startswith("/api/")
    return _MAX_UPLOAD_BYTES if is_upload else int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


class VisitorMiddleware(Middleware):
    """Sets `current_visitor()` for the request, and afterwards records how many bytes the request stored."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if _is_admin(request):
            return self.get_response(request)
        if request.method == "POST" and not is_api(request):
            free_spare_room_if_needed()
        visitor = Visitor(request.META[CLIENT_ADDRESS], lambda: _owner_id(request))
        with acting_for(visitor):
            response = self.get_response(request)
        # The deletions of a failed request were rolled back, so they give no room back.
        if visitor.bytes_added > 0 or (visitor.bytes_added < 0 and response.status_code < 400):
            try:
                record_usage(visitor)
            except DatabaseError as error:  # the visitor's data is already saved, so the response stands
                log_outage(error)
        return response


def _owner_id(request: HttpRequest) -> int | None:
    owner = None if is_api(request) else device_of(request).owner  # the API reads no cookie
    return owner.pk if owner else None
