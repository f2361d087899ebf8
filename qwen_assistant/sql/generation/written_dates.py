"""The days that a query names, and whether they are exactly a period's."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta

from sqlglot import exp

from qwen_assistant.language.periods import Period
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.templates import date_literal

# An hour may follow, as in 2025013123.
_WRITTEN_DAY = re.compile(r"((?:19|2\d)\d\d)-?(0[1-9]|1[0-2])-?([0-3]\d)(?:[0-2]\d)?(?!\d)")
_ARITHMETIC = (
    exp.Add,
    exp.Sub,
    exp.Paren,
    exp.Cast,
    exp.DateTrunc,
    exp.TimestampTrunc,
    exp.Year,
    exp.Month,
    exp.Extract,
    exp.TimeToStr,
    exp.LastDay,
)


def mend_dates(query: exp.Query, database: Database) -> None:
    """Work out each expression of today's date, so that its days can be checked and shown."""
    while today := query.find(exp.CurrentDate):
        constant: exp.Expr = today
        while isinstance(parent := constant.parent, _ARITHMETIC) and not parent.find(
            exp.Column, exp.Select, exp.AggFunc
        ):
            constant = parent
        ((value,),) = database.first_rows(exp.select(constant.copy()), 1).rows
        if isinstance(value, datetime) and value.time() == time():
            value = value.date()
        constant.replace(date_literal(value) if type(value) is date else exp.convert(value))


def written_days(query: exp.Query) -> set[str]:
    """The dates among the query's literals, in ISO form."""
    dates = (_WRITTEN_DAY.match(literal.name) for literal in query.find_all(exp.Literal))
    return {"-".join(found.groups()) for found in dates if found}


def bounds_of(period: Period) -> list[str]:
    return [day.isoformat() for day in (period.start, period.end, period.end + timedelta(1))]


def is_applied_exactly(query: exp.Query, period: Period) -> bool:
    start, end, after = bounds_of(period)
    return (_opens(query, start) and _closes(query, end, after, period)) or _is_written_in_parts(query, period)


def _is_written_in_parts(query: exp.Query, period: Period) -> bool:
    """year(d) = 2025 AND month(d) = 3, or strftime(d, '%Y-%m') = '2025-03'"""
    # `year > 2025` names the year without keeping to it.
    tests = query.find_all(exp.EQ, exp.In, exp.Like)
    literals = {literal.name.rstrip("-%") for test in tests for literal in test.find_all(exp.Literal)}
    start, after = period.start, period.end + timedelta(1)
    months = (after.year - start.year) * 12 + after.month - start.month if start.day == after.day == 1 else 0
    if months == 12 and start.month == 1:
        return str(start.year) in literals
    spellings = ([f"{start:%Y-%m}"], [f"{start:%Y%m}"], [str(start.year), str(start.month)])
    return months == 1 and any(map(literals.issuperset, spellings))


def _comparisons_with(query: exp.Query, day: str) -> Iterator[exp.Expr]:
    for literal in query.find_all(exp.Literal):
        if literal.name.replace("-", "").startswith(day.replace("-", "")) and (
            test := literal.find_ancestor(exp.Predicate)
        ):
            yield test


def _opens(query: exp.Query, start: str) -> bool:
    return any(not isinstance(test, exp.GT | exp.NEQ) for test in _comparisons_with(query, start))


def _closes(query: exp.Query, end: str, after: str, period: Period) -> bool:
    inclusive = any(isinstance(test, exp.Between | exp.LTE | exp.EQ | exp.In) for test in _comparisons_with(query, end))
    exclusive = any(isinstance(test, exp.LT) for test in _comparisons_with(query, after))
    by_month = period.start.day == 1 and period.start != period.end and query.find(exp.DateTrunc, exp.TimestampTrunc)
    return inclusive or exclusive or bool(by_month and len(written_days(query)) == 1 and not query.find(exp.GTE))
