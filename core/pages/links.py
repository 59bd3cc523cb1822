"""The parts of a link: its host, its query string, and JSON packed into a token."""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote, urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

Pair = tuple[str, Any]  # a query parameter and its value

# The query parameters that are no part of a page's state: its languages, and the trackers that other sites add.
NOT_STATE = re.compile(r"lang|preview|utm_.*|fbclid|gclid")
_NEEDS_NO_QUOTING = re.compile("[a-z0-9._-]*")

# A token ends in its format number, so that a link never ends in a sign that a chat would take for punctuation.
_TOKEN_FORMAT = "1"
_MAX_TOKEN_BYTES = 64 * 1024


def site_url(request: HttpRequest) -> str:
    """Return the site's scheme and host. `ESCOUADE_URL` comes first: behind a proxy, the request's may be internal."""
    return settings.ESCOUADE_URL or f"{request.scheme}://{request.get_host()}"


def absolute_url(request: HttpRequest, view: str, *arguments: str) -> str:
    return site_url(request) + reverse(view, args=arguments)


def own_hosts(request: HttpRequest) -> set[str]:
    """Return the hosts by which a pasted link may refer to this site."""
    return {request.get_host().lower(), urlsplit(settings.ESCOUADE_URL or "").netloc.lower()}


def encode(pairs: Iterable[Pair]) -> str:
    """Return a query string. A final full stop is escaped, as a chat would take it for the end of a sentence."""
    query = "&".join([f"{_quote(key, '')}={_quote(str(value), '@')}" for key, value in pairs])
    return f"{query[:-1]}%2E" if query.endswith(".") else query


def _quote(text: str, safe: str) -> str:
    # A page may encode thousands of values, and the match is much faster than `quote`.
    return text if _NEEDS_NO_QUOTING.fullmatch(text) else quote(text, safe)


class DamagedToken(ValueError):
    """A token was cut short or altered, as zlib's checksum shows."""


def pack_token(value: Any) -> str:
    """Compress a JSON value into text that is safe in a URL."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=") + _TOKEN_FORMAT


def unpack_token(token: str) -> bytes:
    """Return a token's JSON, for the caller to validate. Punctuation that was copied with the link is ignored."""
    token, reader = token.strip().rstrip(".,;:!?)>»"), zlib.decompressobj()
    try:
        text = reader.decompress(urlsafe_b64decode(f"{token[:-1]}==="), _MAX_TOKEN_BYTES)
    except (zlib.error, ValueError):
        raise DamagedToken from None
    if not (reader.eof and token.endswith(_TOKEN_FORMAT)):
        raise DamagedToken
    return text
