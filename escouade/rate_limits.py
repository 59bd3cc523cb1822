"""Each visitor's allowance of each kind of request. docs/hosting.md gives the figures."""

import time
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from core.faults import Fault
from escouade.counters import Counters
from escouade.errors import come_back_later, is_api
from escouade.middleware import Handler
from escouade.proxies import visitor_of

# By the name of the route.
HEAVY = frozenset(
    {
        *("api:calc_batch", "api:team_against_team", "api:warband_matchups", "api:play_battle"),
        *("api:solve_spread", "api:solve_reveal", "reveal", "versus", "warband_versus", "simulate"),
        *("upload", "upload_new", "upload_new_skirmish", "download_pack", "download_table"),
        *("load_teams", "load_warbands", "download_teams", "download_warbands"),
    }
)
API_WRITES = frozenset({"api:share_team", "api:share_warband"})


def kind_of(request: HttpRequest) -> str:
    route = request.resolver_match.view_name if request.resolver_match else ""
    if route in HEAVY:
        return "heavy"
    if request.method != "POST" or (is_api(request) and route not in API_WRITES):
        return "read"
    return "login" if route == "admin:login" else "write"


class RateLimits:
    def __init__(self, get_response: Handler) -> None:
        if not settings.RATE_LIMITS:
            raise MiddlewareNotUsed
        self._get_response, self._counters = get_response, Counters(settings.REDIS_URL)
        self._limits, self._proxies = settings.RATE_LIMITS, settings.TRUSTED_PROXIES

    def __call__(self, request: HttpRequest) -> HttpResponse:
        start = time.thread_time()
        response = self._get_response(request)
        # A slow request counts for its share of the period, so that hard ones cannot keep every worker busy.
        limit = self._limits[kind_of(request)]
        if (surplus := int((time.thread_time() - start) / limit.get_expiry() * limit.amount) - 1) > 0:
            self._count(request, surplus)
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if not (seconds := self._count(request, 1)):
            return None
        fault = Fault("rate_limit", details={"seconds": seconds})
        return come_back_later(request, 429, _("Too many requests"), fault, seconds)

    def _count(self, request: HttpRequest, cost: int) -> int:
        kind = kind_of(request)
        return self._counters.count(self._limits[kind], f"{kind}/{visitor_of(request, self._proxies)}", cost)
