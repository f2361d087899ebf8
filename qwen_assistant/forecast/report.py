"""Fetches a series' history, forecasts the requested days, and builds the ForecastEvidence."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from datetime import date, timedelta
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from statistics import median

from qwen_assistant.answer import ForecastEvidence, ForecastEvidenceDay, ToolFailure
from qwen_assistant.errors import QueryRefused, UsageError
from qwen_assistant.forecast.choice import pick_days
from qwen_assistant.forecast.daily import MAX_DAYS_AHEAD, MIN_DAYS, Forecaster, TooLittleHistory
from qwen_assistant.forecast.request import ForecastRequest
from qwen_assistant.forecast.series import DailySeriesQueries, MeasureHistory, UnsoundSeries, history_of
from qwen_assistant.forecast.totals import ForecastTotals, Rounding
from qwen_assistant.language.calendar import format_day, format_days
from qwen_assistant.language.error_wording import cause_of
from qwen_assistant.language.messages import join, say
from qwen_assistant.language.words import Language
from qwen_assistant.sql.database import Database

MAX_DAYS = 366
_TOOL = ForecastEvidence.tool


def forecast_report(
    asked: ForecastRequest, series: DailySeriesQueries, database: Database, country: str, language: Language
) -> ForecastEvidence | ToolFailure:
    def lack(message: str, **values: object) -> ToolFailure:
        return ToolFailure(_TOOL, say(message, language, **values), can_be_followed=True)

    if sum((end - start).days + 1 for start, end in asked.periods) > MAX_DAYS:
        return replace(lack("forecast_too_many_days", limit=MAX_DAYS), status="clarify")
    if not asked.days or asked.days[-1] < database.today:
        return lack("forecast_is_past", days=format_days(*asked.periods[0], language))
    try:
        history = history_of(series, database, language)
        if _is_too_stale(history, asked.days[-1], database.today, country):
            return lack("forecast_stale", name=series.column.name, last=format_day(max(history.values), language))
        if history.values and (asked.days[-1] - max(history.values)).days > MAX_DAYS_AHEAD:
            return lack("forecast_too_far", last=format_day(max(history.values), language), limit=MAX_DAYS_AHEAD)
        if _is_not_daily(history):
            return lack("forecast_not_daily", name=series.column.name)
        forecaster = _fitted(tuple(history.values.items()), country)
        return _evidence(asked, series, history, forecaster, database.today, language)
    except TooLittleHistory as error:
        return lack("forecast_too_little", name=series.column.name, held=error.held, needed=error.needed)
    except UnsoundSeries as error:
        return ToolFailure(_TOOL, str(error))
    except (QueryRefused, UsageError) as error:
        return ToolFailure(_TOOL, say("query_failed", language, cause=cause_of(error, language)), "failed")


def _evidence(
    asked: ForecastRequest,
    series: DailySeriesQueries,
    history: MeasureHistory,
    forecaster: Forecaster,
    today: date,
    language: Language,
) -> ForecastEvidence:
    rounded = _rounding(history)
    days = [
        ForecastEvidenceDay(
            day.date,
            value=rounded(day.value),
            low=rounded(day.low),
            high=rounded(day.high),
            level=day.level,
            holiday=day.local_holiday if language == "zh" else day.holiday,
        )
        for day in forecaster.predict(day for day in asked.days if day >= today)
    ]
    picked, notes = pick_days(days, asked, language)
    notes += history.notes
    sums = ForecastTotals(history, forecaster, days, rounded, today)
    has_sums = series.column.additive and (asked.picks_a_weekend or not picked)
    test = forecaster.backtest
    return ForecastEvidence(
        days=days,
        measure=series.column,
        sql=history.sql,
        history={
            "start": min(history.values),
            "end": max(history.values),
            "days": len(history.values),
            "quiet_below": rounded(forecaster.quiet_below),
            "busy_above": rounded(forecaster.busy_above),
        },
        backtest={k: round(v, 1) if isinstance(v, float) else v for k, v in asdict(test).items()} if test else None,
        totals=sums.expected(asked, picked) if has_sums else [],
        recorded=sums.recorded(asked) if has_sums else [],
        pick=asked.pick if picked else None,
        picked=picked,
        notes=[*notes, *_notes(asked, history, forecaster, language)],
    )


def _notes(
    asked: ForecastRequest, history: MeasureHistory, forecaster: Forecaster, language: Language
) -> Iterator[str]:
    if asked.wants_now:
        yield say("forecast_not_live", language)
    yield say("forecast_basis", language, days=format_days(min(history.values), max(history.values), language))
    if test := forecaster.backtest:
        yield say("forecast_backtest", language, days=test.days, error=f"{round(test.error_pct, 1):g}")
    else:
        yield say("forecast_untested", language)
    if not forecaster.knows_seasons:
        yield say("forecast_no_seasons", language)
    if years := forecaster.unscheduled_years(asked.days):
        yield say("forecast_unscheduled", language, years=join(map(str, years), language))


@lru_cache(maxsize=16)
def _fitted(history: tuple[tuple[date, Decimal], ...], country: str) -> Forecaster:
    """Fits a model, cached by the history's values, so that it cannot go stale or leak between roles."""
    return Forecaster(dict(history), country)


def _is_too_stale(history: MeasureHistory, until: date, today: date, country: str) -> bool:
    """Whether `until` is out of reach only because the records stop before yesterday."""
    if len(history.values) < MIN_DAYS or _is_not_daily(history):
        return False
    missing = today - timedelta(1) - max(history.values)

    def reaches(day: date) -> bool:
        try:
            return bool(_fitted(tuple(history.values.items()), country).predict([day]))
        except UsageError:
            return False

    return missing.days > 0 and not reaches(until) and reaches(until - missing)


def _is_not_daily(history: MeasureHistory) -> bool:
    """Whether the figures are weekly or monthly, each stored under one day."""
    days = list(history.values)
    return len(days) > 3 and min((later - earlier).days for earlier, later in pairwise(days)) >= 7


def _rounding(history: MeasureHistory) -> Rounding:
    """Rounds to whole numbers, unless the figures are small enough to need decimals."""
    size = median(map(abs, history.values.values()))
    is_whole = all(value == value.to_integral_value() for value in history.values.values())
    places = None if size >= 100 or (is_whole and size >= 5) else 1 if is_whole else 2 if size >= 1 else 4
    return lambda value: round(value, None if is_whole and abs(value) >= 20 else places)
