"""Runs a request's work on a thread of its own, and cancels it if the client leaves. Used from the event loop only."""

import asyncio
import contextvars
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Generic, TypeVar

from starlette.requests import Request

from qwen_assistant.answer import Event
from qwen_assistant.errors import ServerBusy
from qwen_assistant.language.error_wording import localized_error
from qwen_assistant.request_scope import RequestCancelled, RequestScope, in_background
from qwen_assistant.server.errors import ApiError
from qwen_assistant.server.logs import REQUEST_ID

T = TypeVar("T")

# As nginx logs it. Nobody is there to be sent it.
CLIENT_LEFT = 499


class RequestJob(Generic[T]):
    """One request's task on a worker thread, which hands its events and its result to the event loop."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self.scope = RequestScope(REQUEST_ID.get())
        self.result: asyncio.Future[T] = self._loop.create_future()
        # None marks the end of the events.
        self.events: asyncio.Queue[Event | None] = asyncio.Queue()

    def send(self, event: Event) -> None:
        """Queues an event. Called from the job's thread."""
        self.on_loop(lambda: self.events.put_nowait(event))

    def on_loop(self, action: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(action)

    def end(self, outcome: T | Exception) -> None:
        if self.result.done():
            return
        if isinstance(outcome, Exception):
            self.result.set_exception(outcome)
            # Marks it as seen, or asyncio would log one that a departed client never fetched.
            self.result.exception()
        else:
            self.result.set_result(outcome)
        self.events.put_nowait(None)

    def cancel(self, refusal: Exception) -> None:
        self.end(refusal)
        in_background(self.scope.cancel)


class RequestJobPool:
    """A bounded thread pool for requests. Past the limit it raises ServerBusy instead of queueing."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._threads = ThreadPoolExecutor(limit, "question")
        # Each with the task that watches its client.
        self._running: dict[RequestJob[Any], asyncio.Task[None]] = {}

    def __len__(self) -> int:
        return len(self._running)

    def start(self, request: Request, task: Callable[[RequestJob[T]], T]) -> RequestJob[T]:
        if len(self._running) >= self._limit:
            raise ServerBusy(f"The limit of {self._limit:,} questions at once is reached (server.max_questions).")
        job: RequestJob[T] = RequestJob()

        async def watch() -> None:
            while (await request.receive())["type"] != "http.disconnect":
                pass
            job.cancel(ApiError(CLIENT_LEFT, "The client left."))

        def finish(outcome: T | Exception) -> None:
            self._running.pop(job).cancel()
            job.end(outcome)

        def run() -> None:
            outcome: T | Exception
            try:
                outcome = task(job)
            except RequestCancelled:
                outcome = localized_error(ServerBusy, "server_stopping", plain="server_stopping")
            except Exception as error:
                outcome = error
            job.on_loop(lambda: finish(outcome))

        self._running[job] = asyncio.create_task(watch())
        self._threads.submit(contextvars.copy_context().run, run)
        return job

    def cancel_all(self) -> None:
        for job in self._running:
            job.cancel(localized_error(ServerBusy, "server_stopping", plain="server_stopping"))

    def close(self) -> None:
        """Waits for cancelled jobs to write their audit records."""
        self._threads.shutdown()
