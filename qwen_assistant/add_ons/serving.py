"""Runs an MCP server on standard input and output."""

import asyncio
import os
import sys
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from typing import Any, TextIO, TypeVar, cast

import anyio
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

T = TypeVar("T")


def claim_standard_streams() -> tuple[TextIO, TextIO]:
    """Reserves standard input and output for MCP.

    Anything printed later, even by C code or a child process, goes to standard error.
    """
    sys.stdout.flush()
    source = os.fdopen(os.dup(0), encoding="utf-8", errors="replace")
    sink = os.fdopen(os.dup(1), "w", encoding="utf-8")
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return source, sink


async def on_a_thread(task: Callable[[], T]) -> T:
    """Awaits `task` on a daemon thread.

    If cancelled, the thread runs on, but unlike a pool's it does not block exit.
    """
    outcome: Future[T] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(task())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(outcome)


def serve(server: Server[Any, Any], source: TextIO, sink: TextIO) -> None:
    """Serves requests until `source` closes."""

    async def lines() -> AsyncIterator[str]:
        # The SDK's own reader cannot be interrupted, so a signal would wait for the client's next line.
        while line := await on_a_thread(source.readline):
            yield line

    async def run() -> None:
        async with stdio_server(cast("anyio.AsyncFile[str]", lines()), anyio.wrap_file(sink)) as (read, write):
            await server.run(read, write, server.create_initialization_options())

    anyio.run(run)
