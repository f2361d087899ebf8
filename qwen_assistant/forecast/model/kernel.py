"""How alike two days are expected to be: the covariance of the Gaussian process."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from qwen_assistant.forecast.model.almanac import Almanac
from qwen_assistant.forecast.model.history import Floats, Ints

SOLAR_YEAR = 365.2425
_UNKNOWN_MEAN = 1e6


@dataclass(frozen=True)
class Temper:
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
_SEASONAL =    Temper(1,    0.3,  5,    20,   20,    15,   2,     0.4,  0.7, 0.5,   15,      5,     1)
_REGULAR =     Temper(0.3,  0.2,  7,    150,  15,    1,    0.5,   3,    12,  0.1,   12,      30,    0.3)
_WANDERING =   Temper(1,    2,    200,  100,  1,     0,    0.1,   0.05, 2,   0.5,   5,       10,    0.05)
MOSTLY_NOISE = Temper(0.02, 0.01, 0.2,  1,    0.2,   0.02, 0,     0.01, 0.1, 0.003, 0.4,     30,    0.15)
# fmt: on
TEMPERS = (_SEASONAL, _REGULAR, _WANDERING, MOSTLY_NOISE)


class Kernel:
    def __init__(self, almanac: Almanac, temper: Temper) -> None:
        lag = np.arange(len(almanac.day_off), dtype=float)
        # The chord of the year's circle, in days: near 0 for the same date in any year.
        apart = abs(np.sin(np.pi * lag / SOLAR_YEAR)) * SOLAR_YEAR / np.pi
        ageing = np.exp(-lag / (temper.memory * SOLAR_YEAR))
        self._any = _by_lag(
            _UNKNOWN_MEAN
            + temper.spell * np.exp(-lag / 4)
            + temper.swing * np.exp(-lag / 30)
            + temper.level * np.exp(-lag / 4000)
            + temper.trend * _smooth(lag / 2000)
            + temper.season * _smooth(apart / 50)
            + temper.habit * _smooth(apart / 25) * ageing
            + temper.detail * _smooth(apart / 6) * ageing
        )
        weekly = temper.week * ageing + temper.week_change * (np.exp(-lag / 90) + _smooth(apart / 25) * ageing)
        self._weekday = _by_lag(0.5 * weekly * (lag % 7 == 0))
        self._day_off = _by_lag(weekly)
        self._holiday = _by_lag(temper.holidays * (ageing + 0.04 * np.exp(-lag / 3) + 0.02 * (lag == 0)))
        self._dates = temper.dates
        self.almanac = almanac
        self.variance = (
            1
            + self._any[0, 0]
            + self._weekday[0, 0] * almanac.own_weekday
            + self._day_off[0, 0] * almanac.day_off
            + self._holiday[0, 0] * (almanac.traits**2).sum(axis=1)
            + 1.2 * self._dates
        )

    def between(self, days: Ints, first: int) -> Floats:
        """A row for each of the days, and a column for every day from `first` on."""
        almanac = self.almanac
        found: Floats = self._any[days, first:]
        found += self._weekday[days, first:] * (almanac.own_weekday[days, None] & almanac.own_weekday[first:])
        found += self._day_off[days, first:] * (almanac.day_off[days, None] & almanac.day_off[first:])
        if len(used := np.flatnonzero(almanac.traits[days].any(axis=0))):
            found += self._holiday[days, first:] * (almanac.traits[days][:, used] @ almanac.traits[first:, used].T)
        found += self._dates * (almanac.month[days, None] == almanac.month[first:])
        found += 0.2 * self._dates * (almanac.day_of_month[days, None] == almanac.day_of_month[first:])
        found[np.arange(len(days)), days - first] += 1
        return found


def _smooth(distance: Floats) -> Floats:
    """The Matérn 3/2 kernel: a trend whose slope fades with distance."""
    scaled = np.sqrt(3) * distance
    return (1 + scaled) * np.exp(-scaled)


def _by_lag(table: Floats) -> Floats:
    """The square matrix whose [i, j] is table[|i - j|], without copying."""
    return sliding_window_view(np.concatenate([table[:0:-1], table]), len(table))[::-1]
