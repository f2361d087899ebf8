"""A bounded pool of daemon threads, which Ctrl-C does not wait for."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TypeVar

from qwen_assistant.errors import UsageError

MAX_CONCURRENCY = 64
# A wait with no timeout cannot be interrupted on Windows.
_WAKE_EVERY_SECONDS = 0.5

T = TypeVar("T")
R = TypeVar("R")


def check_concurrency(concurrency: int) -> None:
    if not 1 <= concurrency <= MAX_CONCURRENCY:
        raise UsageError(f"--concurrency must be from 1 to {MAX_CONCURRENCY}.")


def as_finished(work: Callable[[T], R], tasks: Sequence[T], concurrency: int) -> Generator[list[R], None, None]:
    """Runs the tasks, and yields each lot of results that has arrived. No task starts once it is closed.

    ThreadPoolExecutor would hold the process until a hung model call timed out.
    """
    waiting = deque(tasks)
    finished: SimpleQueue[R | BaseException] = SimpleQueue()

    def take_tasks() -> None:
        while True:
            try:
                task = waiting.popleft()
            except IndexError:
                return
            try:
                finished.put(work(task))
            except BaseException as error:
                finished.put(error)

    left = len(tasks)
    try:
        for _ in range(min(concurrency, left)):
            threading.Thread(target=take_tasks, daemon=True).start()
        while left:
            lot = _arrived(finished)
            left -= len(lot)
            if results := [result for result in lot if not isinstance(result, BaseException)]:
                yield results
            for result in lot:
                if isinstance(result, BaseException):
                    raise result
    finally:
        waiting.clear()


def _arrived(finished: SimpleQueue[T]) -> list[T]:
    lot = []
    with suppress(Empty):
        lot.append(finished.get(timeout=_WAKE_EVERY_SECONDS))
        while True:
            lot.append(finished.get_nowait())
    return lot
