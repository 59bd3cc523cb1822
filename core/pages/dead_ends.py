from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.pages.games import game_at


class Gone(Exception):
    """Like `Http404`, for what the operator has removed. Its argument is the reason, for the visitor."""


def dead_end(request: HttpRequest, status: int, reason: str, advice: str = "", game: str = "") -> HttpResponse:
    """The page of any error. It reads nothing from the database, which may be what has failed."""
    is_passing = status in (429, 503) and request.method == "GET"  # a link cannot send a form again
    context = {"reason": reason, "advice": advice, "game": game or game_at(request.path_info), "is_passing": is_passing}
    return render(request, "dead_end.html", context, status=status)
