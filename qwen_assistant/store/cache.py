"""Results kept in memory for a while, and shared by those who ask for them at the same time."""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from typing import Generic, TypeVar

from cachetools import TLRUCache

from qwen_assistant.errors import ServerBusy
from qwen_assistant.request_scope import RequestCancelled, stop_if_cancelled

T = TypeVar("T")

MAX_ENTRIES = 1_000
MAX_CHARACTERS = 16_000_000
_LOOK_UP_EVERY_SECONDS = 0.1


class SingleFlightCache(Generic[T]):
    """A thread-safe cache with expiry, in which concurrent requests for one key share one computation."""

    def __init__(self, max_waiting: int) -> None:
        # A value, when it expires, and its size.
        self._kept: TLRUCache[Hashable, tuple[T, float, int]] = TLRUCache(
            MAX_CHARACTERS, ttu=lambda _key, entry, _now: entry[1], timer=time.monotonic, getsizeof=lambda e: e[2]
        )
        self._under_way: dict[Hashable, Future[T]] = {}
        self._seats = threading.Semaphore(max_waiting)
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            entry = self._kept.get(key)
        return entry[0] if entry else None

    def put(self, key: Hashable, value: T, until: float, characters: int) -> None:
        """`until` is by `time.monotonic`."""
        if characters <= MAX_CHARACTERS // 10:
            with self._lock:
                self._kept[key] = (value, until, max(characters, MAX_CHARACTERS // MAX_ENTRIES))

    def once(self, key: Hashable, compute: Callable[[], T]) -> tuple[T, bool]:
        """The cached value, else the one being computed, else `compute`'s; and whether another caller computed it."""
        while True:
            with self._lock:
                if entry := self._kept.get(key):
                    return entry[0], True
                own: Future[T] = Future()
                shared = self._under_way.setdefault(key, own)
            if shared is own:
                return self._lead(key, own, compute), False
            self._wait_for(shared)
            # If whoever was computing it has left, one of those who waited takes over.
            if not isinstance(shared.exception(), RequestCancelled):
                return shared.result(), True

    def _lead(self, key: Hashable, future: Future[T], compute: Callable[[], T]) -> T:
        try:
            try:
                value = compute()
            finally:
                with self._lock:
                    del self._under_way[key]
        except BaseException as error:
            future.set_exception(error)
            raise
        future.set_result(value)
        return value

    def _wait_for(self, future: Future[T]) -> None:
        if not self._seats.acquire(blocking=False):
            raise ServerBusy("Too many are waiting for answers that are under way.")
        try:
            while not wait([future], _LOOK_UP_EVERY_SECONDS).done:
                stop_if_cancelled()
        finally:
            self._seats.release()
