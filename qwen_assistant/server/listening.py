"""Runs uvicorn until a signal comes, and then lets the questions under way finish."""

import asyncio
import gc
import ipaddress
import logging
import socket
import sys
from contextlib import closing, suppress

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from qwen_assistant.errors import AssistantError, UsageError, one_line
from qwen_assistant.project.settings import host_name
from qwen_assistant.server.app import create_app
from qwen_assistant.server.dependencies import ServerState
from qwen_assistant.server.errors import ApiError
from qwen_assistant.service.service import AssistantService
from qwen_assistant.service.warm_up import warm_up

log = logging.getLogger(__name__)

_BACKLOG = 2_048
# Longer than a proxy's own, so that the proxy never sends a request down a connection that is being closed.
_KEEP_ALIVE_SECONDS = 75
_LAST_REPLIES_SECONDS = 3


class _JsonErrorH11Protocol(H11Protocol):
    """Sends the API's JSON error body for what h11 refuses, such as long headers, which never reaches the app."""

    def send_400_response(self, msg: str) -> None:
        refusal = ApiError(
            400, "The request is not valid HTTP. It may lack a Host, have two, or have too long a header."
        )
        # A reply may be under way already, if it is the body that is malformed.
        if self.cycle is None or self.cycle.response_complete or not self.cycle.response_started:
            response = refusal.response
            headers = b"".join(b"%s: %s\r\n" % header for header in response.raw_headers)
            self.transport.write(
                b"HTTP/1.1 400 Bad Request\r\n%sconnection: close\r\n\r\n%s" % (headers, response.body)
            )
        self.transport.close()


class HttpServer(uvicorn.Server):
    def __init__(self, server_state: ServerState) -> None:
        self._desk = server_state
        self._grace = server_state.service.settings.shutdown_seconds
        super().__init__(
            uvicorn.Config(
                create_app(server_state),
                http=_JsonErrorH11Protocol,
                ws="none",
                lifespan="off",
                log_config=None,
                access_log=False,
                server_header=False,
                backlog=_BACKLOG,
                timeout_keep_alive=_KEEP_ALIVE_SECONDS,
                timeout_graceful_shutdown=int(self._grace) + _LAST_REPLIES_SECONDS,
            )
        )

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        log.info("Stopping. Questions under way have %g s to finish.", self._grace)
        asyncio.get_running_loop().call_later(self._grace, self._desk.jobs.cancel_all)
        await super().shutdown(sockets)
        # A second Ctrl-C cuts the wait short.
        self._desk.jobs.cancel_all()


def listen(service: AssistantService, host: str, port: int) -> None:
    with _bound(host, port) as listener:
        # A name to listen under is one that the owner has chosen.
        service.settings.allowed_hosts.append(host_name(host))
        warm_up(service)
        server_state = ServerState(service)
        server = HttpServer(server_state)
        # What is loaded by now stays, and walking it at every full collection would stall the requests.
        gc.freeze()
        listener.listen(_BACKLOG)
        _announce(service, listener)
        # uvicorn raises the signal again once it has stopped.
        with closing(server_state.jobs), suppress(KeyboardInterrupt):
            server.run([listener])


def _bound(host: str, port: int) -> socket.socket:
    if not 0 <= port < 2**16 or not host.strip():
        raise UsageError("--port must be from 0 to 65535, and --host an address such as 127.0.0.1.")
    # asyncio turns off Nagle's delay only where the protocol is named.
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, proto=socket.IPPROTO_TCP)
    try:
        # On Windows it would let a second server take a port that is in use.
        if sys.platform != "win32":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
    except (OSError, ValueError, TypeError) as error:
        listener.close()
        raise AssistantError(f"Cannot listen on {one_line(host, limit=60)}:{port}: {one_line(error)}") from None
    return listener


def _announce(service: AssistantService, listener: socket.socket) -> None:
    host, port = listener.getsockname()[:2]
    role = service.project.role
    has_tokens = service.authenticator.takes_jwt or bool(service.store.api_keys.all())
    if service.settings.authentication:
        access = "Authentication is on."
        if not has_tokens:
            log.warning("Nobody can sign in yet. `qwen-assistant keys add USER` makes a key.")
    else:
        access = f"Authentication is off (--auth turns it on): every caller has the role '{role}'."
        if not ipaddress.ip_address(host).is_loopback:
            log.warning("Whoever can reach this address can ask as '%s', under any user id.", role)
            log.info("Callers who use a host name, not an IP address, are refused unless server.allowed_hosts has it.")
    log.info("Listening on http://%s:%d. %s", f"[{host}]" if ":" in host else host, port, access)
