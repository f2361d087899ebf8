"""Prepares a question and its SQL to be approved or pinned: with slots, for fixed days, or unchanged."""

import re
from contextlib import suppress
from datetime import date

from sqlglot import exp

from qwen_assistant.errors import DatabaseUnreachable, ProjectError, QueryRefused
from qwen_assistant.language.calendar import Days
from qwen_assistant.language.periods import Period, find_periods
from qwen_assistant.language.words import language_of
from qwen_assistant.sql.approval.date_predicates import sides_of, written_date
from qwen_assistant.sql.approval.refusals import ApprovalRefused, PeriodUnclear, refusal_of
from qwen_assistant.sql.approval.relative_period import PeriodValidity, RelativePeriod, moves
from qwen_assistant.sql.approval.slotting import holds_fixed_parts, put_slots
from qwen_assistant.sql.catalog.entries import VerifiedQuery
from qwen_assistant.sql.catalog.period_slots import PERIOD_SLOTS
from qwen_assistant.sql.catalog.verified import SLOT, SlotMismatch, VerifiedQueryMatcher, with_placeholders
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.guard.access import CLOCK_CALL
from qwen_assistant.sql.tables import DatabaseWithVocabulary
from qwen_assistant.sql.templates import date_literal

_DAY = re.compile(r"(\d{4})-?(\d\d)-?(\d\d)(?:[ T].*)?")
# A comparison names two. Each is read again for many later days, so prose is not.
_MAX_PERIODS = 4


def to_approve(
    question: str, sql: str, asked_on: date, tables: DatabaseWithVocabulary, keeps_days: bool = False
) -> tuple[str, str]:
    """The wording and its SQL. With `keeps_days`, "last month" goes on meaning the month that it meant.

    Raises ApprovalRefused if the two cannot be relied on, and PeriodUnclear where the owner must choose.
    """
    try:
        query = with_placeholders(tables.database.parse(sql))
    except QueryRefused as error:
        raise refusal_of(error) from None
    if not tables.database.tables_in(query):
        raise ApprovalRefused("no_table")
    verified_query(question, sql, tables, is_tried=True)
    if not SLOT.search(question) and not _stands_alone(question, tables):
        raise ApprovalRefused("leans")
    periods, slots = _periods_of(question, asked_on, tables), {node.name for node in query.find_all(exp.Placeholder)}
    is_moving = bool(periods) and moves(question, asked_on)
    if is_moving and keeps_days:
        return _for_fixed_days(question, sql, query, periods, asked_on, tables.database)
    if not is_moving:
        is_kept = CLOCK_CALL.search(sql) or (slots & PERIOD_SLOTS and not periods)
        return (question if is_kept else _with_fixed_days(question, query, periods, asked_on)), sql
    try:
        if slots & PERIOD_SLOTS:
            if "period" in SLOT.findall(question):
                raise PeriodUnclear("several_periods")
            return question, sql
        return _with_slots(question, sql, query.copy(), periods, asked_on, tables)
    except PeriodUnclear as unclear:
        unclear.fixed_days = _days_to_keep(unclear, sql, query, periods, asked_on, tables.database)
        raise


def to_pin(
    question: str, sql: str, asked_on: date, tables: DatabaseWithVocabulary, keeps_days: bool = False
) -> tuple[str, str, Period | None]:
    """The wording and SQL to pin, and the period that fills the SQL's slots, if it has any.

    It works and fails as `to_approve` does, but the wording need not stand alone: a pin is never matched to a question.
    """
    database = tables.database
    query, periods = database.parse(sql), _periods_of(question, asked_on, tables)
    if not (periods and moves(question, asked_on)):
        if not CLOCK_CALL.search(sql):
            _with_fixed_days(question, query, periods, asked_on)
        return question, sql, None
    if keeps_days:
        return *_for_fixed_days(question, sql, query, periods, asked_on, database), None
    try:
        slotted = query.copy()
        asked, scope = _slot_period(question, sql, slotted, periods, asked_on, tables)
    except PeriodUnclear as unclear:
        unclear.fixed_days = _days_to_keep(unclear, sql, query, periods, asked_on, database)
        raise
    return (question, sql, None) if scope is None else (question, _text(slotted, database), asked.period)


def verified_query(
    wording: str, sql: str, tables: DatabaseWithVocabulary, is_tried: bool = False
) -> VerifiedQueryMatcher:
    """A matcher for this one query, which `is_tried` also runs. Raises ApprovalRefused."""
    try:
        tables.database.parse(sql)
        verified = tables.verifying([VerifiedQuery(questions=[wording], sql=sql)])
        if is_tried:
            verified.try_all(tables.database.first_rows)
    except DatabaseUnreachable:
        raise
    except SlotMismatch as error:
        slots = " ".join(f"{{{name}}}" for name in error.needed)
        raise ApprovalRefused("slots_differ" if slots else "slots_unused", slots=slots) from None
    except (QueryRefused, ProjectError) as error:
        cause = error.__cause__ if isinstance(error, ProjectError) else error
        raise refusal_of(cause if isinstance(cause, QueryRefused) else QueryRefused(error)) from None
    return verified


def _stands_alone(question: str, tables: DatabaseWithVocabulary) -> bool:
    reading = tables.read(question)
    has_a_subject = any(token.kind not in ("period", "number", "word") for token in reading.tokens)
    itself = tables.verifying([VerifiedQuery(questions=[question], sql="SELECT 1")])
    return has_a_subject and itself.match(reading, language_of(question)) is not None


