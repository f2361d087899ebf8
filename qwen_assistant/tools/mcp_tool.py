"""A tool of an MCP server or an add-on file, as a qwen-agent tool."""

import json
from typing import Any

from qwen_assistant.add_ons.faults import Fault
from qwen_assistant.add_ons.matching import Sureness
from qwen_assistant.add_ons.results import cleaned
from qwen_assistant.add_ons.server import Server
from qwen_assistant.answer import DataEvidence, Evidence, Failure
from qwen_assistant.errors import one_line
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language, has_han
from qwen_assistant.project.project import Project
from qwen_assistant.tools.base import EvidenceTool, Fit, as_observation
from qwen_assistant.tools.context import Context

# The servers whose start this question has waited for in vain, so that it does not wait twice.
StartFaults = dict[str, Fault]

_FITS = {Sureness.SURE: Fit.CERTAIN, Sureness.FREE_TEXT: Fit.STRONG, Sureness.UNKNOWN_NAME: Fit.LIKELY}


class McpTool(EvidenceTool):
    takes_question = False

    def __init__(self, project: Project, server: Server, tool: str, start_faults: StartFaults) -> None:
        # BaseTool's own constructor only validates the schema, which is too slow to do for every question.
        self.cfg: dict[str, Any] = {}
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
    def parameters(self) -> dict[str, Any]:  # type: ignore[override]
        return self._server.parameters(self._tool)

    def function_for(self, project: Project) -> dict[str, Any]:
        # All at once, so that their starts are not waited for one after another.
        for server in project.servers.of_role(project.role):
            server.start_learning()
        try:
            self._server.finish_learning()
        except Fault as fault:
            self._start_faults[self._server.name] = fault
        return dict(self.function)

    def fit(self, question: str, context: Context) -> Fit:
        match = self._server.match(self._tool, question, context.project.today)
        return _FITS[match.sureness] if match else Fit.NONE

    def gather(self, question: str, context: Context) -> Evidence:
        match = self._server.match(self._tool, question, context.project.today)
        if match is None:
            return Failure(self.name, say("add_on_not_understood", context.language, server=self._server.name))
        return self.gather_with(match.arguments, question, context)

    def gather_with(self, arguments: dict[str, Any], question: str, context: Context) -> Evidence:
        if fault := self._start_faults.get(self._server.name):
            return self._failure(fault, context.language)
        return self._evidence(arguments, context.language)

    def call(self, params: str | dict[str, Any], **kwargs: Any) -> str:
        try:
            arguments = json.loads(params or "{}") if isinstance(params, str) else params
        except (ValueError, RecursionError):
            arguments = None
        return as_observation(self._evidence(arguments, "zh" if has_han(str(arguments)) else "en"))

    def _evidence(self, arguments: object, language: Language) -> Evidence:
        try:
            if not isinstance(arguments, dict):
                raise Fault("bad_arguments", "not a JSON object")
            result = self._server.call(self._tool, arguments, language)
        except Fault as fault:
            return self._failure(fault, language)
        if result.status == "failed":
            return self._failure(Fault("error", result.text), language)
        if result.status != "answered":
            nothing = say("add_on_found_nothing", language, server=self._server.name)
            return Failure(self.name, result.text or nothing, result.status)
        notice = f"\n{say('add_on_cut', language)}" if result.is_cut else ""
        return DataEvidence(self.name, result.data, result.text + notice)

    def _failure(self, fault: Fault, language: Language) -> Failure:
        detail = one_line(cleaned(fault.detail, self._server.secrets)).rstrip(".。")
        cause = say(f"add_on_{fault.kind}", language, detail=detail)
        return Failure(self.name, say("add_on_failed", language, server=self._server.name, cause=cause), "failed")
