"""Works out how to start or reach an MCP server: its command or URL, with ${VARIABLES} filled in."""

import os
import re
import shutil
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from qwen_assistant.add_ons.faults import McpServerFault
from qwen_assistant.add_ons.settings import VARIABLE, AddOnSettings, McpSettings

_PACKAGE = Path(__file__).parent.parent
_IN_A_WHEEL = _PACKAGE / "bundled_tools"
BUNDLED_TOOLS = _IN_A_WHEEL if _IN_A_WHEEL.is_dir() else _PACKAGE.parent / "tools"
# All that a child gets of our environment.
_INHERITED = re.compile(
    "PATH|HOME|USER|LOGNAME|SHELL|LANG|LC_ALL|TZ|TMPDIR|PYTHONPATH"
    "|APPDATA|LOCALAPPDATA|PATHEXT|SYSTEMDRIVE|SYSTEMROOT|TEMP|USERNAME|USERPROFILE"
    # A server that is fetched as it starts, or calls a service, needs the machine's proxy and certificates too.
    "|(?i:(HTTPS?|ALL|NO)_PROXY)|SSL_CERT_(FILE|DIR)|(REQUESTS|CURL)_CA_BUNDLE|NODE_EXTRA_CA_CERTS"
)
# A shorter value is a port or the like, and hiding it would spoil the figures that hold it.
MIN_SECRET = 6


@dataclass(frozen=True)
class McpCommand:
    """The command line, environment and working directory of an MCP server that runs as a child process."""

    command: list[str] = field(repr=False)
    environment: dict[str, str] = field(repr=False)
    folder: Path


@dataclass(frozen=True)
class McpEndpoint:
    """The URL and headers of an MCP server that is reached over HTTP."""

    url: str = field(repr=False)
    headers: dict[str, str] = field(repr=False)
    is_sse: bool


def address_of(
    settings: McpSettings | AddOnSettings, variables: Mapping[str, str], folder: Path
) -> McpCommand | McpEndpoint:
    def fill(text: str, in_url: bool = False) -> str:
        def value(match: re.Match[str]) -> str:
            if match[1] not in variables:
                raise McpServerFault("no_variable", match[1])
            is_in_query = in_url and "?" in text[: match.start()]
            return quote(variables[match[1]], safe="") if is_in_query else variables[match[1]]

        return VARIABLE.sub(value, text)

    if isinstance(settings, McpSettings) and settings.url:
        headers = {name: fill(value) for name, value in settings.headers.items()}
        return McpEndpoint(fill(settings.url, in_url=True), headers, settings.transport == "sse")
    inherited = {name: value for name, value in os.environ.items() if _INHERITED.fullmatch(name)}
    environment = inherited | {"PYTHONUTF8": "1"} | {name: fill(value) for name, value in settings.env.items()}
    program, *arguments = map(fill, command_of(settings))
    # `which` finds npx.cmd on Windows.
    found = None if os.sep in program else shutil.which(program, path=environment.get("PATH"))
    return McpCommand([found or program, *arguments], environment, folder)


def command_of(settings: McpSettings | AddOnSettings) -> list[str]:
    if isinstance(settings, AddOnSettings):
        words = ["python", "-P", "-m", f"{__package__}.host", settings.file, *settings.tools]
    else:
        words = [settings.command, *settings.args] if settings.command else []
    words[:1] = [sys.executable if word == "python" else word for word in words[:1]]
    return [word.replace("{tools}", str(BUNDLED_TOOLS)) for word in words]


def secrets_of(settings: McpSettings | AddOnSettings, variables: Mapping[str, str]) -> list[str]:
    """The values to redact from a server's output. Any value that comes from a variable counts as a secret."""
    texts = [*settings.env.values(), *command_of(settings)]
    if isinstance(settings, McpSettings):
        texts += [settings.url or "", *settings.headers.values()]
    values = [variables.get(name, "") for text in texts for name in VARIABLE.findall(text)]
    # A whole URL may come from a variable, and its key be repeated alone.
    values += [key for value in values if "://" in value for key in re.findall("=([^&]+)", value)]
    return [form for value in values if len(value) >= MIN_SECRET for form in {value, quote(value, safe="")}]
