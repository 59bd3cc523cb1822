"""The responses that pages share: live forms, error pages and downloads.

A live form keeps its whole state in its URL. htmx updates it in place, and it also works without JavaScript.
"""

import re
from typing import Any
from urllib.parse import parse_qsl

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.http import content_disposition_header
from django_htmx.http import HttpResponseClientRedirect, push_url, replace_url

from core.faults import Fault
from core.pages.games import game_at
from core.pages.link_previews import address_to_share
from core.wording.faults import fault_message

_UNSAFE_IN_FILE_NAME = re.compile(r"[^\w '’()+-]+")

Context = dict[str, Any]  # what a template is given


def is_update(request: HttpRequest) -> bool:
    """Tell whether this is an htmx request that updates a page already on screen."""
    htmx: Any = request.htmx  # type: ignore[attr-defined]
    return bool(htmx) and not htmx.history_restore_request


def seconds_to_work(request: HttpRequest) -> float:
    """Return how long to go on with a page's slow part. A script asks again by itself, but a visitor has to tap."""
    return 0.5 if is_update(request) else 3.0


def submitted_fields(form: QueryDict) -> dict[str, str]:
    """Return a form's fields. A pressed button named `set` overrides some: its value is a query string."""
    fields = {name: str(value) for name, value in form.dict().items()}
    return fields | dict(parse_qsl(fields.get("set", ""), keep_blank_values=True))


def int_or_zero(text: str | None) -> int:
    """Parse an index or a count that the page itself wrote. Anything but a small whole number gives 0."""
    return int(text) if text and text.isascii() and text.isdecimal() and len(text) < 10 else 0


def redirect_live(request: HttpRequest, address: str) -> HttpResponse:
    """Redirect the whole page, even from an htmx update."""
    return HttpResponseClientRedirect(address) if is_update(request) else HttpResponseRedirect(address)


def render_live(
    request: HttpRequest, template: str, context: dict[str, Any], address: str, adds_history: bool = True
) -> HttpResponse:
    """Render a live form, and show `address` as its URL. With `adds_history`, Back returns to the previous state."""
    context |= {"address": address}
    response = render(request, template, context)
    if is_update(request):
        # Typing “30” in one field makes two updates, and should add one history entry.
        set_url = push_url if adds_history and "Same-Field" not in request.headers else replace_url
        set_url(response, address_to_share(address) if "link_preview" in context else address)
    patch_vary_headers(response, ["HX-Request"])
    patch_cache_control(response, no_cache=True)
    return response


class Gone(Exception):
    """Like `Http404`, for what the operator has removed. Its argument is the reason, for the visitor."""


def error_page(request: HttpRequest, status: int, reason: str, hint: str = "", game: str = "") -> HttpResponse:
    """Render the page for any error. It makes no query, since the database may be what has failed."""
    can_retry = status in (429, 503) and request.method == "GET"  # the retry link cannot repeat a POST
    context = {"reason": reason, "hint": hint, "game": game or game_at(request.path_info), "can_retry": can_retry}
    return render(request, "error.html", context, status=status)


def not_found_page(request: HttpRequest, fault: Fault) -> HttpResponse:
    """Render the page for a pack or an entry that the address names, and that is unknown or removed."""
    return error_page(request, 410 if fault.code == "pack_removed" else 404, fault_message(fault))


def download(content: str | bytes, content_type: str, name: str, suffix: str) -> HttpResponse:
    """Return a file as an attachment. `name` may be any text that a user typed."""
    stem = " ".join(_UNSAFE_IN_FILE_NAME.sub(" ", name).split()) or "escouade"
    disposition = content_disposition_header(as_attachment=True, filename=stem + suffix)
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})
