"""The year-ago forecast: last year's day at the same place in the calendar, and recent growth over last year."""

import numpy as np

from qwen_assistant.forecast.model.calendar_features import CalendarFeatures
from qwen_assistant.forecast.model.history import Floats, Ints
from qwen_assistant.forecast.model.process import origins
from qwen_assistant.forecast.model.week import week_effects

_RECENT_DAYS = 42
_NEIGHBOUR_WEIGHT = 0.2
_OUTLIER = np.log(3)


def analogue(actual: Floats, calendar_features: CalendarFeatures) -> tuple[Floats, Floats]:
    """For a positive measure: last year's value by origin and day, NaN where there is none; and growth by origin."""
    source = calendar_features.year_before
    usual = np.where(
        calendar_features.in_break[: len(actual)] | calendar_features.make_up[: len(actual)], np.nan, np.log(actual)
    )
    logs = _at(np.log(actual), source)
    # An ordinary day is steadied by the same weekday of the weeks either side.
    around = np.array([_at(usual, source + by) for by in (-7, 7)])
    alike = (
        ~calendar_features.in_break
        & calendar_features.own_weekday[np.maximum(source, 0)]
        & ((np.arange(len(source)) - source) % 7 == 0)
    )
    around = np.where(np.isnan(around) | ~alike, logs, around)
    logs = np.where((abs(around - logs) > _OUTLIER).all(axis=0), np.median([logs, *around], axis=0), logs)
    around = np.where(abs(around - logs) > _OUTLIER, logs, around)
    logs += _NEIGHBOUR_WEIGHT * (around - logs).sum(axis=0)
    ends = origins(len(actual))
    # In and beside a break, the same place falls on another weekday each year.
    week = week_effects(np.log(actual), calendar_features, ends)
    logs = logs + week - week[:, np.maximum(source, 0)]
    change = np.log(actual) - logs[:, : len(actual)]
    recent = (change[step, max(end - _RECENT_DAYS, 0) : end] for step, end in enumerate(ends))
    growth = [np.median(held) if len(held := each[~np.isnan(each)]) >= 7 else 0 for each in recent]
    return np.where(source + 7 < ends[:, None], np.exp(logs), np.nan), np.exp(growth)


def _at(values: Floats, days: Ints) -> Floats:
    return np.where((days >= 0) & (days < len(values)), values[np.clip(days, 0, len(values) - 1)], np.nan)
