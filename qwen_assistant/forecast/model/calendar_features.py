"""Calendar features for a run of days, as arrays: days off, holiday breaks, make-up working days."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from math import exp

import numpy as np
from numpy.typing import NDArray

from qwen_assistant.forecast.model.calendar import SPRING_FESTIVAL, HolidayBreak, calendar
from qwen_assistant.forecast.model.history import YEAR, Flags, Floats, Ints

MAKE_UP = "make-up"
_LONG_BREAK = 5
# People leave for home about two weeks before Spring Festival, and schools reopen about three weeks after.
_SHADOW = range(-14, 22, 5)


@dataclass(frozen=True)
class CalendarFeatures:
    day_off: Flags
    in_break: Flags
    make_up: Flags
    # The name of the day's break, MAKE_UP, or "" for an ordinary day.
    occasion: NDArray[np.str_]
    # By the weekday alone, whatever the schedule makes of the day.
    weekend: Flags
    # Whether the day takes after others of its weekday.
    own_weekday: Flags
    # Days of a break share a number if they are as far from the same feast. -1 outside a break.
    feast_day: Ints
    # The day that stood in the same place a year before, negative if that is before the first.
    year_before: Ints
    month: Ints
    day_of_month: Ints
    # A row a day and a column a trait, such as "the eve of a long break". A larger entry allows a larger effect.
    traits: Floats

    def with_weekdays_kept(self, occasions: frozenset[str]) -> "CalendarFeatures":
        """A copy for a measure that keeps its weekly pattern through these occasions.

        They may still shift its level.
        """
        kept = np.isin(self.occasion, list(occasions))
        return replace(self, own_weekday=self.own_weekday | kept, day_off=np.where(kept, self.weekend, self.day_off))


def calendar_features(country: str, start: date, length: int) -> CalendarFeatures:
    days = [start + timedelta(index) for index in range(length)]
    years = {year: calendar(country, year) for year in range(start.year - 1, days[-1].year + 2)}
    # By the index of each one's first day.
    breaks = {(each.first - start).days: each for year in years.values() for each in year.breaks}
    columns: dict[object, Floats] = defaultdict(lambda: np.zeros(length))
    feast_day = np.full(length, -1)
    names = [""] * length
    numbers: dict[tuple[str, int], int] = {}
    for first, each in breaks.items():
        for index in range(max(first, 0), min(first + each.length, length)):
            feast_day[index] = numbers.setdefault((each.name, (days[index] - each.feast).days), len(numbers))
            names[index] = each.name
        for offset, trait, size in _traits(each):
            if 0 <= first + offset < length:
                columns[trait][first + offset] = size
    make_up = np.array([day in years[day.year].make_up_days for day in days])
    columns["make-up"] = 0.5 * make_up
    columns["public"] = 0.5 * np.array([day in years[day.year].public for day in days])
    day_off = np.array([day in years[day.year].days_off for day in days])
    occasion = np.where(make_up, MAKE_UP, names)
    ordinary, weekday = occasion == "", np.arange(length) % 7
    return CalendarFeatures(
        day_off=day_off,
        in_break=feast_day >= 0,
        make_up=make_up,
        occasion=occasion,
        weekend=(np.bincount(weekday, ordinary * (day_off - 0.5)) > 0)[weekday],
        own_weekday=ordinary,
        feast_day=feast_day,
        year_before=_year_before(breaks, make_up),
        month=np.array([day.month for day in days]),
        day_of_month=np.array([day.day for day in days]),
        traits=np.column_stack(list(columns.values())),
    )


def _traits(each: HolidayBreak) -> Iterator[tuple[int, object, float]]:
    """Yields (days from the break's start, trait, size).

    Traits that all breaks share let an unseen break be forecast.
    """
    long = each.length >= _LONG_BREAK
    size = "long" if long else "short" if each.length > 1 else "single"
    for offset in range(-3, each.length + 5):
        for place, weight in _places(offset, each.length):
            yield offset, place, 0.6 * weight
            yield offset, (size, place), 0.6 * weight
            yield offset, (each.name, place), (0.8 if long else 0.4) * weight
    if each.name == SPRING_FESTIVAL:
        feast = (each.feast - each.first).days
        for day in range(-3, 10):
            for near, weight in (-1, 0.35), (0, 0.6), (1, 0.35):
                yield feast + day + near, ("lunar day", day), weight
        for centre in _SHADOW:
            for near in range(-10, 11):
                yield feast + centre + near, ("shadow", centre), 0.6 * exp(-((near / 5) ** 2))


def _places(offset: int, length: int) -> Iterator[tuple[str, float]]:
    after = offset - length + 1
    if offset < 0:
        yield "before", 0.4 * exp(offset / 4)
        if offset == -1:
            yield "eve", 0.4
    elif after > 0:
        yield "after", 0.5 * exp(-after / 4)
        if after == 1:
            yield "morrow", 0.3
    else:
        yield "during", 1.0
        if length > 1:
            yield ("first" if offset == 0 else "last" if after == 0 else "within"), 0.7
        if length >= _LONG_BREAK and offset and after:
            yield ("second" if offset == 1 else "last but one" if after == -1 else "heart"), 0.5


def _year_before(breaks: dict[int, HolidayBreak], make_up: Flags) -> Ints:
    """Each day's counterpart a year earlier.

    In or beside a break, it is at the same place by that break; otherwise it is an ordinary day of the same weekday.
    """
    special = {first + offset for first, each in breaks.items() for offset in _reach(each)}
    special.update(np.flatnonzero(make_up).tolist())
    # A make-up day is a working day, so it takes after one in the middle of its week.
    plain = (np.arange(len(make_up)) - YEAR - 3 * make_up).tolist()
    found = np.array(
        [next((day + by for by in (0, 7, -7, 14, -14, 21, -21) if day + by not in special), day) for day in plain]
    )
    for first, each in breaks.items():
        earlier = (at for at, old in breaks.items() if old.name == each.name and 330 < first - at < 400)
        old_first = next(earlier, None)
        for offset in _reach(each):
            if 0 <= first + offset < len(found):
                alike = None if old_first is None else _same_place(offset, each, breaks[old_first])
                found[first + offset] = -1 if old_first is None or alike is None else old_first + alike
    return found


def _reach(each: HolidayBreak) -> range:
    before, after = (3, 7) if each.name == SPRING_FESTIVAL else (1, 2) if each.length >= _LONG_BREAK else (0, 0)
    return range(-before, each.length + after)


def _same_place(offset: int, each: HolidayBreak, old: HolidayBreak) -> int | None:
    if each.name == SPRING_FESTIVAL:
        return offset - (each.feast - each.first).days + (old.feast - old.first).days
    # A lone day off is no guide to a long weekend, nor that to it.
    if (each.length == 1) != (old.length == 1):
        return None
    if offset < 0:
        return offset
    if offset >= each.length:
        return offset - each.length + old.length
    return round(offset * (old.length - 1) / max(each.length - 1, 1))
