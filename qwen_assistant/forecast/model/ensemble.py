"""Combines the blended forecast, its intervals, capacity limits and closures into the final forecast."""

from threading import Lock

import numpy as np

from qwen_assistant.forecast.model.blend import BlendedForecast, blend
from qwen_assistant.forecast.model.calendar_features import calendar_features
from qwen_assistant.forecast.model.closures import ClosureModel, SeriesKind
from qwen_assistant.forecast.model.history import MAX_DAYS_AHEAD, Floats, HistoryArray, Ints
from qwen_assistant.forecast.model.intervals import PredictionIntervals
from qwen_assistant.forecast.model.limits import within_limits
from qwen_assistant.forecast.model.process import origins
from qwen_assistant.forecast.model.threads import one_blas_thread
from qwen_assistant.forecast.model.week import keeping_weekdays

# A fit that reaches this far takes half the time, and serves most questions.
_NEAR = 100


class ForecastEnsemble:
    def __init__(self, history: HistoryArray, country: str) -> None:
        self._history, self._country = history, country
        self._calendar_features = calendar_features(country, history.start, len(history.values) + MAX_DAYS_AHEAD)
        self._blends: dict[tuple[SeriesKind, frozenset[str], int], BlendedForecast] = {}
        self._lock = Lock()

    def open_days(self) -> Floats:
        return ClosureModel(self._history.values, self._calendar_features).open_days()

    def predict(self, days: Ints, origin: int | None = None) -> Floats:
        """Rows of value, low and high.

        For a backtest, `origin` hides the days from there on; it must lie a whole number of strides before the end.
        """
        return self._predict(days, origin or len(self._history.values))[0]

    def total(self, days: Ints) -> Floats:
        rows, when_open, intervals = self._predict(days, len(self._history.values))
        value, lowest, highest = rows.sum(axis=0)
        widths = abs(rows[:, 1:] - rows[:, :1])
        # Whether it is closed is one doubt for all the days, so that part of the width adds up in full.
        noise = np.minimum(widths, abs(when_open[:, 1:] - when_open[:, :1]))
        below, above = intervals.of_total(days, noise) + (widths - noise).sum(axis=0)
        return np.array([value, np.clip(value - below, lowest, value), np.clip(value + above, value, highest)])

    def _predict(self, days: Ints, origin: int) -> tuple[Floats, Floats, PredictionIntervals]:
        values = self._history.values
        past = values[:origin]
        closures = ClosureModel(past, self._calendar_features)
        kept = keeping_weekdays(past, self._calendar_features, closures.kind)
        fitted = self._blend(closures.kind, kept, _NEAR if days.max() < len(values) + _NEAR else MAX_DAYS_AHEAD)
        intervals = PredictionIntervals(
            fitted, int(np.searchsorted(origins(len(values)), origin)), self._calendar_features.in_break
        )
        when_open = within_limits(intervals.of_days(days), past)
        value, low, high = when_open.T
        closed = closures.chance(days)
        # Zero enters the interval once it is as likely as either tail, and is all of it once opening is no likelier.
        rows = np.column_stack(
            [
                np.where(closed > 0.5, 0, value),
                np.where(closed > 0.1, np.minimum(low, 0), low),
                np.where(closed > 0.1, np.maximum(high, 0), high),
            ]
        )
        rows[closed > 0.9] = 0
        return rows, when_open, intervals

    def _blend(self, kind: SeriesKind, kept: frozenset[str], ahead: int) -> BlendedForecast:
        with self._lock:
            if (kind, kept, ahead) not in self._blends:
                history = self._history
                days = calendar_features(self._country, history.start, len(history.values) + ahead).with_weekdays_kept(
                    kept
                )
                with one_blas_thread():
                    self._blends[kind, kept, ahead] = blend(history.values, days, kind)
            return self._blends[kind, kept, ahead]
