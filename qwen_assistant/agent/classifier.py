"""Picks tools without a model, from how well each says that the question fits it."""

import re
import threading
from dataclasses import dataclass, field

from qwen_assistant.agent.follow_up import is_elliptical
from qwen_assistant.language.periods import find_periods
from qwen_assistant.language.questions import split_questions
from qwen_assistant.language.words import fold, phrase_book
from qwen_assistant.tools.base import EvidenceTool, Fit
from qwen_assistant.tools.context import Context

DEFAULT_TOOL = "rag_tool"
# At an equal fit. A few of the tables' words are more telling than a few of the documents'.
_PREFERENCE = {
    Fit.WEAK: ("sql_tool", DEFAULT_TOOL, "weather_tool"),
    Fit.LIKELY: (DEFAULT_TOOL, "weather_tool", "sql_tool"),
}
# Reading is all Python. Sharing the interpreter, all questions would end as late as the last; by turns, only it does.
_READING = threading.Lock()
_MAX_WAIT_SECONDS = 0.25
_YES_OR_NO = re.compile(r"吗\W*$|^(?:do|does|is|are|will|can(?! you))\b")


@dataclass(frozen=True)
class Call:
    tool: str
    question: str
    # How well the classifier found it to fit.
    fit: Fit = field(default=Fit.NONE, compare=False)


def shortcut(question: str, tools: dict[str, EvidenceTool], context: Context) -> Call | None:
    """The tool that understands the whole question. The documents never do, so they are not opened."""
    certain = (name for name, t in tools.items() if name != DEFAULT_TOOL and t.fit(question, context) == Fit.CERTAIN)
    has_turn = _READING.acquire(timeout=_MAX_WAIT_SECONDS)
    try:
        name = next(certain, None)
    finally:
        if has_turn:
            _READING.release()
    return Call(name, question) if name else None


def ranked(question: str, tools: dict[str, EvidenceTool], context: Context) -> list[tuple[str, Fit]]:
    """The tools that fit at all, best first."""
    fits = [(name, fit) for name, tool in tools.items() if (fit := tool.fit(question, context))]

    def order(item: tuple[str, Fit]) -> tuple[int, int]:
        preference = _PREFERENCE.get(item[1], ())
        return -item[1], preference.index(item[0]) if item[0] in preference else len(preference)

    return sorted(fits, key=order)


def classify(question: str, tools: dict[str, EvidenceTool], context: Context) -> list[Call]:
    def best(text: str) -> tuple[str, Fit]:
        return next(iter(ranked(text, tools, context)), (DEFAULT_TOOL, Fit.NONE))

    thread = context.thread
    if thread and thread.answered_by in set(tools) - {DEFAULT_TOOL} and is_elliptical(question):
        others = [fit for name, fit in ranked(question, tools, context) if name != thread.answered_by]
        has_no_topic = phrase_book("filler", "query", "analysis").covers(question)
        if has_no_topic or max(others, default=Fit.NONE) < Fit.LIKELY:
            # Joined, the tool can at least say which part it cannot do.
            return [Call(str(thread.answered_by), f"{thread.question} {question}", Fit.LIKELY)]
    parts = split_questions(question)
    picks, fits = zip(*map(best, parts), strict=True)
    # Several questions to the tables are often one question said twice, or one that narrows another.
    elsewhere = set(picks) - {"sql_tool", *([] if context.project.library else [DEFAULT_TOOL])}
    if len(parts) == 1 or ("sql_tool" in picks and not elsewhere):
        return [Call(picks[0] if len(parts) == 1 else "sql_tool", question, min(fits))]
    calls = []
    for part, tool, fit in zip(parts, picks, fits, strict=True):
        periods = find_periods(question[: question.find(part)], context.project.today)
        shares_day = tool == "weather_tool" and periods and not find_periods(part, context.project.today)
        tables = context.project.reachable_tables if tool == "sql_tool" and part != parts[0] else None
        if tables and "pronoun" in tables.read(part).classes:
            # Alone, "and where are they?" would be about all of them.
            return [Call(tool, question, fit)]
        calls.append(Call(tool, f"{periods[-1].text} {part}" if shares_day else part, fit))
    return calls


def runner_up(failed: Call, tools: dict[str, EvidenceTool], context: Context) -> list[Call]:
    """Where to turn when the first pick found nothing."""
    fits = dict(ranked(failed.question, tools, context))
    # Some passage is near any question. One that was plainly for the tables gets their "no", not a quotation.
    was_a_guess = fits.get(failed.tool, Fit.NONE) <= Fit.WEAK and failed.question == context.question
    may_be_written = fits.get(DEFAULT_TOOL, Fit.NONE) >= Fit.LIKELY or _asks_for_terms(failed.question, context)
    if context.project.library and (was_a_guess or may_be_written):
        fits.setdefault(DEFAULT_TOOL, Fit.NONE)
    else:
        fits.pop(DEFAULT_TOOL, None)
    return [Call(name, failed.question) for name in fits if name != failed.tool][:1]


def _asks_for_terms(question: str, context: Context) -> bool:
    """A price, an hour, or a yes or no, with no period. The tables claim such a question for a word that they know."""
    is_that_kind = phrase_book("asks_for").find(question) or _YES_OR_NO.search(fold(question))
    return bool(is_that_kind) and not find_periods(question, context.project.today)
