"""How alike two days are expected to be: the covariance of the Gaussian process."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from qwen_assistant.forecast.model.calendar_features import CalendarFeatures
from qwen_assistant.forecast.model.history import Floats, Ints

SOLAR_YEAR = 365.2425
_UNKNOWN_MEAN = 1e6


@dataclass(frozen=True)
class KernelPreset:
    """The kernel's parameters for one kind of series: each component's variance, relative to daily noise of 1."""

    # Departures that last days, about a month, and for good; and one that has a direction.
    spell: float
    swing: float
    level: float
    trend: float
    # The year's shape over months, over weeks and over days.
    season: float
    habit: float
    detail: float
    # Calendar months, and days of the month.
    dates: float
    week: float
    # How the week's shape moves with time and with the season.
    week_change: float
    holidays: float
    # The years over which habits, weeks and holidays are forgotten.
    memory: float
    # Its prior weight in the blend, before any errors are known.
    trust: float


# fmt: off
#                     spell swing level trend season habit detail dates week change holidays memory trust
_SEASONAL =    KernelPreset(1,    0.3,  5,    20,   20,    15,   2,     0.4,  0.7, 0.5,   15,      5,     1)
_REGULAR =     KernelPreset(0.3,  0.2,  7,    150,  15,    1,    0.5,   3,    12,  0.1,   12,      30,    0.3)
_WANDERING =   KernelPreset(1,    2,    200,  100,  1,     0,    0.1,   0.05, 2,   0.5,   5,       10,    0.05)
MOSTLY_NOISE = KernelPreset(0.02, 0.01, 0.2,  1,    0.2,   0.02, 0,     0.01, 0.1, 0.003, 0.4,     30,    0.15)
# fmt: on
PRESETS = (_SEASONAL, _REGULAR, _WANDERING, MOSTLY_NOISE)


class CovarianceKernel:
    def __init__(self, calendar_features: CalendarFeatures, preset: KernelPreset) -> None:
        lag = np.arange(len(calendar_features.day_off), dtype=float)
        # The chord of the year's circle, in days: near 0 for the same date in any year.
        apart = abs(np.sin(np.pi * lag / SOLAR_YEAR)) * SOLAR_YEAR / np.pi
        ageing = np.exp(-lag / (preset.memory * SOLAR_YEAR))
        self._any = _by_lag(
            _UNKNOWN_MEAN
            + preset.spell * np.exp(-lag / 4)
            + preset.swing * np.exp(-lag / 30)
            + preset.level * np.exp(-lag / 4000)
            + preset.trend * _smooth(lag / 2000)
            + preset.season * _smooth(apart / 50)
            + preset.habit * _smooth(apart / 25) * ageing
            + preset.detail * _smooth(apart / 6) * ageing
        )
        weekly = preset.week * ageing + preset.week_change * (np.exp(-lag / 90) + _smooth(apart / 25) * ageing)
        self._weekday = _by_lag(0.5 * weekly * (lag % 7 == 0))
        self._day_off = _by_lag(weekly)
        self._holiday = _by_lag(preset.holidays * (ageing + 0.04 * np.exp(-lag / 3) + 0.02 * (lag == 0)))
        self._dates = preset.dates
        self.calendar_features = calendar_features
        self.variance = (
            1
            + self._any[0, 0]
            + self._weekday[0, 0] * calendar_features.own_weekday
            + self._day_off[0, 0] * calendar_features.day_off
            + self._holiday[0, 0] * (calendar_features.traits**2).sum(axis=1)
            + 1.2 * self._dates
        )

    def between(self, days: Ints, first: int) -> Floats:
        """A row for each of the days, and a column for every day from `first` on."""
        calendar_features = self.calendar_features
        found: Floats = self._any[days, first:]
        found += self._weekday[days, first:] * (
            calendar_features.own_weekday[days, None] & calendar_features.own_weekday[first:]
        )
        found += self._day_off[days, first:] * (
            calendar_features.day_off[days, None] & calendar_features.day_off[first:]
        )
        if len(used := np.flatnonzero(calendar_features.traits[days].any(axis=0))):
            found += self._holiday[days, first:] * (
                calendar_features.traits[days][:, used] @ calendar_features.traits[first:, used].T
            )
        found += self._dates * (calendar_features.month[days, None] == calendar_features.month[first:])
        found += (
            0.2 * self._dates * (calendar_features.day_of_month[days, None] == calendar_features.day_of_month[first:])
        )
        found[np.arange(len(days)), days - first] += 1
        return found


def _smooth(distance: Floats) -> Floats:
    """The Matérn 3/2 kernel: a trend whose slope fades with distance."""
    scaled = np.sqrt(3) * distance
    return (1 + scaled) * np.exp(-scaled)


def _by_lag(table: Floats) -> Floats:
    """The square matrix whose [i, j] is table[|i - j|], without copying."""
    return sliding_window_view(np.concatenate([table[:0:-1], table]), len(table))[::-1]
