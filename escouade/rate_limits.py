"""Rate limits, by client address and kind of request. `escouade.environment` has the default figures."""

import logging
import math
import time
from collections.abc import Callable
from threading import Lock
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from limits import RateLimitItem
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter, RateLimiter

from escouade.errors import is_api, too_many_requests
from escouade.middleware import CLIENT_ADDRESS, Middleware

HEAVY_ROUTES = frozenset(
    {
        *("api:calc_batch", "api:team_against_team", "api:warband_matchups", "api:play_battle"),
        *("api:solve_spread", "api:solve_reveal", "reveal", "versus", "warband_versus", "simulate"),
        *("api:suggest_hero", "api:calc_sequence", "api:duel", "duel"),
        *("api:battle_hint", "hint", "lead"),
        *("api:duel_grid", "threats", "hero_matchups"),
        *("suggest_set", "suggest_hero", "suggested_heroes", "complete_team"),
        *("api:calc_roster", "api:analyse_team", "share_picture", "warband_share_picture"),
        *("upload", "upload_new", "upload_new_skirmish", "download_pack", "download_table"),
        *("api:pack_changes", "api:pack_history"),
        *("load_teams", "load_warbands", "download_teams", "download_warbands"),
    }
)
API_WRITE_ROUTES = frozenset({"api:share_team", "api:share_warband"})

_REDIS_TIMEOUT_SECONDS = 0.25
_REDIS_RETRY_SECONDS = 5  # after a failure, so that a Redis that hangs slows few requests

logger = logging.getLogger(__name__)


def _request_kind(request: HttpRequest) -> str:
    route = request.resolver_match.view_name if request.resolver_match else ""
    if route in HEAVY_ROUTES:
        return "heavy"
    if request.method != "POST" or (is_api(request) and route not in API_WRITE_ROUTES):
        return "read"
    return "login" if route == "admin:login" else "write"


class RateLimitMiddleware(Middleware):
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not settings.RATE_LIMITS:
            raise MiddlewareNotUsed
        super().__init__(get_response)
        self._limits, self._counters = settings.RATE_LIMITS, Counters(settings.REDIS_URL)

    def __call__(self, request: HttpRequest) -> HttpResponse:
        start = time.thread_time()
        response = self.get_response(request)
        # A slow request counts for its share of the period, so that hard ones cannot keep every worker busy.
        limit = self._limits[_request_kind(request)]
        if (surplus := int((time.thread_time() - start) / limit.get_expiry() * limit.amount) - 1) > 0:
            self._count(request, surplus)
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        seconds = self._count(request, 1)
        return too_many_requests(request, seconds) if seconds else None

    def _count(self, request: HttpRequest, cost: int) -> int:
        kind = _request_kind(request)
        return self._counters.count(self._limits[kind], f"{kind}/{request.META[CLIENT_ADDRESS]}", cost)


class Counters:
    """Counts in Redis while it answers, and otherwise in this process. `limits` has no such fallback of its own."""

    def __init__(self, redis_url: str | None) -> None:
        self._local = FixedWindowRateLimiter(MemoryStorage())
        self._local_lock = Lock()  # `MemoryStorage` can start one timer twice if two threads come together
        self._shared: RateLimiter | None = None
        self._next_try: float | None = None  # set while Redis is down
        if redis_url:
            timeouts = {"socket_timeout": _REDIS_TIMEOUT_SECONDS, "socket_connect_timeout": _REDIS_TIMEOUT_SECONDS}
            storage = RedisStorage(redis_url, None, "escouade", True, **timeouts)
            self._shared = FixedWindowRateLimiter(storage)

    def count(self, limit: RateLimitItem, key: str, cost: int = 1) -> int:
        """Count a request, and return the seconds that the client must wait: 0 within the limit."""
        if self._shared and (self._next_try is None or self._next_try <= time.monotonic()):
            try:
                wait = _hit(self._shared, limit, key, cost)
            except StorageError as error:
                if self._next_try is None:
                    logger.warning("Redis cannot be used, so each worker counts by itself: %s", error.storage_error)
                self._next_try = time.monotonic() + _REDIS_RETRY_SECONDS
            else:
                if self._next_try is not None:
                    logger.warning("Redis is in use again.")
                self._next_try = None
                return wait
        with self._local_lock:
            return _hit(self._local, limit, key, cost)


def _hit(limiter: RateLimiter, limit: RateLimitItem, key: str, cost: int) -> int:
    if limiter.hit(limit, key, cost=cost):
        return 0
    return max(1, math.ceil(limiter.get_window_stats(limit, key).reset_time - time.time()))
