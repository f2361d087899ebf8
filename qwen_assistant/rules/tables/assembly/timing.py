"""Ties a question's periods and time grains to date columns."""

from dataclasses import replace
from datetime import date, timedelta

from qwen_assistant.language.calendar import Days, containing, each_day
from qwen_assistant.language.periods import like_spans
from qwen_assistant.language.working_days import is_working_day
from qwen_assistant.rules.tables.grammar.clauses import QuestionClauses
from qwen_assistant.rules.tables.plan import GRAINS, PlanField, QueryPlan, RowCondition, Unplannable
from qwen_assistant.rules.tables.schema import PlannerSchema
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue
from qwen_assistant.sql.catalog.vocabulary.tokens import WORKING_DAYS

_DAY = timedelta(1)
_WEEKEND = 2


def time_field(schema: PlannerSchema, table: str) -> PlanField:
    """The table's date column, or else that of the one log that it belongs to, as an order's lines do."""
    owners = [step.target.table for step in schema.steps_up(table) if schema.is_log(step.target.table)]
    found = schema.time_of(table) or (schema.time_of(owners[0]) if len(owners) == 1 else None)
    if found is None:
        raise Unplannable("no date to apply the period to")
    return found


def with_grain(schema: PlannerSchema, table: str, grain: str) -> PlanField:
    time = time_field(schema, table)
    entry, columns = schema.entry(time), schema.tables[time.table].columns
    if grain in ("hour", "weekday") and (unit := schema.database.days.unit(time.table)) != "day":
        raise Unplannable(f"{time.table} is kept by {unit}")
    if grain == "hour" and (entry.type == "DATE" or entry.date_format == "yyyymmdd"):
        # Where the day has a column of its own, the hour is that at which the event began.
        moments = [c for c in columns if columns[c].type.startswith("TIMESTAMP") and has_cue([c], "beginning")]
        if len(moments) != 1:
            raise Unplannable(f"{time.column} holds no time of day")
        return PlanField(time.table, moments[0], grain)
    return replace(time, grain=grain)


def has_a_row_a_day(schema: PlannerSchema, table: str) -> bool:
    """Whether the table has one row a day, so that the average of its rows is the average of its days."""
    time = schema.time_of(table)
    if time is None or schema.entry(time).type != "DATE" or not schema.database.is_unique(table, time.column):
        return False
    # A few orders may fall on different days by chance.
    months = schema.database.days.months(table)
    return months is not None and months.usual_pause <= _WEEKEND


def within(time: PlanField, *spans: Days) -> RowCondition:
    return RowCondition(time, "within", spans)


def count_of(grain: str, days: Days, weekdays: tuple[int, ...], country: str) -> int:
    """How many calendar days, weeks, months, quarters or years a period touches."""

    def counts(day: date) -> bool:
        return (
            is_working_day(country, day) if weekdays == WORKING_DAYS else not weekdays or day.isoweekday() in weekdays
        )

    return len({containing(day, grain)[0] for day in each_day(*days) if counts(day)})


def compared_days(said: QuestionClauses, extent: Days | None) -> tuple[Days, Days]:
    """The days that are asked about, as far as the data goes, and the like days that they are compared with."""
    periods = said.periods
    if (spans := like_spans(periods, said.comparison, extent[1] if extent else None)) is None:
        raise Unplannable("the periods overlap, are not alike, or are not both known")
    # 2月比3月少多少 measures the earlier against the later.
    is_reversed = periods[1:] and "than" in said.words and spans[0][0] != periods[0].start
    return (spans[1], spans[0]) if is_reversed else spans


def among_whole_periods(plan: QueryPlan, schema: PlannerSchema) -> QueryPlan:
    """A month that is cut short would look like a bad one, so it is left out of a search for the lowest."""
    for grouped in (field for field in plan.fields if field.grain in GRAINS):
        if GRAINS.index(grouped.grain) < GRAINS.index(unit := schema.database.days.unit(grouped.table)):
            raise Unplannable(f"{grouped.table} is kept by {unit}")
    if not plan.limit or plan.order[0].descending:
        return plan
    field = next((field for field in plan.fields if field.grain in ("week", "month", "quarter", "year")), None)
    extent = schema.database.days.covered(field.table) if field else None
    if field is None or extent is None:
        return plan
    asked = plan.periods[0] if plan.periods else extent
    start, end = max(asked[0], extent[0]), min(asked[1], extent[1])
    first, last = containing(start, field.grain), containing(end, field.grain)
    # A month still counts with two of its days missing, and a week with none.
    slack = _DAY * ((first[1] - first[0]).days // 13)
    cut = [(start, min(first[1], end))] * (start > first[0] + slack)
    cut += [(max(last[0], start), end)] * (end < last[1] - slack)
    plan = replace(plan, cut_short=tuple(dict.fromkeys(cut)) if start <= end else ())
    if not plan.cut_short:
        return plan
    if containing(start, field.grain, len(cut) + 1)[0] > end:
        raise Unplannable("too few whole periods to rank")
    left_out = RowCondition(PlanField(field.table, field.column), "within", plan.cut_short, negated=True)
    return replace(plan, conditions=(*plan.conditions, left_out))
