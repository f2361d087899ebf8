"""Finds the daily measure that some words name, and fetches its history through the guard."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal
from statistics import median

from sqlglot import exp

from qwen_assistant.answer import ResultColumn, as_decimal
from qwen_assistant.forecast.daily import MAX_DAYS_AHEAD
from qwen_assistant.forecast.model.history import DAYS_USED
from qwen_assistant.language.calendar import each_day
from qwen_assistant.language.messages import join
from qwen_assistant.language.words import Language
from qwen_assistant.rules.tables.compiler.query import compile_plan
from qwen_assistant.rules.tables.crowds import headcount
from qwen_assistant.rules.tables.plan import Aggregate, Condition, Field, Plan, Unplannable, aggregates_in
from qwen_assistant.rules.tables.planner import Planner, Readings
from qwen_assistant.rules.tables.wording import Wording
from qwen_assistant.sql.database import Database
from qwen_assistant.work import note_query

# Enough for the model even where the records ended as long ago as a forecast can reach.
HISTORY_DAYS = DAYS_USED + MAX_DAYS_AHEAD
# In a table with no more rows a day than this, a day without one is a day on which nothing happened.
_FEW_EVENTS = 10
_WEEKS_TO_SEE_A_CLOSED_DAY = 8


@dataclass(frozen=True)
class Series:
    """A plan for one figure, and the test on its date that the plan's period was."""

    plan: Plan
    dated_by: Condition
    column: ResultColumn

    @property
    def filters(self) -> tuple[Condition, ...]:
        return tuple(condition for condition in self.plan.conditions if condition != self.dated_by)


@dataclass(frozen=True)
class History:
    values: dict[date, Decimal]
    sql: str


def plans_for(subject: str, is_about_crowds: bool, planner: Planner, language: Language) -> Readings:
    """The subject is read as if it were asked of yesterday."""
    yesterday = "昨天" if language == "zh" else "yesterday"
    readings = planner.plan(f"{yesterday} {subject}", language)
    if is_about_crowds and not (readings.plans and readings.plans[0].plan.measures):
        word = headcount(planner)
        return planner.plan(f"{yesterday} {subject} {word}", language) if word else readings
    fields = readings.plans[0].plan.fields if readings.plans and not readings.plans[0].plan.measures else ()
    if fields and planner.schema.entry(fields[-1]).measure == "value":
        # A day's figure of what does not add up, such as a temperature, is its mean.
        return planner.plan(f"{yesterday} {'平均' if language == 'zh' else 'average'} {subject}", language)
    return readings


def series_of(readings: Readings, planner: Planner, language: Language) -> Series | None:
    """None unless there is one reading, and it comes to one figure a day."""
    if len(readings.plans) != 1:
        return None
    plan = readings.plans[0].plan
    dates = [condition for condition in plan.conditions if condition.test == "within"]
    tables = {aggregate.field.table for measure in plan.measures for aggregate in aggregates_in(measure)}
    is_one_figure = len(plan.measures) == 1 and not (plan.fields or plan.limit or plan.thresholds)
    if not is_one_figure or len(dates) != 1 or len(tables) != 1 or not planner.schema.entry(dates[0].field).is_date:
        return None
    series = Series(plan, dates[0], readings.plans[0].columns[0])
    wording = Wording(planner.schema, language)
    if only := [*series.filters, *(test for related in plan.related for test in related.conditions)]:
        name = wording.say("label_only", name=series.column.name, part=join(map(wording.part, only), language))
        return replace(series, column=replace(series.column, name=name))
    return series


def history_of(series: Series, planner: Planner, today: date) -> History:
    """Up to yesterday, since today's figure is still growing. Raises QueryRefused and Unplannable."""
    database = planner.schema.database
    within = replace(series.dated_by, values=((today - timedelta(HISTORY_DAYS), today - timedelta(1)),))
    by_day = replace(series.plan, fields=(replace(within.field, grain="day"),), conditions=(*series.filters, within))
    query = compile_plan(by_day, planner.schema, ["day", "value"])
    values, sql = _by_day(query, database), database.guard(query).shown
    note_query(sql, "ran")
    if values and series.column.additive and (series.filters or len(values) <= (max(values) - min(values)).days):
        table = next(aggregates_in(series.plan.measures[0])).field.table
        counting = Plan(fields=by_day.fields, measures=(Aggregate("count", Field(table)),), conditions=(within,))
        rows = _by_day(compile_plan(counting, planner.schema, ["day", "value"]), database)
        values = dict.fromkeys(_days_of_nothing(values, rows), Decimal(0)) | values
    first = max(values, default=today) - timedelta(DAYS_USED - 1)
    return History({day: value for day, value in sorted(values.items()) if day >= first}, sql)


def _by_day(query: exp.Query, database: Database) -> dict[date, Decimal]:
    rows = database.first_rows(query, HISTORY_DAYS).rows
    try:
        days = [(date.fromisoformat(str(day)[:10]), as_decimal(value)) for day, value in rows if day is not None]
    except ValueError:
        raise Unplannable("the dates cannot be read") from None
    return {day: value for day, value in days if value is not None}


def _days_of_nothing(values: dict[date, Decimal], rows: dict[date, Decimal]) -> list[date]:
    """The days without a figure that count as 0. Any other is a gap in the records. `rows` are the whole table's."""
    days = [day for day in each_day(min(values), max(rows, default=max(values))) if day not in values]
    if len(set(rows.values())) > 1 and median(rows.values()) <= _FEW_EVENTS:
        return days
    recent = Counter(day.weekday() for day in sorted(rows)[-7 * _WEEKS_TO_SEE_A_CLOSED_DAY :])
    usual = max(recent.values(), default=0)
    # One row in a week or two is a holiday's make-up day; a table with one weekday only is a weekly one.
    closed = {weekday for weekday in range(7) if recent[weekday] <= usual // 4} if len(recent) > 3 else set()
    return [day for day in days if day in rows or day.weekday() in closed]
