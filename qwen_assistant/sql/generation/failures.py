"""Words why a writer gave no result."""

import re

from qwen_assistant.answer import Failure, TableEvidence, choices_for
from qwen_assistant.answer.questions_back import which_day
from qwen_assistant.errors import QueryRefused, QueryTooCostly, WriteRefused, one_line
from qwen_assistant.language.messages import quote, say
from qwen_assistant.language.numbers import find_quantities
from qwen_assistant.language.words import Language, language_of
from qwen_assistant.sql.generation.date_checks import DateLeftOut
from qwen_assistant.sql.generation.extraction import Cannot
from qwen_assistant.sql.review.stored_values import UnknownValue

_TOOL = TableEvidence.tool


def cannot_answer(verdict: Cannot, language: Language) -> Failure:
    """The writer's reason is shown only if it holds no figure, since nothing could back one."""
    reason = one_line(verdict.reason, limit=200)
    has_figure = any(not q.in_words or q.value > 1 for q in find_quantities(reason))
    showable = language_of(reason) == language and not has_figure and not re.search(r"://|[<>]", reason)
    return Failure(_TOOL, say("data_lacks_answer", language, reason=reason if showable else "").strip())


def failure_from(error: QueryRefused, language: Language) -> Failure:
    """The status is `failed` where the fault is the query's, and another where it lies in the question."""
    match error:
        case WriteRefused():
            return Failure(_TOOL, say("read_only", language), "refused")
        case QueryTooCostly():
            return Failure(_TOOL, say("query_failed", language, cause=error), "failed")
        case DateLeftOut():
            return which_day(_TOOL, error.words, language)
        case UnknownValue():
            key = "which_name" if error.is_ambiguous else "name_not_stored"
            name, candidates = one_line(error.value, limit=60), quote(error.candidates, language)
            reason = say(key, language, name=name, candidates=candidates)
            choices = choices_for(error.value, error.candidates)
            return Failure(_TOOL, reason, "clarify" if error.is_ambiguous else "no_evidence", choices=choices)
    return Failure(_TOOL, say("no_query", language) + say("last_error", language, cause=error), "failed")
