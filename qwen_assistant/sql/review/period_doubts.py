"""Checks a query's dates against the periods found in the question. A mismatch is a doubt: either may be wrong."""

from collections.abc import Iterator
from datetime import date, timedelta

from sqlglot import exp

from qwen_assistant.language.calendar import Days
from qwen_assistant.language.periods import Period
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.hints import QuestionHints
from qwen_assistant.sql.review.coverage import query_periods
from qwen_assistant.sql.review.findings import ReviewFinding
from qwen_assistant.sql.review.periods import ALWAYS, DateFilter, chooses_days, is_event_table

_DAY = timedelta(1)


def period_doubts(
    query: exp.Query, filters: list[DateFilter], database: Database, hints: QuestionHints
) -> Iterator[ReviewFinding]:
    spans = [span for found in filters for span in found.spans]
    last_day = database.today - _DAY
    for table in query_periods(filters, database).tables if hints.periods else ():
        spans += [database.days.stood_for(table, span) for span in spans]
        end = (database.days.covered(table) or ALWAYS)[1]
        like = hints.comparison and hints.comparison.spans(end)
        if like and like[1] in spans and any(start == like[0][0] and last >= like[0][1] for start, last in spans):
            return
        last_day = min(last_day, end)
    for period in hints.periods:
        if spans:
            is_missed = not any(_fits(period, span, len(hints.periods), last_day) for span in [*spans, _hull(spans)])
        else:
            is_dated = any(is_event_table(table, database) for table in database.tables_in(query))
            is_missed = is_dated and not chooses_days(query, database)
        if is_missed:
            found = "keeps other days" if spans else "has no condition on a date"
            advice = f"'{period.text}' seems to mean {period.start} to {period.end}, but the query {found}."
            yield ReviewFinding("period", False, advice)
            return


def _hull(spans: list[Days]) -> Days:
    return min(start for start, _ in spans), max(end for _, end in spans)


def _fits(period: Period, span: Days, periods: int, last_day: date) -> bool:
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
    return start == period.start and (end == period.end or last_day <= min(end, period.end))
