"""Picks the quietest or the busiest of the forecast days."""

from datetime import date
from itertools import groupby

from qwen_assistant.answer import ForecastEvidenceDay
from qwen_assistant.forecast.request import ForecastRequest
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language

_CLOSE_PERCENT = 5


def pick_days(
    days: list[ForecastEvidenceDay], asked: ForecastRequest, language: Language
) -> tuple[list[date], list[str]]:
    """The days that are picked, and the notes that go with them."""
    if not asked.pick or len(days) == 1:
        return [], []
    is_highest = asked.pick == "highest"
    weekends = [list(own) for _, own in groupby(days, key=lambda day: day.date.isocalendar()[:2])]
    if asked.picks_a_weekend and len(whole := [weekend for weekend in weekends if len(weekend) == 2]) > 1:
        best = (max if is_highest else min)(whole, key=lambda weekend: sum(day.value for day in weekend))
        return [day.date for day in best], []
    # A day with nothing at all is one when the business is shut, and no answer to "which day is quietest?".
    open_days = [day for day in days if day.value or is_highest] or days
    first, *others = sorted(open_days, key=lambda day: day.value, reverse=is_highest)
    near = sum(abs(day.value - first.value) * 100 < abs(first.value) * _CLOSE_PERCENT for day in others)
    notes = [say("forecast_close_call", language, count=near, percent=_CLOSE_PERCENT)] * (near > 0 and asked.count == 1)
    notes += [say("forecast_shut_days", language, count=len(days) - len(open_days))] * (open_days != days)
    return [day.date for day in (first, *others)][: asked.count], notes