def _periods_of(question: str, asked_on: date, tables: DatabaseWithVocabulary) -> list[Period]:
    """The question's periods, without words that are a stored name, or that mean each weekend, as 周末 may."""
    spans = [token.span for token in tables.read(question).tokens if token.period]
    return [p for p in find_periods(question, asked_on) if any(a < p.span[1] and p.span[0] < b for a, b in spans)]


def _days_to_keep(
    unclear: PeriodUnclear, sql: str, query: exp.Query, periods: list[Period], asked_on: date, database: Database
) -> tuple[Days, ...]:
    """The fixed days that the SQL can be approved for instead. Empty if it would go stale even for those."""
    try:
        _for_fixed_days("", sql, query, periods, asked_on, database)
    except ApprovalRefused:
        return ()
    # A count of the days gone by would not be that of the whole period.
    counts_a_part = unclear.key == "number" and any(period.end > asked_on for period in periods)
    return () if counts_a_part or unclear.key == "no_end" else tuple((period.start, period.end) for period in periods)


def _slot_period(
    question: str, sql: str, query: exp.Query, periods: list[Period], asked_on: date, tables: DatabaseWithVocabulary
) -> tuple[RelativePeriod, PeriodValidity | None]:
    """Puts slots in the query, in place. The scope is None for SQL that counts from today, and needs no slots."""
    if len(periods) > _MAX_PERIODS:
        raise PeriodUnclear("several_periods")
    asked = RelativePeriod(question, asked_on, max(periods, key=lambda period: period.start), periods)
    if CLOCK_CALL.search(sql) and not holds_fixed_parts(query, asked):
        return asked, None
    if _pin_today(query, asked_on, tables.database):
        raise PeriodUnclear("clock", words=asked.period.text)
    return asked, put_slots(query, asked, tables)


def _with_slots(
    question: str, sql: str, query: exp.Query, periods: list[Period], asked_on: date, tables: DatabaseWithVocabulary
) -> tuple[str, str]:
    asked, scope = _slot_period(question, sql, query, periods, asked_on, tables)
    if scope is None:
        return question, sql
    start, end = asked.period.span
    slot = {PeriodValidity.ANY_PERIOD: "{period}", PeriodValidity.SAME_UNIT: f"{{period:{asked.unit}}}"}.get(
        scope, question[start:end]
    )
    sql = _text(query, tables.database)
    # A slot in the middle of a phrase may change how the words around it are read.
    for wording in dict.fromkeys([question[:start] + slot + question[end:], question]):
        with suppress(ApprovalRefused, QueryRefused):
            verified = verified_query(wording, sql, tables, is_tried=True)
            if SLOT.search(question):
                return wording, sql
            if match := verified.match(tables.read(question), language_of(question)):
                tables.database.first_rows(match.query, 1)
                return wording, sql
    raise PeriodUnclear("form", words=asked.period.text)


def _for_fixed_days(
    question: str, sql: str, query: exp.Query, periods: list[Period], asked_on: date, database: Database
) -> tuple[str, str]:
    if CLOCK_CALL.search(sql):
        query = query.copy()
        if _pin_today(query, asked_on, database):
            raise ApprovalRefused("stale_clock")
        sql = _text(query, database)
    if _has_no_end(query):
        raise ApprovalRefused("stale_no_end")
    return _with_fixed_days(question, query, periods, asked_on), sql


def _has_no_end(query: exp.Query) -> bool:
    """Whether it keeps the rows from some day on, so that later ones would be counted as the period's."""
    kinds = set()
    for test in query.find_all(exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between, exp.EQ):
        kind, _, sides = sides_of(test)
        if any(written_date(literal.name[:10]) for side in sides for literal in side.find_all(exp.Literal)):
            kinds.add(kind)
    return bool(kinds) and kinds <= {exp.GT, exp.GTE}


def _with_fixed_days(question: str, query: exp.Query, periods: list[Period], asked_on: date) -> str:
    found = (_DAY.fullmatch(literal.name) for literal in query.find_all(exp.Literal))
    days = ["-".join(day.groups()) for day in found if day]
    if not periods and asked_on.isoformat() in days:
        raise ApprovalRefused("stale_today")
    if days and periods and max(days) < (end := max(period.end for period in periods)).isoformat() and end > asked_on:
        raise ApprovalRefused("stale_short")
    return with_days_written(question, periods)


def with_days_written(question: str, periods: list[Period]) -> str:
    for period in reversed(periods):
        question = question[: period.span[0]] + _written(period) + question[period.span[1] :]
    return re.sub(r" (?=[?？,，.。])", "", " ".join(question.split()))


def _written(period: Period) -> str:
    return f" {period.start} " if period.start == period.end else f" {period.start}~{period.end} "


def _pin_today(query: exp.Query, day: date, database: Database) -> bool:
    """Replaces CURRENT_DATE with `day`. Returns whether the query still reads the clock, for the time of day."""
    for call in list(query.find_all(exp.CurrentDate)):
        call.replace(date_literal(day))
    return CLOCK_CALL.search(query.sql(database.dialect)) is not None


def _text(query: exp.Query, database: Database) -> str:
    """The query's SQL, with slots written as $start whatever the dialect."""
    query = query.copy()
    for slot in list(query.find_all(exp.Placeholder)):
        slot.replace(exp.var(f"${slot.name}"))
    return database.text(query, pretty=True, comments=False)
