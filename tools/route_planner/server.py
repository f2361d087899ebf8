"""A route planner, as an MCP server on standard input and output: `python server.py MAP.yaml`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from mcp.server.fastmcp import FastMCP
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic import Field
from replies import Replies, Reply, Unclear
from site_map import Language, SiteMap


def build_server(site: SiteMap) -> FastMCP:
    server = FastMCP("route-planner", log_level="WARNING")

    @server.tool(annotations=ToolAnnotations(readOnlyHint=True))
    def walk(end: str, start: str | None = None, language: Language = "en") -> CallToolResult:
        """The shortest walk between two places on the map, in metres and minutes. With no start, from the entrance."""
        return _result(lambda: Replies(site, language).walk(start, end))

    @server.tool(annotations=ToolAnnotations(readOnlyHint=True))
    def order(
        stops: Annotated[list[str], Field(min_length=1)],
        start: str | None = None,
        end: str | None = None,
        language: Language = "en",
    ) -> CallToolResult:
        """The order of several stops that takes the least walking. With no start, from the entrance."""
        return _result(lambda: Replies(site, language).order(start, stops, end))

    return server


def _result(plan: Callable[[], Reply]) -> CallToolResult:
    try:
        text, data = plan()
    except Unclear as question:
        # The mark has Qwen Assistant show the text as it is, and not as a fault of this server.
        content = TextContent(type="text", text=str(question))
        return CallToolResult(content=[content], isError=True, _meta={"qwen-assistant/status": "clarify"})
    return CallToolResult(content=[TextContent(type="text", text=text)], structuredContent=data)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    build_server(SiteMap(Path(sys.argv[1]))).run()
