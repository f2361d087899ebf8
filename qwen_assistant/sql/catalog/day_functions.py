"""`is_working_day(date)` and `is_public_holiday(date)`. No engine has them, so they are written out as plain SQL."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta

from sqlglot import exp

from qwen_assistant.errors import QueryRefused
from qwen_assistant.language.calendar import MONDAY_TO_FRIDAY, Days, each_day
from qwen_assistant.language.working_days import exceptions_to, is_public_holiday, working_year
from qwen_assistant.sql.catalog.entries import Column, ColumnRef, Table
from qwen_assistant.sql.catalog.stored_dates import as_day
from qwen_assistant.sql.templates import date_literal

WORKING_DAY, PUBLIC_HOLIDAY = "is_working_day", "is_public_holiday"
# On a call: the only spans that its rows can be of, where the query's conditions tell.
KEPT_DAYS = "kept_days"
# Beyond these a date stands for "never" or "not known", and has no holidays.
_FIRST_DAY, _LAST_DAY = date(1970, 1, 2), date(2097, 12, 31)
_MOST_SHIFTED = timedelta(366)

Extent = Callable[[str, str], Days | None]


def working_day_test(day: exp.Expr) -> exp.Anonymous:
    return exp.Anonymous(this=WORKING_DAY, expressions=[day])


def day_function(node: exp.Expr) -> str:
    """The name of the day function that `node` calls. Empty for any other node."""
    name = node.name.lower() if isinstance(node, exp.Anonymous) else ""
    return name if name in (WORKING_DAY, PUBLIC_HOLIDAY) else ""


def day_tests(query: exp.Expr) -> list[exp.Anonymous]:
    return [call for call in query.find_all(exp.Anonymous) if day_function(call)]


def written_out(query: exp.Query, tables: dict[str, Table], extent: Extent, country: str) -> exp.Query:
    """A copy, with each day function expanded to a list of dates. `tables` are the query's. Raises QueryRefused."""
    query = query.copy()
    for call in reversed(day_tests(query)):
        if len(call.expressions) != 1:
            raise QueryRefused(f"The function {day_function(call)} takes one argument: a date.")
        days, day = days_tested(call, tables, extent), _day_of(call.expressions[0], tables)
        if day_function(call) == WORKING_DAY:
            call.replace(_is_worked(day, days, country))
        else:
            holidays = [each for each in days if is_public_holiday(country, each)]
            call.replace(exp.paren(_among(day, holidays)) if holidays else exp.false())
    return query


def days_tested(call: exp.Anonymous, tables: dict[str, Table], extent: Extent) -> list[date]:
    """Every day that the call may be given."""
    argument = call.expressions[0]
    places = _places_named(argument, tables)
    ends = [day for place in places or _date_places(tables) for day in extent(*place) or ()]
    # Unless it is given a stored date, its day may be computed anywhere in the query.
    origin = argument if places else call.root()
    for literal in origin.find_all(exp.Literal):
        with suppress(ValueError):
            ends.append(date.fromisoformat(literal.name[:10]))
    if not ends:
        return []
    margin = _MOST_SHIFTED * bool(origin.find(exp.Interval, exp.CurrentDate) or argument.find(exp.Add, exp.Sub))
    first, last = max(min(ends), _FIRST_DAY) - margin, min(max(ends), _LAST_DAY) + margin
    spans = call.meta.get(KEPT_DAYS, [(first, last)])
    return sorted({day for start, end in spans for day in each_day(max(start, first), min(end, last))})


def usual_weekdays(country: str, days: list[date]) -> tuple[int, ...]:
    return working_year(country, days[-1].year).usual_weekdays if days else MONDAY_TO_FRIDAY


def _is_worked(day: exp.Expr, days: list[date], country: str) -> exp.Expr:
    weekdays = usual_weekdays(country, days)
    is_usual = exp.DayOfWeekIso(this=day.copy()).isin(*weekdays)
    odd = zip(exceptions_to(weekdays, country, days), (exp.false(), exp.true()), strict=True)
    cases = [exp.If(this=_among(day, dates), true=outcome) for dates, outcome in odd if dates]
    return exp.Case(ifs=cases, default=is_usual) if cases else exp.paren(is_usual)


def _among(day: exp.Expr, dates: list[date]) -> exp.Expr:
    return exp.In(this=day.copy(), expressions=list(map(date_literal, dates)))


def _day_of(argument: exp.Expr, tables: dict[str, Table]) -> exp.Expr:
    places = _places_named(argument, tables) if isinstance(argument, exp.Column) else []
    entries = [tables[table].columns[column] for table, column in places]
    is_clear = len({(entry.type, entry.date_format) for entry in entries}) == 1
    return as_day(argument, entries[0] if is_clear else Column(type="TIMESTAMP"))


def _places_named(argument: exp.Expr, tables: dict[str, Table]) -> list[ColumnRef]:
    """The date columns that the argument may be computed from."""
    names = {column.name.lower() for column in argument.find_all(exp.Column)}
    return [place for place in _date_places(tables) if place[1].lower() in names]


def _date_places(tables: dict[str, Table]) -> list[ColumnRef]:
    return [
        (name, column) for name, table in tables.items() for column, entry in table.columns.items() if entry.is_date
    ]
