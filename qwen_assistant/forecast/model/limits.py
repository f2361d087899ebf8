"""Clips forecasts to the limits that the history shows: zero, and a cap on capacity."""

import numpy as np

from qwen_assistant.forecast.model.history import YEAR, Floats

_RECENT = 28
_DAYS_AT_CAP = 5
# A count of 3 that was never 4 shows no cap.
_SMALLEST_CAPPED_COUNT = 20


def within_limits(rows: Floats, history: Floats) -> Floats:
    """The rows of value, low and high, held to the limits that the history shows."""
    opened = history[np.nan_to_num(history) != 0]
    rows = rows if (opened < 0).any() else np.maximum(rows, 0)
    if len(opened) < 4 * _RECENT:
        return rows
    recent, earlier = opened[-_RECENT:], opened[-YEAR:-_RECENT]
    # A new cap, well below what used to come.
    if _days_at_cap(recent) >= _RECENT / 2 and recent.max() < np.quantile(earlier, 0.75):
        rows = np.minimum(rows, recent.max())
        if _days_at_cap(recent) >= 0.9 * _RECENT:
            rows[:, [0, 2]] = recent.max()
    elif _days_at_cap(opened[-YEAR:]) >= _DAYS_AT_CAP:
        rows = np.minimum(rows, opened[-YEAR:].max())
    return rows


def _days_at_cap(values: Floats) -> int:
    """A cap shows as a highest value with more days at it than just under it. 0 if there is none."""
    top = values.max()
    if top <= 0 or (top < _SMALLEST_CAPPED_COUNT and (values == values.round()).all()):
        return 0
    at_top, near_top = int((values >= 0.995 * top).sum()), (values >= 0.975 * top).sum()
    return at_top if at_top > near_top - at_top else 0
