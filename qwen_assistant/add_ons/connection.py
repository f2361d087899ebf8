"""One connection to an MCP server, run by an event loop on its own thread."""

import asyncio
import math
import threading
from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import TYPE_CHECKING, Any

import anyio

from qwen_assistant.add_ons.address import McpCommand, McpEndpoint
from qwen_assistant.add_ons.child import THREAD_NAME, running
from qwen_assistant.add_ons.faults import McpServerFault
from qwen_assistant.request_scope import current_request_scope, on_cancel

if TYPE_CHECKING:
    from mcp import ClientSession

# Each tool's "description", "schema" and "read_only".
Listing = dict[str, dict[str, Any]]

_FAREWELL_SECONDS = 2
_CLOSING_SECONDS = 5


class McpConnection:
    """A thread-safe, blocking client for one MCP session. Once it has failed, it is replaced, never reopened."""

    def __init__(
        self,
        address: McpCommand | McpEndpoint,
        start_seconds: float,
        on_listing: Callable[[Listing], None],
        on_end: Callable[[bytes], None],
    ) -> None:
        """`on_end` gets the last of the server's standard error."""
        self.listing: Listing | None = None
        # Why the connection ended.
        self.fault: McpServerFault | None = None
        self._address = address
        self._start_seconds = start_seconds
        self._on_listing = on_listing
        self._on_end = on_end
        self._changed = threading.Condition()
        self._calls = 0
        self._is_retired = False
        self._session: ClientSession | None = None
        self._scope: anyio.CancelScope | None = None
        self._farewell = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run, name=THREAD_NAME, daemon=True)
        self._thread.start()

    @property
    def is_usable(self) -> bool:
        return self.fault is None and not self._is_retired

    @property
    def has_ended(self) -> bool:
        return not self._thread.is_alive()

    def ready(self) -> Listing:
        """Waits for the server to start, and returns its tools. Raises McpServerFault."""
        self._wait(lambda: self.listing is not None, None)
        if self.listing is None:
            raise self.fault or McpServerFault("stopped")
        return self.listing

    def call(self, tool: str, arguments: dict[str, Any], seconds: float) -> dict[str, Any]:
        """Calls a tool with a timeout, and returns the raw MCP result. Raises McpServerFault."""
        from qwen_assistant.add_ons.transports import call_tool, fault_of

        with self._changed:
            if self.fault or self._session is None:
                raise self.fault or McpServerFault("stopped")
            self._calls += 1
            result = asyncio.run_coroutine_threadsafe(call_tool(self._session, tool, arguments), self._loop)
        result.add_done_callback(lambda _: self._wake())
        try:
            self._wait(result.done, seconds)
            if not result.done() or result.cancelled():
                raise self.fault or McpServerFault("slow_call", f"{seconds:g}")
            return result.result()
        except Exception as error:
            fault = fault_of(error)
            # Other calls under way may yet be answered, so it ends after the last of them.
            self._is_retired |= fault.kind in ("slow_call", "stopped", "forgot_us")
            raise fault from None
        finally:
            with self._changed:
                if not self.fault:
                    result.cancel()
                self._calls -= 1
                if self._is_retired and not self._calls:
                    self.end(McpServerFault("stopped"))

    def end(self, fault: McpServerFault, politely: bool = False) -> None:
        """Closes the connection. Waiting callers get `fault` at once; it does not wait for the server to exit."""
        with self._changed:
            if self.fault is None:
                self.fault = fault
                self._loop.call_soon_threadsafe(self._stop, politely and self.listing is not None and not self._calls)
                self._changed.notify_all()

    def join(self) -> None:
        if threading.current_thread() is not self._thread:
            self._thread.join(_CLOSING_SECONDS)

    def _wait(self, is_done: Callable[[], bool], seconds: float | None) -> None:
        scope = current_request_scope()
        with on_cancel(self._wake), self._changed:
            self._changed.wait_for(lambda: is_done() or self.fault or (scope and scope.is_cancelled), seconds)

    def _wake(self) -> None:
        with self._changed:
            self._changed.notify_all()

    def _stop(self, politely: bool) -> None:
        if politely:
            self._farewell.set()
        if self._scope:
            self._scope.deadline = self._loop.time() + _FAREWELL_SECONDS if politely else -math.inf

    def _run(self) -> None:
        stderr = bytearray()
        self._loop.set_exception_handler(lambda *_: None)
        try:
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(self._serve(stderr))
        finally:
            self._on_end(bytes(stderr))

    async def _serve(self, stderr: bytearray) -> None:
        try:
            with anyio.CancelScope() as self._scope:
                await self._converse(stderr)
        except Exception as error:
            from qwen_assistant.add_ons.transports import fault_of

            self.end(fault_of(error, None if isinstance(self._address, McpCommand) else self._address.url))
        finally:
            self.end(McpServerFault("stopped"))

    async def _converse(self, stderr: bytearray) -> None:
        async with AsyncExitStack() as stack:
            address = self._address
            peer = (
                await stack.enter_async_context(running(address, stderr))
                if isinstance(address, McpCommand)
                else address
            )
            # The SDK takes a second to import, which the child spends on its own start.
            from qwen_assistant.add_ons.transports import list_tools, session_with

            if self.fault:
                return
            too_slow = McpServerFault("slow_start", f"{self._start_seconds:g}")
            deadline = self._loop.call_later(self._start_seconds, self.end, too_slow)
            session = await stack.enter_async_context(session_with(peer, self.end))
            await session.initialize()
            listing = await list_tools(session)
            deadline.cancel()
            self._on_listing(listing)
            with self._changed:
                self._session, self.listing = session, listing
                self._changed.notify_all()
            await self._farewell.wait()
