"""From a question to table evidence with no model: a verified query if one matches, else a planned one."""

import logging
import re
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar
from weakref import WeakKeyDictionary

from qwen_assistant.answer import EarlierTableQuestion, TableEvidence, ToolFailure, TraceStep
from qwen_assistant.errors import QueryRefused, QueryTooCostly
from qwen_assistant.language.error_wording import cause_of
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language, fold, language_of
from qwen_assistant.rules.tables.missing_data import what_is_lacking
from qwen_assistant.rules.tables.planned_answers import run_readings, which_measure, why_unsound
from qwen_assistant.rules.tables.planner import PlanCandidates, QueryPlanner, subject_of
from qwen_assistant.rules.tables.schema import PlannerSchema
from qwen_assistant.sql.catalog.vocabulary.tokens import TokenizedQuestion
from qwen_assistant.sql.hints import hints_in
from qwen_assistant.sql.review.passes import ReviewingQueryRunner
from qwen_assistant.sql.tables import DatabaseWithVocabulary
from qwen_assistant.store.turns import MAX_FOLLOW_UPS
from qwen_assistant.tools.context import QuestionContext

Found = TableEvidence | ToolFailure
F = TypeVar("F", bound=Found)

_TOOL = TableEvidence.tool
_LOG = logging.getLogger(__name__)
_PLANNERS: WeakKeyDictionary[DatabaseWithVocabulary, QueryPlanner] = WeakKeyDictionary()
_WRITE_STATEMENT = re.compile(
    r"^\W*(?:delete\s+from|insert\s+into|update\s+\S+\s+set|(?:drop|alter|create|truncate)\s+(?:table|view|database))\b"
)
_WRITE_REQUEST = re.compile(
    r"^\W*(?:(?:please|can you|could you|now|just)\s+)*(?:delete|erase|wipe|truncate|update(?! me)|insert)\b"
    r"|^\W*(?:请|帮我|给我|麻烦|你)*(?:删除|删掉|删去|清空|清除|修改|插入|更新)(?![了的过])"
    r"|[把将].+(?:删除|删掉|删了|清空|清除|改成|改为|更新为|设为)"
)
_ABOUT_DATA = re.compile(r"\b(?:rows?|records?|tables?|data|database|entries)\b|数据|记录|表")


def planner_for(tables: DatabaseWithVocabulary) -> QueryPlanner:
    if tables not in _PLANNERS:
        _PLANNERS[tables] = QueryPlanner(PlannerSchema(tables.database), tables.reader)
    return _PLANNERS[tables]


def asks_to_write(question: str, context: QuestionContext) -> bool:
    """Whether it asks to change data, and there is no model to read it.

    This only makes the refusal clearer. The SQL guard is what keeps the data safe.
    """
    text, tables = fold(question), context.project.reachable_tables
    is_of_data = _ABOUT_DATA.search(text) or (tables and tables.read(question).terms)
    is_a_write = _WRITE_STATEMENT.search(text) or (_WRITE_REQUEST.search(text) and is_of_data)
    return bool(is_a_write) and not context.has_a_model


def is_planned_or_verified(
    question: str, tables: DatabaseWithVocabulary, language: Language, thread: tuple[EarlierTableQuestion, ...]
) -> bool:
    is_verified = tables.verified.match(tables.read(question), language) is not None
    return is_verified or planner_for(tables).plan(question, language, thread).clauses is not None


def stands_alone(
    question: str, tables: DatabaseWithVocabulary, language: Language, thread: tuple[EarlierTableQuestion, ...]
) -> bool:
    """Whether it is understood, and in the same way as with nothing before it."""
    is_follow_up = planner_for(tables).plan(question, language, thread).is_follow_up
    return not is_follow_up and is_planned_or_verified(question, tables, language, thread)


def was_planned(question: str, tables: DatabaseWithVocabulary) -> bool:
    language = language_of(question)
    is_verified = tables.verified.match(tables.read(question), language)
    return not is_verified and planner_for(tables).plan(question, language, ()).clauses is not None


def table_answer(
    question: str, tables: DatabaseWithVocabulary, language: Language, thread: tuple[EarlierTableQuestion, ...] = ()
) -> Found | None:
    """The result of a verified or a planned query. None if the rules cannot answer, so that a model may."""
    planner, reading = planner_for(tables), tables.read(question)
    readings = planner.plan(question, language, thread)
    found: Found | None = None
    try:
        if not readings.is_follow_up and (match := tables.verified.match(reading, language)):
            found = ReviewingQueryRunner(tables.database, hints_in(reading, tables.database), language).of_verified(
                match
            )
        elif readings.plans:
            found = run_readings(readings, reading, planner.schema, language)
        elif readings.open_clauses:
            found = which_measure(readings.open_tables, planner.schema, language)
    except QueryTooCostly as error:
        found = ToolFailure(_TOOL, say("query_failed", language, cause=cause_of(error, language)), "failed")
    except QueryRefused as error:
        _LOG.debug("A planned query did not run: %s", error)
    return found and _followable(found, reading, thread, readings)


def why_passed_on(
    question: str, tables: DatabaseWithVocabulary, language: Language, thread: tuple[EarlierTableQuestion, ...] = ()
) -> ToolFailure:
    """The failure that tells the user why the rules could not answer."""
    planner = planner_for(tables)
    readings = planner.plan(question, language, thread)
    trace = [TraceStep("plan", {"passed_on": readings.reason})]
    failure = what_is_lacking(tables.read(question), planner.schema, language)
    with suppress(QueryRefused):
        failure = failure or why_unsound(readings, planner.schema, language)
    failure = failure or ToolFailure(_TOOL, say("needs_model", language), trace=trace)
    return _followable(failure, tables.read(question), thread, readings)


def _followable(
    found: F, reading: TokenizedQuestion, thread: tuple[EarlierTableQuestion, ...], readings: PlanCandidates
) -> F:
    if found.thread and not readings.is_follow_up:
        return found
    is_picked = bool(readings.plans) and subject_of(readings.plans[0].plan) is not None
    rows = found.rows if isinstance(found, TableEvidence) and is_picked and not found.is_limited else []
    # What follows a declined question is no first question, and may still mean the period before it.
    goes_on = readings.is_follow_up
    if isinstance(found, ToolFailure) and found.status == "no_evidence":
        found, goes_on = replace(found, can_be_followed=True), goes_on or not reading.periods
    earlier = thread if goes_on and len(thread) < MAX_FOLLOW_UPS else ()
    return replace(found, thread=(*earlier, EarlierTableQuestion(reading.question, tuple(row[0] for row in rows))))
