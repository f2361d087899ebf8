"""Serves an add-on file's tools over MCP: `python -m qwen_assistant.add_ons.host FILE TOOL...`.

In a process of its own, an add-on can be stopped at its deadline, and cannot crash ours or read its keys.
"""

import asyncio
import importlib.util
import inspect
import json
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from mcp import McpError, types
from mcp.server.fastmcp.utilities.func_metadata import func_metadata
from mcp.server.lowlevel import Server
from pydantic_core import to_jsonable_python

from qwen_assistant.add_ons.serving import claim_standard_streams, on_a_thread, serve


@dataclass(frozen=True)
class _HostedTool:
    description: str
    schema: dict[str, Any]
    run: Callable[[dict[str, Any]], Any]


def _load(file: Path) -> ModuleType:
    if not file.is_file():
        raise FileNotFoundError(f"{file.name} is missing")
    spec = importlib.util.spec_from_file_location("add_on", file)
    if not (spec and spec.loader):
        raise ImportError(f"{file.name} is not a Python file")
    # Last, so that its neighbours can be imported and shadow nothing.
    sys.path.append(str(file.absolute().parent))
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def find_tool(module: ModuleType, name: str) -> _HostedTool | None:
    if inspect.isfunction(function := getattr(module, name, None)):
        return _from_function(function)
    if base := sys.modules.get("qwen_agent.tools.base"):
        named = [each for each in vars(module).values() if getattr(each, "name", None) == name]
        made = [each for each in named if isinstance(each, base.BaseTool)]
        made = made or [each() for each in named if inspect.isclass(each) and issubclass(each, base.BaseTool)]
        return _from_qwen_agent(made[0]) if made else None
    return None


def _from_function(function: Callable[..., Any]) -> _HostedTool:
    model = func_metadata(function, structured_output=False).arg_model

    def run(arguments: dict[str, Any]) -> Any:
        result = function(**model.model_validate(arguments).model_dump_one_level())
        return asyncio.run(result) if inspect.iscoroutine(result) else result

    return _HostedTool(inspect.getdoc(function) or "", model.model_json_schema(by_alias=True), run)


def _from_qwen_agent(tool: Any) -> _HostedTool:
    schema = tool.parameters
    if isinstance(schema, list):
        schema = {
            "type": "object",
            "properties": {p["name"]: {k: v for k, v in p.items() if k not in ("name", "required")} for p in schema},
            "required": [p["name"] for p in schema if p.get("required")],
        }
    return _HostedTool(tool.description, schema, lambda arguments: tool.call(json.dumps(arguments, ensure_ascii=False)))


def _result(tool: _HostedTool, arguments: dict[str, Any]) -> types.CallToolResult:
    try:
        value = to_jsonable_python(tool.run(arguments), inf_nan_mode="null")
    except (Exception, SystemExit) as error:
        return types.CallToolResult(content=[types.TextContent(type="text", text=_reported(error))], isError=True)
    text, data = (value, None) if isinstance(value, str) else ("", value)
    if isinstance(data, dict) and isinstance(data.get("text"), str):
        text = data.pop("text")
    structured = data if data is None or isinstance(data, dict) else {"result": data}
    return types.CallToolResult(content=[types.TextContent(type="text", text=text)], structuredContent=structured)


def _reported(error: BaseException) -> str:
    """Prints the traceback to the server's log, and returns a one-line message."""
    traceback.print_exception(error)
    return f"{type(error).__name__}: {error}"


def main(file: str, *names: str) -> None:
    streams = claim_standard_streams()
    server: Server[Any, Any] = Server("add-on")
    tools: dict[str, _HostedTool] = {}
    problem = ""
    try:
        module = _load(Path(file))
        tools = {name: tool for name in names if (tool := find_tool(module, name))}
    except (Exception, SystemExit) as error:
        problem = _reported(error)

    @server.list_tools()
    async def list_tools() -> list[types.Tool]:
        if problem:
            raise McpError(types.ErrorData(code=types.INTERNAL_ERROR, message=problem))
        return [types.Tool(name=name, description=t.description, inputSchema=t.schema) for name, t in tools.items()]

    @server.call_tool(validate_input=False)
    async def call_tool(name: str, arguments: dict[str, Any]) -> types.CallToolResult:
        return await on_a_thread(lambda: _result(tools[name], arguments))

    serve(server, *streams)


if __name__ == "__main__":
    main(*sys.argv[1:])
