"""Reads a question by rule: it picks the tools for its parts, their order, and each one's arguments."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from qwen_assistant.add_ons.matching import MatchConfidence
from qwen_assistant.answer import Evidence, ToolFailure
from qwen_assistant.language.messages import say
from qwen_assistant.language.questions import asks_about_a_rule
from qwen_assistant.language.words import language_of
from qwen_assistant.rules.chat import chat_answer, chat_fit
from qwen_assistant.rules.classifier import classify, runner_up, shortcut
from qwen_assistant.rules.fit import Fits, QuestionPart, ToolFit
from qwen_assistant.rules.follow_up import standalone
from qwen_assistant.rules.forecasts.request import forecast_answer, forecast_fit
from qwen_assistant.rules.parts import on_the_threads_day
from qwen_assistant.rules.table_fit import table_fit
from qwen_assistant.rules.weather.request import weather_answer, weather_fit
from qwen_assistant.tools.analysis_tool import overview_for
from qwen_assistant.tools.base import Tool
from qwen_assistant.tools.calls import MAX_STEPS, ToolCall, ToolResult, days_found
from qwen_assistant.tools.context import QuestionContext
from qwen_assistant.tools.mcp_tool import McpTool
from qwen_assistant.tools.rag_tool import is_mostly_covered, party_in, passages_for, topic_of

_ADD_ON_FITS = {
    MatchConfidence.SURE: ToolFit.CERTAIN,
    MatchConfidence.FREE_TEXT: ToolFit.STRONG,
    MatchConfidence.UNKNOWN_NAME: ToolFit.LIKELY,
}


def _documents_fit(question: str, context: QuestionContext) -> ToolFit:
    library = context.project.library
    if library is None:
        return ToolFit.NONE
    if (party := party_in(question, context.project)) and any(item.payer for item in party.items):
        return ToolFit.STRONG
    if is_mostly_covered(question, context.project) or asks_about_a_rule(question):
        return ToolFit.LIKELY
    return ToolFit.WEAK if library.coverage(topic_of(question, context.project)) else ToolFit.NONE


def _add_on_fit(tool: McpTool, question: str, context: QuestionContext) -> ToolFit:
    match = tool.match(question)
    return _ADD_ON_FITS[match.sureness] if match else ToolFit.NONE


def _no_fit(question: str, context: QuestionContext) -> ToolFit:
    """For a tool that only a model picks."""
    return ToolFit.NONE


_FITS: Fits = {
    "chat_tool": chat_fit,
    "forecast_tool": forecast_fit,
    "sql_tool": table_fit,
    "weather_tool": weather_fit,
    "rag_tool": _documents_fit,
}
_ANSWERS = {
    "analysis_tool": overview_for,
    "chat_tool": chat_answer,
    "forecast_tool": forecast_answer,
    "weather_tool": weather_answer,
    "rag_tool": passages_for,
}


class RuleBasedReader:
    """Picks and runs the tool calls for one question with no model. A follow-up is first made to stand alone."""

    def __init__(self, tools: dict[str, Tool], context: QuestionContext) -> None:
        question = standalone(context.question, context.thread, context.project)
        language = context.language if question == context.question else language_of(question)
        self.context = replace(context, question=question, language=language)
        self._tools = tools
        self._fits: Fits = {
            name: partial(_add_on_fit, tool) if isinstance(tool, McpTool) else _FITS.get(name, _no_fit)
            for name, tool in tools.items()
        }

    def parts(self) -> list[QuestionPart]:
        question = self.context.question
        if len(self._fits) == 1:
            return [QuestionPart(next(iter(self._fits)), question, fit=ToolFit.CERTAIN)]
        return shortcut(question, self._fits, self.context) or classify(question, self._fits, self.context)

    def steps(self, parts: list[QuestionPart], results: list[ToolResult]) -> Iterator[list[QuestionPart]]:
        """Yields batches of calls: first the independent ones, then those that waited for a day to be found.

        The caller runs each batch and appends to `results` before it takes the next.
        """
        found: dict[QuestionPart, Evidence] = {}
        for step in range(1, MAX_STEPS + 1):
            waiting = [part for part in parts if part not in found]
            ready = [part for part in waiting if step == MAX_STEPS or part.after not in waiting]
            days = [days_found(found[part.after]) if part.after in found else [] for part in ready]
            made = [p.on(d) if d else on_the_threads_day(p, self.context) for p, d in zip(ready, days, strict=True)]
            if fresh := [part for part in dict.fromkeys(made) if all(part != result.call for result in results)]:
                yield fresh
            evidence = {result.call: result.evidence for result in results}
            found |= {part: evidence[run] for part, run in zip(ready, made, strict=True)}

    def runner_up(self, failed: ToolCall) -> list[QuestionPart]:
        return runner_up(failed, self._fits, self.context)

    def answer(self, call: ToolCall) -> Evidence:
        """Runs a call to any tool but `sql_tool`, whose questions a model may take over."""
        tool, language = self._tools[call.tool], self.context.language
        if isinstance(call, QuestionPart) and call.after:
            return ToolFailure(call.tool, say("day_not_found", language))
        if not isinstance(tool, McpTool):
            if call.tool not in _ANSWERS:
                return ToolFailure(call.tool, say("tool_needs_model", language))
            return _ANSWERS[call.tool](call.question, self.context)
        if match := tool.match(call.question):
            return tool.evidence(match.arguments, language)
        return ToolFailure(call.tool, say("add_on_not_understood", language, server=tool.server_name))
