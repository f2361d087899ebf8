"""Whether a query applies the question's dates."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from sqlglot import exp

from qwen_assistant.errors import QueryRefused
from qwen_assistant.language.calendar import Days
from qwen_assistant.language.periods import Period
from qwen_assistant.language.words import blank, fold
from qwen_assistant.sql.generation.case import Case
from qwen_assistant.sql.generation.complaints import Complaint
from qwen_assistant.sql.generation.written_dates import bounds_of, is_applied_exactly, written_days
from qwen_assistant.sql.review.sources import entry_of

# Words that can move a period, or count other days from it.
_SHIFTS = re.compile(
    r"\b(?:before|after|prior|previous|preceding|earlier|later|following|next|since|until|till|as of|up to|by then"
    r"|ago|same|retention|retained|first|growth|grew|change|compared?)\b|[前后次起截至首]|同期|[同环]比|留存|以来|增[长幅]"
)
_DATE_ARITHMETIC = (exp.Interval, exp.DateAdd, exp.DateSub, exp.DateDiff, exp.TsOrDsAdd, exp.Lag, exp.Lead)
_DATE_NAME = re.compile(r"date|time|day|week|month|quarter|year|season|term|^dt|[日期周月季年]|时间", re.IGNORECASE)
_WEEKDAY_CALL = re.compile(r"dow\b|dayofweek|weekday|dayname|%[wuaA]", re.IGNORECASE)
_YEAR = re.compile(r"(?:19|20)\d\d")


class DateLeftOut(QueryRefused):
    """The query has no condition for words that code could not turn into days."""

    def __init__(self, words: str) -> None:
        super().__init__(f"'{words}' names a time, but the query has no condition on a date. Add one.")
        self.words = words


def periods_applied(query: exp.Query, case: Case) -> list[Days]:
    """The question's periods that the query applies with exactly their days, and so may be stated in the reply."""
    periods = [period for period in case.reading.periods if is_applied_exactly(query, period)]
    return list(dict.fromkeys((period.start, period.end) for period in periods)) if _has_dates(query, case) else []


def date_complaints(query: exp.Query, case: Case) -> Iterator[Complaint]:
    has_dates, has_condition = _has_dates(query, case), _has_date_condition(query, case)
    if case.unread_dates and not has_condition:
        yield Complaint(DateLeftOut(case.unread_dates[0]), is_sure=has_dates)
    for period in case.reading.periods:
        if not is_applied_exactly(query, period) and (complaint := _complaint(query, period, case, has_condition)):
            # Where no table has dates, the words may mean something else.
            yield complaint if has_dates else replace(complaint, is_sure=False)


def _complaint(query: exp.Query, period: Period, case: Case, has_condition: bool) -> Complaint | None:
    start, end, after = bounds_of(period)
    written, reading = written_days(query), case.reading
    error = QueryRefused(f"'{period.text}' means {start} to {end}, both included. Filter on exactly those dates.")
    if not written and _is_written_loosely(query, period, has_condition):
        return None
    if period.repeats == "week" and _WEEKDAY_CALL.search(query.sql("duckdb")):
        return None
    if not has_condition:
        # "How many are there today?" may ask about things as they stand.
        may_mean_now = period.start == period.end == case.today and not query.find(exp.Sum)
        return Complaint(error, is_sure=not case.request.knowledge and not may_mean_now)
    rest = fold(blank(reading.question, (other.span for other in reading.periods)))
    may_need_others = len(reading.periods) > 1 or case.request.knowledge or case.unread_dates or _SHIFTS.search(rest)
    is_derived = query.find(*_DATE_ARITHMETIC) is not None
    if len(reading.periods) > 1 and written and min(written) <= end and start <= max(written):
        return None
    if written & {start, end, after}:
        if may_need_others or is_derived:
            return None
        if start in written and _runs_up_to_now(period, written - {start}, case):
            return None
        if start in written and len(written) > 1:
            error = QueryRefused(f"'{period.text}' ends with {end}. Filter on < '{after}'.")
        return Complaint(
            error, is_sure=len(written) > 1 and (max(written) in (end, after) or not reading.unknown_words)
        )
    return Complaint(error, is_sure=bool(written) and not may_need_others and not is_derived)


def _runs_up_to_now(period: Period, other_days: set[str], case: Case) -> bool:
    """A period that is not over needs no end, or may be cut at today."""
    now = {(case.today + timedelta(days)).isoformat() for days in (0, 1)}
    return period.end >= case.today and other_days <= now


def _is_written_loosely(query: exp.Query, period: Period, has_condition: bool) -> bool:
    """By its year or its own words, or as every Friday or every August."""
    literals = [literal.name for literal in query.find_all(exp.Literal)]
    years = {str(period.start.year), str(period.end.year), *_YEAR.findall(period.text)}
    is_named = any(text[:4] in years or text.strip("%").lower() == period.text.lower() for text in literals)
    return is_named or bool(period.repeats and has_condition)


def _has_dates(query: exp.Query, case: Case) -> bool:
    tables = (case.database.catalog.tables[name] for name in case.database.tables_in(query))
    return any(table.date_column for table in tables)


def _has_date_condition(query: exp.Query, case: Case) -> bool:
    for test in query.find_all(exp.Predicate):
        # Neither `deleted_at IS NULL` nor a join on the day chooses any days.
        if isinstance(test, exp.Is) or not test.find(exp.Literal, exp.Select, exp.CurrentTimestamp):
            continue
        for column in test.find_all(exp.Column):
            entry = entry_of(column, case.database)
            if (entry and entry.is_date) or _DATE_NAME.search(column.name):
                return True
    return bool(written_days(query))
