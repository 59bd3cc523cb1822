import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote, urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

Pair = tuple[str, Any]  # a query parameter and its value

_NEEDS_NO_QUOTING = re.compile("[a-z0-9._-]*")


def absolute_url(request: HttpRequest, view: str, *arguments: str) -> str:
    """Under the site's public address if it has one: behind a proxy, the request's own may be of no use to others."""
    return f"{settings.ESCOUADE_URL or f'{request.scheme}://{request.get_host()}'}{reverse(view, args=arguments)}"


def own_hosts(request: HttpRequest) -> set[str]:
    return {request.get_host().lower(), urlsplit(settings.ESCOUADE_URL or "").netloc.lower()}


def encode(pairs: Iterable[Pair]) -> str:
    """Return a query string. A final full stop is escaped, as a chat would take it for the end of a sentence."""
    query = "&".join([f"{_quote(key, '')}={_quote(str(value), '@')}" for key, value in pairs])
    return f"{query[:-1]}%2E" if query.endswith(".") else query


def _quote(text: str, safe: str) -> str:
    # A page may encode thousands of values, and the match is much faster than `quote`.
    return text if _NEEDS_NO_QUOTING.fullmatch(text) else quote(text, safe)
