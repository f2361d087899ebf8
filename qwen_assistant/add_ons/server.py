"""A project's MCP servers. Each starts on first use, is shared by roles and threads, and restarts after a fault."""

import hashlib
import json
import re
import threading
import time
import weakref
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from qwen_assistant.add_ons import schemas
from qwen_assistant.add_ons.address import MIN_SECRET, address_of, command_of, secrets_of
from qwen_assistant.add_ons.faults import McpServerFault
from qwen_assistant.add_ons.names import SlotVocabulary
from qwen_assistant.add_ons.results import McpToolResult, cleaned, cleaned_json, read_result
from qwen_assistant.add_ons.settings import AddOnSettings, McpSettings
from qwen_assistant.add_ons.wordings import WordingPattern
from qwen_assistant.errors import one_line
from qwen_assistant.files import replacing, stamp_of
from qwen_assistant.permissions import make_private_folder

if TYPE_CHECKING:
    from qwen_assistant.add_ons.connection import Listing, McpConnection
    from qwen_assistant.add_ons.matching import WordingMatch, WordingMatcher

_MAX_NAME = 64
_RETRY_SECONDS = 60


@dataclass(frozen=True)
class McpProjectContext:
    """What an MCP server needs from its project: folders, variables, and the secrets to redact."""

    folder: Path
    # For the listed schemas and the servers' logs.
    index_folder: Path
    variables: Mapping[str, str]
    # The project's own secrets, which a server could read from its files.
    secrets: list[str]


