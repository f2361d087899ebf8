"""Fetches a measure's daily history through the SQL guard, and tells days of zero from gaps in the records."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from statistics import median

from sqlglot import exp

from qwen_assistant.answer import ResultColumn, as_decimal
from qwen_assistant.errors import QueryRefused
from qwen_assistant.forecast.model.history import DAYS_USED, MAX_DAYS_AHEAD
from qwen_assistant.language.calendar import Days, each_day
from qwen_assistant.language.words import Language
from qwen_assistant.request_scope import note_query
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.totals import checked_totals

# Enough for the model even where the records ended as long ago as a forecast can reach.
HISTORY_DAYS = DAYS_USED + MAX_DAYS_AHEAD
# In a table with no more rows a day than this, a day without one is a day on which nothing happened.
_FEW_EVENTS = 10
_WEEKS_TO_SEE_A_CLOSED_DAY = 8


class UnsoundSeries(QueryRefused):
    """The review found a fault in the daily totals. The message is for the user."""


@dataclass(frozen=True)
class DailySeriesQueries:
    """The SQL queries that give a measure by day."""

    column: ResultColumn
    # Each gives a day and a figure, for the days of `history_days`: the measure, and its table's count of rows.
    by_day: exp.Query
    rows_by_day: exp.Query
    is_filtered: bool


@dataclass(frozen=True)
class MeasureHistory:
    """A measure's value on each day, with the SQL that fetched them."""

    values: dict[date, Decimal]
    sql: str
    # What was left out of it.
    notes: list[str]


def history_days(today: date) -> Days:
    """The span of history to fetch. It ends yesterday, since today's figure is still growing."""
    return today - timedelta(HISTORY_DAYS), today - timedelta(1)


def history_of(series: DailySeriesQueries, database: Database, language: Language) -> MeasureHistory:
    """Reviews and runs the daily query. Raises QueryRefused, also where the review finds the figures would be wrong."""
    totals = checked_totals(series.by_day, database, language)
    for fault in (finding for finding in totals.findings if finding.is_fault):
        raise UnsoundSeries(fault.remark)
    values, sql = figures_by_day(totals.query, database), database.guard(totals.query).shown
    note_query(sql, "ran")
    if values and series.column.additive and (series.is_filtered or len(values) <= (max(values) - min(values)).days):
        rows = figures_by_day(series.rows_by_day, database)
        lacking = [day for day in each_day(min(values), max(rows, default=max(values))) if day not in values]
        values = dict.fromkeys(zero_days(lacking, rows), Decimal(0)) | values
    first = max(values, default=database.today) - timedelta(DAYS_USED - 1)
    notes = [*totals.notes, *(finding.remark for finding in totals.findings)]
    return MeasureHistory({day: value for day, value in sorted(values.items()) if day >= first}, sql, notes)


def figures_by_day(query: exp.Query, database: Database, limit: int = HISTORY_DAYS) -> dict[date, Decimal]:
    rows = database.first_rows(query, limit).rows
    try:
        days = [(date.fromisoformat(str(day)[:10]), as_decimal(value)) for day, value in rows if day is not None]
    except ValueError:
        raise QueryRefused("The dates cannot be read.") from None
    return {day: value for day, value in days if value is not None}


def zero_days(days: list[date], rows: dict[date, Decimal]) -> list[date]:
    """Which of the `days` without a figure count as 0; the rest are gaps. `rows` is the table's row count by day."""
    if len(set(rows.values())) > 1 and median(rows.values()) <= _FEW_EVENTS:
        return days
    recent = Counter(day.weekday() for day in sorted(rows)[-7 * _WEEKS_TO_SEE_A_CLOSED_DAY :])
    usual = max(recent.values(), default=0)
    # One row in a week or two is a holiday's make-up day; a table with one weekday only is a weekly one.
    closed = {weekday for weekday in range(7) if recent[weekday] <= usual // 4} if len(recent) > 3 else set()
    return [day for day in days if day in rows or day.weekday() in closed]
