"""SQL for a plan's fields and conditions."""

from decimal import Decimal
from typing import Any

from sqlglot import exp

from qwen_assistant.rules.tables.plan import PlanField, RowCondition
from qwen_assistant.rules.tables.schema import PlannerSchema
from qwen_assistant.sql.catalog import stored_dates
from qwen_assistant.sql.catalog.day_functions import working_day_test
from qwen_assistant.sql.catalog.vocabulary.tokens import WORKING_DAYS

COMPARISONS: dict[str, type[exp.Binary]] = {">": exp.GT, ">=": exp.GTE, "<": exp.LT, "<=": exp.LTE}
_DATE_PARTS = {
    "year": "year",
    "hour": "hour",
    "weekday": "isodow",
    "month_of_year": "month",
    "quarter_of_year": "quarter",
}


def _call(name: str, *arguments: exp.Expr) -> exp.Expr:
    return exp.func(name, *arguments, dialect="duckdb", copy=False)


def bare_column(field: PlanField) -> exp.Column:
    return exp.Column(this=exp.to_identifier(field.column), table=exp.to_identifier(field.table))


def value_of(field: PlanField, schema: PlannerSchema) -> exp.Expr:
    column, entry = bare_column(field), schema.entry(field)
    if field.since:
        start = value_of(PlanField(field.table, field.since, "day"), schema)
        return exp.DateDiff(this=stored_dates.as_day(column, entry), expression=start, unit=exp.var("DAY"))
    if not field.grain:
        return column
    if field.grain == "day":
        return stored_dates.as_day(column, entry)
    moment = stored_dates.as_moment(column, entry)
    # So that the review can tell a month of it, however it is stored.
    moment.meta["is_a_date"] = True
    if field.grain in _DATE_PARTS:
        return _call(_DATE_PARTS[field.grain], moment)
    return exp.cast(_call("date_trunc", exp.Literal.string(field.grain), moment), "DATE", copy=False)


def name_in(field: PlanField, schema: PlannerSchema) -> exp.Expr:
    """Its value, with the spellings of one name made one, so that they fall into one group."""
    value = value_of(field, schema)
    cases = [
        exp.If(this=exp.Literal.string(stored), true=exp.Literal.string(usual))
        for stored, usual in schema.respellings(field).items()
    ]
    return exp.Case(this=value, ifs=cases, default=value.copy()) if cases else value


def shown(value: exp.Expr, field: PlanField) -> exp.Expr:
    """A month as 2025-03 and a quarter as 2025-Q1, where a date would be taken for one day."""
    if field.grain == "month":
        return _call("strftime", value, exp.Literal.string("%Y-%m"))
    if field.grain == "quarter":
        return _call("concat", _call("year", value), exp.Literal.string("-Q"), _call("quarter", value.copy()))
    return value


def as_number(value: exp.Expr, field: PlanField, schema: PlannerSchema) -> exp.Expr:
    """Numbers that are stored as text must not be compared as text."""
    if schema.entry(field).is_text and schema.entry(field).measure and not field.grain:
        return exp.TryCast(this=value, to=exp.DataType.build("DOUBLE"))
    return value


def literal(value: Any) -> exp.Expr:
    return exp.Literal.number(f"{value.normalize():f}" if isinstance(value, Decimal) else value)


def condition_on(condition: RowCondition, schema: PlannerSchema) -> exp.Expr:
    test = _test(condition, schema)
    if not condition.negated:
        return test
    negation: exp.Expr = exp.not_(test, copy=False)
    if isinstance(test, exp.EQ):
        negation = exp.NEQ(this=test.this, expression=test.expression)
    # What is not known to be cash is part of "all but cash".
    if schema.database.has_nulls(condition.field.table, condition.field.column):
        return exp.paren(exp.or_(negation, bare_column(condition.field).is_(exp.null()), copy=False), copy=False)
    return negation


def _test(condition: RowCondition, schema: PlannerSchema) -> exp.Expr:
    field, values, entry = condition.field, condition.values, schema.entry(condition.field)
    column = value_of(field, schema)
    if condition.test == "within":
        spans = [stored_dates.within(bare_column(field), entry, start, end) for start, end in values]
        return spans[0] if len(spans) == 1 else exp.paren(exp.or_(*spans, copy=False), copy=False)
    if field.grain == "weekday" and values == WORKING_DAYS:
        return working_day_test(bare_column(field))
    if condition.test == "in" and all(isinstance(value, str) for value in values):
        if entry.type == "BOOLEAN" and set(values) <= {"true", "false"}:
            return _one_of(column, [exp.convert(value == "true") for value in values])
        is_code = entry.is_number and all(value.isdecimal() for value in values)
        return _one_of(column, [exp.Literal(this=value, is_string=not is_code) for value in values])
    number = as_number(column, field, schema)
    if condition.test == "in":
        return _one_of(number, [literal(value) for value in values])
    if values and isinstance(other := values[0], PlanField):
        return COMPARISONS[condition.test](this=number, expression=as_number(bare_column(other), other, schema))
    if values:
        return COMPARISONS[condition.test](this=number, expression=literal(values[0]))
    average = exp.select(exp.Avg(this=number.copy())).from_(exp.Table(this=exp.to_identifier(field.table)))
    return COMPARISONS[condition.test](this=number, expression=average.subquery(copy=False))


def _one_of(column: exp.Expr, values: list[exp.Expr]) -> exp.Expr:
    return exp.EQ(this=column, expression=values[0]) if len(values) == 1 else exp.In(this=column, expressions=values)
