"""Ties a question's periods and time grains to date columns."""

import re
from dataclasses import replace
from datetime import timedelta

from qwen_assistant.language.calendar import Days, containing, each_day
from qwen_assistant.language.periods import Period, earlier_period
from qwen_assistant.rules.tables.grammar.clauses import Clauses
from qwen_assistant.rules.tables.plan import Condition, Field, Plan, Unplannable
from qwen_assistant.rules.tables.schema import Schema
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue

_DAY = timedelta(1)
_JUST_BEFORE = re.compile("上一?个?(?:月|周|季度)|(?:the )?(?:previous|prior) (?:day|week|month|quarter|year)")
_LAST = re.compile(
    "(?P<year>去年|last year)|(?P<quarter>上一?个?季度|last quarter)|(?P<month>上一?个?月|last month)"
    "|(?P<week>上一?个?(?:周|星期)|last week)|(?P<day>昨天|yesterday)"
)


def time_field(schema: Schema, table: str) -> Field:
    """Its own date, or else that of the one log that it belongs to, as an order's lines do."""
    owners = [step.target.table for step in schema.steps_up(table) if schema.is_log(step.target.table)]
    found = schema.time_of(table) or (schema.time_of(owners[0]) if len(owners) == 1 else None)
    if found is None:
        raise Unplannable("no date to apply the period to")
    return found


def with_grain(schema: Schema, table: str, grain: str) -> Field:
    time = time_field(schema, table)
    entry, columns = schema.entry(time), schema.tables[time.table].columns
    if grain == "hour" and (entry.type == "DATE" or entry.date_format == "yyyymmdd"):
        # Where the day has a column of its own, the hour is that at which the event began.
        moments = [c for c in columns if columns[c].type.startswith("TIMESTAMP") and has_cue([c], "beginning")]
        if len(moments) != 1:
            raise Unplannable(f"{time.column} holds no time of day")
        return Field(time.table, moments[0], grain)
    return replace(time, grain=grain)


def within(time: Field, *spans: Days) -> Condition:
    return Condition(time, "within", spans)


def count_of(grain: str, days: Days, weekdays: tuple[int, ...]) -> int:
    """How many calendar days, weeks, months, quarters or years a period touches."""
    return len({containing(day, grain)[0] for day in each_day(*days) if not weekdays or day.isoweekday() in weekdays})


def compared_days(said: Clauses, extent: Days | None) -> tuple[Days, Days]:
    """The days that are asked about, as far as the data goes, and the like days that they are compared with."""
    periods, comparison, until = said.periods, said.comparison, extent[1] if extent else None
    if len(periods) != 1 + (comparison == "periods"):
        raise Unplannable("which periods are compared?")
    period = _present_after(periods[0]) if comparison == "base" else periods[0]
    if comparison == "week":
        if (period.end - period.start).days > 6:
            raise Unplannable("a week earlier than so long a period")
        (start, end), _ = earlier_period(period, "previous", until)
        return (start, end), (start - 7 * _DAY, end - 7 * _DAY)
    if comparison != "periods":
        return earlier_period(period, "year" if comparison == "year" else "previous", until)
    first, second = ((each.start, each.end) for each in periods)
    # 今年国庆和去年比, "March against last year": a whole year stands for the same days in it.
    is_last_year = second == containing(first[0], "year", -1) and first != containing(first[0], "year")
    if is_last_year or second == earlier_period(period, "year")[1]:
        return earlier_period(period, "year", until)
    before = earlier_period(period, "previous")[1]
    # 5月较上月 is against April; and half of this month is compared with half of the last.
    is_as_long = abs((before[1] - before[0]) - (second[1] - second[0])).days <= 3
    if second == before or (is_as_long and _JUST_BEFORE.fullmatch(periods[1].text.lower())):
        return earlier_period(period, "previous", until)
    lengths = [(end - start).days for start, end in (first, second)]
    if max(first[0], second[0]) <= min(first[1], second[1]) or max(lengths) > 1.5 * min(lengths) + 2:
        raise Unplannable("the periods overlap, or are not alike")
    return (second, first) if first < second and "than" not in said.words else (first, second)


def _present_after(last: Period) -> Period:
    """This year, for "last year"."""
    if (match := _LAST.fullmatch(last.text.lower())) is None:
        raise Unplannable("which periods are compared?")
    start, end = containing(last.start, str(match.lastgroup), 1)
    return replace(last, start=start, end=end, unit=match.lastgroup)


def among_whole_periods(plan: Plan, schema: Schema) -> Plan:
    """A month that is cut short would look like a bad one: it is named, and left out of a search for the lowest."""
    field = next((field for field in plan.fields if field.grain in ("week", "month", "quarter", "year")), None)
    extent = schema.database.extent(field.table) if field else None
    # A table of monthly figures has the first day stand for each month.
    if field is None or extent is None or extent[0].day == extent[1].day == 1:
        return plan
    asked = plan.periods[0] if plan.periods else extent
    start, end = max(asked[0], extent[0]), min(asked[1], extent[1])
    first, last = containing(start, field.grain), containing(end, field.grain)
    # A month still counts with two of its days missing, and a week with none.
    slack = _DAY * ((first[1] - first[0]).days // 13)
    cut = [(start, min(first[1], end))] * (start > first[0] + slack)
    cut += [(max(last[0], start), end)] * (end < last[1] - slack)
    plan = replace(plan, cut_short=tuple(dict.fromkeys(cut)) if start <= end else ())
    if not (plan.cut_short and plan.limit and not plan.order[0].descending):
        return plan
    if containing(start, field.grain, len(cut) + 1)[0] > end:
        raise Unplannable("too few whole periods to rank")
    left_out = Condition(Field(field.table, field.column), "within", plan.cut_short, negated=True)
    return replace(plan, conditions=(*plan.conditions, left_out))
