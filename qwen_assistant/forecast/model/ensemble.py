"""Combines the blended forecast, its intervals, capacity limits and closures into the final forecast."""

from threading import Lock

import numpy as np

from qwen_assistant.forecast.model.almanac import almanac
from qwen_assistant.forecast.model.blend import Blend, blend
from qwen_assistant.forecast.model.closures import Closures, Kind
from qwen_assistant.forecast.model.history import MAX_DAYS_AHEAD, Floats, History, Ints
from qwen_assistant.forecast.model.intervals import Intervals
from qwen_assistant.forecast.model.limits import within_limits
from qwen_assistant.forecast.model.process import origins
from qwen_assistant.forecast.model.threads import one_blas_thread
from qwen_assistant.forecast.model.week import keeping_weekdays

# A fit that reaches this far takes half the time, and serves most questions.
_NEAR = 100


class Ensemble:
    def __init__(self, history: History, country: str) -> None:
        self._history, self._country = history, country
        self._almanac = almanac(country, history.start, len(history.values) + MAX_DAYS_AHEAD)
        self._blends: dict[tuple[Kind, frozenset[str], int], Blend] = {}
        self._lock = Lock()

    def open_days(self) -> Floats:
        return Closures(self._history.values, self._almanac).open_days()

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

    def _predict(self, days: Ints, origin: int) -> tuple[Floats, Floats, Intervals]:
        values = self._history.values
        past = values[:origin]
        closures = Closures(past, self._almanac)
        kept = keeping_weekdays(past, self._almanac, closures.kind)
        fitted = self._blend(closures.kind, kept, _NEAR if days.max() < len(values) + _NEAR else MAX_DAYS_AHEAD)
        intervals = Intervals(fitted, int(np.searchsorted(origins(len(values)), origin)), self._almanac.in_break)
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

    def _blend(self, kind: Kind, kept: frozenset[str], ahead: int) -> Blend:
        with self._lock:
            if (kind, kept, ahead) not in self._blends:
                history = self._history
                days = almanac(self._country, history.start, len(history.values) + ahead).with_weekdays_kept(kept)
                with one_blas_thread():
                    self._blends[kind, kept, ahead] = blend(history.values, days, kind)
            return self._blends[kind, kept, ahead]
