"""Posts a request and reads the server-sent events of its reply, over connections that are kept and can be cut."""

import socket
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import requests
import urllib3
from requests.adapters import HTTPAdapter
from urllib3.connection import HTTPConnection, HTTPSConnection

from qwen_assistant.work import on_cancel, stop_if_cancelled

_MAX_IDLE_CONNECTIONS = 256
_MAX_EVENT_BYTES = 1_000_000
_READ_BYTES = 65_536


class EventSource:
    """Threads may share one. Its methods raise the errors of requests and urllib3."""

    def __init__(self, url: str, headers: dict[str, str]) -> None:
        self._session = session = requests.Session()
        # HTTP_PROXY must not carry off requests that are meant for this machine.
        session.trust_env = urlsplit(url).hostname not in ("127.0.0.1", "localhost", "::1")
        for scheme in ("http://", "https://"):
            session.mount(scheme, _Adapter(pool_maxsize=_MAX_IDLE_CONNECTIONS))
        # Worked out once: reading the environment costs as much as a request does.
        self._options = session.merge_environment_settings(url, {}, True, None, None)
        headers = {"Content-Type": "application/json", "Accept": "application/json", **headers}
        self._request = requests.Request("POST", url, headers).prepare()

    def post(self, body: bytes, timeout: float) -> requests.Response:
        request = self._request.copy()
        request.prepare_body(body, None)
        try:
            return self._session.send(request, timeout=timeout, **self._options)
        except requests.ConnectionError as error:
            # A server may close a kept connection just as it is used again.
            if not isinstance(error.args[0], urllib3.exceptions.ProtocolError):
                raise
            stop_if_cancelled()
            return self._session.send(request, timeout=timeout, **self._options)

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


class _Plain(HTTPConnection):
    def getresponse(self) -> Any:
        """A model server that sees the line close stops working on the request, even before its first byte."""
        line = self.sock

        def cut() -> None:
            with suppress(OSError):
                line.shutdown(socket.SHUT_RDWR)

        with on_cancel(cut):
            return super().getresponse()


class _Secure(_Plain, HTTPSConnection):
    pass


class _PlainPool(urllib3.HTTPConnectionPool):
    ConnectionCls = _Plain


class _SecurePool(urllib3.HTTPSConnectionPool):
    ConnectionCls = _Secure


class _Adapter(HTTPAdapter):
    def init_poolmanager(self, *arguments: Any, **options: Any) -> None:
        super().init_poolmanager(*arguments, **options)
        self.poolmanager.pool_classes_by_scheme = {"http": _PlainPool, "https": _SecurePool}
