"""Conditions and expressions on a date column, however it is stored."""

from collections.abc import Iterator
from datetime import date, timedelta

import sqlglot
from sqlglot import exp

from qwen_assistant.sql.catalog import Column
from qwen_assistant.sql.guard import date_literal

_AS_MOMENT = {
    "yyyymmdd": "TRY_STRPTIME(CAST(:column AS TEXT), '%Y%m%d')",
    "epoch_s": "TO_TIMESTAMP(TRY_CAST(:column AS DOUBLE))",
    "epoch_ms": "TO_TIMESTAMP(TRY_CAST(:column AS DOUBLE) / 1000)",
    "iso": "TRY_CAST(:column AS TIMESTAMP)",
}


def as_moment(column: exp.Expr, entry: Column) -> exp.Expr:
    """A date or a timestamp. An epoch is read in the project's time zone."""
    if entry.date_format is None:
        return column.copy()
    template = sqlglot.parse_one(_AS_MOMENT[entry.date_format], dialect="duckdb")
    return exp.replace_placeholders(template, column=column.copy())


def as_day(column: exp.Expr, entry: Column) -> exp.Expr:
    return column.copy() if entry.type == "DATE" else exp.cast(as_moment(column, entry), "DATE")


def within(column: exp.Expr, entry: Column, start: date | None, end: date | None) -> exp.Expr:
    """From `start` to `end`, both included. The column stays bare where it can, so that the engine can skip blocks."""

    def bound(day: date) -> exp.Expr:
        if entry.date_format == "yyyymmdd":
            return exp.Literal(this=f"{day:%Y%m%d}", is_string=entry.is_text)
        if entry.date_format in ("epoch_s", "epoch_ms"):
            midnight = exp.cast(exp.Literal.string(day.isoformat()), "TIMESTAMPTZ")
            return exp.func("epoch" if entry.date_format == "epoch_s" else "epoch_ms", midnight, dialect="duckdb")
        return date_literal(day)

    stored = column.copy()
    if entry.is_text and entry.date_format != "yyyymmdd":
        stored = exp.TryCast(
            this=stored, to=exp.DataType.build("TIMESTAMP" if entry.date_format == "iso" else "DOUBLE")
        )
    is_by_day = entry.type == "DATE" or entry.date_format == "yyyymmdd"
    if is_by_day and start and end:
        return stored.eq(bound(start)) if start == end else stored.between(bound(start), bound(end))
    tests: list[exp.Expr] = [stored >= bound(start)] if start else []
    if end:
        tests.append(stored <= bound(end) if is_by_day else stored < bound(end + timedelta(1)))
    return exp.and_(*tests)


def extent_queries(table: exp.Table, column: exp.Expr, entry: Column) -> Iterator[exp.Select]:
    """Queries for a column's first and last day, the cheapest first. One that gives a null has not settled it."""
    if entry.date_format == "yyyymmdd" or not entry.is_text:
        ends = exp.select(exp.Min(this=column.copy()).as_("low"), exp.Max(this=column.copy()).as_("high")).from_(table)
        yield exp.select(*(_real_day(exp.column(end), entry) for end in ("low", "high"))).from_(ends.subquery("ends"))
    days = exp.select(as_day(column, entry).as_("day")).from_(table).subquery("days")
    day = _real_day(exp.column("day"), Column(type="DATE"))
    yield exp.select(exp.Min(this=day), exp.Max(this=day.copy())).from_(days)


def _real_day(column: exp.Expr, entry: Column) -> exp.Expr:
    """Null for the stand-ins for "never" and "for ever", such as 0001-01-01 and 9999-12-31."""
    day = as_day(column, entry)
    return exp.case().when(day.between(date_literal(date(1000, 1, 2)), date_literal(date(2999, 12, 31))), day)
