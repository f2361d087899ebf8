"""The error raised when an MCP server gives no result."""

from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from qwen_assistant.network import NetworkFault

FaultKind = Literal[
    "no_variable",
    "no_command",
    "unreachable",
    "http_status",
    "slow_start",
    "slow_call",
    "stopped",
    "forgot_us",
    "too_large",
    "bad_reply",
    "no_tool",
    "bad_arguments",
    "error",
]


class McpServerFault(Exception):
    """An MCP server failed. `kind` picks a message of language/messages/add_ons.yaml, and `detail` goes into it."""

    def __init__(self, kind: FaultKind, detail: object = "", on_the_way: "NetworkFault | None" = None) -> None:
        super().__init__(kind)
        self.kind = kind
        self.detail = str(detail)
        # The certificate or the proxy that made the server unreachable.
        self.on_the_way = on_the_way
