"""Runs a request's work on a thread of its own, and cancels it if the client leaves. Used from the event loop only."""

import asyncio
import contextvars
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Generic, TypeVar

from starlette.requests import Request

from qwen_assistant.answer import Event
from qwen_assistant.errors import Busy
from qwen_assistant.language.causes import worded
from qwen_assistant.server.errors import Refusal
from qwen_assistant.server.logs import REQUEST_ID
from qwen_assistant.work import Cancelled, Work, in_background

T = TypeVar("T")

# As nginx logs it. Nobody is there to be sent it.
CLIENT_LEFT = 499


class Job(Generic[T]):
    """One request's task on a worker thread, which hands its events and its result to the event loop."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self.work = Work(REQUEST_ID.get())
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
        in_background(self.work.cancel)


class Jobs:
    """A bounded thread pool for requests. Past the limit it raises ServerBusy instead of queueing."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._threads = ThreadPoolExecutor(limit, "question")
        # Each with the task that watches its client.
        self._running: dict[Job[Any], asyncio.Task[None]] = {}

    def __len__(self) -> int:
        return len(self._running)

    def start(self, request: Request, task: Callable[[Job[T]], T]) -> Job[T]:
        if len(self._running) >= self._limit:
            raise Busy(f"The limit of {self._limit:,} questions at once is reached (server.max_questions).")
        job: Job[T] = Job()

        async def watch() -> None:
            while (await request.receive())["type"] != "http.disconnect":
                pass
            job.cancel(Refusal(CLIENT_LEFT, "The client left."))

        def finish(outcome: T | Exception) -> None:
            self._running.pop(job).cancel()
            job.end(outcome)

        def run() -> None:
            outcome: T | Exception
            try:
                outcome = task(job)
            except Cancelled:
                outcome = worded(Busy, "server_stopping", plain="server_stopping")
            except Exception as error:
                outcome = error
            job.on_loop(lambda: finish(outcome))

        self._running[job] = asyncio.create_task(watch())
        self._threads.submit(contextvars.copy_context().run, run)
        return job

    def cancel_all(self) -> None:
        for job in self._running:
            job.cancel(worded(Busy, "server_stopping", plain="server_stopping"))

    def close(self) -> None:
        """Waits for cancelled jobs to write their audit records."""
        self._threads.shutdown()
