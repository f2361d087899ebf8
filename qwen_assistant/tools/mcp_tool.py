"""A tool of an MCP server or an add-on file, as a qwen-agent tool."""

import json
import logging
from typing import Any

from qwen_assistant.add_ons.faults import McpServerFault
from qwen_assistant.add_ons.matching import MatchConfidence, WordingMatch
from qwen_assistant.add_ons.results import cleaned
from qwen_assistant.add_ons.server import ManagedMcpServer
from qwen_assistant.answer import Evidence, ToolFailure, ToolOutputEvidence
from qwen_assistant.errors import one_line
from qwen_assistant.language.error_wording import owner_asks
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language, has_han
from qwen_assistant.project.views import ProjectResources
from qwen_assistant.tools.base import Tool, as_observation
from qwen_assistant.tools.calls import ToolCall, ToolResult
from qwen_assistant.tools.context import QuestionContext

log = logging.getLogger(__name__)

# The servers that failed to start during this question, so that it does not wait for one twice.
StartFaults = dict[str, McpServerFault]


class McpTool(Tool):
    suits_small_models = True

    def __init__(
        self, project: ProjectResources, server: ManagedMcpServer, tool: str, start_faults: StartFaults
    ) -> None:
        super().__init__()
        self.name = server.full_name(tool)
        # Kept so that the servers last as long as their tools do.
        self._owner = project
        self._server = server
        self._tool = tool
        self._start_faults = start_faults

    @property
    def description(self) -> str:
        return self._server.description(self._tool)

    @property
    def parameters(self) -> dict[str, Any]:
        return self._server.parameters(self._tool)

    def function_for(self, project: ProjectResources) -> dict[str, Any]:
        # All at once, so that their starts are not waited for one after another.
        for server in project.servers.of_role(project.role):
            server.start_learning()
        try:
            self._server.finish_learning()
        except McpServerFault as fault:
            self._start_faults[self._server.name] = fault
        return dict(self.function)

    @property
    def server_name(self) -> str:
        return self._server.name

    @property
    def is_read_only(self) -> bool | None:
        """None where neither the owner nor the server has said."""
        return self._server.is_read_only(self._tool)

    def match(self, question: str) -> WordingMatch | None:
        return self._server.match(self._tool, question, self._owner.today)

    def is_sure_of(self, question: str) -> bool:
        """Whether one of the tool's configured wordings matches the whole question."""
        match = self.match(question)
        return match is not None and match.sureness == MatchConfidence.SURE

    def run(self, call: ToolCall, context: QuestionContext) -> ToolResult:
        return ToolResult(call, self.evidence(json.loads(call.arguments), context.language))

    def call(self, params: str | dict[str, Any], **kwargs: Any) -> str:
        try:
            arguments = json.loads(params or "{}") if isinstance(params, str) else params
        except (ValueError, RecursionError):
            arguments = None
        evidence = self.evidence(arguments, "zh" if has_han(str(arguments)) else "en")
        return json.dumps(as_observation(evidence), ensure_ascii=False)

    def evidence(self, arguments: object, language: Language) -> Evidence:
        if start_fault := self._start_faults.get(self._server.name):
            return self._failure(start_fault, language)
        try:
            if not isinstance(arguments, dict):
                raise McpServerFault("bad_arguments", "not a JSON object")
            result = self._server.call(self._tool, arguments, language)
        except McpServerFault as fault:
            return self._failure(fault, language)
        if result.status == "failed":
            return self._failure(McpServerFault("error", result.text), language)
        if result.status != "answered":
            nothing = say("add_on_found_nothing", language, server=self._server.name)
            return ToolFailure(self.name, result.text or nothing, result.status)
        notice = f"\n{say('add_on_cut', language)}" if result.is_cut else ""
        return ToolOutputEvidence(self.name, result.data, result.text + notice)

    def _failure(self, fault: McpServerFault, language: Language) -> ToolFailure:
        if owner_asks():
            return ToolFailure(self.name, failure_of(self._server, fault, language), "failed")
        log.warning("%s", failure_of(self._server, fault, "en"))
        return ToolFailure(self.name, say("add_on_failed_plain", language, server=self._server.name), "failed")


def failure_of(server: ManagedMcpServer, fault: McpServerFault, language: Language) -> str:
    """A server's fault in full, for the owner only."""
    detail = one_line(cleaned(fault.detail, server.secrets)).rstrip(".。")
    said = say(
        "add_on_failed", language, server=server.name, cause=say(f"add_on_{fault.kind}", language, detail=detail)
    )
    return f"{said} {fault.on_the_way.told_in(language)}" if fault.on_the_way else said


def add_on_tools(project: ProjectResources) -> list[McpTool]:
    """The added tools that the project's role may use, made afresh for each question. Starts no server."""
    faults: StartFaults = {}
    servers = project.servers.of_role(project.role)
    return [McpTool(project, server, tool, faults) for server in servers for tool in server.settings.tools]
