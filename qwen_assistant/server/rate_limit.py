"""A token bucket of requests for each caller. Used from the event loop only."""

import math
import time

from cachetools import TTLCache

from qwen_assistant.server.errors import ApiError

_MINUTE = 60
_MAX_CALLERS = 100_000


class RateLimiter:
    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        # What was left, and when. After a minute it is all there again.
        self._allowances: TTLCache[object, tuple[float, float]] = TTLCache(_MAX_CALLERS, _MINUTE)

    def spend(self, caller: object) -> None:
        if not self._per_minute:
            return
        now, rate = time.monotonic(), self._per_minute / _MINUTE
        left, since = self._allowances.get(caller, (self._per_minute, now))
        left = min(self._per_minute, left + (now - since) * rate)
        if left < 1:
            cause = f"The limit is {self._per_minute:,} requests a minute (server.requests_per_minute)."
            raise ApiError(429, cause, retry_seconds=math.ceil((1 - left) / rate))
        self._allowances[caller] = (left - 1, now)
