"""The scope of one request: cancellation from another thread, a record of its queries, and background threads.

It is found through a context variable, since engines and models lie many calls below whoever knows of the request.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from typing import Literal, TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")
QueryOutcome = Literal["ran", "failed", "cancelled", "cached"]

_CURRENT: ContextVar["RequestScope | None"] = ContextVar("work", default=None)
_TURN = threading.RLock()
_MAX_WAIT_SECONDS = 0.25


class RequestCancelled(BaseException):
    """The request was cancelled. Like KeyboardInterrupt it is no Exception, so no fallback handler catches it."""


class RequestScope:
    """One request's state: whether it is cancelled, how to interrupt it, who asks, and the queries for the audit."""

    def __init__(self, request_id: str = "") -> None:
        self.request_id = request_id
        self.queries: dict[str, QueryOutcome] = {}
        # Whether a query read the time of day, so that its result holds only for the moment.
        self.reads_the_clock = False
        # A visitor is not told the cause of a failure. Each cause is logged instead, once.
        self.is_a_visitors = False
        self.logged: set[str] = set()
        self.is_cancelled = False
        self._stops: list[Callable[[], object]] = []
        self._lock = threading.Lock()

    @contextmanager
    def as_current(self) -> Iterator[None]:
        token = _CURRENT.set(self)
        try:
            yield
        finally:
            _CURRENT.reset(token)

    def cancel(self) -> None:
        """Interrupts whatever the request is blocked in. May wait for a database server."""
        self.is_cancelled = True
        # Held throughout, so that a connection is not stopped after it has gone on to another request's query.
        with self._lock:
            for stop in self._stops:
                try:
                    stop()
                except Exception as error:
                    log.warning("Something could not be stopped, and runs on to its deadline: %s", type(error).__name__)

    @contextmanager
    def _stopping(self, stop: Callable[[], object]) -> Iterator[None]:
        with self._lock:
            stop_if_cancelled()
            self._stops.append(stop)
        try:
            yield
        finally:
            with self._lock:
                self._stops.remove(stop)


def current_request_scope() -> RequestScope | None:
    return _CURRENT.get()


def stop_if_cancelled() -> None:
    if (scope := _CURRENT.get()) and scope.is_cancelled:
        raise RequestCancelled from None


@contextmanager
def on_cancel(stop: Callable[[], object]) -> Iterator[None]:
    """Calls `stop` if the request is cancelled during the block, which then raises RequestCancelled in any case."""
    scope = _CURRENT.get()
    if scope is None:
        yield
        return
    try:
        with scope._stopping(stop):
            yield
    except Exception:
        stop_if_cancelled()
        raise
    stop_if_cancelled()


def in_background(job: Callable[[], T]) -> "Future[T]":
    """Runs `job` on a new thread, in the current request's scope.

    The thread is a daemon: a pool's would hold up Ctrl-C until the job ended.
    """
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(job())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=copy_context().run, args=(run,), daemon=True).start()
    return future


def note_query(sql: str, outcome: QueryOutcome) -> None:
    if scope := _CURRENT.get():
        scope.queries[sql] = outcome


@contextmanager
def one_thread_at_a_time() -> Iterator[None]:
    """Serializes a CPU-bound stretch of pure Python. Sharing the GIL, all questions would end as late as the last."""
    has_turn = _TURN.acquire(timeout=_MAX_WAIT_SECONDS)
    try:
        yield
    finally:
        if has_turn:
            _TURN.release()
