"""What every request gets: an id, a limit on its body, a log line, a count, and an error body if all else fails."""

import asyncio
import logging
import re
import secrets
import time

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from qwen_assistant.server.errors import ApiError, api_error_for
from qwen_assistant.server.logs import REQUEST_ID
from qwen_assistant.server.metrics import PrometheusMetrics

log = logging.getLogger(__name__)

BODY_SECONDS = 30
_GIVEN_ID = re.compile(r"[\w.:-]{1,64}", re.ASCII)
# Polled all day, so they are logged only when they fail.
_QUIET = ("/health", "/metrics")


class RequestMiddleware:
    def __init__(self, app: ASGIApp, metrics: PrometheusMetrics, max_body_bytes: int) -> None:
        self._app = app
        self._metrics = metrics
        self._max_body_bytes = max_body_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers, started, status = Headers(scope=scope), time.monotonic(), 0
        given = headers.get("x-request-id", "")
        request_id = given if _GIVEN_ID.fullmatch(given) else secrets.token_hex(8)
        token = REQUEST_ID.set(request_id)

        async def send_marked(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                marks = {"X-Request-ID": request_id, "Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
                MutableHeaders(scope=message).update(marks)
            await send(message)

        try:
            self._require_within_limit(int(headers.get("content-length", 0)))
            await self._app(scope, self._limited(receive), send_marked)
        except Exception as error:
            refusal = api_error_for(error)
            if not status:
                await refusal.response(scope, receive, send_marked)
        finally:
            self._record(scope, status, time.monotonic() - started)
            REQUEST_ID.reset(token)

    def _limited(self, receive: Receive) -> Receive:
        """A chunked body does not say beforehand how large it is."""
        size, is_whole, deadline = 0, False, asyncio.get_running_loop().time() + BODY_SECONDS

        async def limited() -> Message:
            nonlocal size, is_whole
            if is_whole:
                return await receive()
            try:
                async with asyncio.timeout_at(deadline):
                    message = await receive()
            except TimeoutError:
                raise ApiError(408, f"The body did not arrive within {BODY_SECONDS} s.") from None
            size, is_whole = size + len(message.get("body", b"")), not message.get("more_body")
            self._require_within_limit(size)
            return message

        return limited

    def _require_within_limit(self, size: int) -> None:
        if size > self._max_body_bytes:
            raise ApiError(
                413, f"The body is over the limit of {self._max_body_bytes:,} bytes (server.max_body_bytes)."
            )

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        # The route's pattern: a path may hold a conversation's id, which is all that guards a guest's.
        route, state = getattr(scope.get("route"), "path_format", "other"), scope.get("state", {})
        status = state.get("final_status", status)
        self._metrics.count_request(route, status, seconds)
        if status != 200 or route not in _QUIET:
            fields = {"method": scope["method"], "route": route, "status": status, "ms": round(seconds * 1000, 1)}
            if owner := state.get("owner"):
                fields |= {"user_id": owner.user_id, "role": owner.role}
            log.info("request", extra={"fields": fields})
