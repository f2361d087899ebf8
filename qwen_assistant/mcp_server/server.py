"""Serves the tools over MCP. Each call runs on a thread of its own, and stops if the client cancels it."""

import json
import logging
import secrets
from importlib.metadata import version
from typing import Any

import anyio
from mcp import types
from mcp.server.lowlevel import Server
from pydantic import ValidationError

from qwen_assistant.add_ons.serving import on_a_thread
from qwen_assistant.errors import AssistantError, DatabaseUnreachable, one_line
from qwen_assistant.files import first_problem
from qwen_assistant.mcp_server.auditing import audit_call
from qwen_assistant.mcp_server.tools import TOOLS
from qwen_assistant.project.project import Project
from qwen_assistant.request_scope import RequestCancelled, RequestScope, in_background

log = logging.getLogger(__name__)

MAX_CALLS_AT_ONCE = 16


def build_server(project: Project) -> Server[Any, Any]:
    instructions = f"Data and documents of {project.settings.name}. Prefer `ask`; read `catalog` before writing SQL."
    server: Server[Any, Any] = Server("qwen-assistant", version("qwen-assistant"), instructions)
    turns = anyio.Semaphore(MAX_CALLS_AT_ONCE)

    @server.list_tools()
    async def list_tools() -> list[types.Tool]:
        return [
            types.Tool(
                name=name,
                description=tool.description,
                inputSchema=tool.arguments.model_json_schema(),
                # `ask` saves the turn, and may call a project's added tools.
                annotations=types.ToolAnnotations(readOnlyHint=name != "ask", openWorldHint=name == "ask"),
            )
            for name, tool in TOOLS.items()
        ]

    @server.call_tool(validate_input=False)
    async def call_tool(name: str, arguments: dict[str, Any]) -> types.CallToolResult:
        scope = RequestScope(f"mcp-{secrets.token_hex(4)}")
        try:
            async with turns:
                return await on_a_thread(lambda: _audited_call(project, name, arguments, scope))
        except anyio.get_cancelled_exc_class():
            in_background(scope.cancel)
            raise

    return server


def _audited_call(project: Project, name: str, arguments: dict[str, Any], scope: RequestScope) -> types.CallToolResult:
    result = _call(project, name, arguments, scope)
    audit_call(
        project, name, arguments, scope, "cancelled" if scope.is_cancelled else "failed" if result.isError else "ran"
    )
    return result


def _call(project: Project, name: str, arguments: dict[str, Any], scope: RequestScope) -> types.CallToolResult:
    if name not in TOOLS:
        return _error(f"There is no such tool. The tools are: {', '.join(TOOLS)}.")
    try:
        checked = TOOLS[name].arguments.model_validate(arguments)
    except ValidationError as error:
        return _error(f"The arguments are not valid: {first_problem(error)}")
    try:
        with scope.as_current():
            result = TOOLS[name].run(project, checked)
    except RequestCancelled:
        return _error("The call was cancelled.")
    except DatabaseUnreachable as error:
        # The address and the account are for the owner's log, not for whoever asks.
        log.warning("%s", error)
        return _error("The database cannot be reached.")
    except AssistantError as error:
        return _error(str(error))
    except Exception as error:
        log.error("%s failed. %s: %s", name, type(error).__name__, one_line(error, *project.secrets))
        return _error("Something went wrong. The server's log says what.")
    text = types.TextContent(type="text", text=json.dumps(result, ensure_ascii=False))
    return types.CallToolResult(content=[text], structuredContent=result, isError=result.get("status") == "failed")


def _error(message: str) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(type="text", text=message)], isError=True)
