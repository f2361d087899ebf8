"""The tools that a project adds to the built-in ones."""

from qwen_assistant.project.project import Project
from qwen_assistant.tools.base import EvidenceTool


def add_on_tools(project: Project) -> list[EvidenceTool]:
    return []
