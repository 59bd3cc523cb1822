"""Answering a live form: a page whose address is its state, updated by htmx and usable without it."""

from typing import Any
from urllib.parse import parse_qsl

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.utils.cache import patch_cache_control, patch_vary_headers
from django_htmx.http import HttpResponseClientRedirect, push_url, replace_url


def is_update(request: HttpRequest) -> bool:
    """Whether htmx asks, to update a page that is already on screen."""
    htmx: Any = request.htmx  # type: ignore[attr-defined]
    return bool(htmx) and not htmx.history_restore_request


def with_pressed(form: QueryDict) -> dict[str, str]:
    """The fields, after a button named `set` has changed those that its value names."""
    fields = {name: str(value) for name, value in form.dict().items()}
    return fields | dict(parse_qsl(fields.get("set", ""), keep_blank_values=True))


def small_number(text: str | None) -> int:
    """For a place or a count that a page wrote itself. Anything else is 0."""
    return int(text) if text and text.isascii() and text.isdecimal() and len(text) < 10 else 0


def go_to(request: HttpRequest, address: str) -> HttpResponse:
    return HttpResponseClientRedirect(address) if is_update(request) else HttpResponseRedirect(address)


def render_live(
    request: HttpRequest, template: str, context: dict[str, Any], address: str, is_step: bool = True
) -> HttpResponse:
    """`address` is the page's tidy address in this state. `is_step` tells whether Back should return to the last."""
    context |= {"address": address}
    response = render(request, template, context)
    if is_update(request):
        # Typing “30” is two updates, and should be one step back.
        (push_url if is_step and "Same-Field" not in request.headers else replace_url)(response, address)
    patch_vary_headers(response, ["HX-Request"])
    patch_cache_control(response, no_cache=True)
    return response