class ManagedMcpServer:
    """One configured MCP server or add-on: its connection, its cached tool schemas, and calls to its tools."""

    def __init__(self, name: str, settings: McpSettings | AddOnSettings, surroundings: McpProjectContext) -> None:
        self.name = name
        self.settings = settings
        ours = [secret for secret in surroundings.secrets if len(secret) >= MIN_SECRET]
        self.secrets = [*ours, *secrets_of(settings, surroundings.variables)]
        self._surroundings = surroundings
        self._names = {kind: SlotVocabulary(source, surroundings.folder) for kind, source in settings.names.items()}
        self._lock = threading.Lock()
        # The last is the one in use. The others are ending.
        self._links: list[McpConnection] = []
        self._listing: Listing | None = None
        self._first_link: McpConnection | None = None
        self._next_try = 0.0

    def full_name(self, tool: str) -> str:
        """The tool's name as "server-tool", in the characters and length that hosted models accept."""
        name = f"{self.name}-{tool}"
        valid = re.sub(r"[^A-Za-z0-9_-]", "_", name)
        if valid == name and len(name) <= _MAX_NAME:
            return name
        return f"{valid[: _MAX_NAME - 7]}_{hashlib.sha256(name.encode()).hexdigest()[:6]}"

    def match(self, tool: str, question: str, today: date) -> "WordingMatch | None":
        return self._matcher.best(self._wordings[tool], question, today)

    def description(self, tool: str) -> str:
        """The tool's description, from the settings or the cached listing. Never starts the server."""
        own = self.settings.tools[tool]
        listed = self._listed(tool).get("description")
        text = own.description or listed or f"{tool} of {self.name}. {' / '.join(own.wordings[:2])}"
        return one_line(text, limit=schemas.MAX_DESCRIPTION)

    def parameters(self, tool: str) -> dict[str, Any]:
        own = self.settings.tools[tool]
        schema = self._listed(tool).get("schema") or schemas.from_wordings(self._wordings[tool])
        return schemas.for_a_model(schema, hidden={*own.arguments, own.language_argument or ""})

    def is_read_only(self, tool: str) -> bool | None:
        own = self.settings.tools[tool].read_only
        return (self._listing or {}).get(tool, {}).get("read_only") if own is None else own

    def start_learning(self) -> None:
        """Loads the tool schemas from the cache, or else starts the server to list them. Does not wait."""
        if self.settings.schemas == "wordings" or self._listing is not None:
            return
        if saved := self._saved_listing():
            self._listing = saved
        elif time.monotonic() >= self._next_try:
            with suppress(McpServerFault):
                self._link()

    def finish_learning(self) -> None:
        """Waits for the tool schemas. Raises McpServerFault.

        Only the first start is waited for, so a server that hangs does not hold up every question.
        """
        first = self._first_link
        if self.settings.schemas == "listed" and self._listing is None and first and first.is_usable:
            first.ready()

    def connect(self) -> None:
        """Starts the server and waits until it is ready. Calls no tool. Raises McpServerFault."""
        self._link().ready()

    def call(self, tool: str, arguments: dict[str, Any], language: str) -> McpToolResult:
        """Calls a tool, with the settings' fixed arguments added. Raises McpServerFault."""
        own = self.settings.tools[tool]
        arguments = arguments | own.arguments | ({own.language_argument: language} if own.language_argument else {})
        try:
            return self._call(tool, arguments)
        except McpServerFault as fault:
            # A restarted HTTP server has not run the call, so this is the one case where it is safe to repeat.
            if fault.kind != "forgot_us":
                raise
            return self._call(tool, arguments)

    def end(self) -> "list[McpConnection]":
        """Tells the server to stop, and returns its connections to wait on. It restarts if it is used again."""
        with self._lock:
            links, self._links, self._first_link, self._next_try = self._links, [], None, 0.0
        for link in links:
            link.end(McpServerFault("stopped"), politely=True)
        return links

    @cached_property
    def _wordings(self) -> dict[str, list[WordingPattern]]:
        tools, phrases = self.settings.tools, self.settings.phrases
        return {name: [WordingPattern(text, phrases) for text in tool.wordings] for name, tool in tools.items()}

    @cached_property
    def _matcher(self) -> "WordingMatcher":
        from qwen_assistant.add_ons.matching import WordingMatcher

        return WordingMatcher(self._names, self.settings.filler)

    def _call(self, tool: str, arguments: dict[str, Any]) -> McpToolResult:
        link = self._link()
        if (listed := link.ready().get(tool)) is None:
            raise McpServerFault("no_tool", tool)
        result = link.call(
            tool, schemas.validated_arguments(arguments, listed["schema"]), self.settings.timeout_seconds
        )
        return read_result(result, self.secrets)

    def _link(self) -> "McpConnection":
        from qwen_assistant.add_ons.connection import McpConnection

        with self._lock:
            if not (self._links and self._links[-1].is_usable):
                self._next_try = time.monotonic() + _RETRY_SECONDS
                address = address_of(self.settings, self._surroundings.variables, self._surroundings.folder)
                seconds = self.settings.start_seconds or self.settings.timeout_seconds
                link = McpConnection(address, seconds, self._keep_listing, self._keep_log)
                self._links = [*(old for old in self._links if not old.has_ended), link]
                self._first_link = self._first_link or link
            return self._links[-1]

    def _listed(self, tool: str) -> dict[str, Any]:
        return (self._listing or {}).get(tool, {}) if self.settings.schemas == "listed" else {}

    def _version(self) -> str:
        """The cache key of the tool listing. It changes with the settings, and with any file that the command names."""
        stamps = [stamp_of(self._surroundings.folder / word) for word in command_of(self.settings)]
        return hashlib.sha256(repr((self.settings.model_dump(), stamps)).encode()).hexdigest()

    def _saved_listing(self) -> "Listing | None":
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            saved = json.loads((self._surroundings.index_folder / f"{self.name}.json").read_bytes())
            if saved["version"] == self._version():
                return {name: dict(entry) for name, entry in saved["tools"].items()}
        return None

    def _keep_listing(self, listing: "Listing") -> None:
        allowed = {name: entry for name, entry in listing.items() if name in self.settings.tools}
        self._listing = cleaned_json(allowed, self.secrets)
        if self.settings.schemas == "listed":
            self._save("json", json.dumps({"version": self._version(), "tools": self._listing}))

    def _keep_log(self, stderr: bytes) -> None:
        if stderr:
            self._save("log", cleaned(stderr.decode(errors="replace"), self.secrets))

    def _save(self, suffix: str, text: str) -> None:
        folder = self._surroundings.index_folder
        # A project may be read-only, and both files can be done without.
        with suppress(OSError):
            make_private_folder(folder)
            with replacing(folder / f"{self.name}.{suffix}") as draft:
                draft.write_text(text, encoding="utf-8")


class McpServerRegistry:
    """All of a project's MCP servers and add-ons, looked up by role."""

    def __init__(self, settings: Mapping[str, McpSettings | AddOnSettings], surroundings: McpProjectContext) -> None:
        self._servers = [ManagedMcpServer(name, each, surroundings) for name, each in settings.items()]
        if self._servers:
            # For a project that is dropped, or still open at exit.
            weakref.finalize(self, _close, self._servers)

    def of_role(self, role: str) -> list[ManagedMcpServer]:
        return [server for server in self._servers if server.settings.roles is None or role in server.settings.roles]

    @property
    def secrets(self) -> list[str]:
        return [secret for server in self._servers for secret in server.secrets]

    def close(self) -> None:
        _close(self._servers)


def _close(servers: list[ManagedMcpServer]) -> None:
    for link in [link for server in servers for link in server.end()]:
        link.join()
