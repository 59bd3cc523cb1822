"""Counting requests for the rate limits: in Redis while it answers, and otherwise in this process."""

import logging
import math
import time
from threading import Lock

from limits import RateLimitItem
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter, RateLimiter

_PATIENCE_SECONDS = 0.25
_PAUSE_SECONDS = 5  # after a failure, so that a Redis that hangs slows few requests

logger = logging.getLogger(__name__)


class Counters:
    def __init__(self, redis_url: str | None) -> None:
        self._local = FixedWindowRateLimiter(MemoryStorage())
        self._local_lock = Lock()  # its storage can start one timer twice if two threads come together
        self._shared: RateLimiter | None = None
        self._next_try: float | None = None  # while Redis is down
        if redis_url:
            timeouts = {"socket_timeout": _PATIENCE_SECONDS, "socket_connect_timeout": _PATIENCE_SECONDS}
            storage = RedisStorage(redis_url, None, "escouade", True, **timeouts)
            self._shared = FixedWindowRateLimiter(storage)

    def count(self, limit: RateLimitItem, key: str, cost: int = 1) -> int:
        """Gives the seconds to wait, or 0 within the limit."""
        if self._shared and (self._next_try is None or self._next_try <= time.monotonic()):
            try:
                wait = _count(self._shared, limit, key, cost)
            except StorageError as error:
                if self._next_try is None:
                    logger.warning("Redis cannot be used, so each worker counts by itself: %s", error.storage_error)
                self._next_try = time.monotonic() + _PAUSE_SECONDS
            else:
                if self._next_try is not None:
                    logger.warning("Redis is in use again.")
                self._next_try = None
                return wait
        with self._local_lock:
            return _count(self._local, limit, key, cost)


def _count(limiter: RateLimiter, limit: RateLimitItem, key: str, cost: int) -> int:
    if limiter.hit(limit, key, cost=cost):
        return 0
    return max(1, math.ceil(limiter.get_window_stats(limit, key).reset_time - time.time()))
