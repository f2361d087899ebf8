"""A stretch of days that some words name."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from qwen_assistant.language.words import Span

Preference = Literal["past", "future"]
Repeats = Literal["week", "month", "year"] | None


@dataclass(frozen=True)
class Period:
    """From `start` to `end`, both included."""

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
