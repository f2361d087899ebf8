"""Which Host headers are answered while authentication is off.

A web page can have its own name resolve to this machine (DNS rebinding), and then read the replies as its own. Its
requests still carry that name. An IP address and `localhost` cannot be rebound.
"""

import ipaddress
import re
from collections.abc import Iterable

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from qwen_assistant.server.errors import ApiError

_HOST = re.compile(r"(?:\[(?P<address>[\w:.%]+)\]|(?P<name>[\w-]+(?:\.[\w-]+)*)\.?)(?::\d{0,5})?", re.ASCII)
_NOT_ALLOWED = (
    "Without authentication, this server answers only as localhost or under an IP address. Its owner can list another "
    "Host in server.allowed_hosts (QWEN_ASSISTANT_ALLOWED_HOSTS), or turn authentication on."
)


class HostCheckMiddleware:
    """ASGI middleware that sends a request whose Host is not allowed to `refusing`."""

    def __init__(self, app: ASGIApp, refusing: ASGIApp, allowed: Iterable[str]) -> None:
        self._app = app
        self._refusing = refusing
        self._names = {"localhost", *allowed}
        self._endings = tuple(name.removeprefix("*") for name in self._names if name.startswith("*"))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_allowed = scope["type"] == "lifespan" or self._allows(Headers(scope=scope).getlist("host"))
        await (self._app if is_allowed else self._refusing)(scope, receive, send)

    def _allows(self, hosts: list[str]) -> bool:
        found = _HOST.fullmatch(hosts[0].lower()) if len(hosts) == 1 else None
        if found is None:
            return False
        if name := found["name"]:
            return name in self._names or name.endswith(self._endings) or _is_address(name)
        return _is_address(found["address"])


async def refuse_host(scope: Scope, receive: Receive, send: Send) -> None:
    raise ApiError(403, _NOT_ALLOWED, "host_not_allowed")


def _is_address(text: str) -> bool:
    try:
        ipaddress.ip_address(text)
    except ValueError:
        return False
    return True
