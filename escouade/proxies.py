"""What a reverse proxy says of a request: who sent it, and whether it came over TLS."""

import logging
from collections.abc import Sequence
from functools import cache, lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from escouade.middleware import Handler

Network = IPv4Network | IPv6Network

logger = logging.getLogger(__name__)


def visitor_of(request: HttpRequest, proxies: Sequence[Network]) -> str:
    """The nearest address that is not a proxy of ours. Each proxy appends its own client, so the rest may be forged."""
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "")
    if (visitor := _address(request.META.get("REMOTE_ADDR", ""))) is None:
        return "unknown"
    if forwarded and not proxies and visitor.is_private:
        _warn_of_an_unnamed_proxy()
    for hop in reversed(forwarded.split(",") if forwarded else ()):
        if not any(visitor in network for network in proxies) or (earlier := _address(hop[:60])) is None:
            break
        visitor = earlier
    # One home or one phone has a whole /64 to pick from.
    return str(visitor if visitor.version == 4 else ip_network((int(visitor) >> 64 << 64, 64)))


@lru_cache(4096)
def _address(text: str) -> IPv4Address | IPv6Address | None:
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
def _warn_of_an_unnamed_proxy() -> None:
    logger.warning(
        "A request came through a proxy, but ESCOUADE_PROXIES is not set: its visitors share one rate limit."
    )


def scheme_of_the_site(get_response: Handler) -> Handler:
    """On an https site, a request came over TLS unless the proxy says otherwise.

    So a proxy that says nothing causes no endless redirect, and forging the header gains nothing.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.SECURE_SSL_REDIRECT:
            said = request.META.get("HTTP_X_FORWARDED_PROTO", "").partition(",")[0].strip().lower()
            request.META["wsgi.url_scheme"] = "http" if said == "http" else "https"
        return get_response(request)

    return middleware
