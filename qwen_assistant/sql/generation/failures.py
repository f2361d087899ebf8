"""Builds the ToolFailure that tells the user why a writer gave no result."""

import re
from datetime import date

from qwen_assistant.answer import TableEvidence, ToolFailure
from qwen_assistant.errors import QueryRefused, QueryTooCostly, WriteRefused, one_line
from qwen_assistant.language.error_wording import cause_of
from qwen_assistant.language.messages import say
from qwen_assistant.language.numbers import find_quantities
from qwen_assistant.language.periods import find_periods
from qwen_assistant.language.units import COUNTABLE
from qwen_assistant.language.words import Language, blank, language_of
from qwen_assistant.sql.hints import QuestionHints

_TOOL = TableEvidence.tool
# As in "the top 5", or "one of two things".
_SMALL_COUNT = 12
_ANY_DAY = date(2000, 1, 1)


def is_safe_to_show(text: str, hints: QuestionHints) -> bool:
    """Whether a model's text has no link, markup or figure, other than dates, small counts and the user's numbers."""
    rest = blank(text, (period.span for period in find_periods(text, _ANY_DAY)))
    figures = (q for q in find_quantities(rest) if abs(q.value) not in hints.numbers)
    is_a_count = (q.value in range(_SMALL_COUNT + 1) and (not q.unit or q.unit.dimension in COUNTABLE) for q in figures)
    return all(is_a_count) and not re.search(r"://|www\.|[<>]", text)


def cannot_answer(reason: str, hints: QuestionHints, language: Language) -> ToolFailure:
    reason = one_line(reason, limit=300)
    is_shown = language_of(reason) == language and is_safe_to_show(reason, hints)
    return ToolFailure(_TOOL, say("data_lacks_answer", language, reason=reason if is_shown else "").strip())


def failure_from(error: QueryRefused, language: Language) -> ToolFailure:
    if isinstance(error, WriteRefused):
        return ToolFailure(_TOOL, say("read_only", language), "refused")
    if isinstance(error, QueryTooCostly):
        return ToolFailure(_TOOL, say("query_failed", language, cause=cause_of(error, language)), "failed")
    return ToolFailure(
        _TOOL, say("no_query", language) + say("last_error", language, cause=cause_of(error, language)), "failed"
    )
