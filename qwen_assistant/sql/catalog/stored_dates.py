"""Conditions and expressions on a date column, however it is stored."""

from collections.abc import Iterator
from datetime import date, timedelta

from sqlglot import exp

from qwen_assistant.language.calendar import MONTHS
from qwen_assistant.sql.catalog.entries import Column
from qwen_assistant.sql.templates import date_literal, parsed_template, with_parts

# Days outside these stand for "never" or "for ever", such as 0001-01-01 and 9999-12-31.
_REAL_DAYS = (date(1000, 1, 2), date(2999, 12, 31))
_PER_SECOND = {"epoch_s": 1, "epoch_ms": 1000}
# The same span in seconds, roughly. TO_TIMESTAMP fails the whole query on a number far outside it.
_REAL_SECONDS = (-30_000_000_000, 32_500_000_000)

_FROM_DIGITS = "CASE WHEN $number BETWEEN 10000101 AND 99991231 THEN TRY_STRPTIME(CAST($number AS TEXT), '%Y%m%d') END"
_FROM_EPOCH = "CASE WHEN $number BETWEEN $least AND $most THEN TO_TIMESTAMP($number / $per_second) END"
# A cast to TIMESTAMP drops an offset, and one to TIMESTAMPTZ is slow to cut into days.
_FROM_TEXT = """
CASE WHEN $text LIKE '%Z' OR $text LIKE '%+%' OR $text LIKE '%:%-%'
THEN CAST(TRY_CAST($text AS TIMESTAMPTZ) AS TIMESTAMP) ELSE TRY_CAST($text AS TIMESTAMP) END
"""
_FROM_MONTH_DIGITS = (
    "CASE WHEN $number BETWEEN 100001 AND 999912 THEN TRY_STRPTIME(CAST($number * 100 + 1 AS TEXT), '%Y%m%d') END"
)
_BY_NAME = " ".join(f"WHEN '{name[:3].lower()}' THEN '-{number:02}-01'" for number, name in enumerate(MONTHS, 1))
# The first day as ISO text, in functions that every engine has.
_FIRST_DAYS = {
    "yyyy-mm": "SUBSTRING($text, 1, 4) || '-' || LPAD(REPLACE(SUBSTRING($text, 6, 2), '月', ''), 2, '0') || '-01'",
    "mon yyyy": f"RIGHT($text, 4) || CASE LOWER(SUBSTRING($text, 1, 3)) {_BY_NAME} END",
}


def as_moment(column: exp.Expr, entry: Column) -> exp.Expr:
    """A date or a timestamp, or null for a cell that is neither. Epochs and offsets go by the project's time zone."""
    form = _form(entry)
    if form == "yyyymmdd":
        return _filled(_FROM_DIGITS, number=_try_cast(column, "BIGINT"))
    if form == "yyyymm":
        return _filled(_FROM_MONTH_DIGITS, number=_try_cast(column, "BIGINT"))
    if form in _FIRST_DAYS:
        return _try_cast(_filled(_FIRST_DAYS[form], text=column), "DATE")
    if form in _PER_SECOND:
        least, most = (exp.convert(seconds * _PER_SECOND[form]) for seconds in _REAL_SECONDS)
        number, per_second = _try_cast(column, "DOUBLE"), exp.convert(_PER_SECOND[form])
        return _filled(_FROM_EPOCH, number=number, least=least, most=most, per_second=per_second)
    return _filled(_FROM_TEXT, text=column) if form == "iso" else column.copy()


def as_day(column: exp.Expr, entry: Column) -> exp.Expr:
    return column.copy() if entry.type == "DATE" else exp.cast(as_moment(column, entry), "DATE")


