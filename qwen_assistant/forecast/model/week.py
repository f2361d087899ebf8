"""Estimates the weekly pattern, and whether it holds through holiday breaks and make-up days."""

from collections import defaultdict

import numpy as np

from qwen_assistant.forecast.model.calendar_features import MAKE_UP, CalendarFeatures
from qwen_assistant.forecast.model.closures import SeriesKind
from qwen_assistant.forecast.model.history import YEAR, Floats, Ints

# Days either side of an occasion that give its week's shape, and its level.
_SHAPE_REACH, _LEVEL_REACH = 56, 14
_FEWEST_AROUND = 7
_MEMORY = 2 * YEAR
# Log odds. Most measures follow the official schedule, so leaving it takes evidence.
_NEEDED = 2.0
# The most that other occasions count for, so that one which is plainly unlike them can go its own way.
_BORROWED = 6.0
# How many days' worth of belief there is that an occasion is no noisier than the days around it.
_NOISE_DAYS = 2


def keeping_weekdays(values: Floats, calendar_features: CalendarFeatures, kind: SeriesKind) -> frozenset[str]:
    """The breaks and make-up days on which the measure follows its usual weekdays, not the official schedule."""
    if kind is SeriesKind.POSITIVE:
        values = np.log(np.where(values > 0, values, np.nan))
    elif kind is SeriesKind.SIGNED:
        values = np.where(values != 0, values, np.nan)
    occasion = calendar_features.occasion[: len(values)]
    usual = np.where(occasion == "", values, np.nan)
    odds: dict[str, float] = defaultdict(float)
    for days in np.split(np.arange(len(values)), np.flatnonzero(occasion[1:] != occasion[:-1]) + 1):
        if name := str(occasion[days[0]]):
            odds[name] += _odds(values, usual, days, calendar_features) * np.exp((days[-1] - len(values)) / _MEMORY)
    votes = {name: np.clip(each, -_BORROWED, _BORROWED) for name, each in odds.items()}
    # A firm may close for breaks and still not work the make-up days, so those have no say in the breaks.
    total = sum(vote for name, vote in votes.items() if name != MAKE_UP)
    return frozenset(
        name
        for name in set(calendar_features.occasion.tolist()) - {""}
        if odds[name] + np.clip(total - votes.get(name, 0) * (name != MAKE_UP), -_BORROWED, _BORROWED) > _NEEDED
    )


def week_effects(values: Floats, calendar_features: CalendarFeatures, ends: Ints) -> Floats:
    """By origin and day: what its part in the week adds to a day, going by the year before the origin."""
    usual = np.where(calendar_features.occasion[: len(values)] == "", values, np.nan)
    days = np.arange(len(calendar_features.day_off))
    found = np.empty((len(ends), len(days)))
    for step, end in enumerate(ends):
        shape = _shape(usual, end - YEAR, end)
        found[step] = np.where(
            calendar_features.own_weekday, shape[days % 7], _as_scheduled(shape, days, calendar_features)
        )
    return found


def _odds(values: Floats, usual: Floats, days: Ints, calendar_features: CalendarFeatures) -> float:
    """The log odds that one break, or one make-up day, kept its weekdays."""
    shape = _shape(usual, days[0] - _SHAPE_REACH, days[-1] + 1 + _SHAPE_REACH)
    around = np.arange(max(days[0] - _LEVEL_REACH, 0), min(days[-1] + 1 + _LEVEL_REACH, len(usual)))
    levels = usual[around] - shape[around % 7]
    levels = levels[~np.isnan(levels)]
    days = days[~np.isnan(values[days] + shape[days % 7])]
    if len(levels) < _FEWEST_AROUND or not len(days) or not (swing := np.nanmax(shape) - np.nanmin(shape)):
        return 0.0
    level = np.median(levels)
    noise = max(np.quantile(abs(levels - level), 0.7), 0.05 * swing)
    errors = (values[days] - level - np.array([shape[days % 7], _as_scheduled(shape, days, calendar_features)])) / noise
    lift = errors.mean(axis=1)
    # Both terms have heavy tails. A break may lift all its days, so their level says less than their shape does.
    uneven = (len(days) - 1 + _NOISE_DAYS) * np.log1p(((errors - lift[:, None]) ** 2).sum(axis=1) / _NOISE_DAYS)
    lifted = (1 if calendar_features.in_break[days[0]] else 1 + _NOISE_DAYS) * np.log1p(lift**2 / _NOISE_DAYS)
    kept, replaced = (uneven + lifted) / 2
    return float(replaced - kept)


def _as_scheduled(shape: Floats, days: Ints, calendar_features: CalendarFeatures) -> Floats:
    """A day off as the mean day of a weekend, and a working day as the mean of the others."""
    seen, weekend = ~np.isnan(shape), calendar_features.weekend[:7]
    off, working = (shape[these].mean() if these.any() else 0.0 for these in (seen & weekend, seen & ~weekend))
    return np.where(calendar_features.day_off[days], off, working)


def _shape(usual: Floats, first: int, end: int) -> Floats:
    """How far each weekday lay from the middle of its week, by a day's index modulo 7. NaN for one never seen."""
    first = max(first, 0)
    held = usual[first:end]
    weeks = np.concatenate([np.full(first % 7, np.nan), held, np.full(-(first + len(held)) % 7, np.nan)]).reshape(-1, 7)
    # A week with days missing has another middle, so the first answer serves to find the weeks' levels again.
    shape = np.zeros(7)
    for _ in range(2):
        shape = _medians((weeks - _medians(weeks - shape)[:, None]).T)
    return shape


def _medians(rows: Floats) -> Floats:
    """Of each row's known values. `np.nanmedian` is ten times slower, and warns of an empty row."""
    ordered, held, each = np.sort(rows), (~np.isnan(rows)).sum(axis=1), np.arange(len(rows))
    found: Floats = (ordered[each, (held - 1) // 2] + ordered[each, held // 2]) / 2
    return found
