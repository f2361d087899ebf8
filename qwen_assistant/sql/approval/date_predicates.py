"""Parses a query's date predicates: the days that each keeps, and the format in which it writes them."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from sqlglot import exp

from qwen_assistant.errors import QueryRefused
from qwen_assistant.language.calendar import Days, containing
from qwen_assistant.language.periods import find_periods
from qwen_assistant.sql.catalog.entries import Column, ColumnRef
from qwen_assistant.sql.catalog.period_slots import is_whole
from qwen_assistant.sql.catalog.stored_dates import as_day
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.periods import FLIPPED, date_unit
from qwen_assistant.sql.review.sources import place_of

DAY = timedelta(1)
COMPARISONS = (exp.EQ, exp.NEQ, exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between, exp.In, exp.Like)

_WRITTEN = re.compile(
    r"(?P<year>[12]\d{3})(?:(?P<joint>[-/]?)(?P<month>\d\d)(?:(?P=joint)(?P<day>\d\d)"
    r"(?:[ T](?:(?P<midnight>00:00(?::00(?:\.0+)?)?)|(?P<last_second>23:59:59(?:\.9+)?)))?)?)?"
)
_CUTS_TEXT = (exp.Left, exp.Substring)
MONTH_FORMATS = ("yyyymm", "yyyy-mm", "mon yyyy")
_MONTHS_IN = {"nth month": 1, "nth quarter": 3}


@dataclass(frozen=True)
class SqlDateFormat:
    """How a day is written to be compared with something: as a date, or by a `strftime` format."""

    format: str = ""
    is_number: bool = False


@dataclass(frozen=True)
class DateLiteral:
    days: Days
    # Day, month or year.
    unit: str
    # As a `strftime` format.
    format: str
    is_midnight: bool = False
    is_last_second: bool = False


@dataclass(frozen=True)
class DatePredicate:
    node: exp.Expr
    column: exp.Column
    # What it tests, without the function that cuts that to a month or a year.
    term: exp.Expr
    form: SqlDateFormat
    # Whether the term may hold a time of day.
    has_times: bool
    # An open end is date.min or date.max.
    days: Days = (date.min, date.max)
    # For a test of the month or quarter alone: the first and last month of the year.
    months: tuple[int, int] | None = None


def written_date(text: str) -> DateLiteral | None:
    if found := _WRITTEN.fullmatch(text):
        parts = [name for name in ("year", "month", "day") if found[name]]
        with suppress(ValueError):
            days = containing(date(int(found["year"]), int(found["month"] or 1), int(found["day"] or 1)), parts[-1])
            pattern = (found["joint"] or "").join(("%Y", "%m", "%d")[: len(parts)])
            return DateLiteral(days, parts[-1], pattern, bool(found["midnight"]), bool(found["last_second"]))
    return None


def stored_place(column: exp.Column, database: Database) -> ColumnRef | None:
    """The table and column that `column` is, also through the `SELECT *` that shows a standing filter."""
    if place := place_of(column, database):
        return place
    name, root = column.name.lower(), column.root()
    if any(own.alias.lower() == name and own.this.name.lower() != name for own in root.find_all(exp.Alias)):
        return None
    tables = [table for table in database.tables_in(root) if name in database.columns_by_lower_name(table)]
    tables = [table for table in tables if table.lower() == column.table.lower()] or tables
    return (tables[0], database.columns_by_lower_name(tables[0])[name]) if len(tables) == 1 else None


def stored_entry(node: exp.Expr | None, database: Database) -> Column | None:
    place = stored_place(node, database) if isinstance(node, exp.Column) else None
    return database.catalog.tables[place[0]].columns[place[1]] if place else None


def sides_of(test: exp.Expr) -> tuple[type, exp.Expr, list[exp.Expr]]:
    """The kind of a comparison, what it tests, and with what: `5 < x` is read as `x > 5`."""
    if isinstance(test, exp.Between):
        return exp.Between, test.this, [test.args["low"], test.args["high"]]
    if isinstance(test, exp.In):
        return exp.In, test.this, test.expressions
    if test.this.find(exp.Column) or isinstance(test, exp.Like):
        return type(test), test.this, [test.expression]
    return FLIPPED.get(type(test), type(test)), test.expression, [test.this]


def bare(node: exp.Expr) -> exp.Expr:
    while isinstance(node, exp.Cast | exp.Paren | exp.Date | exp.TsOrDsToDate):
        node = node.this
    return node


def is_text(term: exp.Expr, database: Database) -> bool:
    term, entry = term.unnest(), stored_entry(term.unnest(), database)
    is_made_text = isinstance(term, exp.Cast) and term.is_type(*exp.DataType.TEXT_TYPES)
    return is_made_text or isinstance(term, (exp.TimeToStr, *_CUTS_TEXT)) or bool(entry and entry.is_text)


def work_out_dates(query: exp.Query, database: Database) -> None:
    """Folds each operand that is computed from fixed dates, such as a month before a day, into a literal."""
    for test in list(query.find_all(*COMPARISONS)):
        for side in sides_of(test)[2]:
            is_computed = not (isinstance(bare(side), exp.Literal) or side.find(exp.Column, exp.Query, exp.Placeholder))
            if is_computed and any(written_date(literal.name) for literal in side.find_all(exp.Literal)):
                with suppress(QueryRefused):
                    if literal := _as_literal(database.first_rows(exp.select(side.copy()), 1).rows[0][0]):
                        side.replace(literal)


def _as_literal(value: object) -> exp.Expr | None:
    if isinstance(value, datetime):
        is_midnight = value.time() == time()
        return None if value.tzinfo else exp.Literal.string(value.date() if is_midnight else value.isoformat(" "))
    if isinstance(value, date | str):
        return exp.Literal.string(value)
    # A larger number counts seconds, and only the engine knows from which midnight.
    return exp.Literal.number(value) if isinstance(value, int) and value < 10**8 else None


def read_test(test: exp.Expr, database: Database) -> DatePredicate | None:
    """Parses a comparison into a DatePredicate. None if the days that it keeps are not certain."""
    kind, whole, sides = sides_of(test)
    literals, unit, column = [bare(side) for side in sides], date_unit(whole), whole.find(exp.Column)
    is_plain = literals and all(isinstance(own, exp.Literal) for own in literals) and not test.args.get("negate")
    if not (unit and column and is_plain) or kind is exp.NEQ:
        return None
    term, entry = _uncut(whole), stored_entry(column, database)
    texts = [literal.name for literal in literals]
    if unit in _MONTHS_IN:
        months = _months(kind, texts, _MONTHS_IN[unit])
        return months and DatePredicate(test, column, term, SqlDateFormat(), _has_times(term, database), months=months)
    if entry and entry.date_format in MONTH_FORMATS and entry.is_text and whole is column:
        days = _days_kept(kind, [_written_month(text) for text in texts], "month") if kind in (exp.EQ, exp.In) else None
        return days and DatePredicate(test, column, as_day(column, entry), SqlDateFormat(), False, days)
    if kind is exp.Like:
        kind, texts = exp.EQ, [texts[0][:-1].rstrip("-/") if texts[0].endswith("%") else ""]
    written = [written_date(text) for text in texts]
    if (first := written[0]) is None:
        return None
    is_of_months = bool(entry and entry.date_format in MONTH_FORMATS and term is column)
    if unit == "day" and (is_of_months or isinstance(test, exp.Like)):
        unit = first.unit
    form = _form_for(term, whole, first, literals[0].is_number, database)
    if form is None:
        return None
    has_times = _has_times(term, database) and form.format in ("", "%Y-%m-%d")
    # Up to a day's midnight, or after it, splits that day.
    splits_a_day = kind not in (exp.GTE, exp.LT) and unit == "day" and (written[-1] or first).is_midnight
    if has_times and splits_a_day:
        return None
    days = _days_kept(kind, written, unit)
    return days and DatePredicate(test, column, term, form, has_times, days)


def _uncut(term: exp.Expr) -> exp.Expr:
    cut = term.find(
        exp.DateTrunc, exp.TimestampTrunc, exp.TimeToStr, exp.Year, exp.Month, exp.Quarter, exp.Extract, *_CUTS_TEXT
    )
    if cut is None or (date_unit(term) == "day" and not isinstance(cut, exp.DateTrunc | exp.TimestampTrunc)):
        return term
    inner: exp.Expr = cut.expression if isinstance(cut, exp.Extract) else cut.this
    return inner


def _form_for(
    term: exp.Expr, whole: exp.Expr, written: DateLiteral, is_number: bool, database: Database
) -> SqlDateFormat | None:
    entry = stored_entry(term, database)
    if term is whole and (is_number or (entry and "INT" in entry.type)):
        return SqlDateFormat(written.format, is_number=True)
    if entry and entry.date_format in MONTH_FORMATS:
        return None
    if not (is_text(term, database) or whole.find(*_CUTS_TEXT)):
        return SqlDateFormat()
    if written.unit == "year":
        # A year alone does not show how the days are written.
        pattern = {"iso": "%Y-%m-%d", "yyyymmdd": "%Y%m%d"}.get(str(entry and entry.date_format))
        return SqlDateFormat(pattern) if pattern else None
    return SqlDateFormat(written.format[2:].partition("%")[0].join(("%Y", "%m", "%d")))


def _has_times(term: exp.Expr, database: Database) -> bool:
    entry = stored_entry(term, database)
    is_a_date = isinstance(term, exp.Date | exp.TsOrDsToDate) or (isinstance(term, exp.Cast) and term.is_type("date"))
    return not (is_a_date or (entry and entry.type == "DATE"))


def _written_month(text: str) -> DateLiteral | None:
    """Parses a month such as 2026年2月 or Feb 2026."""
    months = [period for period in find_periods(text, date(2000, 1, 1)) if not period.repeats and period.text == text]
    is_a_month = months and is_whole(months[0], "month")
    return DateLiteral((months[0].start, months[0].end), "month", "") if is_a_month else None


def _months(kind: type, texts: list[str], length: int) -> tuple[int, int] | None:
    numbers = [int(text) for text in texts if text.isdecimal() and 0 < int(text) * length <= 12]
    if len(numbers) < len(texts) or kind not in (exp.EQ, exp.In, exp.Between):
        return None
    if kind is exp.In and sorted(numbers) != list(range(min(numbers), max(numbers) + 1)):
        return None
    return (min(numbers) - 1) * length + 1, max(numbers) * length


def _days_kept(kind: type, written: list[DateLiteral | None], unit: str) -> Days | None:
    """The range of days that a comparison keeps. `unit` is what it truncates its term to."""
    known = [own for own in written if own and own.unit in ("day", unit)]
    if len(known) < len(written):
        return None
    if kind is exp.In:
        known.sort(key=lambda own: own.days)
    spans = [containing(own.days[0], unit) for own in known]
    (start, _), (last_start, end) = spans[0], spans[-1]
    starts_cleanly = known[0].days[0] == start and not known[0].is_last_second
    if kind is exp.LTE or (kind is exp.LT and known[0].is_last_second):
        return date.min, end
    if kind is exp.GT:
        return end + DAY, date.max
    if not starts_cleanly:
        return None
    if kind is exp.In:
        is_unbroken = all(own.days[0] == before[1] + DAY for own, before in zip(known[1:], spans, strict=False))
        return (start, end) if is_unbroken else None
    ranges: dict[type, Days] = {exp.GTE: (start, date.max), exp.LT: (date.min, last_start - DAY)}
    return ranges.get(kind, (start, end))
