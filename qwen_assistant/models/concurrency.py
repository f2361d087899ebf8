"""Limits how many model requests are under way at once."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager

from qwen_assistant.request_scope import stop_if_cancelled

_LOOK_UP_EVERY_SECONDS = 0.1


@contextmanager
def concurrency_slot(
    limits: Sequence[threading.Semaphore], while_waiting: Callable[[], None]
) -> Iterator[Callable[[], None]]:
    """Acquires each of the semaphores. Gives a function that releases them early, from any thread.

    `while_waiting` is called now and then, and raises to leave the queue.
    """
    held, lock = ExitStack(), threading.Lock()

    def end() -> None:
        with lock:
            held.close()

    try:
        for limit in limits:
            while not limit.acquire(timeout=_LOOK_UP_EVERY_SECONDS):
                stop_if_cancelled()
                while_waiting()
            held.callback(limit.release)
        yield end
    finally:
        end()
