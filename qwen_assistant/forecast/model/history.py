"""Validates the history and the days that a caller passes, and turns the history into an array."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from qwen_assistant.errors import UsageError, one_line

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

# In whole weeks, so that a year back is the same weekday.
YEAR = 364
MAX_ENTRIES = 100_000
MAX_DAYS_ASKED = 2_000
MAX_SIZE = 1e100
# The work grows with the cube of this, and older years say little.
DAYS_USED = 3 * YEAR + 84
MAX_DAYS_AHEAD = 731
# The years for which the lunar calendar is tabulated, with room to look ahead.
YEARS = range(1952, 2096)


@dataclass(frozen=True)
class HistoryArray:
    recorded: dict[date, float]
    start: date
    # One for each day from `start` to the last recorded day, NaN in a gap.
    values: Floats

    def day(self, index: int) -> date:
        return self.start + timedelta(int(index))

    def index(self, day: date) -> int:
        return (day - self.start).days


def read_history(history: Any) -> HistoryArray:
    if not callable(getattr(history, "items", None)):
        raise UsageError(f"The history must map dates to numbers, not be a {type(history).__name__}.")
    entries: dict[date, float] = {}
    for key, value in history.items():
        day = _day(key, "The history")
        if day in entries:
            raise UsageError(f"The history holds {day} twice. Give one number a day.")
        if len(entries) == MAX_ENTRIES:
            raise UsageError(f"The history holds more than {MAX_ENTRIES:,} days.")
        entries[day] = _number(value, day)
    recorded = {day: value for day, value in entries.items() if not math.isnan(value)}
    if not recorded:
        return HistoryArray({}, date.min, np.empty(0))
    end = max(recorded)
    used = [day for day in recorded if (end - day).days < DAYS_USED]
    start = min(used)
    if start.year not in YEARS or end.year not in YEARS:
        raise UsageError(f"The history runs from {start} to {end}; only {YEARS[0]} to {YEARS[-1]} can be forecast.")
    values = np.full((end - start).days + 1, np.nan)
    values[[(day - start).days for day in used]] = [recorded[day] for day in used]
    values.flags.writeable = False
    return HistoryArray(recorded, start, values)


def read_days(days: Any) -> list[date]:
    if isinstance(days, str | bytes) or not isinstance(days, Iterable):
        raise UsageError(f"The days must be a list of dates, not a {type(days).__name__}.")
    found: list[date] = []
    for day in days:
        if len(found) == MAX_DAYS_ASKED:
            raise UsageError(f"At most {MAX_DAYS_ASKED:,} days can be asked for at once.")
        found.append(_day(day, "The list of days"))
    return found


def _day(key: object, where: str) -> date:
    day = key.astype("datetime64[D]").item() if isinstance(key, np.datetime64) else key
    # pandas' NaT is a datetime that differs from itself.
    if not isinstance(day, date) or day != day:
        raise UsageError(f"{where} holds {one_line(repr(key), limit=40)}, which is not a date.")
    return day.date() if isinstance(day, datetime) else day


def _number(value: object, day: date) -> float:
    # By name, so that pandas need not be imported.
    if value is None or type(value).__name__ == "NAType":
        return math.nan
    if isinstance(value, bool | np.timedelta64) or not isinstance(value, Real | Decimal):
        raise UsageError(f"The value for {day} is a {type(value).__name__}, not a number.")
    try:
        number = math.nan if isinstance(value, Decimal) and value.is_nan() else float(value)
    except OverflowError:
        number = math.inf
    if abs(number) > MAX_SIZE:
        raise UsageError(f"The value for {day} is infinite, or beyond {MAX_SIZE:g}.")
    return number
