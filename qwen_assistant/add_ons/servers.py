"""All of a project's servers."""

import weakref
from collections.abc import Mapping

from qwen_assistant.add_ons.server import Server, Surroundings
from qwen_assistant.add_ons.settings import AddOnSettings, McpSettings


class Servers:
    def __init__(self, settings: Mapping[str, McpSettings | AddOnSettings], surroundings: Surroundings) -> None:
        self._servers = [Server(name, each, surroundings) for name, each in settings.items()]
        if self._servers:
            # For a project that is dropped, or still open at exit.
            weakref.finalize(self, _close, self._servers)

    def of_role(self, role: str) -> list[Server]:
        return [server for server in self._servers if server.settings.roles is None or role in server.settings.roles]

    @property
    def secrets(self) -> list[str]:
        return [secret for server in self._servers for secret in server.secrets]

    def close(self) -> None:
        _close(self._servers)


def _close(servers: list[Server]) -> None:
    for link in [link for server in servers for link in server.end()]:
        link.join()
