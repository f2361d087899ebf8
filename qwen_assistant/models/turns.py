"""Limits on how many requests are under way at once."""

import threading
from collections.abc import Sequence
from typing import Self


class Turn:
    """A place under each of the limits, waited for on entry. It may be given up early, from any thread."""

    def __init__(self, limits: Sequence[threading.Semaphore]) -> None:
        self._limits = limits
        self._held: list[threading.Semaphore] = []
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        try:
            for limit in self._limits:
                limit.acquire()
                self._held.append(limit)
        except BaseException:
            self.end()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.end()

    def end(self) -> None:
        with self._lock:
            while self._held:
                self._held.pop().release()
