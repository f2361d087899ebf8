"""The days that an analysis covers: those asked for, as far as the data goes, and those that they are compared with."""

from dataclasses import dataclass
from datetime import date, timedelta

from qwen_assistant.analysis.cubes import cube_of_days
from qwen_assistant.analysis.history import DailyTotals
from qwen_assistant.analysis.measure import FilteredMeasure
from qwen_assistant.analysis.request import AnalysisRequest
from qwen_assistant.errors import UsageError
from qwen_assistant.forecast.model.history import YEARS
from qwen_assistant.language.calendar import Days, containing
from qwen_assistant.language.periods import Period, earlier_period, months_before

MAX_DAYS, MAX_ANOMALY_DAYS = 3_660, 366
_DAYS_TO_SEE_PAUSES = 120


@dataclass(frozen=True)
class AnalysisPeriods:
    """The period to analyse, the periods that it is compared with, and the extent of the data."""

    # None where the data ends before it starts.
    period: Days | None
    base: Days
    last_year: Days
    # The first and last day of the data.
    held: Days
    is_stale: bool


def check_limits(request: AnalysisRequest) -> None:
    """Raises UsageError."""
    named = [days for days in (request.period, request.base) if days]
    if any(day.year not in YEARS for days in named for day in days):
        raise UsageError(f"Only the years {YEARS[0]} to {YEARS[-1]} can be analysed.")
    limit = MAX_ANOMALY_DAYS if request.kind == "anomalies" else MAX_DAYS
    if named and (max(end for _, end in named) - min(start for start, _ in named)).days >= limit:
        raise UsageError(f"An analysis of this kind spans at most {limit:,} days.")


def default_period(measure: FilteredMeasure, kind: str, held: Days) -> Days:
    """The last whole days of data; of a monthly table, its last month."""
    database = measure.database
    last, unit = min(held[1], database.today - timedelta(1)), database.days.unit(measure.dated_by[0])
    if unit != "day":
        return containing(min(held[1], database.today), unit)
    return last - timedelta(27 if kind == "anomalies" else 6), last


def periods_of(measure: FilteredMeasure, request: AnalysisRequest, asked: Days, held: Days) -> AnalysisPeriods:
    """Raises UsageError for a base that overlaps the period."""
    database = measure.database
    yesterday = database.today - timedelta(1)
    due = min(asked[1], yesterday) if request.period else yesterday
    is_stale = held[1] < due and _is_overdue(measure, held, due)
    # Days on which the business was shut are part of the period, though they have no rows.
    until = min(held[1] if is_stale else max(held[1], due), yesterday if request.kind == "anomalies" else date.max)
    whole = Period(*asked, "", (0, 0), unit=_unit_of(asked, database.today))
    period, base = earlier_period(whole, "previous", until)
    if period[1] - period[0] < timedelta(6) and whole.unit is None:
        base = period[0] - timedelta(7), period[1] - timedelta(7)
    if request.base and request.kind != "anomalies":
        base = request.base if period == asked else _like_days(request.base, period)
    if base[0] <= period[1] and period[0] <= base[1]:
        raise UsageError("The base period overlaps the period. Give two that share no day.")
    # A few days are set beside the same weekdays, and whole months beside the same months.
    is_by_month = whole.unit in ("month", "quarter", "year") or period[1] - period[0] > timedelta(27)
    last_year = months_before(period, 12) if is_by_month else (period[0] - timedelta(364), period[1] - timedelta(364))
    return AnalysisPeriods(period if asked[0] <= until else None, base, last_year, held, is_stale)


def _unit_of(days: Days, today: date) -> str | None:
    """The calendar's unit that it is, or is so far."""
    for unit in ("week", "month", "quarter", "year"):
        if days == containing(days[0], unit):
            return unit
    is_so_far = days[0].day == 1 and days[0] < days[1] and timedelta(0) <= today - days[1] <= timedelta(1)
    starts = (unit for unit in ("month", "year", "quarter") if containing(days[1], unit)[0] == days[0])
    return next(starts, None) if is_so_far else None


def _like_days(base: Days, period: Days) -> Days:
    return base[0], min(base[1], base[0] + (period[1] - period[0]))


def _is_overdue(measure: FilteredMeasure, held: Days, due: date) -> bool:
    if (unit := measure.database.days.unit(measure.dated_by[0])) != "day":
        return containing(held[1], unit, 1)[1] <= due
    start = max(held[0], held[1] - timedelta(_DAYS_TO_SEE_PAUSES))
    cube = cube_of_days(measure, [], (start, held[1]))
    return cube is None or DailyTotals(measure, start, cube).is_overdue(due)
