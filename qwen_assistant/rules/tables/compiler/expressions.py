"""SQL for a plan's fields and conditions."""

from datetime import date
from decimal import Decimal
from typing import Any

from sqlglot import exp

from qwen_assistant.language.calendar import Days, containing
from qwen_assistant.rules.tables.plan import Condition, Field, Unplannable
from qwen_assistant.rules.tables.schema import Schema
from qwen_assistant.sql.catalog import stored_dates

COMPARISONS: dict[str, type[exp.Binary]] = {">": exp.GT, ">=": exp.GTE, "<": exp.LT, "<=": exp.LTE}
_TEXT_FUNCTIONS = {"contains": "contains", "starts with": "starts_with", "ends with": "ends_with"}
_DATE_PARTS = {
    "year": "year",
    "hour": "hour",
    "weekday": "isodow",
    "month_of_year": "month",
    "quarter_of_year": "quarter",
}


def _call(name: str, *arguments: exp.Expr) -> exp.Expr:
    return exp.func(name, *arguments, dialect="duckdb", copy=False)


def bare_column(field: Field) -> exp.Column:
    return exp.Column(this=exp.to_identifier(field.column), table=exp.to_identifier(field.table))


def value_of(field: Field, schema: Schema) -> exp.Expr:
    column, entry = bare_column(field), schema.entry(field)
    if field.buckets:
        tests = (_within(Field(field.table, field.column), *days, schema) for days in field.buckets)
        cases = [
            exp.If(this=test, true=exp.Literal.string(_name_of(days)))
            for test, days in zip(tests, field.buckets, strict=True)
        ]
        return exp.Case(ifs=cases)
    if field.since:
        start = value_of(Field(field.table, field.since, "day"), schema)
        return exp.DateDiff(this=stored_dates.as_day(column, entry), expression=start, unit=exp.var("DAY"))
    if not field.grain:
        return column
    if field.grain == "day":
        return stored_dates.as_day(column, entry)
    moment = stored_dates.as_moment(column, entry)
    if field.grain in _DATE_PARTS:
        return _call(_DATE_PARTS[field.grain], moment)
    return exp.cast(_call("date_trunc", exp.Literal.string(field.grain), moment), "DATE", copy=False)


def name_in(field: Field, schema: Schema) -> exp.Expr:
    """Its value, with the spellings of one name made one, so that they fall into one group."""
    value = value_of(field, schema)
    cases = [
        exp.If(this=exp.Literal.string(stored), true=exp.Literal.string(usual))
        for stored, usual in schema.respellings(field).items()
    ]
    return exp.Case(this=value, ifs=cases, default=value.copy()) if cases else value


def shown(value: exp.Expr, field: Field) -> exp.Expr:
    """A month as 2025-03 and a quarter as 2025-Q1, where a date would be taken for one day."""
    if field.grain == "month":
        return _call("strftime", value, exp.Literal.string("%Y-%m"))
    if field.grain == "quarter":
        return _call("concat", _call("year", value), exp.Literal.string("-Q"), _call("quarter", value.copy()))
    return value


def _name_of(days: Days) -> str:
    names = {"day": f"{days[0]}", "month": f"{days[0]:%Y-%m}", "year": f"{days[0]:%Y}"}
    return next((name for unit, name in names.items() if containing(days[0], unit) == days), f"{days[0]}~{days[1]}")


def as_number(value: exp.Expr, field: Field, schema: Schema) -> exp.Expr:
    """Numbers that are stored as text must not be compared as text."""
    if schema.entry(field).is_text and schema.is_numeric(field) and not field.grain and not field.buckets:
        return exp.TryCast(this=value, to=exp.DataType.build("BIGINT" if schema.is_year(field) else "DOUBLE"))
    return value


def literal(value: Any) -> exp.Expr:
    return exp.Literal.number(f"{value.normalize():f}" if isinstance(value, Decimal) else value)


def condition_on(condition: Condition, schema: Schema) -> exp.Expr:
    test = _test(condition, schema)
    if condition.alternatives:
        return exp.paren(
            exp.or_(test, *(_test(other, schema) for other in condition.alternatives), copy=False), copy=False
        )
    if not condition.negated:
        return test
    negation: exp.Expr = exp.not_(test, copy=False)
    if isinstance(test, exp.EQ):
        negation = exp.NEQ(this=test.this, expression=test.expression)
    # What is not known to be cash is part of "all but cash".
    if condition.test != "blank" and schema.database.has_nulls(condition.field.table, condition.field.column):
        return exp.paren(exp.or_(negation, bare_column(condition.field).is_(exp.null()), copy=False), copy=False)
    return negation


def _test(condition: Condition, schema: Schema) -> exp.Expr:
    field, values, entry = condition.field, condition.values, schema.entry(condition.field)
    column = value_of(field, schema)
    if condition.test == "within":
        spans = [_within(field, start, end, schema) for start, end in values]
        return spans[0] if len(spans) == 1 else exp.paren(exp.or_(*spans, copy=False), copy=False)
    if condition.test in _TEXT_FUNCTIONS:
        return _call(_TEXT_FUNCTIONS[condition.test], exp.Lower(this=column), exp.Literal.string(values[0].lower()))
    if condition.test == "blank":
        return (exp.Nullif(this=column, expression=exp.Literal.string("")) if entry.is_text else column).is_(exp.null())
    if condition.test == "in" and all(isinstance(value, str) for value in values):
        if entry.type == "BOOLEAN" and set(values) <= {"true", "false"}:
            return _one_of(column, [exp.convert(value == "true") for value in values])
        is_code = entry.is_number and all(value.isdecimal() for value in values)
        return _one_of(column, [exp.Literal(this=value, is_string=not is_code) for value in values])
    number = as_number(column, field, schema)
    if condition.test == "in":
        return _one_of(number, [literal(value) for value in values])
    if condition.test == "between":
        return exp.Between(this=number, low=literal(min(values)), high=literal(max(values)))
    if values and isinstance(other := values[0], Field):
        return COMPARISONS[condition.test](this=number, expression=as_number(bare_column(other), other, schema))
    if values:
        return COMPARISONS[condition.test](this=number, expression=literal(values[0]))
    function = {"highest": exp.Max, "lowest": exp.Min}.get(condition.test, exp.Avg)
    overall = exp.select(function(this=number.copy())).from_(exp.Table(this=exp.to_identifier(field.table)))
    return COMPARISONS.get(condition.test, exp.EQ)(this=number, expression=overall.subquery(copy=False))


def _one_of(column: exp.Expr, values: list[exp.Expr]) -> exp.Expr:
    return exp.EQ(this=column, expression=values[0]) if len(values) == 1 else exp.In(this=column, expressions=values)


def _within(field: Field, start: date | None, end: date | None, schema: Schema) -> exp.Expr:
    if schema.entry(field).is_date:
        return stored_dates.within(bare_column(field), schema.entry(field), start, end)
    if not schema.is_year(field):
        raise Unplannable(f"{field.column} is not a date")
    year = as_number(bare_column(field), field, schema)
    if start and end:
        return year.eq(start.year) if start.year == end.year else year.between(start.year, end.year)
    return year >= start.year if start else year <= (end or date.max).year
