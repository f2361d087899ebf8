"""Posts a request and reads its server-sent events, over keep-alive connections that a cancellation closes."""

import socket
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import requests
import urllib3

from qwen_assistant.network import SystemProxyAdapter, new_session
from qwen_assistant.request_scope import on_cancel, stop_if_cancelled

_MAX_IDLE_CONNECTIONS = 256
_MAX_EVENT_BYTES = 1_000_000
_READ_BYTES = 65_536


class ModelSseClient:
    """A thread-safe client for server-sent events from one URL. It raises the errors of requests and urllib3."""

    def __init__(self, url: str, headers: dict[str, str]) -> None:
        self.url = url
        self._session = new_session(_CancellableHttpAdapter(pool_maxsize=_MAX_IDLE_CONNECTIONS))
        headers = {"Content-Type": "application/json", "Accept": "application/json", **headers}
        self._request = requests.Request("POST", url, headers).prepare()

    def post(self, body: bytes, timeout: float) -> requests.Response:
        request = self._request.copy()
        request.prepare_body(body, None)
        # With `proxies` left out, requests would look them up again.
        send = partial(self._session.send, request, timeout=timeout, stream=True, proxies={})
        try:
            return send()
        except requests.ConnectionError as error:
            # A server may close a kept connection just as it is used again.
            if not (error.args and isinstance(error.args[0], urllib3.exceptions.ProtocolError)):
                raise
            stop_if_cancelled()
            return send()

    def close(self) -> None:
        self._session.close()


def events_of(response: requests.Response) -> Iterator[bytes]:
    """Each event's data, as it arrives. Raises ValueError for an event that does not end."""
    rest, data = b"", b""
    with on_cancel(response.raw.shutdown):
        while piece := response.raw.read1(_READ_BYTES, decode_content=True):
            *lines, rest = (rest + piece).split(b"\n")
            for line in lines:
                if line.startswith(b"data:"):
                    data += line[5:]
                elif data and not line.strip():
                    yield data.strip()
                    data = b""
            if len(rest) + len(data) > _MAX_EVENT_BYTES:
                raise ValueError("the event does not end")


class _CloseOnCancelMixin:
    def getresponse(self: Any) -> Any:
        """Closes the socket on cancellation, so that the model's server stops, even before its first byte."""
        line = self.sock

        def cut() -> None:
            # Inside an HTTPS proxy's tunnel, the line has no `shutdown`.
            with suppress(OSError, AttributeError):
                line.shutdown(socket.SHUT_RDWR)

        with on_cancel(cut):
            return super().getresponse()  # type: ignore[misc]  # it is only ever mixed in


class _CancellableHttpAdapter(SystemProxyAdapter):
    connection_mixins = (_CloseOnCancelMixin,)
