"""Limits on how many requests are under way at once."""

import threading
from collections.abc import Callable, Sequence
from typing import Self

from qwen_assistant.work import stop_if_cancelled

_LOOK_UP_EVERY_SECONDS = 0.1


class Turn:
    """A place under each of the limits, waited for on entry. It may be given up early, from any thread.

    `while_waiting` is called now and then, and raises to leave the queue.
    """

    def __init__(self, limits: Sequence[threading.Semaphore], while_waiting: Callable[[], None]) -> None:
        self._limits = limits
        self._while_waiting = while_waiting
        self._held: list[threading.Semaphore] = []
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        try:
            for limit in self._limits:
                while not limit.acquire(timeout=_LOOK_UP_EVERY_SECONDS):
                    stop_if_cancelled()
                    self._while_waiting()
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
