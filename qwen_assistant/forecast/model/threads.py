"""Holds BLAS to one thread while any fit runs. On small matrices more gain nothing, and on a busy host they stall."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock

from threadpoolctl import threadpool_limits

# The limit is the whole process's, so the first fit sets it and the last lifts it.
_lock = Lock()
_limit = ExitStack()
_fits = 0


@contextmanager
def one_blas_thread() -> Iterator[None]:
    global _fits
    with _lock:
        if not _fits:
            _limit.enter_context(threadpool_limits(1, user_api="blas"))
        _fits += 1
    try:
        yield
    finally:
        with _lock:
            _fits -= 1
            if not _fits:
                _limit.close()
