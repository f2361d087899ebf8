"""What a day's weekday, season and holidays predict for a daily total, and how far from that is still ordinary."""

from dataclasses import astuple, dataclass
from datetime import date, timedelta
from functools import cached_property

import numpy as np
from dateutil.relativedelta import relativedelta

from qwen_assistant.analysis.noise import days_of_noise, mean_square, threshold
from qwen_assistant.forecast.model.calendar import country_code
from qwen_assistant.forecast.model.calendar_features import calendar_features
from qwen_assistant.forecast.model.history import Flags, Floats, Ints

MIN_DAYS = 14
_LEVEL_DAYS, _WEEKDAY_WEEKS = 14, 12
# On the scale of logarithms: a band is at least about 5% wide on each side.
_LEAST_MARGIN = 0.05
_DAYS_TO_SEE_TAILS = 100
_MUCH_CLOSER = 0.8


@dataclass(frozen=True)
class PredictionBand:
    """The expected value and the ordinary range for each day. On a day that cannot be judged, it holds the value."""

    expected: Floats
    low: Floats
    high: Floats
    # How far the value is from what was expected, where 1 is the band's edge.
    distance: Floats


class DailyBaseline:
    """A baseline for a daily series, from its recent level, its weekdays and its holidays."""

    def __init__(self, values: Floats, start: date, country: str) -> None:
        """`values` has one entry for each day from `start`, NaN where there is no figure."""
        self._values, self._start = values, start
        self.calendar_features = calendar_features(country_code(country), start, len(values))
        self._known = ~np.isnan(values)
        self._is_holiday = self.calendar_features.in_break | self.calendar_features.make_up
        self._ordinary = np.flatnonzero(self._known & ~self._is_holiday)
        held = values[self._known]
        size = float(np.median(abs(held[held != 0]))) if held.any() else 1.0
        # Effects multiply, unless figures can be negative. The offset keeps days of nothing, and small counts, finite.
        self._is_signed = bool((held < 0).any())
        self._offset = size if self._is_signed else max(0.02 * size, 2.0 * bool((held % 1 == 0).all()))
        self._logs = values / self._offset if self._is_signed else np.log(values + self._offset)

    @property
    def has_enough_days(self) -> bool:
        return len(self._ordinary) >= MIN_DAYS

    def weights(self) -> tuple[Floats, Floats]:
        """Each day's usual size, by its weekday alone and with its holiday. Ordinary days are about 1."""
        if not self.has_enough_days or self._is_signed:
            return np.ones(len(self._values)), np.ones(len(self._values))
        days, levels = np.arange(len(self._values)), self._levels(looks_ahead=True)
        above = self._logs - levels
        ordinary = self._ordinary
        weekdays = np.array([_median(above[ordinary[ordinary % 7 == day]]) for day in range(7)])[days % 7]
        deviation = mean_square((above - weekdays)[ordinary]) ** 0.5
        effects, kinds = weekdays.copy(), np.where(self.calendar_features.make_up, -2, self.calendar_features.feast_day)
        for occasion in set(self.calendar_features.occasion[self._is_holiday & self._known]):
            own = (self.calendar_features.occasion == occasion) & self._known
            # A business that holidays leave alone has no part of its change put down to them.
            if np.mean((above - weekdays)[own] ** 2) > deviation**2 * (1 + 6 / np.sqrt(own.sum())):
                for kind in set(kinds[own]):
                    effects[kinds == kind] = above[own & (kinds == kind)].mean()
        level = float(np.median(levels))
        plain, whole = (np.maximum(self._unlogged(level + own), 0) for own in (weekdays, effects))
        return (plain / plain.mean(), whole / plain.mean()) if plain.any() else (plain + 1, plain + 1)

    def band(self, tested: Flags, chance: float) -> PredictionBand:
        """The band, wide enough that any of the tested days falls outside it by luck with about that chance."""
        plain = self._levels(looks_ahead=False) + self._weekday_effects
        deviations, freedom = self._deviations(self._logs - plain, tested)
        band = self._band(plain, deviations, threshold(chance, int(tested.sum()), freedom), is_skewed=True)
        # Where the level drifts, as with seasons, a day is told far better by the days just before it or beside it.
        is_ordinary = (abs(band.distance) <= 1) & ~self.calendar_features.traits.any(1)
        for offsets in ((-3, -2, -1), (-2, -1, 1, 2)):
            levels = self._neighbours(offsets)
            near = np.where(np.isnan(levels), plain, levels + self._weekday_effects)
            closer, _ = self._deviations(np.where(np.isnan(levels), np.nan, self._logs - near), tested)
            if (~np.isnan(levels)).sum() < _DAYS_TO_SEE_TAILS // 2 or closer.mean() > _MUCH_CLOSER * deviations.mean():
                continue
            other = self._band(near, closer, threshold(chance, int(tested.sum()), freedom), is_skewed=False)
            pairs = zip(astuple(other), astuple(band), strict=True)
            band = PredictionBand(*(np.where(is_ordinary & ~np.isnan(levels), *pair) for pair in pairs))
        return band

    def _neighbours(self, offsets: tuple[int, ...]) -> Floats:
        """The median level of the days so far from each. NaN unless they are all ordinary."""
        reach = max(map(abs, offsets))
        plain = np.where(self._is_holiday, np.nan, self._logs - self._weekday_effects)
        padded = np.pad(plain, reach, constant_values=np.nan)
        return np.asarray(np.median([padded[reach + by :][: len(plain)] for by in offsets], axis=0))

    def _band(self, plain: Floats, deviations: Floats, least: float, is_skewed: bool) -> PredictionBand:
        """Noise that is even around a level is, in logarithms, skewed downwards."""
        errors = self._logs - plain
        margins = np.maximum(least * deviations, _LEAST_MARGIN)
        shifts = np.array([self._shift(day, errors, deviations[day]) for day in range(len(errors))])
        is_near = self.calendar_features.traits.any(1)
        for day in np.flatnonzero(is_near).tolist():
            margins[day] += self._holiday_margin(day, errors, shifts, deviations)
        # What earlier years or months showed is allowed, not required.
        expected = plain + np.nan_to_num(shifts)
        below = margins + margins**2 / 2 if is_skewed and not self._is_signed else margins
        low, high = np.minimum(plain, expected) - below, np.maximum(plain, expected) + margins
        is_judged = np.isfinite(margins)
        low, high = (
            np.where(is_judged, own, end(expected, self._logs)) for own, end in ((low, np.fmin), (high, np.fmax))
        )
        edges = abs(np.where(self._logs > expected, high, low) - expected)
        distance = np.nan_to_num((self._logs - expected) / np.where(is_judged, edges, np.inf))
        floor = -np.inf if self._is_signed else 0
        expected, low, high = (np.maximum(self._unlogged(own), floor) for own in (expected, low, high))
        return PredictionBand(expected, low, high, distance)

    def _unlogged(self, logs: Floats) -> Floats:
        return logs * self._offset if self._is_signed else np.exp(np.minimum(logs, 200)) - self._offset

    @cached_property
    def _weekday_effects(self) -> Floats:
        """From the weeks around each day, since a weekend counts for more in some seasons. Its own is left out."""
        ordinary = self._ordinary
        above = np.array(
            [self._logs[day] - _median(self._logs[_nearest(ordinary, day, 7)]) for day in ordinary.tolist()]
        )
        effects = np.zeros(len(self._logs))
        for day in range(len(effects)):
            alike = np.flatnonzero((ordinary % 7 == day % 7) & (ordinary != day))
            effects[day] = _median(above[alike[np.argsort(abs(ordinary[alike] - day), kind="stable")[:_WEEKDAY_WEEKS]]])
        return effects

    def _levels(self, looks_ahead: bool) -> Floats:
        """The median of nearby ordinary days. Of those before only, a lasting fall is odd from where it starts."""
        plain, levels = self._logs - self._weekday_effects, np.zeros(len(self._logs))
        for day in range(len(levels)):
            others = self._ordinary[self._ordinary != day]
            start = max(0, int(np.searchsorted(others, day)) - _LEVEL_DAYS)
            levels[day] = _median(
                plain[_nearest(others, day, _LEVEL_DAYS) if looks_ahead else others[start : start + _LEVEL_DAYS]]
            )
        return levels

    def _deviations(self, errors: Floats, tested: Flags) -> tuple[Floats, float]:
        """The usual error of each day, and on how many days it was measured."""
        ordinary = self._ordinary
        # A weekday on which the business is always shut has no error, and says nothing of the others'.
        is_open = np.array([np.nan_to_num(self._values[ordinary[ordinary % 7 == day]]).any() for day in range(7)])
        days = ordinary[is_open[ordinary % 7]] if is_open.any() else ordinary
        days = days[~np.isnan(errors[days])]
        earlier = days[~tested[days]]
        days = np.flatnonzero(days_of_noise(errors, np.isin(np.arange(len(errors)), days), tested))
        deviation = mean_square(errors[days]) ** 0.5
        if len(earlier) >= _DAYS_TO_SEE_TAILS:
            deviation = max(deviation, float(np.quantile(abs(errors[earlier]), 0.98)) / 2.33)
        deviations = np.full(len(errors), deviation)
        for is_weekend in (True, False):
            if len(own := days[self.calendar_features.weekend[days] == is_weekend]) >= MIN_DAYS:
                allowance = 1 + 1 / np.sqrt(len(own))
                deviations[self.calendar_features.weekend == is_weekend] = max(
                    deviation, mean_square(errors[own]) ** 0.5 / allowance
                )
        return deviations, 0.7 * len(days)

    def _shift(self, day: int, errors: Floats, deviation: float) -> float:
        """What its place in the year or the month has added before. NaN for a holiday that has not been seen."""
        calendar, before = self.calendar_features, self.calendar_features.year_before[day]
        if self._is_holiday[day]:
            alike = calendar.make_up if calendar.make_up[day] else calendar.feast_day == calendar.feast_day[day]
            earlier = [
                *np.flatnonzero(alike[: max(day - 7, 0)]),
                *[before] * bool(before >= 0 and calendar.in_break[day]),
            ]
            shift = _median(errors[earlier], np.nan)
            return 0.0 if abs(shift) < 2 * deviation else shift
        when = self._start + timedelta(day)
        is_last = (when + timedelta(1)).day == 1
        months = np.flatnonzero(
            calendar.day_of_month[1 : day + 1] == 1 if is_last else calendar.day_of_month[:day] == when.day
        )
        if len(months) >= 2 and abs(monthly := min(np.nan_to_num(errors[months[-2:]]), key=abs)) > 2.5 * deviation:
            return float(monthly)
        same_date = day - (when - (when - relativedelta(years=1))).days
        if same_date >= 0 and abs(errors[same_date]) > 3 * deviation:
            return float(errors[same_date])
        yearly = _median(errors[max(before - 2, 0) : before + 3]) if before >= 0 else 0.0
        return yearly if abs(yearly) > 1.5 * deviation else 0.0

    def _holiday_margin(self, day: int, errors: Floats, shifts: Floats, deviations: Floats) -> float:
        """For a day in or near a holiday: as much more as other such days have needed. Infinite if none can tell."""
        days = np.arange(len(errors))
        peers = self._is_holiday & self._known & (days != day)
        if self._is_holiday[day] and np.isnan(shifts[day]):
            is_near = peers & (abs(days - day) <= 7)
            return _excess(errors[peers], deviations[peers]) if is_near.sum() >= 2 else np.inf
        if self._is_holiday[day]:
            return _excess((errors - np.nan_to_num(shifts))[peers], deviations[peers])
        return _excess(errors[peers], deviations[peers]) / 2


def _excess(errors: Floats, deviations: Floats) -> float:
    return float(np.max(abs(errors) - 3 * deviations, initial=0))


def _nearest(days: Ints, day: int, count: int) -> Ints:
    start = int(np.clip(np.searchsorted(days, day) - count // 2, 0, max(len(days) - count, 0)))
    return days[start : start + count]


def _median(values: Floats, default: float = 0.0) -> float:
    """Of those that are known. Sorting is several times quicker than numpy's median for so few."""
    known = sorted(value for value in values.tolist() if value == value)
    return (known[len(known) // 2] + known[~(len(known) // 2)]) / 2 if known else default
