"""Sends one model request under a deadline, retrying after 429 and 5xx, in mid-stream too."""

import math
import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing
from queue import Empty, SimpleQueue

import tenacity

from qwen_assistant.models.backend import START_AGAIN, ChatRequest, Chunk, ModelBackend, ModelHttpError
from qwen_assistant.request_scope import RequestCancelled, in_background, on_cancel, stop_if_cancelled

MAX_ATTEMPTS = 4
_BACK_OFF = tenacity.wait_exponential(multiplier=0.5, max=8) + tenacity.wait_random(0, 0.2)
# A reply that has begun may pause for this many times `patience`, the timeout for its first token.
_PAUSE = 5

_Arrivals = SimpleQueue[Chunk | BaseException | None]


def deliver(
    backend: ModelBackend, request: ChatRequest, seconds: float, on_end: Callable[[], None], patience: float = math.inf
) -> Generator[list[Chunk], None, None]:
    """The reply, in batches of what has arrived. `on_end` is called when it all has, however slowly it is read.

    A socket's timeout restarts with every byte, so the request runs in a thread and the deadline is kept here.
    """
    deadline, quiet_until = time.monotonic() + seconds, time.monotonic() + patience
    arrivals = _Arrivals()
    abandoned = threading.Event()

    def receive() -> None:
        try:
            _receive(backend, request, seconds, arrivals, abandoned)
        except (Exception, RequestCancelled) as error:
            arrivals.put(error)
        on_end()

    try:
        with on_cancel(lambda: arrivals.put(RequestCancelled())):
            in_background(receive)
            while batch := _next_batch(arrivals, min(deadline, quiet_until), deadline):
                stop_if_cancelled()
                chunks = [item for item in batch if isinstance(item, dict)]
                if any(map(_says_something, chunks)):
                    quiet_until = time.monotonic() + _PAUSE * patience
                yield chunks
                if isinstance(batch[-1], BaseException):
                    raise batch[-1]
                if batch[-1] is None:
                    return
        raise backend.service.too_slow(seconds) if deadline <= quiet_until else backend.service.silent()
    finally:
        abandoned.set()


def _next_batch(arrivals: _Arrivals, wait_until: float, deadline: float) -> list[Chunk | BaseException | None]:
    if time.monotonic() >= deadline:
        return []
    try:
        batch = [arrivals.get(timeout=max(0, wait_until - time.monotonic()))]
    except Empty:
        return []
    while not arrivals.empty():
        batch.append(arrivals.get())
    return batch


def _says_something(chunk: Chunk) -> bool:
    """Whether a chunk holds more than the role, which servers send long before the model has begun."""
    return any(value for key, value in chunk.items() if key != "role")


def _receive(
    backend: ModelBackend, request: ChatRequest, seconds: float, arrivals: _Arrivals, abandoned: threading.Event
) -> None:
    deadline, has_begun = time.monotonic() + seconds, False
    with backend.model_health.call() as heard:
        for attempt in retrying(seconds):
            if abandoned.is_set():
                return
            if attempt.retry_state.attempt_number > 1:
                arrivals.put(START_AGAIN)
            with attempt, closing(backend.stream(request, seconds)) as stream:
                chunk = None
                for chunk in stream:
                    stop_if_cancelled()
                    if _says_something(chunk):
                        has_begun = True
                        heard()
                    # An abandoned call is still read up to its first token, to learn this model's latency.
                    if abandoned.is_set() and (has_begun or time.monotonic() > deadline):
                        return
                    arrivals.put(chunk)
                if chunk is None:
                    raise backend.service.garbled()
    arrivals.put(None)


def retrying(seconds: float) -> tenacity.Retrying:
    return tenacity.Retrying(
        retry=tenacity.retry_if_exception(lambda error: isinstance(error, ModelHttpError) and error.is_temporary),
        wait=_wait,
        stop=tenacity.stop_after_attempt(MAX_ATTEMPTS) | tenacity.stop_before_delay(seconds),
        reraise=True,
    )


def _wait(state: tenacity.RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    return max(_BACK_OFF(state), error.retry_after if isinstance(error, ModelHttpError) else 0)
