"""A project with one document and added tools."""

import re
from pathlib import Path

import psutil

from qwen_assistant import QwenAssistant
from qwen_assistant.project.project import Project
from qwen_assistant.rules.reader import _add_on_fit
from qwen_assistant.tools.context import QuestionContext
from qwen_assistant.tools.mcp_tool import add_on_tools
from tests.support.commands import has_ended
from tests.support.projects import TODAY

ROOT = Path(__file__).parent.parent.parent
UNRULY = f"command = 'python'\nargs = ['{Path(__file__).with_name('unruly_server.py')}']\n"

_SETTINGS = """
version = 1
name = "Maple Books"
default_role = "clerk"
roles = { clerk = {}, owner = {} }
documents.folder = "documents"
"""


def documented(language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / "tools.md").read_text(encoding="utf-8"), re.DOTALL)


class Bench:
    def __init__(self, folder, settings, model="none"):
        self.folder = folder
        (folder / "documents").mkdir(parents=True, exist_ok=True)
        (folder / "documents" / "returns.md").write_text("# Returns\n\nYou can return books within 30 days.\n")
        (folder / "catalog.yaml").write_text("version: 1\n")
        (folder / "assistant.toml").write_text(_SETTINGS + settings, encoding="utf-8")
        self.project = Project(folder, model, TODAY)
        self.ask = QwenAssistant(self.project).ask
        self.close = self.project.close

    def tools(self, project=None):
        return {tool.name: tool for tool in add_on_tools(project or self.project)}

    def context(self):
        return QuestionContext(self.project, "", "en")

    def fit(self, name, question):
        return _add_on_fit(self.tools()[name], question, self.context())

    def call(self, name, /, **arguments):
        return self.tools()[name].evidence(arguments, "en")

    def set_timeout(self, seconds):
        """For the calls and starts that follow, so that only the one that is meant to hang gets a short one."""
        for server in self.project.servers.of_role("clerk"):
            server.settings = server.settings.model_copy(update={"timeout_seconds": seconds})

    def events(self, *kinds):
        """What the unruly server has noted."""
        file = self.folder / "events"
        return [line for line in file.read_text().splitlines() if line.startswith(kinds)] if file.exists() else []

    def living(self):
        found = []
        for event in self.events("start", "helper"):
            try:
                found.append(psutil.Process(int(event.split()[1])))
            except psutil.NoSuchProcess:
                continue
        return [process for process in found if not has_ended(process)]
