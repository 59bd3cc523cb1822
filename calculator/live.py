"""Answering a live form: a page whose address is its state, updated by htmx and usable without it."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.cache import patch_cache_control, patch_vary_headers
from django_htmx.http import HttpResponseClientRedirect, push_url, replace_url


def is_update(request: HttpRequest) -> bool:
    """Whether htmx asks, to update a page that is already on screen."""
    htmx: Any = request.htmx  # type: ignore[attr-defined]
    return bool(htmx) and not htmx.history_restore_request


def go_to(request: HttpRequest, address: str) -> HttpResponse:
    return HttpResponseClientRedirect(address) if is_update(request) else HttpResponseRedirect(address)


def render_live(request: HttpRequest, template: str, context: dict[str, Any], address: str) -> HttpResponse:
    """`address` is the page's tidy address in this state."""
    context |= {"address": address}
    response = render(request, template, context)
    if is_update(request):
        # Typing “30” is two updates, and should be one step back.
        (replace_url if "Same-Field" in request.headers else push_url)(response, address)
    patch_vary_headers(response, ["HX-Request"])
    patch_cache_control(response, no_cache=True)
    return response
