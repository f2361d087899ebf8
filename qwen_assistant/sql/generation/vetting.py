"""Holds a model's SQL against what code has read from the question. A complaint goes back for repair."""

import difflib
import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta

from sqlglot import exp

from qwen_assistant.errors import QueryRefused
from qwen_assistant.language.periods import Period
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.generation.sources import place_of
from qwen_assistant.sql.guard import date_literal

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


class UnknownValue(QueryRefused):
    """The query filters on a name that is not stored. Its 0 would be a wrong answer."""

    def __init__(self, column: str, value: str, candidates: list[str], is_ambiguous: bool) -> None:
        super().__init__(f"{column} never holds {value!r}. The nearest stored values are {candidates}.")
        self.value = value
        self.candidates = candidates
        self.is_ambiguous = is_ambiguous


def unstored_values(query: exp.Query, database: Database) -> Iterator[tuple[exp.Literal, str | UnknownValue]]:
    """Each text that a column is compared with and never holds, with the one stored value that it must mean."""
    for column, literal in _equalities(query):
        place = place_of(column, database)
        entry = database.catalog.tables[place[0]].columns[place[1]] if place else None
        if not place or not entry or not entry.is_text or entry.is_date or literal.name in ("", *entry.values):
            continue
        stored = database.stored_values.get(place)
        if not stored or literal.name in stored:
            continue
        wanted = literal.name.lower()
        fitting = [v for v in stored if wanted in (v.lower().strip(), *map(str.lower, entry.values.get(v, [])))]
        # Order 12 is not short for order 123.
        fitting = fitting or [v for v in stored if v.lower().startswith(wanted) and not wanted[-1].isdigit()]
        if len(fitting) == 1 and not len(wanted) == 1 < len(fitting[0].strip()):
            yield literal, fitting[0]
        else:
            nearest = fitting or difflib.get_close_matches(literal.name, stored, n=3, cutoff=0)
            yield literal, UnknownValue(column.name, literal.name, nearest[:5], is_ambiguous=bool(fitting))


def _equalities(query: exp.Query) -> list[tuple[exp.Column, exp.Literal]]:
    pairs = []
    for test in query.find_all(exp.EQ, exp.NEQ, exp.In):
        sides = [test.this, *(test.expressions or [test.args.get("expression")])]
        columns = [side for side in sides if isinstance(side, exp.Column)]
        literals = [side for side in sides if isinstance(side, exp.Literal) and side.is_string]
        pairs += [(columns[0], literal) for literal in literals if len(columns) == 1]
    return pairs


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
