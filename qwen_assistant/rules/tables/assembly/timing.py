"""Ties a question's periods and time grains to date columns."""

from dataclasses import replace
from datetime import date, timedelta

from qwen_assistant.language.calendar import Days, containing
from qwen_assistant.rules.tables.grammar.clauses import When
from qwen_assistant.rules.tables.plan import Condition, Field, Unplannable
from qwen_assistant.rules.tables.schema import Schema
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue

_DAY = timedelta(1)


def time_field(schema: Schema, tables: list[str]) -> Field:
    """The date of the first table that has one, or else of the one log that they all lead to."""
    found = next(filter(None, map(schema.time_of, tables)), None)
    if found is None and tables:
        owners = [
            s.target.table for table in tables[:1] for s in schema.steps_up(table) if schema.is_log(s.target.table)
        ]
        found = schema.time_of(owners[0]) if len(owners) == 1 else None
    if found is None:
        raise Unplannable("no date to apply the period to")
    return found


def with_grain(schema: Schema, time: Field, grain: str) -> Field:
    if schema.is_year(time):
        if grain != "year":
            raise Unplannable(f"{time.column} holds only years")
        return time
    entry = schema.entry(time)
    if grain == "hour" and (entry.type == "DATE" or entry.date_format == "yyyymmdd"):
        raise Unplannable(f"{time.column} holds no time of day")
    return replace(time, grain=grain)


def moment_of(schema: Schema, time: Field) -> Field:
    """Where the day has a column of its own, the hour is that at which the event began."""
    columns = schema.tables[time.table].columns
    moments = [name for name in columns if columns[name].type.startswith("TIMESTAMP") and has_cue([name], "beginning")]
    return Field(time.table, moments[0]) if schema.entry(time).type == "DATE" and len(moments) == 1 else time


def bounds_of(when: When) -> tuple[date | None, date | None]:
    start, end = when.period.start, when.period.end
    return {
        "within": (start, end),
        "before": (None, start - _DAY),
        "after": (end + _DAY, None),
        "from": (start, None),
        "until": (None, end),
    }[when.relation]


def within(
    schema: Schema, time: Field, spans: list[tuple[date | None, date | None]], negated: bool = False
) -> Condition:
    if schema.is_year(time):
        for start, end in spans:
            if (start and (start.month, start.day) != (1, 1)) or (end and (end.month, end.day) != (12, 31)):
                raise Unplannable(f"{time.column} holds only years")
    return Condition(time, "within", tuple(spans), negated)


def count_of(grain: str, days: Days, weekdays: tuple[int, ...]) -> int:
    """How many calendar days, weeks, months, quarters or years a period touches."""
    every = [days[0] + _DAY * n for n in range((days[1] - days[0]).days + 1)]
    return len({containing(day, grain)[0] for day in every if not weekdays or day.isoweekday() in weekdays})
