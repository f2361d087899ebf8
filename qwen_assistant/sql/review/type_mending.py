"""Repairs queries on numbers stored as text, and dates stored as numbers. Unmended, many run and give wrong rows."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, time

import sqlglot
from sqlglot import exp

from qwen_assistant.answer import as_decimal
from qwen_assistant.errors import QueryRefused
from qwen_assistant.sql.catalog.entries import Column
from qwen_assistant.sql.catalog.stored_dates import as_moment
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.sources import compared_with, entry_of, place_of

_NUMBER = re.compile(r"\s*-?\d+(?:\.(\d+))?\s*")
_NO_VALUE = re.compile(r"[\W_]*|null|none|nan|n/?a|无", re.IGNORECASE)
_CALCULATES = (exp.Sum, exp.Avg, exp.Median, exp.Stddev, exp.Round, exp.Add, exp.Sub, exp.Mul, exp.Div)
_TAKES_A_DATE = (exp.Year, exp.Quarter, exp.Month, exp.Extract, exp.TimestampTrunc, exp.DateTrunc, exp.TimeToStr)
_ENDS_OF_A_DAY = (time(), time(23, 59, 59))


def mend_types(query: exp.Query, database: Database) -> list[str]:
    """Mends the query in place, and says what was done."""
    mends: list[str] = []
    for column in list(query.find_all(exp.Column)):
        if (entry := entry_of(column, database)) is None:
            continue
        if entry.date_format == "yyyymmdd":
            mends += _mend_compact_dates(column, entry)
        elif entry.date_format in ("epoch_s", "epoch_ms"):
            mends += _mend_epochs(column, entry, database)
        elif entry.is_text and entry.date_format == "iso" and isinstance(column.parent, _TAKES_A_DATE):
            column.replace(exp.TryCast(this=column.copy(), to=exp.DataType.build("TIMESTAMP")))
            mends.append(f"{column.name} read as a date")
        elif entry.is_text and not entry.is_date:
            mends += _mend_text_number(column, database)
        elif entry.values:
            mends += _mend_codes(column, entry)
    return list(dict.fromkeys(mends))


def _mend_text_number(column: exp.Column, database: Database) -> Iterator[str]:
    parent, place = column.parent, place_of(column, database)
    calculates = isinstance(parent, _CALCULATES) or _meets_a_number(column, database)
    is_range = isinstance(parent, exp.GT | exp.GTE | exp.LT | exp.LTE | exp.Between)
    if place is None or not (calculates or is_range or isinstance(parent, exp.Ordered | exp.Min | exp.Max)):
        return
    stored = [value for value in database.values.of(*place) if not _NO_VALUE.fullmatch(value)]
    numbers = list(filter(None, map(_NUMBER.fullmatch, stored)))
    is_equality = isinstance(parent, exp.EQ | exp.NEQ | exp.In)
    if not stored and calculates and not is_equality:
        # The values are too many to know, so one that is no number must stop the query, not vanish from it.
        column.replace(exp.cast(column.copy(), "DOUBLE"))
    elif stored and len(numbers) == len(stored) and (calculates or not _are_codes(stored, column)):
        places = max(len(number[1] or "") for number in numbers)
        kind = "HUGEINT" if not places else f"DECIMAL(38, {places})" if places <= 10 else "DOUBLE"
        column.replace(exp.TryCast(this=column.copy(), to=exp.DataType.build(kind, dialect="duckdb")))
    else:
        return
    yield f"{column.name} read as a number"


def _meets_a_number(column: exp.Column, database: Database) -> bool:
    """Whether the column is compared with a number, also across IN (SELECT ...). The engine converts for `a = b`."""
    sides = [side for side in compared_with(column) if side.is_number or not isinstance(column.parent, exp.EQ)]
    if (test := column.find_ancestor(exp.In)) and (inner := test.args.get("query")) and len(inner.selects) == 1:
        pair = [test.this, inner.selects[0]]
        sides += pair if any(side is column for side in pair) else []
    return any(side.is_number or ((entry := entry_of(side, database)) and entry.is_number) for side in sides)


def _are_codes(stored: list[str], column: exp.Column) -> bool:
    """Whether the text's own order is already right, or is the one that is meant."""
    texts = [*stored, *(side.name for side in compared_with(column) if side.is_string)]
    is_even = len(set(map(len, texts))) == 1 and all(map(str.isdigit, texts))
    return is_even or any(re.match(r"0\d", text) for text in texts)


def _mend_codes(column: exp.Column, entry: Column) -> Iterator[str]:
    for side in filter(lambda side: side.is_string, compared_with(column)):
        codes = [code for code, names in entry.values.items() if side.name.lower() in map(str.lower, names)]
        if len(codes) == 1 and _NUMBER.fullmatch(codes[0]):
            side.replace(exp.Literal.number(codes[0]))
            yield f"'{side.name}' read as {codes[0]}"


def _mend_compact_dates(column: exp.Column, entry: Column) -> Iterator[str]:
    for side in compared_with(column):
        day = side.this if isinstance(side, exp.Cast) and side.is_type("date") else side
        is_dashed = day.is_string and re.fullmatch(r"\d{4}-\d\d-\d\d", day.name)
        if is_dashed or (entry.is_text and day.is_int and len(day.name) == 8):
            side.replace(exp.Literal(this=day.name.replace("-", ""), is_string=entry.is_text))
            yield f"dates written as {column.name} stores them"


def _mend_epochs(column: exp.Column, entry: Column, database: Database) -> Iterator[str]:
    """A day begins at midnight in the project's time zone, where a model counts from midnight UTC."""
    call = column.parent
    if entry.date_format == "epoch_ms" and isinstance(call, exp.UnixToTime) and call.args.get("scale"):
        call.replace(as_moment(column, entry)).meta["is_a_date"] = True
        yield f"{column.name} read in the project's time zone"
    per_second, function = (1, "epoch") if entry.date_format == "epoch_s" else (1000, "epoch_ms")
    for side in compared_with(column):
        if not side.find(exp.Column, exp.Select) and (moment := _end_of_day(side, per_second, database)):
            bound = f"{function}(CAST('{moment.isoformat(' ')}' AS TIMESTAMPTZ))"
            side.replace(sqlglot.parse_one(bound, dialect="duckdb"))
            yield f"{column.name} compared with days of the project's time zone"


def _end_of_day(constant: exp.Expr, per_second: int, database: Database) -> datetime | None:
    """The first or last moment of a day that a constant stands for, here or in UTC."""
    with suppress(QueryRefused, ValueError, OverflowError, OSError):
        local = f"CAST(to_timestamp(({constant.sql('duckdb')}) / {per_second}) AS TIMESTAMP)"
        query = exp.select(constant.copy(), sqlglot.parse_one(local, dialect="duckdb"))
        ((value, here),) = database.first_rows(query, 1).rows
        if (number := as_decimal(value)) and isinstance(here, datetime):
            in_utc = datetime.fromtimestamp(float(number) / per_second, UTC).replace(tzinfo=None)
            return next((m for m in (here, in_utc) if m.time().replace(microsecond=0) in _ENDS_OF_A_DAY), None)
    return None
