"""Routes a question to tools with no model, by how well each tool says that the question fits it."""

import re
from dataclasses import replace
from functools import cache, partial

from qwen_assistant.language.periods import find_periods
from qwen_assistant.language.questions import asks_about_a_rule
from qwen_assistant.language.words import fold, phrase_book
from qwen_assistant.request_scope import one_thread_at_a_time
from qwen_assistant.rules.chat import small_talk
from qwen_assistant.rules.day_references import described_day
from qwen_assistant.rules.fit import Fits, QuestionPart, ToolFit
from qwen_assistant.rules.follow_up import is_elliptical
from qwen_assistant.rules.parts import standalone_parts
from qwen_assistant.rules.similarity import tool_most_like
from qwen_assistant.rules.splitting import parts_of
from qwen_assistant.tools.calls import ToolCall
from qwen_assistant.tools.context import QuestionContext
from qwen_assistant.tools.rag_tool import has_passages

DEFAULT_TOOL = "rag_tool"
# Breaks a tie between equal fits. A few of the tables' words are more telling than a few of the documents'.
_PREFERENCE = {
    ToolFit.WEAK: ("forecast_tool", "sql_tool", DEFAULT_TOOL, "weather_tool"),
    ToolFit.STRONG: (DEFAULT_TOOL,),
    ToolFit.LIKELY: ("forecast_tool", "weather_tool", DEFAULT_TOOL, "sql_tool"),
}
_YES_OR_NO = re.compile(r"吗\W*$|^(?:do|does|is|are|will|can(?! you))\b")


def shortcut(question: str, tools: Fits, context: QuestionContext) -> list[QuestionPart]:
    """The calls for a question whose every part the rules are certain of; else an empty list.

    A question for the documents is never certain, so they are not opened.
    """
    others = {name: tool for name, tool in tools.items() if name != DEFAULT_TOOL}
    with one_thread_at_a_time():
        name = next((name for name, tool in others.items() if tool(question, context) == ToolFit.CERTAIN), None)
        # A tool that passes over small talk and asides might pass over a whole other question too.
        parts = [] if name == "sql_tool" else for_each_part(question, others, context)
        is_whole = name and all(part.tool == name for part in parts)
        calls = [QuestionPart(str(name), question, fit=ToolFit.CERTAIN)] if is_whole else parts
    return calls if all(call.fit == ToolFit.CERTAIN for call in calls) else []


def ranked(question: str, tools: Fits, context: QuestionContext) -> list[tuple[str, ToolFit]]:
    """The tools that fit at all, best first."""
    fits = [(name, fit) for name, tool in tools.items() if (fit := tool(question, context))]

    def order(item: tuple[str, ToolFit]) -> tuple[int, int]:
        preference = _PREFERENCE.get(item[1], ())
        return -item[1], preference.index(item[0]) if item[0] in preference else len(preference)

    return sorted(fits, key=order)


def best_call(question: str, tools: Fits, context: QuestionContext) -> QuestionPart:
    """The call to the tool that fits best. A doubtful fit is settled by similarity to the examples and passages."""
    fits = ranked(question, tools, context)
    tool, fit = next(iter(fits), (DEFAULT_TOOL, ToolFit.NONE))
    can_be_doubted = fit <= ToolFit.LIKELY and tool in _PREFERENCE[ToolFit.LIKELY] and DEFAULT_TOOL in tools
    if not can_be_doubted or context.project.library is None:
        return QuestionPart(tool, question, fit=fit)
    is_loose = tool == "sql_tool" and not _names_records(question, context)
    # Words that a tool mostly knows outweigh a likeness, unless they are as likely to be about a rule or a price.
    if fit == ToolFit.LIKELY and not is_loose and (tool != DEFAULT_TOOL or asks_about_a_rule(question)):
        return QuestionPart(tool, question, fit=fit)
    is_written = has_passages(question, context)
    alike = tool_most_like(question, set(dict(fits)), is_written, context)
    if alike in tools and alike != DEFAULT_TOOL:
        return QuestionPart(str(alike), question, fit=ToolFit.LIKELY)
    is_faint = fit < ToolFit.LIKELY
    is_for_a_reader = (is_faint and is_loose) or (is_written and (is_faint or _asks_for_terms(question, context)))
    if alike == DEFAULT_TOOL or is_for_a_reader:
        return QuestionPart(DEFAULT_TOOL, question, fit=max(fit, ToolFit.WEAK))
    return QuestionPart(tool, question, fit=fit)


