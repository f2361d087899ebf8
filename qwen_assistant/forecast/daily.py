"""Forecasts of a daily measure, each with an 80% interval. docs/forecast.md gives the method."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any, Literal

import numpy as np

from qwen_assistant.errors import UsageError
from qwen_assistant.forecast.model.calendar import break_on, country_code
from qwen_assistant.forecast.model.ensemble import MAX_DAYS_AHEAD, ForecastEnsemble
from qwen_assistant.forecast.model.history import YEAR, Ints, read_days, read_history
from qwen_assistant.language.working_days import is_scheduled

Level = Literal["quiet", "normal", "busy"]

MIN_DAYS = 28
# Nearly a year, of which a closed season may be missing.
_SPAN_FOR_SEASONS, _DAYS_FOR_SEASONS = 350, 120
_SAME_SEASON = 21
_MAX_AHEAD_WITHOUT_SEASONS = 92
_FOLD = 28
_FEWEST_TRIED = 21


class TooLittleHistory(UsageError):
    """The history holds `held` days with a value, and the call needs `needed`."""

    def __init__(self, held: int, needed: int) -> None:
        super().__init__(held, needed)
        self.held = held
        self.needed = needed

    def __str__(self) -> str:
        return f"Too little history: {self.held} days are held, and this forecast needs {self.needed}."


@dataclass(frozen=True)
class ForecastDay:
    date: date
    value: float
    low: float
    high: float
    level: Level
    # The break that the day is part of, in English and in the country's own language.
    holiday: str | None
    local_holiday: str | None = None


@dataclass(frozen=True)
class Backtest:
    """The error of forecasts for the latest days, made four weeks at a time from the earlier days alone."""

    error_pct: float
    baseline_error_pct: float | None
    coverage_pct: float
    days: int
    start: date
    end: date


class Forecaster:
    """A forecasting model fitted to one daily history. Deterministic and thread-safe."""

    def __init__(self, history: Mapping[date, Any], country: str = "CN") -> None:
        self._country = country_code(country)
        self._history = read_history(history)
        self._known = np.flatnonzero(~np.isnan(self._history.values))
        if len(self._known) < MIN_DAYS:
            raise TooLittleHistory(len(self._known), MIN_DAYS)
        self._model = ForecastEnsemble(self._history, self._country)
        opened = self._model.open_days()[-YEAR:]
        self.quiet_below, self.busy_above = np.quantile(opened if len(opened) else [0], [0.25, 0.75]).tolist()
        self.last_day = self._history.day(self._known[-1])
        self.knows_seasons = len(self._history.values) >= _SPAN_FOR_SEASONS and len(self._known) >= _DAYS_FOR_SEASONS

    def predict(self, days: Iterable[date]) -> list[ForecastDay]:
        """A forecast for each day, in the order asked.

        A recorded day comes back as recorded, with a zero-width interval.
        """
        asked = read_days(days)
        recorded = self._history.recorded
        unknown = sorted({day for day in asked if day not in recorded})
        found = self._model.predict(self._indexes(unknown)).tolist() if unknown else []
        rows = dict(zip(unknown, found, strict=True))
        return [self._describe(day, *(rows.get(day) or [recorded[day]] * 3)) for day in asked]

    def total(self, days: Iterable[date]) -> tuple[float, float, float]:
        """The sum over the days, each counted once, and its 80% interval."""
        asked = sorted(set(read_days(days)))
        recorded = self._history.recorded
        unknown = [day for day in asked if day not in recorded]
        found = self._model.total(self._indexes(unknown)) if unknown else np.zeros(3)
        value, low, high = (found + sum(recorded.get(day, 0.0) for day in asked)).tolist()
        return value, low, high

    def unscheduled_years(self, days: Iterable[date]) -> list[int]:
        """The years among the days whose official days off are not known, and so are estimated."""
        return sorted({day.year for day in read_days(days) if not is_scheduled(self._country, day.year)})

    @cached_property
    def backtest(self) -> Backtest | None:
        """Tests the model on the last 52 weeks at most. None if under three weeks can be tested, or all were zero."""
        values, known = self._history.values, self._known
        folds = {
            origin: fold
            for origin in range(len(values) - YEAR, len(values), _FOLD)
            if (known < origin).sum() >= MIN_DAYS and len(fold := known[(known >= origin) & (known < origin + _FOLD)])
        }
        if sum(map(len, folds.values())) < _FEWEST_TRIED:
            return None
        days = np.concatenate(list(folds.values()))
        actual = values[days]
        if not actual.any():
            return None
        value, low, high = np.concatenate([self._model.predict(fold, origin) for origin, fold in folds.items()]).T
        before = np.concatenate([np.full(YEAR, np.nan), values])[days]
        paired = ~np.isnan(before)
        comparable = paired.mean() >= 0.8 and actual[paired].any()
        return Backtest(
            error_pct=float(100 * abs(value - actual).sum() / abs(actual).sum()),
            baseline_error_pct=(
                float(100 * abs(before - actual)[paired].sum() / abs(actual[paired]).sum()) if comparable else None
            ),
            coverage_pct=float(100 * np.mean((low <= actual) & (actual <= high))),
            days=len(days),
            start=self._history.day(days[0]),
            end=self._history.day(days[-1]),
        )

    def _indexes(self, days: list[date]) -> Ints:
        """The indexes of the sorted days. Raises UsageError for a day that the history is too short to forecast."""
        if days[0] < self._history.start:
            raise UsageError(f"{days[0]} is before {self._history.start}, the first day that the forecast rests on.")
        ahead, held = (days[-1] - self.last_day).days, len(self._known)
        if ahead > MAX_DAYS_AHEAD:
            raise UsageError(
                f"{days[-1]} is too far ahead: the history ends on {self.last_day}, "
                f"and a forecast reaches {MAX_DAYS_AHEAD} days at most."
            )
        indexes = np.array([self._history.index(day) for day in days], dtype=np.int64)
        # Four weeks of history speak for a calendar month.
        reach = min(held + 3, _MAX_AHEAD_WITHOUT_SEASONS)
        if ahead > reach and not self.knows_seasons:
            raise TooLittleHistory(held, ahead - 3 if ahead <= _MAX_AHEAD_WITHOUT_SEASONS else _SPAN_FOR_SEASONS)
        for index in indexes[indexes > self._known[-1] + reach]:
            if abs((index - self._known + 182) % 365.25 - 182).min() > _SAME_SEASON:
                raise UsageError(f"The history holds nothing from the time of year of {self._history.day(index)}.")
        return indexes

    def _describe(self, day: date, value: float, low: float, high: float) -> ForecastDay:
        level: Level = "quiet" if value < self.quiet_below else "busy" if value > self.busy_above else "normal"
        found = break_on(self._country, day)
        names = (found.name, found.local_name) if found else (None, None)
        return ForecastDay(day, value, low, high, level, *names)


def forecast_daily(history: Mapping[date, Any], days: Iterable[date], country: str = "CN") -> list[ForecastDay]:
    """The expected value of each day, in the order asked, from a history of one number a day."""
    return Forecaster(history, country).predict(days)
