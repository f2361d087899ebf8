"""Whether a model is responding, judged from the calls that are made to it."""

import math
import statistics
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from qwen_assistant.errors import ModelError

# The first-token timeout is this many times the model's usual latency, within bounds.
_TIMES_THE_USUAL = 3
_MOST_TIMES_THE_LEAST = 10


class ModelHealth:
    """Tracks one back end's open calls, first-token latency and last failure. Thread-safe."""

    def __init__(self) -> None:
        # Whether a call has failed since it was last heard from.
        self.has_failed = False
        self._heard_at = -math.inf
        self._open: dict[object, float] = {}
        self._delays: deque[float] = deque(maxlen=9)
        self._lock = threading.Lock()

    @contextmanager
    def call(self) -> Iterator[Callable[[], None]]:
        """Gives a function to call whenever a piece of the reply arrives."""
        key, started, has_begun = object(), time.monotonic(), False

        def heard() -> None:
            nonlocal has_begun
            with self._lock:
                self._heard_at, self.has_failed = time.monotonic(), False
                if not has_begun:
                    has_begun = True
                    self._delays.append(self._heard_at - started)

        with self._lock:
            self._open[key] = started
        try:
            yield heard
        except ModelError:
            self.has_failed = True
            raise
        finally:
            with self._lock:
                del self._open[key]

    def heard_within(self, seconds: float) -> bool:
        return time.monotonic() - self._heard_at < seconds

    def patience(self, least: float) -> float:
        """Seconds to wait for a first token: a multiple of the usual latency, and no fewer than `least`."""
        with self._lock:
            usual = statistics.median_low(self._delays) if self._delays else 0
        return min(max(least, _TIMES_THE_USUAL * usual), _MOST_TIMES_THE_LEAST * least)

    def is_silent(self, least: float) -> bool:
        """Whether calls have been open for longer than `patience(least)`, with no token for any of them."""
        with self._lock:
            if not self._open:
                return False
            since = max(next(iter(self._open.values())), self._heard_at)
        return time.monotonic() - since > self.patience(least)
