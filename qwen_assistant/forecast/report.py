"""From a series and the days wanted to the forecast's evidence."""

from dataclasses import asdict
from datetime import date
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from statistics import median

from qwen_assistant.answer import ExpectedDay, Failure, ForecastEvidence
from qwen_assistant.errors import QueryRefused, UsageError
from qwen_assistant.forecast.choice import choose
from qwen_assistant.forecast.daily import MAX_DAYS_AHEAD, Forecaster, TooLittleHistory
from qwen_assistant.forecast.request import ForecastRequest
from qwen_assistant.forecast.series import History, Series, history_of
from qwen_assistant.forecast.sums import Rounding, Sums
from qwen_assistant.language.calendar import format_day, format_days
from qwen_assistant.language.messages import join, say
from qwen_assistant.language.words import Language
from qwen_assistant.sql.database import Database

MAX_DAYS = 366
_TOOL = ForecastEvidence.tool


class ForecastReport:
    def __init__(self, asked: ForecastRequest, series: Series, database: Database, language: Language) -> None:
        self._asked = asked
        self._series = series
        self._database = database
        self._language = language

    def evidence(self, country: str) -> ForecastEvidence | Failure:
        asked, today = self._asked, self._database.today
        if sum((end - start).days + 1 for start, end in asked.periods) > MAX_DAYS:
            return self._failure("forecast_too_many_days", limit=MAX_DAYS, is_a_question=True)
        if not asked.days or asked.days[-1] < today:
            return self._failure("forecast_is_past", days=format_days(*asked.periods[0], self._language))
        try:
            history = history_of(self._series, self._database)
            if history.values and (asked.days[-1] - max(history.values)).days > MAX_DAYS_AHEAD:
                last = format_day(max(history.values), self._language)
                return self._failure("forecast_too_far", last=last, limit=MAX_DAYS_AHEAD)
            if _is_not_daily(history):
                return self._failure("forecast_not_daily", name=self._series.column.name)
            return self._from(history, self._series, _fitted(tuple(history.values.items()), country))
        except TooLittleHistory as lack:
            return self._failure(
                "forecast_too_little", name=self._series.column.name, held=lack.held, needed=lack.needed
            )
        except (QueryRefused, UsageError) as error:
            return Failure(_TOOL, say("query_failed", self._language, cause=error), "failed")

    def _from(self, history: History, series: Series, forecaster: Forecaster) -> ForecastEvidence:
        asked, rounded = self._asked, _rounding(history)
        days = [
            ExpectedDay(
                day.date,
                value=rounded(day.value),
                low=rounded(day.low),
                high=rounded(day.high),
                level=day.level,
                holiday=day.local_holiday if self._language == "zh" else day.holiday,
            )
            for day in forecaster.predict(day for day in asked.days if day >= self._database.today)
        ]
        choice = choose(days, asked, self._language)
        sums = Sums(history, forecaster, days, rounded, self._database.today)
        has_sums = series.column.additive and (asked.picks_a_weekend or not choice.days)
        totals = sums.expected(asked, choice.days) if has_sums else []
        recorded = sums.recorded(asked) if has_sums else []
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
            totals=totals,
            recorded=recorded,
            pick=asked.pick if choice.days else None,
            picked=choice.days,
            notes=[*choice.notes, *self._notes(history, forecaster)],
        )

    def _notes(self, history: History, forecaster: Forecaster) -> list[str]:
        language, test = self._language, forecaster.backtest
        notes = [say("forecast_not_live", language)] * self._asked.wants_now
        notes.append(
            say("forecast_basis", language, days=format_days(min(history.values), max(history.values), language))
        )
        if test:
            notes.append(say("forecast_backtest", language, days=test.days, error=f"{round(test.error_pct, 1):g}"))
        else:
            notes.append(say("forecast_untested", language))
        if not forecaster.knows_seasons:
            notes.append(say("forecast_no_seasons", language))
        if years := forecaster.unscheduled_years(self._asked.days):
            notes.append(say("forecast_unscheduled", language, years=join(map(str, years), language)))
        return notes

    def _failure(self, key: str, is_a_question: bool = False, **values: object) -> Failure:
        reason = say(key, self._language, **values)
        return Failure(_TOOL, reason, "clarify" if is_a_question else "no_evidence", can_be_followed=True)


@lru_cache(maxsize=16)
def _fitted(history: tuple[tuple[date, Decimal], ...], country: str) -> Forecaster:
    """Kept by the figures themselves, so that it cannot go stale or cross from one role to another."""
    return Forecaster(dict(history), country)


def _is_not_daily(history: History) -> bool:
    """Weekly or monthly figures, each stored under one day."""
    days = list(history.values)
    return len(days) > 3 and min((later - earlier).days for earlier, later in pairwise(days)) >= 7


def _rounding(history: History) -> Rounding:
    """Whole numbers, unless the figures are so small that they would say little."""
    size = median(map(abs, history.values.values()))
    is_whole = all(value == value.to_integral_value() for value in history.values.values())
    places = None if size >= 100 or (is_whole and size >= 5) else 1 if is_whole else 2 if size >= 1 else 4
    return lambda value: round(value, None if is_whole and abs(value) >= 20 else places)
