"""Dates and periods in a question, resolved in code. See docs/dates.md."""

from dataclasses import replace
from datetime import date, datetime

from qwen_assistant.errors import UsageError
from qwen_assistant.language.dates.comparison import earlier_period, like_spans, months_before
from qwen_assistant.language.dates.finder import find_mentions, simplify, squeeze
from qwen_assistant.language.dates.joining import join
from qwen_assistant.language.dates.mention import Period, Preference
from qwen_assistant.language.dates.unread import unread_dates

__all__ = [
    "Period",
    "Preference",
    "earlier_period",
    "find_dates",
    "find_periods",
    "like_spans",
    "months_before",
    "unread_dates",
]


def find_periods(text: str, today: date, prefer: Preference = "past") -> list[Period]:
    """The periods that `text` names, in order. `prefer` settles words such as "Friday" or "3月"."""
    if prefer not in ("past", "future"):
        raise UsageError(f"prefer must be 'past' or 'future', not {prefer!r}.")
    if isinstance(today, datetime):
        today = today.date()
    simple, positions = squeeze(simplify(text))
    mentions = [
        replace(mention, span=(positions[mention.span[0]], positions[mention.span[1] - 1] + 1))
        for mention in join(find_mentions(simple), simple, today, prefer)
    ]
    return [period for mention in mentions if (period := mention.period(text, today, prefer))]


def find_dates(text: str, today: date, prefer: Preference = "past") -> list[Period]:
    """The dates that a reply or its evidence writes out, with the two ends of a range apart."""
    mentions = find_mentions(simplify(text), is_reply=True)
    return [period for mention in mentions if (period := mention.period(text, today, prefer))]
