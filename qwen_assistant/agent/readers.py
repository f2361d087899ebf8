"""Chooses who reads a question: a verified query, else the model, else the rules. Nothing else imports the rules."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from qwen_assistant.agent import routing
from qwen_assistant.agent.consent import agreed_call
from qwen_assistant.agent.execution import Runner, start_calls, without_its_model
from qwen_assistant.agent.model_reader import AgentLoopRunner, by_a_small_model, by_several_writers
from qwen_assistant.answer import TABLE_TOOLS, ChatEvidence, RoutingExplanation, TableEvidence, ToolFailure
from qwen_assistant.errors import ModelError, ServerBusy
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import language_of
from qwen_assistant.models.chat_model import ChatModel
from qwen_assistant.project.settings import RoutingMode
from qwen_assistant.request_scope import one_thread_at_a_time
from qwen_assistant.rules.chat import small_talk
from qwen_assistant.rules.fit import QuestionPart, ToolFit
from qwen_assistant.rules.follow_up import is_elliptical, opens_a_topic
from qwen_assistant.rules.forecasts.request import forecast_fit
from qwen_assistant.rules.reader import RuleBasedReader
from qwen_assistant.rules.tables.answering import asks_to_write, stands_alone, table_answer, why_passed_on
from qwen_assistant.rules.tables.suggestions import suggested_questions
from qwen_assistant.sql.catalog.verified import VerifiedQueryMatch
from qwen_assistant.sql.hints import hints_in
from qwen_assistant.sql.review.passes import ReviewingQueryRunner
from qwen_assistant.tools.analysis_tool import BuiltInAnalysisTool
from qwen_assistant.tools.base import Tool
from qwen_assistant.tools.calls import ToolCall, ToolResult
from qwen_assistant.tools.chat_tool import BuiltInChatTool
from qwen_assistant.tools.context import QuestionContext
from qwen_assistant.tools.forecast_tool import BuiltInForecastTool
from qwen_assistant.tools.mcp_tool import McpTool, add_on_tools
from qwen_assistant.tools.rag_tool import BuiltInRagTool
from qwen_assistant.tools.sql_tool import BuiltInSqlTool
from qwen_assistant.tools.weather_tool import BuiltInWeatherTool

# What the service, the app and batches need of the rules.
__all__ = [
    "ToolOrchestrator",
    "is_elliptical",
    "means_the_same_alone",
    "opens_a_topic",
    "suggested_questions",
    "table_answer",
    "why_passed_on",
]

_TOOLS: list[Tool] = [
    BuiltInChatTool(),
    BuiltInForecastTool(),
    BuiltInAnalysisTool(),
    BuiltInSqlTool(),
    BuiltInWeatherTool(),
    BuiltInRagTool(),
]
_SQL = TableEvidence.tool
# Words that tie a question to the one before, though a verified wording would pass over them.
_FOLLOW_UP_WORDS = frozenset(["follow", "only", "instead"])


def tools_for(context: QuestionContext, mode: RoutingMode) -> dict[str, Tool]:
    if mode == "database_direct":
        return {_SQL: BuiltInSqlTool()}
    tools = [*add_on_tools(context.project), *_TOOLS]
    return {tool.name: tool for tool in tools if not (mode == "chat_direct" and tool.name in TABLE_TOOLS)}


def means_the_same_alone(context: QuestionContext) -> bool:
    """Whether the question would get the same answer with nothing before it."""
    tables = context.project.reachable_tables
    if tables is None or context.has_a_model:
        return _verified(context.question, context) is not None
    return not is_elliptical(context.question) and stands_alone(
        context.question, tables, context.language, context.asked
    )


def _verified(question: str, context: QuestionContext) -> VerifiedQueryMatch | None:
    tables = context.project.reachable_tables
    if tables is None:
        return None
    with one_thread_at_a_time():
        reading = tables.read(question)
    match = (
        None
        if context.has_history and reading.classes & _FOLLOW_UP_WORDS
        else tables.verified.match(reading, context.language)
    )
    # "How many visitors next Saturday?" fits a wording about the records too.
    return match if match and not (reading.periods and forecast_fit(question, context)) else None


def _verified_answer(question: str, context: QuestionContext) -> TableEvidence | ToolFailure | None:
    if (match := _verified(question, context)) is None or (tables := context.project.tables) is None:
        return None
    return ReviewingQueryRunner(
        tables.database, hints_in(tables.read(question), tables.database), context.language
    ).of_verified(match)


class ToolOrchestrator:
    """Collects one question's evidence: chooses the reader, runs its tool calls and keeps their `results`."""

    routing: RoutingExplanation

    def __init__(self, context: QuestionContext, mode: RoutingMode, tools: dict[str, Tool] | None = None) -> None:
        self.context = context
        self.results: list[ToolResult] = []
        # The question as it was understood. Unless it `stands_alone`, it depends on the questions before it.
        self.question = context.question
        self.stands_alone = False
        self._mode = mode
        self._tools = tools or tools_for(context, mode)

    def steps(self) -> Iterator[list[str]]:
        """Runs the calls. Whenever there may be new results, yields the names of the tools still to be called."""
        yield from self._read()
        if self._mode in ("database_direct", "chat_direct"):
            self.routing = routing.direct(self._mode, [result.call for result in self.results])

    def run(self, call: ToolCall) -> ToolResult:
        """Runs one call. If it has only a question and no arguments, a reader works those out first."""
        if found := self._tools[call.tool].run(call, self.context):
            return found
        return self._from_the_tables(call, self.context) if call.tool == _SQL else self._by_the_rules(call)

    def _read(self) -> Iterator[list[str]]:
        context, model = self.context, self.context.model("picker")
        if (agreed := agreed_call(context)) and agreed.tool in self._tools:
            self.question, self.routing = agreed.question, routing.by_code([agreed])
            self.context = replace(context, question=agreed.question, language=language_of(agreed.question))
            yield from self._step([agreed], self.run)
        elif model is None or not self._picks_tools(model):
            yield from self._led_by_the_rules(self._rules.parts())
        elif self._mode != "llm_only" and (call := self._without_reading()):
            self.routing, self.stands_alone = routing.by_code([call]), True
            yield from self._step([call], self._as_worded)
        elif model.profile.weak and self._mode != "llm_only" and _are_sure(parts := self._rules.parts()):
            yield from self._led_by_the_rules(parts)
        else:
            try:
                yield from self._led_by_the_model(model)
            except ModelError:
                yield from self._led_by_the_rules(self._rules.parts())
            except ServerBusy:
                # A model that hangs holds every concurrency slot, which is an outage too.
                if self.results or not (model.is_silent and _are_sure(parts := self._rules.parts())):
                    raise
                yield from self._led_by_the_rules(parts)

    def _picks_tools(self, model: ChatModel) -> bool:
        is_able = model.profile.tool_calls != "none" and self.context.language in model.profile.languages
        return is_able or self._mode == "llm_only"

    def _without_reading(self) -> ToolCall | None:
        """The call for a question that needs no reader: a verified one, a greeting, or an added tool's wording."""
        context, question = self.context, self.context.question
        if _SQL in self._tools and _verified(question, context):
            return ToolCall(_SQL, question)
        # After a question back, "OK" is its answer.
        was_asked = context.last is not None and context.last.answer.get("status") == "clarify"
        if BuiltInChatTool.name in self._tools and not was_asked and small_talk(question):
            return ToolCall(BuiltInChatTool.name, question)
        added = (tool for tool in self._tools.values() if isinstance(tool, McpTool))
        return next((ToolCall(tool.name, question) for tool in added if tool.is_sure_of(question)), None)

    def _as_worded(self, call: ToolCall) -> ToolResult:
        found = _verified_answer(call.question, self.context) if call.tool == _SQL else None
        return ToolResult(call, found or self._rules.answer(call))

    def _led_by_the_model(self, model: ChatModel) -> Iterator[list[str]]:
        tools = {name: own for name, own in self._tools.items() if own.suits_small_models or not model.profile.weak}
        reader = AgentLoopRunner(model, tools or self._tools, self.run, self.context)
        for results, pending in reader.steps("needed" if self._mode == "llm_only" else "wanted"):
            for result in results:
                self._add(result, is_one_of_several=len(reader.first_calls) > 1)
            yield pending
        self.routing = routing.by_model([result.call for result in self.results], reader.first_calls)
        if whole_question := reader.whole_question:
            self.question, self.stands_alone = whole_question, True

    @cached_property
    def _rules(self) -> RuleBasedReader:
        return RuleBasedReader(self._tools, self.context)

    def _led_by_the_rules(self, parts: list[QuestionPart]) -> Iterator[list[str]]:
        rules = self._rules
        self.context, self.question = rules.context, rules.context.question
        self.routing = routing.by_code(parts, min(part.fit for part in parts))
        for step in rules.steps(parts, self.results):
            yield from self._step(step, self._by_the_rules)
        (first, *others) = self.results
        if others or not (isinstance(first.evidence, ToolFailure) and first.evidence.status == "no_evidence"):
            return
        if second := rules.runner_up(first.call):
            self.routing = routing.then(self.routing, second)
            yield from self._step(second, self._by_the_rules)
            # If it found something, the first failure is left out of the reply; if not, the second is.
            loser = int(isinstance(self.results[1].evidence, ToolFailure))
            if isinstance(failure := self.results[loser].evidence, ToolFailure):
                self.results[loser] = ToolResult(self.results[loser].call, replace(failure, superseded=True))
        elif first.call.tool == BuiltInRagTool.name and self.context.usage_tracker.down:
            # The rules' guess found nothing, where the model might have: that is the model's failure, not a "no".
            self.results[0] = without_its_model(first.call, self.context.usage_tracker.outage(), self.context)

    def _by_the_rules(self, call: ToolCall) -> ToolResult:
        if call.tool == _SQL and not (isinstance(call, QuestionPart) and call.after):
            return self._from_the_tables(call, self.context)
        return ToolResult(call, self._rules.answer(call))

    def _from_the_tables(self, call: ToolCall, context: QuestionContext) -> ToolResult:
        """For a call with only its question. An able model reads it before the rules do, and a small one after."""
        question, language, tables = call.question, context.language, context.project.tables
        if tables is None:
            return ToolResult(call, ToolFailure(_SQL, say("no_tables", language)))
        if asks_to_write(question, context):
            return ToolResult(call, ToolFailure(_SQL, say("read_only", language), "refused"))
        writer = context.model("sql_writer")
        if writer and not writer.profile.weak:
            if found := _verified_answer(question, context):
                return ToolResult(call, found)
            if writer.is_silent and (found := table_answer(question, tables, language, context.asked)):
                return ToolResult(call, found)
            with suppress(ModelError):
                return ToolResult(call, by_several_writers(question, context))
        if found := table_answer(question, tables, language, context.asked):
            return ToolResult(call, found)
        if writer and writer.profile.weak:
            return by_a_small_model(writer, self._tools, call, context)
        if context.uses_models and context.project.models_by_job.choices["sql_writer"] != "none":
            raise context.usage_tracker.outage()
        return ToolResult(call, why_passed_on(question, tables, language, context.asked))

    def _step(self, calls: Sequence[ToolCall], run: Runner) -> Iterator[list[str]]:
        waits = start_calls(calls, len(self.results), run, self.context)
        for position, wait in enumerate(waits):
            yield [call.tool for call in calls[position:]]
            self._add(wait(), is_one_of_several=True)
        yield []

    def _add(self, result: ToolResult, is_one_of_several: bool) -> None:
        context, evidence, words = self.context, result.evidence, result.call.words or result.call.question
        # A failed part is named, but only in the user's own words.
        if (
            isinstance(evidence, ToolFailure)
            and is_one_of_several
            and words != context.question
            and words in context.question
        ):
            evidence = replace(
                evidence, reason=say("failed_part", context.language, part=words, reason=evidence.reason)
            )
        elif (
            isinstance(evidence, ChatEvidence)
            and evidence.topic == "greeting"
            and (tables := context.project.reachable_tables)
        ):
            evidence = replace(evidence, examples=suggested_questions(tables, context.language, 2))
        self.results.append(replace(result, evidence=evidence))


def _are_sure(parts: list[QuestionPart]) -> bool:
    return all(part.fit >= ToolFit.LIKELY for part in parts)