def within(column: exp.Expr, entry: Column, start: date | None, end: date | None) -> exp.Expr:
    """A condition for `start` to `end`, inclusive. The column stays bare if it can, so the engine can skip blocks."""
    form = _form(entry)
    if form in ("yyyymmdd", "yyyymm"):
        return _within_digits(column, entry, start, end)
    if form in _PER_SECOND:
        return _within_epoch(column, entry, _PER_SECOND[form], start, end)
    moment = as_moment(column, entry)
    if entry.type == "DATE" and start and end:
        return _between(moment, date_literal(start), date_literal(end))
    tests: list[exp.Expr] = [moment >= date_literal(start)] if start else []
    if end and entry.type == "DATE":
        tests.append(moment <= date_literal(end))
    elif end and end < date.max:
        tests.append(moment < date_literal(end + timedelta(1)))
    return exp.and_(*tests) if tests else moment.is_(exp.null()).not_()


def extent_queries(table: exp.Table, column: exp.Expr, entry: Column) -> Iterator[exp.Select]:
    """Queries for a column's first and last day, the cheapest first. One that gives a null has not settled it."""
    if not entry.is_text or _form(entry) in ("yyyymmdd", "yyyymm"):
        ends = exp.select(exp.Min(this=column.copy()).as_("low"), exp.Max(this=column.copy()).as_("high")).from_(table)
        yield exp.select(*(_real_day(exp.column(end), entry) for end in ("low", "high"))).from_(ends.subquery("ends"))
    days = exp.select(as_day(column, entry).as_("day")).from_(table).subquery("days")
    day = _real_day(exp.column("day"), Column(type="DATE"))
    # Without the cast, early releases of MySQL 8 give these as text.
    yield exp.select(*(exp.cast(end(this=day.copy()), "DATE") for end in (exp.Min, exp.Max))).from_(days)


def _form(entry: Column) -> str:
    """How the column stores dates. Its type overrides `date_format`: a column that has become a date needs none."""
    if entry.type.startswith(("DATE", "TIMESTAMP")):
        return "native"
    return entry.date_format or ("iso" if entry.is_text else "native")


def _within_digits(column: exp.Expr, entry: Column, start: date | None, end: date | None) -> exp.Expr:
    # Closed at both ends, or the 0 and 99999999 that stand for no date would count.
    first, last = (int(day.isoformat().replace("-", "")) for day in (start or _REAL_DAYS[0], end or date.max))
    if entry.date_format == "yyyymm":
        # The months whose first day is in the period. No month lies between 202512 + 1 and 202601.
        first, last = first // 100 + (first % 100 > 1), last // 100
    # As text, 2025-03-01 and 202503 would sort among the real days.
    number = _try_cast(column, "BIGINT") if entry.is_text else column.copy()
    return _between(number, exp.Literal.number(first), exp.Literal.number(last))


def _within_epoch(column: exp.Expr, entry: Column, per_second: int, start: date | None, end: date | None) -> exp.Expr:
    def midnight(day: date) -> exp.Expr:
        moment = exp.cast(exp.Literal.string(day.isoformat()), "TIMESTAMPTZ")
        # A whole number, or the column would be cast to a fraction for the comparison.
        return exp.cast(exp.func("epoch" if per_second == 1 else "epoch_ms", moment, dialect="duckdb"), "BIGINT")

    least, most = (exp.convert(seconds * per_second) for seconds in _REAL_SECONDS)
    number = _try_cast(column, "DOUBLE") if entry.is_text else column.copy()
    return exp.and_(
        number >= (midnight(start) if start else least),
        number < midnight(end + timedelta(1)) if end and end < _REAL_DAYS[1] else number <= most,
    )


def _real_day(column: exp.Expr, entry: Column) -> exp.Expr:
    day = as_day(column, entry)
    return exp.case().when(_between(day, *map(date_literal, _REAL_DAYS)), day)


def _between(value: exp.Expr, first: exp.Expr, last: exp.Expr) -> exp.Expr:
    return value.eq(first) if first == last else value.between(first, last)


def _try_cast(column: exp.Expr, data_type: str) -> exp.Expr:
    return exp.TryCast(this=column.copy(), to=exp.DataType.build(data_type))


def _filled(template: str, **parts: exp.Expr) -> exp.Expr:
    return with_parts(parsed_template(template), parts)
