from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin


class Gone(Exception):
    """Like `Http404`, for what the operator has removed. Its argument is the reason, for the visitor."""


class GonePage(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return render(request, "dead_end.html", {"reason": str(error)}, status=410) if isinstance(error, Gone) else None
