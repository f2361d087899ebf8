"""Checks that a comparison is like for like: the same days of both periods, or each year's own holiday."""

from collections.abc import Iterator
from datetime import date, timedelta

from sqlglot import exp

from qwen_assistant.language.calendar import Days, format_day, format_days
from qwen_assistant.language.messages import say
from qwen_assistant.language.periods import Period
from qwen_assistant.language.words import Language
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.hints import PeriodComparison, QuestionHints
from qwen_assistant.sql.review.coverage import query_periods
from qwen_assistant.sql.review.findings import ReviewFinding
from qwen_assistant.sql.review.gaps import stops_short
from qwen_assistant.sql.review.periods import DateFilter, days_written

_DAY = timedelta(1)
# A holiday of the year before lies further back than this.
_HALF_A_YEAR = timedelta(183)


def like_span_doubts(
    query: exp.Query, filters: list[DateFilter], database: Database, hints: QuestionHints, language: Language
) -> Iterator[ReviewFinding]:
    if (comparison := hints.comparison) is None:
        return
    spans = sorted({span for found in filters for span in found.spans})
    ends = {
        table: days[1] for table in query_periods(filters, database).tables if (days := database.days.covered(table))
    }
    if not ends:
        return
    table = min(ends, key=ends.__getitem__)
    if not comparison.periods:
        comparison = PeriodComparison(
            tuple(Period(*span, "", (0, 0)) for span in spans if span[1].year < 9999), "periods"
        )
    like, whole = comparison.spans(ends[table]), comparison.spans(None)
    if like is None or whole is None or not _keeps(spans, like[0][0]):
        return
    now, then = like
    advice = f"Compare {now[0]} to {now[1]} with {then[0]} to {then[1]}, unless the user asks for other days."
    if then in spans or (len(spans) == 1 and _is_written(then, query)):
        return
    goes_on = then[1] < whole[1][1] and _keeps(spans, then[0]) and _keeps(spans, then[1] + _DAY)
    if comparison.is_of_a_holiday(spans) and spans[0][0] < now[0] - _HALF_A_YEAR:
        remark = say("holidays_unlike", language, now=format_days(*now, language), then=format_days(*then, language))
        yield ReviewFinding("like spans", False, f"Each year's holiday has its own dates. {advice}", remark)
    elif goes_on and stops_short(table, whole[0], database):
        last, matching = format_day(ends[table], language), format_days(*then, language)
        remark = say("spans_unlike", language, day=last, days=matching)
        advice = f"The data ends on {ends[table]}, so a part of one period is set against more of another. {advice}"
        yield ReviewFinding("like spans", False, advice, remark)


def _keeps(spans: list[Days], day: date) -> bool:
    return any(start <= day <= end for start, end in spans)


def _is_written(days: Days, query: exp.Query) -> bool:
    """Whether the query has literals for these days. Within one range for both periods, a CASE may pick them."""
    written = {days_written(literal.name) for literal in query.find_all(exp.Literal)}
    return (days[0],) * 2 in written and not written.isdisjoint((day, day) for day in (days[1], days[1] + _DAY))
