"""The "Why?" under a comparison. It is offered only where the analysis would start from the very totals shown."""

from datetime import date
from decimal import Decimal

from sqlglot import exp

from qwen_assistant.analysis.measure import kept_apart, measure_for
from qwen_assistant.analysis.periods import check_limits, periods_of
from qwen_assistant.analysis.request import AnalysisRequest
from qwen_assistant.answer import AnalysisEvidence, PreparedToolCall, SuggestedFollowUp, TableEvidence, as_decimal
from qwen_assistant.errors import UsageError
from qwen_assistant.follow_ups.queries import FollowUpBuilder
from qwen_assistant.follow_ups.topic import QueryTopic, place_in, topic_of
from qwen_assistant.forecast.series import UnsoundSeries
from qwen_assistant.language.calendar import Days, containing, format_days
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language
from qwen_assistant.sql.catalog.period_slots import UNITS
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.periods import days_written

# The analysis keeps twelve digits of a float, since the rest depend on the order of the rows.
_FLOAT_ERROR = Decimal("1e-11")


def why_for(table: TableEvidence, query: exp.Query, database: Database, language: Language) -> SuggestedFollowUp | None:
    """The "Why?" follow-up for a comparison of two periods, if the analysis finds the same totals.

    A model may compare in sub-queries, so any of them may give the measure.
    """
    if len(table.periods) != 2 and table.total_rows != 2:
        return None
    topic = next(filter(None, (topic_of(select, database) for select in query.find_all(exp.Select))), None)
    if topic is None or topic.filters is None or not (measure := _measure_of(topic, database)):
        return None
    if len(periods := sorted(_periods_of(table, topic), reverse=True)) != 2:
        return None
    where = {".".join(place): values for place, values in topic.filters.items()}
    request = AnalysisRequest(kind="change", measure=measure, where=where, period=periods[0], base=periods[1])
    totals = _totals_of(request, database, language)
    if totals is None or totals[0] == totals[1] or not all(_is_shown(total, table) for total in totals):
        return None
    days = dict(zip(("start", "end", "base_start", "base_end"), map(str, (*periods[0], *periods[1])), strict=True))
    question = FollowUpBuilder(topic, database, language).question(
        "why", periods, base=format_days(*periods[1], language)
    )
    call = PreparedToolCall(
        AnalysisEvidence.tool, question, {"kind": "change", "measure": measure, "where": where, **days}
    )
    return SuggestedFollowUp(say("next_why_label", language), call)


def _measure_of(topic: QueryTopic, database: Database) -> str | None:
    """As `analysis_tool` takes it."""
    formula = topic.formula
    if topic.metric:
        return topic.metric
    if isinstance(formula, exp.Count):
        key = database.catalog.tables[topic.table].counted_by
        is_of_its_rows = [column.name for column in formula.find_all(exp.Column)] == ([key] if key else [])
        return topic.table if is_of_its_rows else None
    return ".".join(place_in(formula.this)) if isinstance(formula, exp.Sum | exp.Avg) else None


def _periods_of(table: TableEvidence, topic: QueryTopic) -> list[Days]:
    """Those that the query names; or those of its two rows, where it is grouped in time."""
    if len(table.periods) == 2 or topic.time_unit not in UNITS or topic.groups:
        return table.periods
    label = next((n for n, field in enumerate(table.fields) if not field.is_measure), 0)
    starts = [
        cell if type(cell := row[label]) is date else (days_written(str(cell)) or [None])[0] for row in table.rows
    ]
    spans = [containing(start, topic.time_unit) for start in starts if start]
    first, last = table.periods[0] if table.periods else (date.min, date.max)
    return [(max(start, first), min(end, last)) for start, end in spans]


def _totals_of(request: AnalysisRequest, database: Database, language: Language) -> tuple[Decimal, Decimal] | None:
    """The two that the analysis would explain, found its way, but without its search."""
    try:
        check_limits(request)
        measure = measure_for(request.measure, request.where, database, language)
        if not ((held := database.days.covered(measure.dated_by[0])) and request.period):
            return None
        periods = periods_of(measure, request, request.period, held)
        if periods.period is None or len(kept_apart(measure, [periods.period, periods.base])) > 1:
            return None
        measure, _ = measure.checked(periods.period, periods.base)
    except (UsageError, UnsoundSeries):
        return None
    (now, _), (before, _) = measure.figure(periods.period), measure.figure(periods.base)
    return None if now is None or before is None else (now, before)


def _is_shown(total: Decimal, table: TableEvidence) -> bool:
    """As the sum of a column, or as a cell of one or two rows."""
    measures = (n for n, field in enumerate(table.fields) if field.is_measure)
    columns = [[as_decimal(row[n]) or Decimal(0) for row in table.rows] for n in measures]
    shown = [sum(column, Decimal(0)) for column in columns]
    shown += [cell for column in columns for cell in column] if table.total_rows <= 2 else []
    # Of a result that is too long to hold, the engine has added up the rest.
    shown += [figure.value for figure in table.derived if figure.kind == "total" and figure.value is not None]
    return any(_is_equal(total, figure) for figure in shown)


def _is_equal(total: Decimal, shown: Decimal) -> bool:
    """A query may have rounded what it shows to a few decimals."""
    places = len(f"{shown:f}".partition(".")[2].rstrip("0"))
    rounding = Decimal("0.5").scaleb(-places) if places > 1 else 0
    return abs(total - shown) <= max(abs(shown) * _FLOAT_ERROR, rounding)
