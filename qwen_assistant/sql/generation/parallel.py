"""Runs jobs at the same time."""

import threading
from collections.abc import Callable, Sequence
from typing import TypeVar

from qwen_assistant.work import in_background

T = TypeVar("T")


def concurrently(jobs: Sequence[Callable[[], T]], abandoned: threading.Event) -> list[T]:
    """The results, in order. `abandoned` is set if the wait is interrupted, or a job raises."""
    try:
        return [future.result() for future in list(map(in_background, jobs))]
    except BaseException:
        abandoned.set()
        raise
