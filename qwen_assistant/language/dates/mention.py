"""A date as words name it, and the period that it resolves to on a given day."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Literal

from qwen_assistant.language.calendar import Days, length_of
from qwen_assistant.language.dates.festivals import days_off
from qwen_assistant.language.words import Span

Preference = Literal["past", "future"]
Repeats = Literal["week", "month", "year"] | None

# Eight years always hold a 29 February, and a leap month comes within three.
_CYCLES_TO_SEARCH = 8


@dataclass(frozen=True)
class Period:
    """The days that some words in a text name: from `start` to `end`, both included."""

    start: date
    end: date
    text: str
    span: Span
    # What the words leave open: "3 May" comes every year, "Friday" every week.
    repeats: Repeats = None
    # What it is counted in, where its ends do not tell: "month" for month to date, "day" for the last 30 days.
    unit: str | None = None
    # The festival that it is, or is the days off for: a key of `festivals.FESTIVALS`.
    holiday: str | None = None
    is_days_off: bool = False


@dataclass(frozen=True)
class DateMention:
    """Words that name days, not yet resolved against today."""

    span: Span
    # The days meant in the week, month or year of the given day. ValueError if there are none, as for 2月30日.
    resolve: Callable[[date], Days]
    # day, weekend, week, month, quarter, half, year, holiday, run (the last 7 days), stretch or edge (月底).
    kind: str
    repeats: Repeats = None
    unit: str | None = None
    holiday: str | None = None
    means_days_off: bool = False
    # No period by itself, such as 暑假. An edge still serves as the end of a range.
    is_vague: bool = False

    def days(self, today: date, prefer: Preference) -> Days:
        """The days meant. Words that recur mean the latest time that has begun, or the first that is not over."""
        if not self.repeats:
            return self.resolve(today)
        direction = -1 if prefer == "past" else 1
        # From one cycle the other way, since 腊月 falls in the year after its own.
        for shift in range(-1, _CYCLES_TO_SEARCH + 1):
            with suppress(ValueError, OverflowError):
                start, end = self.resolve(today + length_of(direction * shift, self.repeats))
                if start <= today if prefer == "past" else end >= today:
                    return start, end
        raise ValueError("no such day")

    def period(self, text: str, today: date, prefer: Preference) -> Period | None:
        """Resolves it against `today`. None for words that name no definite days."""
        try:
            start, end = self.days(today, prefer)
        except (ValueError, OverflowError):
            return None
        official = days_off(self.holiday, end.year) if self.means_days_off and self.holiday else None
        if self.is_vague or start > end or (self.kind == "holiday" and not official):
            return None
        words = text[self.span[0] : self.span[1]]
        return Period(start, end, words, self.span, self.repeats, self.unit, self.holiday, (start, end) == official)


def no_days(today: date) -> Days:
    raise ValueError("no definite days")
