"""The tools that a project adds to the built-in ones."""

from qwen_assistant.project.project import Project
from qwen_assistant.tools.base import EvidenceTool
from qwen_assistant.tools.mcp_tool import McpTool, StartFaults


def add_on_tools(project: Project) -> list[EvidenceTool]:
    """For one question, in the project's role. Starts nothing."""
    faults: StartFaults = {}
    servers = project.servers.of_role(project.role)
    return [McpTool(project, server, tool, faults) for server in servers for tool in server.settings.tools]
