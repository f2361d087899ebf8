"""Decides whether a small model's query is confident enough to show. If not, the user is asked to confirm it."""

import re
from dataclasses import replace
from itertools import accumulate

from qwen_assistant.agent.consent import held_for_consent
from qwen_assistant.agent.mismatches import guessed_words, mismatches
from qwen_assistant.agent.tool_calling_agent import ToolCallingAgent
from qwen_assistant.answer import TableEvidence, ToolFailure, TraceStep
from qwen_assistant.errors import ModelError, QueryRefused
from qwen_assistant.language.calendar import format_days
from qwen_assistant.language.error_wording import say_to_asker
from qwen_assistant.language.messages import quote, say
from qwen_assistant.sql.generation.agreement import ResultComparer
from qwen_assistant.tools.calls import ToolResult
from qwen_assistant.tools.context import QuestionContext
from qwen_assistant.tools.sql_tool import BuiltInSqlTool

# The threshold for the whole query's tokens. docs/benchmarks.md says how it was chosen.
LEAST_LOG_PROBABILITY = -2.0
_OTHER_TEMPERATURES = (0.7, 1.0)
_NO_PART_OF_ITS_MEANING = re.compile(r'^.*?(?=SELECT|WITH)| AS \w+|"\s*}\s*$', re.DOTALL)


def shown_if_sure(result: ToolResult, assistant: ToolCallingAgent, context: QuestionContext) -> ToolResult:
    table, tables, language = result.evidence, context.project.tables, context.language
    if tables is None:
        return result
    words = tables.read(context.question)
    is_invalid = any(finding.key == QueryRefused.__name__ for finding in result.findings)
    if isinstance(table, ToolFailure) and is_invalid and words.unknown_words:
        reason = say("data_lacks_words", language, words=quote(words.unknown_words[:4], language))
        return replace(result, evidence=replace(table, reason=reason, status="no_evidence"))
    if not isinstance(table, TableEvidence):
        return result
    query, doubts = tables.database.parse(table.sql_as_meant or table.sql), [own.key for own in result.findings]
    doubts += mismatches(table, query, tables, context, is_a_retry=len(assistant.picks) > 1)
    chance = _log_probability(assistant.picks[-1].tokens)
    is_sure = not doubts and (_agrees(table, assistant, context) if chance is None else chance >= LEAST_LOG_PROBABILITY)
    trace = [*table.trace, TraceStep("sureness", {"is_sure": is_sure, "log_probability": chance, "doubts": doubts})]
    if is_sure:
        guessed = guessed_words(query, words)
        notes = [*table.notes, *(say("word_guessed", language, word=w) for w in guessed), say("weak_writer", language)]
        return replace(result, evidence=replace(table, trace=trace, notes=notes, is_uncertain=True))
    if not table.reading or result.findings:
        return ToolResult(
            result.call, ToolFailure(table.tool, say_to_asker("needs_stronger_model", language), trace=trace)
        )
    reading = say("sql_and", language).join([table.reading, *(format_days(*days, language) for days in table.periods)])
    return held_for_consent(result.call, say("is_this_meant", language, reading=reading), language, trace)


def _log_probability(tokens: list[tuple[str, float]]) -> float | None:
    """The query's log-probability, without its aliases and the JSON around it. None if the server gives none."""
    text = "".join(token for token, _ in tokens)
    unimportant = [match.span() for match in _NO_PART_OF_ITS_MEANING.finditer(text)]
    ends = accumulate(len(token) for token, _ in tokens)
    kept = (own for (_, own), end in zip(tokens, ends, strict=True) if not any(a < end <= b for a, b in unimportant))
    return round(sum(kept), 2) if tokens else None


def _agrees(table: TableEvidence, assistant: ToolCallingAgent, context: QuestionContext) -> bool:
    """Whether the model gets the same rows at higher temperatures. A weaker sign than the log-probability."""
    agreement = ResultComparer(context.project.require_database())
    for temperature in _OTHER_TEMPERATURES:
        try:
            calls = assistant.offer.pick(assistant.prompt, table.tool, temperature=temperature).calls
        except ModelError:
            return False
        other = BuiltInSqlTool().run(calls[0], context) if calls and calls[0].tool == table.tool else None
        if not (other and isinstance(other.evidence, TableEvidence) and agreement.holds(table, other.evidence)):
            return False
    return True
