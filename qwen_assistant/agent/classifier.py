"""Picks tools without a model, from how well each says that the question fits it."""

from dataclasses import dataclass

from qwen_assistant.language.periods import find_periods
from qwen_assistant.language.questions import split_questions
from qwen_assistant.tools.base import EvidenceTool, Fit
from qwen_assistant.tools.context import Context

DEFAULT_TOOL = "rag_tool"
# At an equal fit. The documents go last among weak fits, since nearly any question shares a word with one.
_PREFERENCE = {Fit.WEAK: ("weather_tool", "sql_tool", DEFAULT_TOOL), Fit.LIKELY: (DEFAULT_TOOL, "sql_tool")}


@dataclass(frozen=True)
class Call:
    tool: str
    question: str


def shortcut(question: str, tools: dict[str, EvidenceTool], context: Context) -> Call | None:
    """The tool that understands the whole question. The documents never do, so they are not opened."""
    certain = (name for name, t in tools.items() if name != DEFAULT_TOOL and t.fit(question, context) == Fit.CERTAIN)
    name = next(certain, None)
    return Call(name, question) if name else None


def ranked(question: str, tools: dict[str, EvidenceTool], context: Context) -> list[tuple[str, Fit]]:
    """The tools that fit at all, best first."""
    fits = [(name, fit) for name, tool in tools.items() if (fit := tool.fit(question, context))]

    def order(item: tuple[str, Fit]) -> tuple[int, int]:
        preference = _PREFERENCE.get(item[1], ())
        return -item[1], preference.index(item[0]) if item[0] in preference else len(preference)

    return sorted(fits, key=order)


def classify(question: str, tools: dict[str, EvidenceTool], context: Context) -> list[Call]:
    def best(text: str) -> str:
        return next((name for name, _ in ranked(text, tools, context)), DEFAULT_TOOL)

    parts = split_questions(question)
    picks = [best(part) for part in parts]
    # Several questions to the tables are often one question said twice, or one that narrows another.
    if len(parts) == 1 or (len(set(picks)) == 1 and picks[0] != DEFAULT_TOOL):
        return [Call(picks[0], question)]
    calls = []
    for part, tool in zip(parts, picks, strict=True):
        periods = find_periods(question[: question.find(part)], context.project.today)
        shares_day = tool == "weather_tool" and periods and not find_periods(part, context.project.today)
        calls.append(Call(tool, f"{periods[-1].text} {part}" if shares_day else part))
    return calls