def classify(question: str, tools: Fits, context: QuestionContext) -> list[QuestionPart]:
    thread = context.thread
    if thread and thread.answered_by in set(tools) - {DEFAULT_TOOL} and is_elliptical(question):
        others = [fit for name, fit in ranked(question, tools, context) if name != thread.answered_by]
        has_no_topic = phrase_book("filler", "query", "analysis").covers(question)
        if has_no_topic or max(others, default=ToolFit.NONE) < ToolFit.LIKELY:
            # Joined, the tool can at least say which part it cannot do.
            return [QuestionPart(str(thread.answered_by), f"{thread.question} {question}", fit=ToolFit.LIKELY)]
    return for_each_part(question, tools, context) or [_answerable(best_call(question, tools, context), tools, context)]


def _answerable(call: QuestionPart, tools: Fits, context: QuestionContext) -> QuestionPart:
    """Redirects a call for the documents, if there are none, to the tables, which can say what they lack."""
    project = context.project
    has_only_tables = "sql_tool" in tools and not project.settings.documents.folder and project.reachable_tables
    return replace(call, tool="sql_tool") if call.tool == DEFAULT_TOOL and has_only_tables else call


def for_each_part(question: str, tools: Fits, context: QuestionContext) -> list[QuestionPart]:
    """A call for each part of the question. Empty for a question of one part."""
    best = cache(partial(best_call, tools=tools, context=context))
    parts = parts_of(question, best, context)
    if len(parts) == 1 and not described_day(question, context.project.today):
        return []
    calls = standalone_parts([QuestionPart("", part, words=part) for part in parts], best, context)
    # "Hello? Will it rain?"
    calls = [call for call in calls if call.tool != "chat_tool" or not small_talk(call.question)] or calls[:1]
    if _is_one_query(calls, context):
        return [QuestionPart("sql_tool", question, fit=min(ToolFit.STRONG, *(call.fit for call in calls)))]
    return calls


def _is_one_query(calls: list[QuestionPart], context: QuestionContext) -> bool:
    """Whether several parts should go to the tables as one: often one only repeats or narrows another."""
    queries = [call for call in calls if call.tool == "sql_tool"]
    if not queries or len(calls) == 1 or any(call.after for call in calls):
        return False
    tables, today = context.project.reachable_tables, context.project.today
    # Alone, "and where are they?" would be about all of them.
    if tables and any("pronoun" in tables.read(call.question).classes for call in queries[1:]):
        return True
    elsewhere = {call.tool for call in calls} - {"sql_tool", *([] if context.project.library else [DEFAULT_TOOL])}
    return not elsewhere and not all(call.fit == ToolFit.CERTAIN and find_periods(call.words, today) for call in calls)


def runner_up(failed: ToolCall, tools: Fits, context: QuestionContext) -> list[QuestionPart]:
    """The fallback call, if any, for when the first tool found nothing."""
    fits = dict(ranked(failed.question, tools, context))
    others = [name for name, fit in fits.items() if fit >= ToolFit.LIKELY and name not in (failed.tool, DEFAULT_TOOL)]
    # Some passage is near any question. One that was plainly for the tables gets their "no", not a quotation.
    may_be_written = fits.get(DEFAULT_TOOL, ToolFit.NONE) >= ToolFit.LIKELY or _asks_for_terms(failed.question, context)
    is_of_a_day = failed.tool == "weather_tool" and find_periods(failed.question, context.project.today)
    if failed.tool != DEFAULT_TOOL and may_be_written and not is_of_a_day and has_passages(failed.question, context):
        others.insert(0, DEFAULT_TOOL)
    # Where a forecast or the weather has failed, another tool would answer at best half of the question.
    is_final = failed.tool in ("forecast_tool", "weather_tool")
    return [QuestionPart(name, failed.question) for name in others if name == DEFAULT_TOOL or not is_final][:1]


def _names_records(question: str, context: QuestionContext) -> bool:
    """Whether it has more of the tables than a word that any question about the business might hold."""
    tables = context.project.reachable_tables
    if tables is None:
        return True
    reading = tables.read(question)
    names_a_figure = any(len(term.text) > 1 and tables.is_a_figure(term.meanings[0]) for term in reading.terms)
    counts_in_a_period = reading.periods and reading.terms and reading.words & {"how many", "for each"}
    is_plain = (
        not reading.unknown_words
        or names_a_figure
        or counts_in_a_period
        or (reading.of_kind("table") and "which" in reading.classes)
    )
    return bool(is_plain) and not _asks_for_terms(question, context) and not asks_about_a_rule(question)


def _asks_for_terms(question: str, context: QuestionContext) -> bool:
    """Whether it asks for a price, an hour, or a yes or no, with no period.

    Such a question is usually for the documents, even if the tables know one of its words.
    """
    is_that_kind = phrase_book("asks_for").find(question) or _YES_OR_NO.search(fold(question))
    return bool(is_that_kind) and not find_periods(question, context.project.today)
