"""Runs jobs at the same time."""

import contextvars
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")


def concurrently(jobs: Sequence[Callable[[], T]], abandoned: threading.Event) -> list[T]:
    """The results, in order. `abandoned` is set if the wait is interrupted, or a job raises.

    The threads are daemons: a pool's would hold up Ctrl-C until every model had answered.
    """
    futures: list[Future[T]] = [Future() for _ in jobs]

    def run(job: Callable[[], T], future: Future[T]) -> None:
        try:
            future.set_result(job())
        except BaseException as error:
            future.set_exception(error)

    try:
        for job, future in zip(jobs, futures, strict=True):
            threading.Thread(target=contextvars.copy_context().run, args=(run, job, future), daemon=True).start()
        return [future.result() for future in futures]
    except BaseException:
        abandoned.set()
        raise
