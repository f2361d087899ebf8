"""Runs the MCP SDK's client session over a child process or HTTP, and reports when the server fails.

qwen-agent's own MCP manager is not used: it has no timeout for a call, is shared by the whole process, and cannot be
used again once shut down.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any

import anyio
import httpx
from anyio.streams.memory import MemoryObjectReceiveStream, MemoryObjectSendStream
from mcp import ClientSession, McpError, types
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.message import SessionMessage
from pydantic import ValidationError

from qwen_assistant.add_ons.address import McpEndpoint
from qwen_assistant.add_ons.child import MAX_MESSAGE_BYTES, THREAD_NAME
from qwen_assistant.add_ons.faults import McpServerFault
from qwen_assistant.network import ProxyError, network_fault, proxy_fault, proxy_for, tls_context

OnFault = Callable[[McpServerFault], None]

_MAX_PAGES = 50
# What the SDK makes of a 404, by which a server says that it has no such session.
_SESSION_GONE = 32600
_LAST_REPLY_SECONDS = 0.05

# These log URLs with their keys, and tracebacks, where users would see them. The SDK also logs to the root.
for _name in (None, "httpx", "client", "mcp.client.sse", "mcp.client.streamable_http", "mcp.shared._httpx_utils"):
    logging.getLogger(_name).addFilter(lambda record: record.threadName != THREAD_NAME)


@asynccontextmanager
async def session_with(
    peer: asyncio.subprocess.Process | McpEndpoint, on_fault: OnFault
) -> AsyncIterator[ClientSession]:
    deliver, incoming = anyio.create_memory_object_stream[SessionMessage | Exception]()
    async with AsyncExitStack() as stack:
        stack.enter_context(deliver)
        if isinstance(peer, McpEndpoint):
            received, outgoing = await _connect(peer, stack, on_fault)
            tasks = await stack.enter_async_context(anyio.create_task_group())
            tasks.start_soon(_relay, _checked(received), deliver, on_fault)
        else:
            outgoing, to_write = anyio.create_memory_object_stream[SessionMessage]()
            tasks = await stack.enter_async_context(anyio.create_task_group())
            tasks.start_soon(_relay, _lines(peer), deliver, on_fault)
            tasks.start_soon(_write, to_write, peer)
        stack.callback(tasks.cancel_scope.cancel)
        yield await stack.enter_async_context(ClientSession(incoming, outgoing))


async def list_tools(session: ClientSession) -> dict[str, dict[str, Any]]:
    tools: list[types.Tool] = []
    cursor = None
    for _ in range(_MAX_PAGES):
        page = await session.list_tools(params=types.PaginatedRequestParams(cursor=cursor) if cursor else None)
        tools += page.tools
        if not (cursor := page.nextCursor):
            break
    return {
        tool.name: {"description": tool.description or "", "schema": tool.inputSchema, "read_only": _is_read_only(tool)}
        for tool in tools
    }


def _is_read_only(tool: types.Tool) -> bool | None:
    hints = tool.annotations or types.ToolAnnotations()
    return False if hints.readOnlyHint is None and hints.destructiveHint is not None else hints.readOnlyHint


async def call_tool(session: ClientSession, name: str, arguments: dict[str, Any]) -> dict[str, Any]:
    # The SDK does not tell the server of a call that is given up, nor us its id.
    request_id = session._request_id
    try:
        return (await session.call_tool(name, arguments)).model_dump(by_alias=True)
    except asyncio.CancelledError:
        notice = types.CancelledNotification(params=types.CancelledNotificationParams(requestId=request_id))
        with anyio.move_on_after(1), suppress(anyio.BrokenResourceError, anyio.ClosedResourceError):
            await session.send_notification(types.ClientNotification(notice))
        raise


def fault_of(error: BaseException, url: str | None = None) -> McpServerFault:
    """Maps any error to an McpServerFault. httpx's own messages are never used, since they hold the URL."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if url and isinstance(error, httpx.HTTPStatusError) and error.response.status_code == 407:
        return McpServerFault("unreachable", on_the_way=proxy_fault(url, wants_login=True))
    if url and isinstance(error, httpx.TransportError | ProxyError) and (on_the_way := network_fault(error, url)):
        return McpServerFault("unreachable", on_the_way=on_the_way)
    match error:
        case McpServerFault():
            return error
        case httpx.HTTPStatusError():
            return McpServerFault("http_status", error.response.status_code)
        case httpx.ConnectError() | httpx.InvalidURL() | httpx.UnsupportedProtocol() | httpx.LocalProtocolError():
            return McpServerFault("unreachable")
        case httpx.HTTPError() | OSError() | anyio.BrokenResourceError() | anyio.ClosedResourceError():
            return McpServerFault("stopped")
        case McpError() if error.error.code == _SESSION_GONE:
            return McpServerFault("forgot_us")
        case McpError():
            return (
                McpServerFault("stopped")
                if error.error.code == types.CONNECTION_CLOSED
                else McpServerFault("error", error)
            )
    return McpServerFault("bad_reply")


