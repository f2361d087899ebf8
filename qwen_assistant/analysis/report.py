"""Runs an analysis request, and builds its evidence."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal

from qwen_assistant.analysis import anomalies, change
from qwen_assistant.analysis.dimensions import dimensions_of
from qwen_assistant.analysis.main_measures import main_measures
from qwen_assistant.analysis.measure import FilteredMeasure, kept_apart, measure_for
from qwen_assistant.analysis.outcome import AnalysisOutcome, RankedFinding
from qwen_assistant.analysis.periods import MAX_ANOMALY_DAYS, AnalysisPeriods, check_limits, default_period, periods_of
from qwen_assistant.analysis.request import AnalysisRequest
from qwen_assistant.analysis.rounding import as_number, percent_of
from qwen_assistant.answer import AnalysedMeasure, AnalysisEvidence, AnalysisFigure, ToolFailure, WaterfallBar
from qwen_assistant.errors import QueryRefused
from qwen_assistant.forecast.series import UnsoundSeries
from qwen_assistant.language.calendar import Days, format_day, format_days
from qwen_assistant.language.error_wording import cause_of
from qwen_assistant.language.messages import join, say
from qwen_assistant.language.words import Language
from qwen_assistant.sql.database import Database

_TOOL = AnalysisEvidence.tool
# Where no measure is named.
_MEASURES = {"change": 1, "anomalies": 3, "overview": 5}
_MAX_FINDINGS = {"change": 30, "anomalies": anomalies.MAX_FINDINGS, "overview": 5}
# The chance of any finding where nothing has happened. It is shared among the measures, segments and days.
_FALSE_ALARM_CHANCE = {"change": 0.02, "anomalies": 0.05, "overview": 0.05}
_OVERVIEW_FIGURES = ("total", "base", "difference", "calendar", "last_year", "year_difference")


@dataclass(frozen=True)
class _MeasureOutcome:
    measure: FilteredMeasure
    periods: AnalysisPeriods
    outcome: AnalysisOutcome


def analysis_report(request: AnalysisRequest, database: Database, language: Language) -> AnalysisEvidence | ToolFailure:
    """Raises UsageError for a wrong request, with what would settle it."""
    check_limits(request)
    try:
        if request.measure:
            measures = [measure_for(request.measure, request.where, database, language)]
        else:
            measures = main_measures(request.where, database, language, _MEASURES[request.kind])
        held = [(own, days) for own in measures if (days := database.days.covered(own.dated_by[0]))]
        if not held:
            return ToolFailure(_TOOL, say("analysis_no_measures", language))
        asked = request.period or default_period(held[0][0], request.kind, held[0][1])
        if asked[0] > database.today - timedelta(request.kind == "anomalies"):
            return ToolFailure(_TOOL, say("analysis_not_past", language, days=format_days(*asked, language)))
        return _evidence(request, asked, _analysed(request, asked, held), language)
    except UnsoundSeries as error:
        return ToolFailure(_TOOL, str(error))
    except QueryRefused as error:
        return ToolFailure(_TOOL, say("query_failed", language, cause=cause_of(error, language)), "failed")


def _analysed(request: AnalysisRequest, asked: Days, held: list[tuple[FilteredMeasure, Days]]) -> list[_MeasureOutcome]:
    parts = []
    for measure, days in held:
        periods = periods_of(measure, request, asked, days)
        # Last year's figure may be in a currency that has since been given up.
        compared = [periods.base, periods.last_year][: {"anomalies": 0, "change": 1, "overview": 2}[request.kind]]
        read = [periods.period or asked, *compared]
        parts += [(own, periods, read) for own in (kept_apart(measure, read) if periods.period else [measure])]
    analysed = []
    for measure, periods, read in parts:
        try:
            outcome = _outcome(request.kind, measure, periods, read, _FALSE_ALARM_CHANCE[request.kind] / len(parts))
        except UnsoundSeries as error:
            if len(parts) == 1:
                raise
            outcome = AnalysisOutcome(notes=[str(error)])
        analysed.append(_MeasureOutcome(measure, periods, outcome))
    return analysed


def _outcome(
    kind: str, measure: FilteredMeasure, periods: AnalysisPeriods, read: list[Days], chance: float
) -> AnalysisOutcome:
    language, (first, last) = measure.language, periods.held
    stale = [say("analysis_stale", language, name=measure.table_name, last=format_day(last, language))]
    if (period := periods.period) is None or period[1] < first:
        span = say("analysis_outside_data", language, name=measure.table_name, days=format_days(first, last, language))
        return AnalysisOutcome(notes=stale if periods.is_stale else [span])
    unchecked, (measure, notes) = measure, measure.checked(*read[:2])
    notes = stale * periods.is_stale + notes
    # Rows that do not count are left out of the history too, though the notes count only those of the periods.
    start = min(days[0] for days in read) - timedelta(
        change.HISTORY_DAYS if kind == "change" else anomalies.HISTORY_DAYS
    )
    with suppress(UnsoundSeries):
        measure = unchecked.checked((start, max(days[1] for days in read)))[0]
    dimensions, beyond = dimensions_of(measure)
    chance /= 1 + (kind == "overview")
    outcome = AnalysisOutcome()
    if kind != "anomalies":
        outcome = change.ChangeAnalysis(measure, dimensions, periods.base, period, first, chance).explained()
        if any(days[0] < first <= days[1] for days in read[:2]) and measure.grows_with_days:
            notes.append(
                say("analysis_starts_late", language, name=measure.table_name, first=format_day(first, language))
            )
        if period[0] <= measure.database.today <= period[1]:
            notes.append(say("analysis_today", language))
    whole_days = period[0], min(period[1], measure.database.today - timedelta(1))
    if kind != "change" and timedelta(0) <= whole_days[1] - whole_days[0] < timedelta(MAX_ANOMALY_DAYS):
        changes = [own.finding for own in outcome.findings]
        odd = anomalies.AnomalyDetector(measure, dimensions, whole_days, first, chance, changes).found()
        outcome = odd if kind == "anomalies" else _as_overview(outcome, odd, measure, periods)
    elif kind == "overview":
        outcome = _as_overview(outcome, AnalysisOutcome(), measure, periods)
    names = join(dict.fromkeys(own.name_in(language) for own in beyond), language)
    unsearched = [say("analysis_not_searched", language, names=names)] * bool(beyond)
    return replace(outcome, notes=[*notes, *outcome.notes], method_notes=[*outcome.method_notes, *unsearched])


def _as_overview(
    changed: AnalysisOutcome, odd: AnalysisOutcome, measure: FilteredMeasure, periods: AnalysisPeriods
) -> AnalysisOutcome:
    figures = [own for own in changed.derived if own.kind in _OVERVIEW_FIGURES]
    outcome = AnalysisOutcome([*changed.findings, *odd.findings], figures, [*changed.notes, *odd.notes])
    total = next((Decimal(str(own.value)) for own in outcome.derived if own.kind == "total"), None)
    start, end = periods.last_year
    if total is not None and periods.held[0] <= start and periods.last_year != periods.base:
        earlier, sql = None, ""
        with suppress(UnsoundSeries):
            earlier, sql = measure.checked(periods.last_year)[0].figure(periods.last_year)
        if earlier:
            outcome.add("last_year", earlier, start=start, end=end, sql=sql)
            outcome.add("year_difference", total - earlier, percent=percent_of(total - earlier, earlier))
    return outcome


def _evidence(
    request: AnalysisRequest, asked: Days, analysed: list[_MeasureOutcome], language: Language
) -> AnalysisEvidence:
    ranked = [
        replace(found, finding=replace(found.finding, measure=position))
        for position, own in enumerate(analysed)
        for found in own.outcome.findings
    ]
    # A change's findings are in the order in which each was taken out of the next.
    if request.kind != "change":
        ranked.sort(key=lambda found: -round(found.strength, 6))
    ranked = _without_repeats(ranked, analysed)[: _MAX_FINDINGS[request.kind]] if request.kind != "change" else ranked
    derived = [replace(figure, measure=n) for n, own in enumerate(analysed) for figure in own.outcome.derived]
    measures = [
        AnalysedMeasure(
            name=own.measure.name,
            where=own.measure.where,
            column=own.measure.column,
            last_day=own.periods.held[1],
            is_stale=own.periods.is_stale,
            waterfall=_waterfall(position, ranked, derived, language) if request.kind == "change" else [],
        )
        for position, own in enumerate(analysed)
    ]
    notes = [note for own in analysed for note in own.outcome.notes]
    if request.kind != "overview":
        notes += analysed[0].outcome.method_notes
    return AnalysisEvidence(
        kind=request.kind,
        start=asked[0],
        end=asked[1],
        measures=measures,
        findings=[found.finding for found in ranked],
        derived=derived,
        notes=list(dict.fromkeys(notes)),
    )


def _without_repeats(ranked: list[RankedFinding], analysed: list[_MeasureOutcome]) -> list[RankedFinding]:
    """Keeps one finding for an event that shows in several measures of a table: the first measure's."""
    events: dict[tuple[str, str, str, tuple[date, date] | None], RankedFinding] = {}
    for found in ranked:
        own, measure = found.finding, analysed[found.finding.measure].measure
        event = (measure.table, str(measure.where), str(own.segment), own.days)
        if event not in events or own.measure < events[event].finding.measure:
            events[event] = found
    return list(events.values())


def _waterfall(
    measure: int, ranked: list[RankedFinding], derived: list[AnalysisFigure], language: Language
) -> list[WaterfallBar]:
    figures = {own.kind: (position, own) for position, own in enumerate(derived) if own.measure == measure}
    if "difference" not in figures:
        return []
    bars = []
    for kind in ("base", "calendar", "finding", "new", "lost", "remainder", "total"):
        if kind == "finding":
            own = ((n, found) for n, found in enumerate(ranked) if found.finding.measure == measure)
            bars += [WaterfallBar(kind, found.finding.label, as_number(found.part), finding=n) for n, found in own]
        elif kind in figures:
            position, figure = figures[kind]
            days = figure.start and figure.end and format_days(figure.start, figure.end, language)
            bars.append(
                WaterfallBar(kind, days or say(f"analysis_part_{kind}", language), figure.value, derived=position)
            )
    return bars
