"""What the pickers of both games share."""

from typing import Any

from django.http import HttpResponse, JsonResponse

# A revision never changes, but a release may word or colour it otherwise.
MAX_AGE = 3600
# Past this many entries of a kind, a picker asks the server as one types, and a page lists only the first few.
MAX_SENT, FEW = 300, 50


def choices_response(content: Any, language: str) -> HttpResponse:
    tight = {"ensure_ascii": False, "separators": (",", ":")}
    return JsonResponse(content, safe=False, json_dumps_params=tight, headers={"Content-Language": language})