async def _connect(endpoint: McpEndpoint, stack: AsyncExitStack, on_fault: OnFault) -> tuple[Any, Any]:
    async def bound(response: httpx.Response) -> None:
        assert isinstance(response.stream, httpx.AsyncByteStream)
        response.stream = _SizeLimitedStream(response.stream, on_fault)

    def client(*_: object, **__: object) -> httpx.AsyncClient:
        # McpConnection sets timeouts. Uncompressed, so that the limit holds for what is kept in memory.
        headers = {"Accept-Encoding": "identity"} | endpoint.headers
        proxy = proxy_for(endpoint.url)
        return httpx.AsyncClient(
            headers=headers,
            timeout=None,
            event_hooks={"response": [bound]},
            verify=tls_context(),
            proxy=httpx.Proxy(proxy, ssl_context=tls_context() if proxy.startswith("https:") else None)
            if proxy
            else None,
            trust_env=False,
        )

    if endpoint.is_sse:
        streams = await stack.enter_async_context(sse_client(endpoint.url, httpx_client_factory=client))
    else:
        http = await stack.enter_async_context(client())
        streams = await stack.enter_async_context(streamable_http_client(endpoint.url, http_client=http))
    return streams[0], streams[1]


class _SizeLimitedStream(httpx.AsyncByteStream):
    """Limits the size of an HTTP response body, or of each event in an event stream."""

    def __init__(self, stream: httpx.AsyncByteStream, on_fault: OnFault) -> None:
        self._stream = stream
        self._on_fault = on_fault

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            size = len(chunk) + (0 if b"\n\n" in chunk or b"\n\r\n" in chunk else size)
            if size > MAX_MESSAGE_BYTES:
                self._on_fault(McpServerFault("too_large", f"{MAX_MESSAGE_BYTES:,}"))
                return
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()


async def _relay(
    messages: AsyncIterator[SessionMessage],
    deliver: MemoryObjectSendStream[SessionMessage | Exception],
    on_fault: OnFault,
) -> None:
    try:
        async for message in messages:
            await deliver.send(message)
        # A reply that came just before the end is still on its way to the caller.
        await anyio.sleep(_LAST_REPLY_SECONDS)
        on_fault(McpServerFault("stopped"))
    except Exception as error:
        on_fault(fault_of(error))


async def _checked(received: MemoryObjectReceiveStream[SessionMessage | Exception]) -> AsyncIterator[SessionMessage]:
    async for message in received:
        if isinstance(message, Exception):
            raise message
        yield message


async def _lines(process: asyncio.subprocess.Process) -> AsyncIterator[SessionMessage]:
    assert process.stdout
    while True:
        try:
            line = await process.stdout.readline()
        except ValueError:
            raise McpServerFault("too_large", f"{MAX_MESSAGE_BYTES:,}") from None
        if not line:
            return
        # A server that prints without pause must not keep the deadlines from being looked at.
        await anyio.lowlevel.checkpoint()
        try:
            message = types.JSONRPCMessage.model_validate_json(line)
        except ValidationError:  # many servers print a banner
            continue
        yield SessionMessage(message)


async def _write(messages: MemoryObjectReceiveStream[SessionMessage], process: asyncio.subprocess.Process) -> None:
    assert process.stdin
    with messages:
        async for message in messages:
            process.stdin.write(message.message.model_dump_json(by_alias=True, exclude_none=True).encode() + b"\n")
            await process.stdin.drain()
