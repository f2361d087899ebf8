"""Finds outliers and level shifts, which a Gaussian process would otherwise smear over the days around them.

Each becomes an extra component of the process: a row with its size on every day, in standard deviations of noise.
"""

import numpy as np

from qwen_assistant.forecast.model.calendar_features import CalendarFeatures
from qwen_assistant.forecast.model.history import Flags, Floats, Ints
from qwen_assistant.forecast.model.kernel import SOLAR_YEAR

# In standard deviations, beyond which a day is an outlier, or a run of days a shift.
_OUTLIER = 4.0
_SHIFT = 5.0
# Holidays are meant to stand out.
_IN_A_BREAK = 10.0
_SHORTEST_SHIFT = 3
# After a gap of this many days the level is learnt afresh.
_LONG_GAP = 21
# The share of a shift that is taken for a turn of the season. A fall is more often an accident than a rise is.
_RISE_RECURS = 0.3
_FALL_RECURS = 0.03
_SEASON_DAYS = 60
# Larger variances would cost the factor its precision.
_LARGEST = 1e7


class ShockDetector:
    """Finds and collects the outliers and level shifts of one fit, in order of time."""

    def __init__(self, calendar_features: CalendarFeatures) -> None:
        self.rows: Floats = np.empty((0, len(calendar_features.in_break)))
        self._calendar_features = calendar_features
        self._outliers: dict[int, bool] = {}
        self._last_day: int | None = None

    def find(self, days: Ints, errors: Floats, covariance: Floats, noise: float) -> Floats:
        """Adds and returns the rows that explain the errors of the next few days, the clearest first."""
        count = len(days)
        # What might have happened: one day alone was off, or all from one day on.
        shapes = np.concatenate([np.eye(count), np.triu(np.ones((count, count)))])
        limits = self._limits(days)
        noise = max(noise, 1e-6 * np.mean(errors**2), np.finfo(float).tiny)
        sizes = np.zeros(2 * count)
        rows: list[Floats] = []
        for _ in range(count):
            solved = np.linalg.solve(covariance + (shapes.T * sizes) @ shapes, shapes.T)
            precision, pull = (shapes.T * solved).sum(axis=0), errors @ solved
            scores = pull**2 / precision / noise
            gains = np.where(sizes > 0, 0, scores - limits)
            best = gains.argmax()
            if gains[best] <= 0:
                break
            # The further past its limit, the more fully it is set aside, and a day at twice its limit wholly.
            size = min(gains[best] * scores[best] / limits[best] / precision[best], _LARGEST)
            # So is any in the first days, when the noise is overstated.
            plain = scores[best] > 4 * limits[best] or self._last_day is None
            sizes[best] = size = _LARGEST if best < count and plain else size
            day, rise = int(days[best % count]), bool(pull[best] > 0)
            if best < count:
                rows.append(np.sqrt(size) * self._outlier(day, rise))
            else:
                recurs = 0 if limits[best] == 1 else _RISE_RECURS if rise else _FALL_RECURS
                rows += self._shift(day, size, recurs * min(size, scores[best] / precision[best]))
        self._last_day = int(days[-1])
        new = np.array(rows).reshape(-1, self.rows.shape[1])
        self.rows = np.concatenate([self.rows, new]) if rows else self.rows
        return new

    def _limits(self, days: Ints) -> Floats:
        """Detection thresholds, as variances: for an outlier on each day, then for a shift from each."""
        in_break = self._calendar_features.in_break[days]
        outliers, shifts = (np.where(in_break, _IN_A_BREAK, limit) ** 2 for limit in (_OUTLIER, _SHIFT))
        shifts[1 - _SHORTEST_SHIFT :] = np.inf
        if self._last_day is None:
            shifts[:] = np.inf
        elif days[0] - self._last_day > _LONG_GAP:
            shifts[0] = 1
        return np.concatenate([outliers, shifts])

    def _outlier(self, day: int, rise: bool) -> Flags:
        """The days that an outlier affects.

        One that also came on this date a year ago, like 11 November, recurs yearly.
        """
        since = np.arange(self.rows.shape[1]) - day
        yearly = any(self._outliers.get(day - year) == rise for year in (365, 366))
        self._outliers[day] = rise
        if not yearly:
            return np.asarray(since == 0)
        # By the calendar, since leap years move an anniversary by a day.
        month, date = self._calendar_features.month, self._calendar_features.day_of_month
        return np.asarray((since >= 0) & (month == month[day]) & (date == date[day]))

    def _shift(self, day: int, lasting: float, seasonal: float) -> list[Floats]:
        since = np.arange(self.rows.shape[1]) - day
        in_year = np.where(since >= 0, (since + 0.5) % SOLAR_YEAR, np.inf)
        return [np.sqrt(lasting) * (since >= 0), np.sqrt(seasonal) * np.exp(-in_year / _SEASON_DAYS)]
