"""The tools for another qwen-agent program, each with a project of its own. Importing this registers them."""

import json
import os
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import Any

from qwen_agent.tools.base import register_tool

from qwen_assistant.agent.execution import result_of
from qwen_assistant.agent.readers import ToolOrchestrator
from qwen_assistant.answer import TableEvidence, ToolFailure
from qwen_assistant.errors import AssistantError, UsageError
from qwen_assistant.language.questions import checked_question
from qwen_assistant.language.words import language_of
from qwen_assistant.project.project import Project
from qwen_assistant.tools import analysis_tool, chat_tool, forecast_tool, rag_tool, sql_tool, weather_tool
from qwen_assistant.tools.base import Tool, as_observation, is_blank
from qwen_assistant.tools.calls import ToolCall
from qwen_assistant.tools.context import QuestionContext


class _StandaloneTool(Tool):
    """A tool that opens its own project, for use in any qwen-agent program.

    For example: `SQLTool({"project": "path", "role": "...", "model": "...", "today": "..."})`.
    """

    def __init__(
        self,
        cfg: dict[str, Any] | None = None,
        *,
        project: str | os.PathLike[str] | None = None,
        model: str | None = None,
        today: date | str | None = None,
        role: str | None = None,
    ) -> None:
        options = {"project": project, "model": model, "today": today, "role": role}
        if unknown := sorted(set(cfg or {}) - {*options, "name", "name_for_human", "args_format"}):
            raise UsageError(f"Unknown option '{unknown[0]}'. A tool takes: {', '.join(options)}.")
        self.cfg = options | (cfg or {})

    @cached_property
    def _project(self) -> Project:
        return Project(self.cfg["project"], self.cfg["model"], self.cfg["today"], self.cfg["role"])

    def call(self, params: str | dict[str, Any], **kwargs: Any) -> str:
        """The evidence as JSON. A failure is evidence too: an exception would hand the model a traceback."""
        try:
            content = self._observation(self._call_in(params))
        except AssistantError as error:
            content = as_observation(ToolFailure(self.name, str(error), "failed"))
        return json.dumps(content, ensure_ascii=False)

    def close(self) -> None:
        if "_project" in self.__dict__:
            self._project.close()

    def _observation(self, call: ToolCall) -> dict[str, Any]:
        context = QuestionContext(self._project, call.question, language_of(call.question))
        orchestrator = ToolOrchestrator(context, "hybrid", {self.name: self})
        if call.arguments or self.name == rag_tool.BuiltInRagTool.name:
            result = result_of(call, orchestrator.run, context)
            if isinstance(table := result.evidence, TableEvidence):
                result = replace(result, evidence=sql_tool.with_chart(table, call, context.language))
            advice = [finding.advice for finding in result.findings if call.arguments]
            # An analysis has findings of its own.
            advice *= self.name != analysis_tool.BuiltInAnalysisTool.name
            return as_observation(result.evidence) | ({"findings": advice} if advice else {})
        list(orchestrator.steps())
        return as_observation(orchestrator.results[-1].evidence)

    def _call_in(self, params: str | dict[str, Any]) -> ToolCall:
        try:
            arguments = json.loads(params) if isinstance(params, str) else params
        except (ValueError, RecursionError):
            arguments = None
        arguments = arguments if isinstance(arguments, dict) else {}
        known = self.arguments.model_fields.keys() - {"question"}
        typed = {key: value for key, value in arguments.items() if key in known and not is_blank(value)}
        question = arguments.get("question") or arguments.get("query") or (self.name if typed else None)
        if not isinstance(question, str):
            raise UsageError('The arguments must be JSON such as {"question": "..."}.')
        return ToolCall(self.name, checked_question(question), json.dumps(typed, default=str) if typed else "")


@register_tool("sql_tool")
class SQLTool(_StandaloneTool, sql_tool.BuiltInSqlTool):
    description = f"{sql_tool.BuiltInSqlTool.description} Unless you know the tables' columns, give only the question."


@register_tool("forecast_tool")
class ForecastTool(_StandaloneTool, forecast_tool.BuiltInForecastTool):
    description = (
        f"{forecast_tool.BuiltInForecastTool.description} Unless you know the tables' columns, give only the question."
    )


@register_tool("analysis_tool")
class AnalysisTool(_StandaloneTool, analysis_tool.BuiltInAnalysisTool):
    pass


@register_tool("weather_tool")
class WeatherTool(_StandaloneTool, weather_tool.BuiltInWeatherTool):
    pass


@register_tool("rag_tool")
class RAGTool(_StandaloneTool, rag_tool.BuiltInRagTool):
    pass


@register_tool("chat_tool")
class ChatTool(_StandaloneTool, chat_tool.BuiltInChatTool):
    pass
