"""What the pickers of both games share."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

# A revision never changes, but a release may word or colour it otherwise.
MAX_AGE = 3600
# Past this many entries of a kind, a picker asks the server as one types, and a page lists only the first few.
MAX_SENT, FEW = 300, 50


def choices_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The browser fetches its answer once for a revision."""
    return require_safe(gzip_page(cache_control(private=True, max_age=MAX_AGE)(view)))


def choices_response(content: Any, language: str) -> HttpResponse:
    tight = {"ensure_ascii": False, "separators": (",", ":")}
    return JsonResponse(content, safe=False, json_dumps_params=tight, headers={"Content-Language": language})
