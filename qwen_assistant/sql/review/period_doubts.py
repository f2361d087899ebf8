"""Whether a query keeps to the periods that were found in the question. The finder may be the one who is wrong."""

from collections.abc import Iterator
from datetime import timedelta

from sqlglot import exp

from qwen_assistant.language.calendar import Days
from qwen_assistant.language.periods import Period
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.hints import Hints
from qwen_assistant.sql.review.findings import Finding
from qwen_assistant.sql.review.periods import DateFilter, days_written, is_a_log
from qwen_assistant.sql.review.sources import entry_of

_DAY = timedelta(1)


def period_doubts(query: exp.Query, filters: list[DateFilter], database: Database, hints: Hints) -> Iterator[Finding]:
    spans = [span for found in filters for span in found.spans]
    for period in hints.periods:
        if spans:
            is_missed = not any(_fits(period, span, len(hints.periods), database) for span in [*spans, _hull(spans)])
        else:
            is_dated = any(is_a_log(table, database) for table in database.tables_in(query))
            is_missed = is_dated and not _chooses_days(query, database)
        if is_missed:
            found = "keeps other days" if spans else "has no condition on a date"
            advice = f"'{period.text}' seems to mean {period.start} to {period.end}, but the query {found}."
            yield Finding("period", False, advice)
            return


def _hull(spans: list[Days]) -> Days:
    return min(start for start, _ in spans), max(end for _, end in spans)


def _fits(period: Period, span: Days, periods: int, database: Database) -> bool:
    start, end = span
    # "Before March" and "since March" are open at one end.
    if start.year == 1 or end.year == 9999:
        return bool({start, end} & {period.start, period.end, period.start - _DAY, period.end + _DAY})
    if period.repeats and (end < period.start or period.end < start):
        # "February" may be any year's, and "Friday" any week's.
        return (
            period.repeats != "year" or start.strftime("%m%d") == period.start.strftime("%m%d") or bool(period.holiday)
        )
    if periods > 1:
        return start <= period.end and period.start <= end
    # One that is not over may be cut at the last day that can have rows.
    return start == period.start and (end == period.end or database.today - _DAY <= min(end, period.end))


def _chooses_days(query: exp.Query, database: Database) -> bool:
    if any(days_written(literal.name) for literal in query.find_all(exp.Literal)):
        return True
    # Neither `deleted_at IS NULL` nor a join on the day chooses any days.
    tests = (test for test in query.find_all(exp.Predicate) if test.find(exp.Literal, exp.Select, exp.CurrentDate))
    entries = (entry_of(column, database) for test in tests for column in test.find_all(exp.Column))
    return any(entry and entry.is_date for entry in entries)
