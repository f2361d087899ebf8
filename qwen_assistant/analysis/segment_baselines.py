"""Each segment's expected figure on each day: its usual share on such a day, scaled by what the other rows came to."""

from dataclasses import dataclass

import numpy as np

from qwen_assistant.analysis.cubes import BOTTOM, ROWS, SQUARES, TOP, MeasureCube
from qwen_assistant.analysis.formula import MeasureFormula
from qwen_assistant.analysis.noise import days_of_noise, divided, mean_square, threshold
from qwen_assistant.forecast.model.calendar_features import CalendarFeatures
from qwen_assistant.forecast.model.history import Flags, Floats, Ints

# How many like days a day is held against, at most and at least.
_LIKE_DAYS, _FEWEST_LIKE_DAYS = 8, 3
# A series that usually strays by more than this share of itself is too thin to be judged by the day.
_MOST_NOISE = 0.45
_LEAST_NOISE = 0.015
# On a holiday, other people come and buy other things.
_HOLIDAY_WIDENING = 3


@dataclass(frozen=True)
class SegmentBaselines:
    """The expected figures of a cube's segments, and the departures from them.

    Each array is by segment and day. The figures are of the measure's numerator, so a ratio's are yet to be divided.
    """

    cube: MeasureCube
    expected: Floats
    # The usual error, as a share of what is expected. Infinite where the day cannot be judged.
    noise: Floats
    # Signed, in standard deviations.
    departures: Floats
    freedom: float

    def threshold(self, chance: float, tests: int) -> float:
        return threshold(chance, tests, self.freedom)

    def band(self, cell: int, least: float) -> tuple[Floats, Floats]:
        """The figures at which a departure would be `least`. A day that cannot be judged takes in its own figure."""
        expected, tops = self.expected[cell], self.cube.sums[cell, :, TOP]
        is_judged = np.isfinite(self.noise[cell])
        margin = least * np.where(is_judged, self.noise[cell], 0)
        low, high = expected * np.maximum(1 - margin, 0), expected * (margin / 2 + np.sqrt(1 + margin**2 / 4)) ** 2
        return np.where(is_judged, low, np.minimum(low, tops)), np.where(is_judged, high, np.maximum(high, tops))


def like_days(calendar: CalendarFeatures, has_rows: Flags) -> Ints:
    """For each day, the latest ordinary days of its weekday, or the next ones where too few came before. -1 pads."""
    ordinary = np.flatnonzero(has_rows & ~calendar.in_break & ~calendar.make_up)
    found = np.full((len(has_rows), _LIKE_DAYS), -1)
    for day in range(len(has_rows)):
        alike = ordinary[(ordinary % 7 == day % 7) & (ordinary != day)]
        earlier = alike[alike < day]
        own = earlier[-_LIKE_DAYS:] if len(earlier) > _FEWEST_LIKE_DAYS + 1 else alike[:_LIKE_DAYS]
        if len(own) < _FEWEST_LIKE_DAYS:
            others = ordinary[(calendar.weekend[ordinary] == calendar.weekend[day]) & (ordinary != day)]
            own = others[np.argsort(abs(others - day), kind="stable")[:_LIKE_DAYS]]
        found[day, : len(own)] = own
    return found


def segment_days(
    cube: MeasureCube, formula: MeasureFormula, alike: Ints, is_holiday: Flags, tested: Flags
) -> SegmentBaselines:
    own, rest = cube.sums, cube.sums.sum(0) - cube.sums
    tops = own[..., TOP]
    # What the segment would be if it were like the rest: for a ratio, at the rest's rate.
    yardstick = rest[..., TOP] * (divided(own[..., BOTTOM], rest[..., BOTTOM]) if formula.is_ratio else 1)
    expected = _typical(divided(tops, yardstick), alike) * yardstick
    # What rows of these sizes would give if they came by chance, and what small counts would.
    lumpiness = sum(
        divided(_typical(side[..., SQUARES], alike), _typical(side[..., TOP], alike) ** 2) for side in (own, rest)
    )
    quieter = np.maximum(divided(_typical(tops, alike), expected), 1)
    is_judged = (expected > 0) & (tops >= 0) & (rest[..., TOP] > 0) & ((alike >= 0).sum(1) >= _FEWEST_LIKE_DAYS)
    is_judged &= ~(own[..., TOP] < 0).any(1, keepdims=True)
    # Growth is judged against the geometric mean of the two, since figures stray further up than down.
    errors = divided(tops - expected, np.sqrt(abs(expected * np.maximum(tops, expected))))
    measured = days_of_noise(errors, is_judged & ~is_holiday, tested)
    variances = np.zeros(tops.shape)
    for shape, most in ((lumpiness * quieter, np.inf), (divided(np.ones(1), abs(expected)), 1.2 * formula.step)):
        variances = np.maximum(variances, shape * min(mean_square(divided(errors, np.sqrt(shape))[measured]), most))
    for cell, days in enumerate(measured):
        if days.any():
            # Some segments are less steady than their peers.
            unsteadiness = mean_square(divided(errors[cell], np.sqrt(variances[cell]))[days])
            variances[cell] *= max(1, unsteadiness / (1 + 1 / np.sqrt(days.sum())))
    noise = np.maximum(np.sqrt(variances), _LEAST_NOISE)
    noise *= np.where(is_holiday, _holiday_widening(divided(errors, noise), is_judged & is_holiday), 1)
    noise = np.where(is_judged & (noise <= _MOST_NOISE), noise, np.inf)
    return SegmentBaselines(
        cube, np.maximum(expected, 0), noise, errors / noise, 0.6 * measured.sum() * (1 - 1 / len(own))
    )


def is_missing(cube: MeasureCube, has_rows: Flags, alike: Ints, tested: Flags) -> Flags:
    """By segment and day: no rows, though nearly all the days before had the same number of them."""
    rows = cube.sums[..., ROWS]
    usual = np.median(rows[:, has_rows], axis=1, keepdims=True)
    is_regular = (usual > 0) & ((rows[:, has_rows] == usual).mean(1, keepdims=True) >= 0.85)
    is_usually_there = _typical(rows, alike) == usual
    is_seldom_absent = (rows[:, has_rows & ~tested] == 0).sum(1, keepdims=True) <= 1
    return np.asarray(is_regular & is_usually_there & is_seldom_absent & (rows == 0) & has_rows)


def _holiday_widening(departures: Floats, on_holidays: Flags) -> float:
    """None is needed where enough holidays have been seen to leave the shares alone."""
    if on_holidays.any(0).sum() < _FEWEST_LIKE_DAYS:
        return _HOLIDAY_WIDENING
    seen = mean_square(departures[on_holidays])
    return 1 if seen < 1 + 3 / np.sqrt(on_holidays.sum()) else max(_HOLIDAY_WIDENING, 1.5 * seen**0.5)


def _typical(figures: Floats, alike: Ints) -> Floats:
    """The trimmed mean of each day's like days: without the highest and the lowest, so one outlier has no effect."""
    counts = (alike >= 0).sum(1)
    taken = np.sort(np.where(alike >= 0, figures[:, alike], np.inf), axis=2)
    places = np.arange(_LIKE_DAYS)
    is_kept = (places >= 1) & (places < counts[:, None] - 1)
    return divided(np.where(is_kept, taken, 0).sum(2), is_kept.sum(1).astype(float))
