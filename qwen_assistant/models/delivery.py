"""Sends one request under a deadline, trying again after 429 and 5xx."""

import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing
from itertools import chain
from queue import Empty, SimpleQueue

import tenacity

from qwen_assistant.models.backend import Backend, Chunk, Request, ServiceError

MAX_ATTEMPTS = 4
_BACK_OFF = tenacity.wait_exponential(multiplier=0.5, max=8) + tenacity.wait_random(0, 0.2)


def deliver(
    backend: Backend, request: Request, seconds: float, on_end: Callable[[], None]
) -> Generator[list[Chunk], None, None]:
    """The reply, in batches of what has arrived. `on_end` is called when it all has, however slowly it is read.

    A socket's timeout restarts with every byte, so the request runs in a thread and the deadline is kept here.
    """
    deadline = time.monotonic() + seconds
    arrivals: SimpleQueue[Chunk | Exception | None] = SimpleQueue()
    abandoned = threading.Event()

    def receive() -> None:
        _receive(backend, request, seconds, arrivals, abandoned)
        on_end()

    threading.Thread(target=receive, daemon=True).start()
    try:
        while (remaining := deadline - time.monotonic()) > 0:
            try:
                batch = [arrivals.get(timeout=remaining)]
            except Empty:
                break
            while not arrivals.empty():
                batch.append(arrivals.get())
            yield [item for item in batch if isinstance(item, dict)]
            if isinstance(batch[-1], Exception):
                raise batch[-1]
            if batch[-1] is None:
                return
        raise backend.service.too_slow(seconds)
    finally:
        abandoned.set()


def _receive(
    backend: Backend,
    request: Request,
    seconds: float,
    arrivals: SimpleQueue[Chunk | Exception | None],
    abandoned: threading.Event,
) -> None:
    try:
        # Only the opening is tried again: text that has arrived must not arrive twice.
        for attempt in retrying(seconds):
            if abandoned.is_set():
                return
            with attempt:
                stream = backend.stream(request, seconds)
                first = next(stream, None)
        if first is None:
            raise backend.service.garbled()
        with closing(stream):
            for chunk in chain([first], stream):
                if abandoned.is_set():
                    return
                arrivals.put(chunk)
        arrivals.put(None)
    except Exception as error:
        arrivals.put(error)


def retrying(seconds: float) -> tenacity.Retrying:
    return tenacity.Retrying(
        retry=tenacity.retry_if_exception(lambda error: isinstance(error, ServiceError) and error.is_temporary),
        wait=_wait,
        stop=tenacity.stop_after_attempt(MAX_ATTEMPTS) | tenacity.stop_before_delay(seconds),
        reraise=True,
    )


def _wait(state: tenacity.RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    return max(_BACK_OFF(state), error.retry_after if isinstance(error, ServiceError) else 0)
