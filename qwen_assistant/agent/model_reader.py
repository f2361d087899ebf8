"""Has a model read the question into tool calls, with fallbacks for a query that its retries did not fix."""

from collections.abc import Iterator
from dataclasses import replace

from qwen_assistant.agent.confidence import shown_if_sure
from qwen_assistant.agent.consent import run_if_asked_for
from qwen_assistant.agent.execution import Runner
from qwen_assistant.agent.prompt import earlier_queries
from qwen_assistant.agent.tool_calling_agent import ToolCallingAgent
from qwen_assistant.answer import ChatEvidence, TableEvidence, ToolFailure
from qwen_assistant.errors import ModelError, QueryTooCostly
from qwen_assistant.language.error_wording import say_to_asker
from qwen_assistant.language.messages import say
from qwen_assistant.models.chat_model import CallPriority, ChatModel
from qwen_assistant.sql.generation import pipeline
from qwen_assistant.sql.generation.request import SqlGenerationRequest
from qwen_assistant.tools.base import Tool, arguments_of
from qwen_assistant.tools.calls import ToolCall, ToolResult
from qwen_assistant.tools.context import QuestionContext
from qwen_assistant.tools.mcp_tool import McpTool
from qwen_assistant.tools.rag_tool import BuiltInRagTool, is_mostly_covered, passages_for
from qwen_assistant.tools.sql_tool import BuiltInSqlTool, SqlArguments


class AgentLoopRunner:
    """Reads one question with a model: runs the agent's loop, guards its calls, and settles each result."""

    def __init__(self, model: ChatModel, tools: dict[str, Tool], run: Runner, context: QuestionContext) -> None:
        self._is_small = model.profile.weak
        self._tools = tools
        self._run = run
        self._context = context
        writes_sql = context.project.models_by_job.picker_writes_sql and (self._is_small or not context.is_careful)
        self._assistant = ToolCallingAgent(model, tools, self._guarded, context, writes_sql)

    @property
    def first_calls(self) -> list[ToolCall]:
        return self._assistant.picks[0].calls

    @property
    def whole_question(self) -> str | None:
        """The question rewritten to stand alone, if a single call covered all of it."""
        if len(self.first_calls) != 1 or self._assistant.picks[0].wants_more or self._is_small:
            return None
        return self.first_calls[0].question if self._context.has_history else self._context.question

    def steps(self, need: CallPriority) -> Iterator[tuple[list[ToolResult], list[str]]]:
        """Yields the new final results, and the tools still to be called. Raises ModelError only before the first."""
        taken = 0
        for pending in self._assistant.steps(need):
            results, taken = self._assistant.results[taken:], len(self._assistant.results)
            yield list(map(self._settled, results)), pending

    def _guarded(self, call: ToolCall) -> ToolResult:
        """Runs a call, but asks consent for an added tool, and answers about the business from its documents."""
        tool, context = self._tools[call.tool], self._context
        if isinstance(tool, McpTool):
            return run_if_asked_for(tool, call, context)
        result = self._run(call)
        # General knowledge would make up a policy.
        is_general = isinstance(result.evidence, ChatEvidence) and result.evidence.topic == "general"
        wordings = (call.question, *[context.question] * (len(self.first_calls) == 1))
        if (
            is_general
            and BuiltInRagTool.name in self._tools
            and any(_is_about_the_business(w, context) for w in wordings)
        ):
            return ToolResult(call, passages_for(call.question, context))
        return result

    def _settled(self, result: ToolResult) -> ToolResult:
        """Checks a small model's confidence in its query. Hands a larger model's faulty one to several writers."""
        if result.call.tool != BuiltInSqlTool.name or not result.call.arguments:
            return result
        if self._is_small:
            return shown_if_sure(result, self._assistant, self._context)
        # More writers would only wait as long again for a query that is too costly.
        if not any(finding.is_fault and finding.key != QueryTooCostly.__name__ for finding in result.findings):
            return result
        try:
            found = by_several_writers(
                result.call.question, self._context, arguments_of(result.call, SqlArguments).all_rows
            )
        except ModelError:
            return result
        tried = result.evidence.trace if isinstance(result.evidence, TableEvidence | ToolFailure) else []
        return ToolResult(result.call, replace(found, trace=[*tried, *found.trace]))


def by_several_writers(question: str, context: QuestionContext, all_rows: bool = False) -> TableEvidence | ToolFailure:
    """Answers from the tables with several candidate queries and a judge. Raises ModelError."""
    project = context.project
    if project.tables is None:
        return ToolFailure(BuiltInSqlTool.name, say("no_tables", context.language))
    request = SqlGenerationRequest(
        question=question,
        language=context.language,
        earlier=earlier_queries(context),
        hints=context.hints_for(question),
        thorough=context.is_careful,
        all_rows=all_rows,
    )
    return pipeline.generate(request, project.tables, project.models_by_job, context.usage_tracker)


def by_a_small_model(model: ChatModel, tools: dict[str, Tool], asked: ToolCall, context: QuestionContext) -> ToolResult:
    """Has a small model write the query for a question that is known to be for the tables. Raises ModelError."""
    context = replace(context, question=asked.question)

    def run(call: ToolCall) -> ToolResult:
        declined = ToolFailure(BuiltInSqlTool.name, say_to_asker("needs_stronger_model", context.language))
        return BuiltInSqlTool().run(call, context) or ToolResult(call, declined)

    tools = {name: own for name, own in tools.items() if own.suits_small_models}
    assistant = ToolCallingAgent(model, tools, run, context, writes_sql=True, only=BuiltInSqlTool.name)
    list(assistant.steps("needed"))
    return replace(shown_if_sure(assistant.results[-1], assistant, context), call=asked)


def _is_about_the_business(question: str, context: QuestionContext) -> bool:
    is_named = any(name.lower() in question.lower() for name in context.project.business_names)
    return is_named or is_mostly_covered(question, context.project)
